package figure

import "errors"

// A Network is drawn as nodes and links. Panels whose nodes have the same
// names, in the same order, put them in the same places.
type Network struct {
	Nodes    []Node
	Links    []Link
	Directed bool // draw arrows
	Layers   bool // put the two modes in two rows, and not where forces take them
	Names    bool // write the nodes' names, as far as they fit
	Weights  bool // write the links' weights, as far as they fit
}

// A Node is a circle, or a square if it is of the second mode.
type Node struct {
	Name   string
	Group  string // its community, shown by colour; may be empty
	Second bool
}

// A Link joins two nodes, given by index. Heavier links are thicker.
type Link struct {
	From, To int
	Weight   float64
}

func (Network) prepare(_, _ Axis, _ *shared) (drawing, error) {
	return drawing{}, errors.New("networks cannot be drawn yet")
}
