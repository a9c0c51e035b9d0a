package serve

import (
	"fmt"
	"slices"

	"github.com/reweave/reweave/pipelines"
)

// The picture's measures, in pixels. The style sheet gives each row the same height.
const (
	rowHeight    = 26
	widestLane   = 14
	widestGutter = 110
)

type graphNode struct {
	Key        int
	Name, Kind string
	X, Y       int

	lane, first, last int // it holds its lane from the first to the last row that reads it
	needs             []*graphNode
}

type graphEdge struct {
	From, To int
	Path     string
}

// drawGraph draws the DAG as version histories are drawn: a row for each cell,
// in the notebook's order, and a lane for each result that is still to be read.
// That stays legible for a hundred cells, and doubles as a table of contents.
func drawGraph(cells []*cell) string {
	nodes := graphNodes(cells)
	lanes := assignLanes(nodes)
	width := max(min(widestLane, widestGutter/max(lanes, 1)), 4)
	for row, n := range nodes {
		n.X, n.Y = widestLane/2+n.lane*width, row*rowHeight+rowHeight/2
	}
	var edges []graphEdge
	for _, to := range nodes {
		for _, from := range to.needs {
			bend := to.Y - rowHeight*2/3
			if from.Y > to.Y {
				bend = to.Y + rowHeight*2/3
			}
			edges = append(edges, graphEdge{from.Key, to.Key, fmt.Sprintf("M%d %dV%dQ%d %d %d %d", from.X, from.Y, bend, from.X, to.Y, to.X, to.Y)})
		}
	}
	return string(fragment("graph", map[string]any{
		"Nodes": nodes, "Edges": edges, "Width": widestLane + max(lanes-1, 0)*width, "Height": len(nodes) * rowHeight,
	}))
}

func graphNodes(cells []*cell) []*graphNode {
	cells = slices.DeleteFunc(slices.Clone(cells), func(c *cell) bool { return c.Kind == "text" })
	nodes, byStep := make([]*graphNode, len(cells)), map[*pipelines.Step]*graphNode{}
	for row, c := range cells {
		nodes[row] = &graphNode{Key: c.key, Name: c.ID, Kind: c.Kind, first: row, last: row}
		byStep[c.planned.Step] = nodes[row]
	}
	for row, c := range cells {
		for _, step := range c.planned.Needs {
			source := byStep[step]
			source.first, source.last = min(source.first, row), max(source.last, row)
			nodes[row].needs = append(nodes[row].needs, source)
		}
	}
	return nodes
}

// assignLanes gives each node the first lane that is free, so that no edge runs
// through a node that it does not join. A result's last reader may take over its lane.
func assignLanes(nodes []*graphNode) int {
	var lanes [][]int // the rows of the nodes in each
	for row, n := range nodes {
		clashes := func(earlier int) bool {
			other := nodes[earlier]
			return other.last >= n.first && (other.last != row || n.first != row)
		}
		if n.lane = slices.IndexFunc(lanes, func(lane []int) bool { return !slices.ContainsFunc(lane, clashes) }); n.lane < 0 {
			n.lane, lanes = len(lanes), append(lanes, nil)
		}
		lanes[n.lane] = append(lanes[n.lane], row)
	}
	return len(lanes)
}
