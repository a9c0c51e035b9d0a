package views

import (
	"context"
	"errors"
	"math"
	"slices"
	"strconv"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/data/table"
	"github.com/reweave/reweave/figure"
	"github.com/reweave/reweave/figure/diagram"
	"github.com/reweave/reweave/internal/spell"
	"github.com/reweave/reweave/stages/centrality"
	"github.com/reweave/reweave/views/internal/list"
	"github.com/reweave/reweave/views/tidy"
	"github.com/reweave/reweave/views/words"
	"github.com/reweave/reweave/yamltree"
)

// A nodeLook is what a figure shows of a network's nodes. Each column has a row for each node.
type nodeLook struct {
	ids         *data.Column
	color, size *data.Column   // may be nil
	shaded      bool           // color is a quantity, and not a set of groups
	details     []*data.Column // what the key attributes names
}

// readLook takes the kind of the network's value, and its partition or nil.
func (p *Plot) readLook(ctx context.Context, run *tidy.Run, g graph, kind data.Kind, partition data.Value) (nodeLook, error) {
	look := nodeLook{ids: g.ids()}
	attributes := g.attributes()
	measure := func(name string) (*data.Column, error) {
		values, err := centrality.Of(ctx, name, g.whole, run.Threads)
		return new(data.Numbers(name, values...)), err
	}
	// An attribute goes before a measure of the same name.
	read := func(key, name string) (*data.Column, error) {
		if column := attributes.Column(name); column != nil {
			return column, nil
		}
		if !slices.Contains(centrality.Names, name) {
			hint := spell.Hint(name, slices.Concat(attributes.Names(), centrality.Names))
			return nil, mistake(p.At(key), "the nodes have no attribute or measure %q; %s", name, hint)
		}
		return measure(name)
	}

	for _, name := range p.Attributes {
		column, err := read("attributes", name)
		if err != nil {
			return look, err
		}
		look.details = append(look.details, column)
	}

	var err error
	switch {
	case partition != nil:
		look.color = new(data.Texts("community", g.communities(partition.(*data.Partition))...))
	case p.Communities != "":
		look.color = new(data.Texts("group", g.plantedGroups()...))
		if countNamed(look.color.Texts) == 0 {
			err = errors.New("this network has no planted groups; give communities the id of a cell that clusters it")
		}
	case p.Color != "":
		look.color, err = read("color", p.Color)
		look.shaded = err == nil && (attributes.Column(p.Color) == nil || IsQuantity(look.color))
	}
	if err != nil {
		return look, err
	}

	switch {
	case p.Size != "":
		look.size = look.color
		if p.Size != p.Color {
			look.size, err = read("size", p.Size)
		}
		if err == nil && look.size.IsText {
			err = mistake(p.At("size"), "the attribute %s holds text, but size needs numbers; use it as color", p.Size)
		}
	case p.Has("size") || p.Layers || look.ids.Len() <= diagram.SmallNetwork: // the nodes stay alike
	case kind == data.KindScores:
		look.size, err = measure("strength")
	default:
		look.size, err = measure("degree")
	}
	return look, err
}

// mistake is an error in the notebook that only the results could show.
func mistake(at *yamltree.Node, format string, args ...any) error {
	var r yamltree.Reader
	r.Fail(at, format, args...)
	return r.Err()
}

// IsQuantity says whether an attribute holds numbers, other than a few whole ones that may be the codes of groups.
func IsQuantity(attribute *data.Column) bool {
	if attribute.IsText {
		return false
	}
	levels := list.Without(table.Distinct(attribute), func(l table.Level) bool { return math.IsNaN(l.Number) })
	fractional := func(l table.Level) bool { return l.Number != math.Trunc(l.Number) }
	return len(levels) > figure.Colours || slices.ContainsFunc(levels, fractional)
}

// apply gives a diagram's nodes their look. kept has the row of each.
func (look nodeLook) apply(n *diagram.Network, kept []int, d *Drawing) {
	switch {
	case look.shaded:
		n.ShadeBy = d.labels.Name(look.color.Name)
		for i, row := range kept {
			n.Nodes[i].Shade = look.color.Numbers[row]
		}
	case look.color != nil:
		d.colorBy(look.color.Name)
		for i, row := range kept {
			if !look.color.Missing(row) {
				n.Nodes[i].Group = d.labels.Value(look.color.Name, look.color.Text(row))
			}
		}
	}
	if look.size != nil {
		n.SizeBy = d.labels.Name(look.size.Name)
		sizes := table.Numbers(look.size)
		for i, row := range kept {
			n.Nodes[i].Size = sizes[row]
		}
	}

	// A page may be published, so it holds nothing of a node that is neither drawn nor asked for.
	if n.Naming == diagram.NoNames {
		for i := range n.Nodes {
			n.Nodes[i].Name = "node " + strconv.Itoa(i+1)
		}
	}
	for _, column := range append([]*data.Column{look.color, look.size}, look.details...) {
		if column != nil && !slices.Contains(n.Details, d.labels.Name(column.Name)) {
			addDetail(n, kept, column, d.labels)
		}
	}
}

// addDetail adds a column to what a reader sees on pointing at a node, unless it only repeats the names.
func addDetail(n *diagram.Network, kept []int, column *data.Column, labels words.Labels) {
	texts := make([]string, len(kept))
	isNew := false
	for i, row := range kept {
		texts[i] = column.Text(row)
		isNew = isNew || texts[i] != n.Nodes[i].Name
		if !column.IsText && column.Domain == data.Reals && column.Spelling == nil {
			texts[i] = words.Brief(column.Numbers[row])
		}
	}
	if !isNew {
		return
	}
	n.Details = append(n.Details, labels.Name(column.Name))
	for i, text := range texts {
		n.Nodes[i].Details = append(n.Nodes[i].Details, text)
	}
}
