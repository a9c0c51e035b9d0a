package load

import (
	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/data/formats"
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
	// Notes say what was chosen, merged or dropped, and Summary says it all in one line.
	Notes   []string `json:"notes"`
	Summary string   `json:"summary"`
}

// Describe reads a file as the given kind or, if that is empty, as whatever it evidently is.
func Describe(name string, content []byte, kind data.Kind, opts formats.Options) (Description, error) {
	v, s, err := formats.Read(name, content, kind, opts)
	if err != nil {
		return Description{}, err
	}
	d := Description{
		File: name, Format: s.Format, Kind: v.Kind(), Records: s.Records, Merged: s.Merged, SelfLoops: s.SelfLoops,
		Notes: append([]string{}, s.Notes...), Summary: s.String(),
	}
	switch v := v.(type) {
	case *data.Network:
		d.Directed = v.Directed
		d.measure(flatten(v), s.TwoWay)
	case *data.TwoMode:
		d.FirstNodes, d.SecondNodes = v.First.Len(), v.Second.Len()
		d.measure(flatten(v), nil)
	case *data.Scores:
		d.Directed = v.Directed
		d.measure(flat{links: v.Pairs, nodes: v.Nodes.Len()}, s.TwoWay)
	case *data.Cascades:
		d.Nodes, d.Cascades, d.Arrivals, d.Times = v.Nodes.Len(), v.Len(), len(v.Node), "real"
		if v.Steps {
			d.Times = "steps"
		}
	case *data.Partition:
		d.Nodes, d.Communities = v.Nodes.Len(), v.Len()
	}
	return d, nil
}

func (d *Description) measure(f flat, twoWay []int32) {
	inGiant := f.inGiant()
	count := func(nodes []int32) (n int) {
		for _, node := range nodes {
			if inGiant(node) {
				n++
			}
		}
		return n
	}
	d.Nodes, d.Edges, d.Weighted = f.nodes, f.links.Len()-len(twoWay), f.links.Weights != nil
	d.GiantEdges = count(f.links.From) - count(twoWay)
	for node := range int32(f.nodes) {
		if inGiant(node) {
			d.GiantNodes++
		}
	}
}
