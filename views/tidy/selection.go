package tidy

import (
	"reflect"
	"slices"
	"strings"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/data/table"
	"github.com/reweave/reweave/internal/spell"
	"github.com/reweave/reweave/stages"
	"github.com/reweave/reweave/views/internal/list"
	"github.com/reweave/reweave/views/where"
	"github.com/reweave/reweave/yamltree"
)

// A Selection says which results a view reads.
type Selection struct {
	From    []string     `doc:"The stage cell to read, or a list of them, whose rows are put together."`
	Where   where.Filter `doc:"Keeps only the rows with these values."`
	Average []string     `doc:"Axes to average over, besides repeat."`
	yamltree.Located

	sources  []*Source
	axes     []string
	mentions []mention
}

// Two axes have fixed names.
const (
	Repeat   = "repeat" // views average over it
	cellAxis = "cell"   // tells apart the cells in a view's from
)

// A mention is a name that must be a column, which only the results can confirm.
type mention struct {
	at          *yamltree.Node
	needsNumber bool
}

// Axes names the axes of all the sources.
func (s *Selection) Axes() []string { return s.axes }

// HasAxis says whether a name is an axis of any of the sources. Other names are columns.
func (s *Selection) HasAxis(name string) bool { return slices.Contains(s.axes, name) }

// Written lists the values under some of the view's keys, except those that are empty, since "" clears a key.
func (s *Selection) Written(keys ...string) []*yamltree.Node {
	var all []*yamltree.Node
	for _, key := range keys {
		if s.Has(key) {
			all = append(all, s.At(key).AsList()...)
		}
	}
	return slices.DeleteFunc(all, func(n *yamltree.Node) bool { return n.Shape == yamltree.Scalar && n.Text == "" })
}

// A Scope checks the names that a view uses against its sources, before they have results.
type Scope struct {
	*Notebook
	*Selection
	points  *data.Table // a row for each job that passes the filter
	columns []string    // nil if only the results can tell
}

// Open finds a selection's sources and applies its filter. It returns nil after a mistake.
func (n *Notebook) Open(s *Selection, kind string) *Scope {
	if s.From == nil {
		n.Fail(s.Node(), "a %s needs from, the stage cell to read", kind)
		return nil
	}
	v := n.Scope(s, s.Written("from"), s.Where.Constrains(Repeat))
	if v == nil || !v.Filter(s.Where) || !n.AreAxes(s.Written("average"), s.axes) {
		return nil
	}
	return v
}

// AreAxes reports the first of some names that is no axis, and says whether there was none.
func (n *Notebook) AreAxes(names []*yamltree.Node, axes []string) bool {
	for _, name := range names {
		if !slices.Contains(axes, name.Text) {
			n.Fail(name, "these results have no axis %q; %s", name.Text, spell.Hint(name.Text, axes))
			return false
		}
	}
	return true
}

// Forbid reports each of some keys that a view has written.
func (n *Notebook) Forbid(s *Selection, reason string, keys ...string) {
	for _, key := range keys {
		if s.Has(key) {
			n.Fail(s.Node().Entry(key).Key, "%s %s", key, reason)
		}
	}
}

// Scope finds the sources that from names. It returns nil after a mistake. All repeats have the
// same points, so it looks at only the first unless asked, which makes checking many views cheap.
func (n *Notebook) Scope(s *Selection, from []*yamltree.Node, allRepeats bool) *Scope {
	if len(from) == 0 {
		n.Fail(s.At("from"), "this needs the id of a stage cell")
		return nil
	}
	s.From = Texts(from)
	s.sources = nil
	for i, id := range from {
		source := n.Source(id)
		if source == nil {
			return nil
		}
		if slices.Index(s.From, id.Text) < i {
			n.Fail(id, "%s is listed twice", id.Text)
			return nil
		}
		s.sources = append(s.sources, source)
	}
	points := data.Derive(&n.points, [2]any{strings.Join(s.From, ","), allRepeats}, func() *data.Table {
		points := s.points()
		if allRepeats || points.Column(Repeat) == nil {
			return points
		}
		first := table.Condition{Name: Repeat}
		for job, source := 0, 0; source < len(s.sources); job, source = job+s.sources[source].Jobs, source+1 {
			first.Values = append(first.Values, table.At(points.Column(Repeat), job))
		}
		return table.Filter(points, first)
	})
	s.axes = table.Without(points, Job).Names()
	return &Scope{n, s, points, knownColumns(s.sources)}
}

// knownColumns lists every column that the rows of some sources may have, or is nil.
func knownColumns(sources []*Source) []string {
	details := map[data.Kind][]string{data.KindNetwork: {"p_value"}, data.KindScores: {"rate"}}
	columns := []string{}
	for _, source := range sources {
		own := source.plainColumns()
		if own == nil || source.Kind == data.KindPartition { // a node's attributes have any names
			return nil
		}
		columns = slices.Concat(columns, own, details[source.Kind])
	}
	return columns
}

// plainColumns lists the columns that a source's rows may have without [data.Details], or is nil.
func (s *Source) plainColumns() []string {
	if s.Kind == data.KindTable {
		return s.Columns
	}
	columns := data.Blank(s.Kind).Table().Names()
	if s.Kind == data.KindPartition {
		return append(columns, "mode", "node_label")
	}
	if slices.Contains(columns, "source") {
		return append(columns, "source_label", "target_label")
	}
	return columns
}

// Gives says whether every source is of one of the kinds, which the key at a node needs.
func (v *Scope) Gives(at *yamltree.Node, kinds ...string) bool {
	for _, source := range v.sources {
		if !slices.Contains(kinds, string(source.Kind)) {
			v.Fail(at, "%s gives %s, but this needs %s", source.ID, source.Kind, strings.Join(kinds, " or "))
			return false
		}
	}
	return true
}

// Filter narrows the points, and says whether the conditions make sense.
func (v *Scope) Filter(filter where.Filter) bool {
	before := v.Failures()
	for _, condition := range filter {
		switch {
		case !v.HasAxis(condition.Name):
			v.Columns(condition.Written.Key)
		case !condition.Check(v.Reader, v.Levels(condition.Name)):
			return false
		default:
			v.points = table.Filter(v.points, condition.Condition)
		}
	}
	return v.Failures() == before
}

// Levels lists the values of an axis that pass the filter, or is nil for a column.
func (v *Scope) Levels(name string) []table.Level {
	if !v.HasAxis(name) {
		return nil
	}
	return table.Distinct(v.points.Column(name))
}

// Knows says whether a name is, or may turn out to be, a column.
func (v *Scope) Knows(name string) bool { return v.columns == nil || slices.Contains(v.columns, name) }

// Columns checks names that must be columns of any type, and returns them.
func (v *Scope) Columns(names ...*yamltree.Node) []string { return v.mention(names, false) }

// Measures checks names that must be columns of numbers, and returns them.
func (v *Scope) Measures(names ...*yamltree.Node) []string { return v.mention(names, true) }

// mention checks some names now if the columns are known, and keeps them for when the results are.
func (v *Scope) mention(names []*yamltree.Node, needsNumber bool) []string {
	for _, name := range names {
		m := mention{name, needsNumber}
		if !v.Knows(name.Text) {
			v.failMention(v.Reader, m, v.columns)
		}
		v.mentions = append(v.mentions, m)
	}
	return Texts(names)
}

// failMention reports a name that is none of the columns.
func (s *Selection) failMention(r *yamltree.Reader, m mention, columns []string) {
	what := "measure"
	if !m.needsNumber {
		what = "axis or column"
		columns = slices.Concat(s.axes, columns)
	}
	r.Fail(m.at, "these results have no %s %q; %s", what, m.at.Text, spell.Hint(m.at.Text, columns))
}

// Keys checks the names that tell rows apart, and returns them.
func (v *Scope) Keys(names ...*yamltree.Node) []string {
	keys := Texts(names)
	for i, name := range names {
		switch {
		case slices.Index(keys, name.Text) < i:
			v.Fail(name, "%s is used twice", name.Text)
		case slices.Contains(v.Average, name.Text):
			v.Fail(name, "%s is under average too; keep one of the two", name.Text)
		case !v.HasAxis(name.Text):
			v.Columns(name)
		}
	}
	return keys
}

// DefaultKeys lists every axis that is not averaged. It includes the axis cell only where the others
// cannot tell the cells apart.
func (v *Scope) DefaultKeys() []string {
	keys := table.Without(v.points, append(v.averaged(), cellAxis, Job)...).Names()
	if v.LooseAxis(keys, v.averaged()) != "" {
		return append([]string{cellAxis}, keys...)
	}
	return keys
}

// Combinations counts the combinations of those keys that are axes.
func (v *Scope) Combinations(keys ...string) int {
	return table.GroupBy(v.points, v.axesAmong(keys)...).Len()
}

func (s *Selection) axesAmong(names []string) []string {
	return list.Without(names, func(name string) bool { return !s.HasAxis(name) })
}

// averaged lists the axes that the view averages over.
func (v *Scope) averaged() []string { return append([]string{Repeat}, v.Average...) }

// LooseAxis describes an axis that is neither a key nor averaged, and yet varies within a group of points that
// agree on the keys. A mean would mix its levels without saying so. The name is empty if there is none.
func (v *Scope) LooseAxis(keys, averaged []string) string {
	// The rows of sources that share no column cannot be mixed.
	complementary := v.columns != nil && len(list.AddNew(nil, v.columns...)) == len(v.columns)
	groups := v.Combinations(keys...)
	for _, axis := range v.axes {
		exempt := slices.Contains(averaged, axis) || axis == cellAxis && complementary
		if !exempt && v.Combinations(append(slices.Clip(keys), axis)...) > groups {
			return axis
		}
	}
	return ""
}

// RefuseLooseAxis refuses an axis that would be averaged without the notebook saying so.
// remedy names the keys that could take it.
func (v *Scope) RefuseLooseAxis(at *yamltree.Node, keys []string, remedy string) {
	if axis := v.LooseAxis(keys, v.averaged()); axis != "" {
		v.Fail(at, "these rows also differ in %s; pick one with where, %sor write average: [%s]",
			v.Describe(axis), remedy, axis)
	}
}

// Describe gives an axis with its first few levels.
func (v *Scope) Describe(axis string) string {
	var shown []string
	for i, level := range v.Levels(axis) {
		if i == 4 {
			shown[3] = "…"
			break
		}
		shown = append(shown, (&yamltree.Node{Shape: yamltree.Scalar, Text: level.Text}).String())
	}
	return axis + " (" + strings.Join(shown, ", ") + ")"
}

// PerMeasure holds a setting by measure, and under "" one for all of them.
type PerMeasure[T any] map[string]T

// Of gives the setting of a measure, and says whether it has one.
func (p PerMeasure[T]) Of(measure string) (T, bool) {
	value, ok := p[measure]
	if !ok {
		value, ok = p[""]
	}
	return value, ok
}

// ReadPerMeasure reads one value for all measures, or a mapping with one for each.
func ReadPerMeasure[T any](v *Scope, n *yamltree.Node, field stages.Field) PerMeasure[T] {
	values := PerMeasure[T]{}
	field.Type = reflect.TypeFor[T]()
	read := func(measure string, n *yamltree.Node) {
		var value T
		v.DecodeValue(n, field, reflect.ValueOf(&value).Elem())
		values[measure] = value
	}
	switch {
	case n == nil:
	case n.Shape == yamltree.Mapping:
		for _, e := range n.Entries {
			v.Measures(e.Key)
			read(e.Key.Text, e.Value)
		}
	default:
		read("", n)
	}
	return values
}
