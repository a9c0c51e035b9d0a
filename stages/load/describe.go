package load

import (
	"slices"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/data/formats"
	"github.com/reweave/reweave/stages/internal/graphs"
)

// Description says how a file was read, and what it holds.
type Description struct {
	File     string    `json:"file"`
	Format   string    `json:"format"`
	Kind     data.Kind `json:"kind"`
	Directed bool      `json:"directed"`
	Weighted bool      `json:"weighted"`
	Nodes    int       `json:"nodes"`
	// FirstNodes and SecondNodes are the two sets of a two-mode network.
	FirstNodes  int `json:"first_nodes,omitempty"`
	SecondNodes int `json:"second_nodes,omitempty"`
	// Edges counts distinct links without self-loops. An undirected link among arcs counts once.
	Edges int `json:"edges"`
	// Records counts the links, arrivals or rows as the file stores them.
	Records    int `json:"records"`
	GiantNodes int `json:"giant_nodes"`
	GiantEdges int `json:"giant_edges"`
	Merged     int `json:"merged"`
	SelfLoops  int `json:"self_loops"`
	Cascades   int `json:"cascades,omitempty"`
	Arrivals   int `json:"arrivals,omitempty"`
	// Times is "steps" or "real".
	Times       string `json:"times,omitempty"`
	Communities int    `json:"communities,omitempty"`
	// Attributes names the attributes of the nodes.
	Attributes []string `json:"attributes,omitempty"`
	// Notes say what was chosen, merged or dropped, and Doubts what may not be meant. Summary says it all.
	Notes   []string `json:"notes"`
	Doubts  []string `json:"doubts"`
	Summary string   `json:"summary"`
}

// Describe reads a file as the given kind or, if that is empty, as whatever it evidently is.
func Describe(name string, content []byte, kind data.Kind, opts formats.Options) (Description, error) {
	v, summary, err := formats.Read(name, content, kind, opts)
	if err != nil {
		return Description{}, err
	}
	return DescriptionOf(v, summary), nil
}

// DescriptionOf describes what [formats.Read] has returned.
func DescriptionOf(v data.Value, s formats.Summary) Description {
	d := Description{
		File: s.Name, Format: s.Format, Kind: v.Kind(),
		Records: s.Records, Merged: s.Merged, SelfLoops: s.SelfLoops,
		Notes: append([]string{}, s.Notes...), Doubts: append([]string{}, s.Doubts...), Summary: s.String(),
	}
	switch v := v.(type) {
	case *data.Network:
		d.Directed = v.Directed
		d.countNodes(v.Nodes)
		d.countLinks(graphs.ViewOf(v), s.TwoWay)
	case *data.TwoMode:
		d.FirstNodes = v.First.Len()
		d.SecondNodes = v.Second.Len()
		d.countNodes(v.First)
		d.countNodes(v.Second)
		d.countLinks(graphs.ViewOf(v), nil)
	case *data.Scores:
		d.Directed = v.Directed
		d.countNodes(v.Nodes)
		d.countLinks(graphs.ViewOf(v.Network()), s.TwoWay)
	case *data.Cascades:
		d.countNodes(v.Nodes)
		d.Cascades = v.Len()
		d.Arrivals = len(v.Node)
		d.Times = "real"
		if v.Steps {
			d.Times = "steps"
		}
	case *data.Partition:
		d.countNodes(v.Nodes)
		d.Communities = v.Len()
	}
	return d
}

func (d *Description) countNodes(nodes data.Nodes) {
	d.Nodes += nodes.Len()
	for _, attribute := range nodes.Attributes {
		if !slices.Contains(d.Attributes, attribute.Name) {
			d.Attributes = append(d.Attributes, attribute.Name)
		}
	}
}

// countLinks counts links, of which twoWay lists one end of each that is stored as two arcs.
func (d *Description) countLinks(v graphs.View, twoWay []int32) {
	inGiant := giantOf(v)
	countInGiant := func(nodes []int32) int {
		return len(graphs.Where(len(nodes), func(i int32) bool { return inGiant(nodes[i]) }))
	}
	d.Weighted = v.Links.Weights != nil
	d.Edges = v.Links.Len() - len(twoWay)
	d.GiantEdges = countInGiant(v.Links.From) - countInGiant(twoWay)
	d.GiantNodes = len(graphs.Where(v.Len(), inGiant))
}
