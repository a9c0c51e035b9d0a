package views

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/data/table"
	"github.com/reweave/reweave/figure"
	"github.com/reweave/reweave/figure/diagram"
	"github.com/reweave/reweave/internal/list"
	"github.com/reweave/reweave/stages/centrality"
	"github.com/reweave/reweave/views/words"
	"github.com/reweave/reweave/yamltree"
)

// A nodeStyler gives the nodes of a diagram their names, colours and sizes.
// A page may be published, so it adds nothing of a node that is neither drawn nor asked for.
type nodeStyler struct {
	painter
	graph      graph
	attributes *data.Table // of all the graph's nodes
	drawn      *diagram.Network
	rows       []int32 // for each node that is drawn, its number in the graph
}

// style takes the kind of the network's value, and its partition or nil.
// It returns the columns that the figure's data has of a link's ends: see [painter.recordLinks].
func (s nodeStyler) style(kind data.Kind, partition data.Value) []data.Column {
	s.name()
	ends := s.identify()
	addEnd := func(name string, column data.Column) {
		column.Name = "_" + name
		ends = append(ends, column)
	}

	var color data.Column
	switch {
	case partition != nil:
		color = s.graph.communities(partition.(*data.Partition)).Columns[0].Pick(s.rows)
	case s.Communities != "" && s.attributes.Column(planted) == nil:
		s.Fail("communities", "this network has no planted groups; give communities the id of a cell that clusters it")
	case s.Communities != "":
		color = s.read(s.At("communities"))
		color.Name = "group"
	case s.Color != "":
		color = s.read(s.At("color"))
	}
	if color.Name != "" {
		attribute := s.attributes.Column(s.Color)
		s.color(color, s.Color != "" && (attribute == nil || IsQuantity(attribute)))
		addEnd(cmp.Or(s.Color, "community"), color)
	}

	switch {
	case s.Size != "" && s.Size == s.Color:
		s.size(color)
	case s.Size != "":
		size := s.read(s.At("size"))
		s.size(size)
		addEnd(s.Size, size)
	case s.Has("size") || s.Layers || s.attributes.Len() <= diagram.SmallNetwork: // the nodes stay alike
	case kind == data.KindScores:
		s.size(s.measure("strength"))
	default:
		s.size(s.measure("degree"))
	}
	for _, name := range s.Written("attributes") {
		s.addDetail(s.read(name))
	}
	return ends
}

// read gives the attribute of that name or else the measure, with a row for each node that is drawn.
func (s nodeStyler) read(name *yamltree.Node) data.Column {
	name.Among(append(s.attributes.Names(), centrality.Names...), "the nodes have no attribute or measure")
	if attribute := s.attributes.Column(name.Text); attribute != nil {
		return attribute.Pick(s.rows)
	}
	return s.measure(name.Text)
}

func (s nodeStyler) measure(name string) data.Column {
	values, err := centrality.Of(s.ctx, name, s.graph.whole, s.run.Threads)
	s.Node().Blame(err)
	return new(data.Numbers(name, values...)).Pick(s.rows)
}

// IsQuantity says whether an attribute holds numbers, other than a few whole ones that may be the codes of groups.
func IsQuantity(attribute *data.Column) bool {
	numbers := list.Without(table.Distinct(attribute), table.Level.IsText)
	isFraction := func(l table.Level) bool { return l.Number != math.Trunc(l.Number) }
	return len(numbers) > figure.Colours || slices.ContainsFunc(numbers, isFraction)
}

// name chooses which nodes get their names written. If none does, the page holds no names either.
func (s nodeStyler) name() {
	switch {
	case s.Names == nil && len(s.rows) > namedNodes:
		s.drawn.Naming = diagram.HubNames
	case s.Names == nil || *s.Names:
		s.drawn.Naming = diagram.AllNames
	default:
		for i, number := range s.numbers() {
			s.drawn.Nodes[i].Name = number
		}
	}
}

// numbers stand in for the names or ids that a report must not hold.
func (s nodeStyler) numbers() []string {
	return list.Map(table.Range(0, len(s.rows)), func(i int32) string { return fmt.Sprint("node ", i+1) })
}

// identify gives the columns that tell the nodes apart in the figure's data. That has their ids only if the page does.
// Otherwise it numbers the nodes, since two may have one name, and adds the names that the page has.
func (s nodeStyler) identify() []data.Column {
	ids := list.Map(s.drawn.Nodes, func(n diagram.Node) string { return n.ID })
	names := list.Map(s.drawn.Nodes, func(n diagram.Node) string { return n.Name })
	switch {
	case slices.Contains(s.Attributes, "id") || slices.Equal(names, ids):
		return []data.Column{data.Texts("", ids...)}
	case s.drawn.Naming == diagram.NoNames:
		return []data.Column{data.Texts("", names...)}
	}
	return []data.Column{data.Texts("", s.numbers()...), data.Texts("_label", names...)}
}

// color shows a column by shades if it is a quantity, and otherwise by a colour for each group.
func (s nodeStyler) color(column data.Column, isQuantity bool) {
	if isQuantity {
		s.drawn.ShadeBy = s.run.Name(column.Name)
	} else {
		s.into.colorBy(column.Name)
	}
	for i := range s.rows {
		if isQuantity {
			s.drawn.Nodes[i].Shade = column.Numbers[i]
		} else if !column.Missing(i) {
			s.drawn.Nodes[i].Group = s.run.Value(column.Name, column.Text(i))
		}
	}
	s.addDetail(column)
}

func (s nodeStyler) size(column data.Column) {
	if column.IsText {
		s.Fail("size", "the attribute %s holds text, but size needs numbers; use it as color", s.Size)
	}
	s.drawn.SizeBy = s.run.Name(column.Name)
	for i, size := range column.Numbers {
		s.drawn.Nodes[i].Size = size
	}
	s.addDetail(column)
}

// addDetail adds a column to what a reader sees on pointing at a node, unless it says nothing new.
func (s nodeStyler) addDetail(column data.Column) {
	nodes, heading := s.drawn.Nodes, s.run.Name(column.Name)
	unlikeNames := table.Find(len(nodes), func(i int) bool { return column.Text(i) != nodes[i].Name })
	if len(unlikeNames) == 0 || slices.Contains(s.drawn.Details, heading) {
		return
	}
	s.drawn.Details = append(s.drawn.Details, heading)
	for i := range nodes {
		text := column.Text(i)
		if !column.IsText && column.Domain == data.Reals && column.Spelling == nil {
			text = words.Brief(column.Numbers[i])
		}
		nodes[i].Details = append(nodes[i].Details, text)
	}
}
