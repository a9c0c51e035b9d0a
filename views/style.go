package views

import (
	"cmp"
	"strings"

	"gonum.org/v1/plot/vg"

	"github.com/reweave/reweave/figure"
	"github.com/reweave/reweave/yamltree"
)

// A Style is the size that a journal asks of figures. A key that is left out is nil.
type Style struct {
	Width    *Length  `doc:"The width of the PDF and SVG, in mm, cm, in or pt, as in 86mm."`
	Height   *Length  `doc:"Their height. The default suits the panels."`
	FontSize *float64 `min:"4" max:"36" doc:"The size of the text, in points."`
}

// Over gives a figure's size, taking what its own style leaves out from the notebook's.
func (s Style) Over(notebook Style) figure.Size {
	return figure.Size{
		Width:  cmp.Or(s.Width, notebook.Width, new(Length)).points(),
		Height: cmp.Or(s.Height, notebook.Height, new(Length)).points(),
		Font:   vg.Length(*cmp.Or(s.FontSize, notebook.FontSize, new(0.0))),
	}
}

// A Length is a number and its unit, as in 86mm. The empty one leaves the length to be chosen.
type Length string

// points is 0 for a text that is no length.
func (l Length) points() vg.Length {
	length, _ := vg.ParseLength(string(l))
	return length
}

// DecodeYAML implements [yamltree.Decoder].
func (l *Length) DecodeYAML(n *yamltree.Node, name string) {
	*l = Length(strings.ReplaceAll(n.AsText(name), " ", ""))
	// A bare number would be taken for points, where millimetres were more likely meant.
	hasUnit := strings.TrimRight(n.Text, "mcinpt") != n.Text
	inRange := 10*vg.Millimeter <= l.points() && l.points() <= 1000*vg.Millimeter
	if n.Text != "" && (!hasUnit || !inRange) {
		n.Fail("%s needs a length from 10mm to 1000mm, in mm, cm, in or pt, not %q", name, n.Text)
	}
}
