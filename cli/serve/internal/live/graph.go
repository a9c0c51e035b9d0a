package live

import (
	"fmt"
	"slices"

	"github.com/reweave/reweave/pipelines"
)

// The picture's measures, in pixels. The style sheet gives each row the same height.
const (
	rowHeight     = 26
	widestLane    = 14
	narrowestLane = 4
	widestGutter  = 110
)

// A graph is a notebook's cells and what they read, drawn as version histories are: a row
// for each cell, in the notebook's order, and a lane for each result that is still to be read.
// That stays legible for a hundred cells, and doubles as a table of contents.
type graph struct {
	Width  int         `json:"width"`
	Height int         `json:"height"`
	Nodes  []graphNode `json:"nodes"`
	Edges  []graphEdge `json:"edges"`
}

// A graphNode is a cell other than prose.
type graphNode struct {
	Key  int    `json:"key"`
	Name string `json:"name"`
	Kind string `json:"kind"`
	X    int    `json:"x"`
	Y    int    `json:"y"`
}

// A graphEdge leads from a cell to one that reads it, by their keys.
type graphEdge struct {
	From int    `json:"from"`
	To   int    `json:"to"`
	Path string `json:"path"` // in SVG's notation
}

// A placed node holds its lane from the first to the last row that reads it.
type placed struct {
	graphNode
	reads             []*pipelines.Step
	lane, first, last int
}

// layOutGraph places the cells of a plan.
func layOutGraph(cells []*cell) graph {
	var nodes []*placed
	byStep := map[*pipelines.Step]*placed{}
	for _, c := range cells {
		if c.Kind == "text" {
			continue
		}
		row := len(nodes)
		node := &placed{reads: c.planned.Reads, first: row, last: row}
		node.graphNode = graphNode{Key: c.key, Name: c.ID, Kind: c.Kind}
		nodes = append(nodes, node)
		byStep[c.planned.Step] = node
	}
	for row, reader := range nodes {
		for _, step := range reader.reads {
			source := byStep[step]
			source.first = min(source.first, row)
			source.last = max(source.last, row)
		}
	}

	lanes := max(assignLanes(nodes), 1)
	laneWidth := max(min(widestLane, widestGutter/lanes), narrowestLane)
	picture := graph{Width: widestLane + (lanes-1)*laneWidth, Height: len(nodes) * rowHeight}
	for row, node := range nodes {
		node.X = widestLane/2 + node.lane*laneWidth
		node.Y = row*rowHeight + rowHeight/2
		picture.Nodes = append(picture.Nodes, node.graphNode)
	}
	for _, reader := range nodes {
		for _, step := range reader.reads {
			picture.Edges = append(picture.Edges, join(byStep[step].graphNode, reader.graphNode))
		}
	}
	return picture
}

// join follows the source's lane, and bends towards the reader just before its row.
func join(from, to graphNode) graphEdge {
	bend := to.Y - rowHeight*2/3
	if from.Y > to.Y {
		bend = to.Y + rowHeight*2/3
	}
	path := fmt.Sprintf("M%d %dV%dQ%d %d %d %d", from.X, from.Y, bend, from.X, to.Y, to.X, to.Y)
	return graphEdge{from.Key, to.Key, path}
}

// assignLanes gives each node the first lane that is free, so that no edge runs
// through a node that it does not join. A result's last reader may take over its lane.
func assignLanes(nodes []*placed) int {
	var lanes [][]*placed
	for row, node := range nodes {
		clashes := func(other *placed) bool {
			return other.last >= node.first && (other.last != row || node.first != row)
		}
		node.lane = slices.IndexFunc(lanes, func(lane []*placed) bool { return !slices.ContainsFunc(lane, clashes) })
		if node.lane < 0 {
			node.lane = len(lanes)
			lanes = append(lanes, nil)
		}
		lanes[node.lane] = append(lanes[node.lane], node)
	}
	return len(lanes)
}
