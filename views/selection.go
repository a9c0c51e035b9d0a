package views

import (
	"slices"
	"strings"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/data/table"
	"github.com/reweave/reweave/internal/spell"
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
	repeatAxis = "repeat" // views average over it
	cellAxis   = "cell"   // tells apart the cells in a view's from
)

// A mention is a name that must be a column, which only the results can confirm.
type mention struct {
	at          *yamltree.Node
	needsNumber bool
}

// HasAxis says whether a name is an axis of any of the sources. Other names are columns.
func (s *Selection) HasAxis(name string) bool { return slices.Contains(s.axes, name) }

// A scope checks the names that a view uses against its sources, before they have results.
type scope struct {
	*Notebook
	selection *Selection
	points    rows     // a row for each job that passes the filter
	columns   []string // nil if only the results can tell
}

// open finds a selection's sources and applies its filter. It returns nil after a mistake.
func (n *Notebook) open(s *Selection, kind string) *scope {
	if s.From == nil {
		n.Fail(s.Node(), "a %s needs from, the stage cell to read", kind)
		return nil
	}
	v := n.newScope(s, written(s.Located, "from"), s.Where.Constrains(repeatAxis))
	if v == nil || !v.filter(s.Where) || !n.areAxes(written(s.Located, "average"), s.axes) {
		return nil
	}
	return v
}

// areAxes reports the first of some names that is no axis, and says whether there was none.
func (n *Notebook) areAxes(names []*yamltree.Node, axes []string) bool {
	for _, name := range names {
		if !slices.Contains(axes, name.Text) {
			n.Fail(name, "these results have no axis %q; %s", name.Text, spell.Hint(name.Text, axes))
			return false
		}
	}
	return true
}

// newScope finds the sources that from names. It returns nil after a mistake.
func (n *Notebook) newScope(s *Selection, from []*yamltree.Node, allRepeats bool) *scope {
	if len(from) == 0 {
		n.Fail(s.At("from"), "this needs the id of a stage cell")
		return nil
	}
	s.From = texts(from)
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
	points := n.pointsOf(s, allRepeats)
	s.axes = points.keys.Names()
	return &scope{Notebook: n, selection: s, points: points, columns: knownColumns(s.sources)}
}

// pointsOf has a row for each job of a selection's sources. All repeats have the same
// points, so it takes only the first unless asked, which makes checking many views cheap.
func (n *Notebook) pointsOf(s *Selection, allRepeats bool) rows {
	type key struct {
		from       string
		allRepeats bool
	}
	return data.Derive(&n.points, key{strings.Join(s.From, ","), allRepeats}, func() rows {
		points := newJobs(s.sources).rows()
		repeats := points.keys.Column(repeatAxis)
		if allRepeats || repeats == nil {
			return points
		}
		first := table.Condition{Name: repeatAxis}
		for _, job := range points.firsts {
			first.Values = append(first.Values, table.At(repeats, int(job)))
		}
		return points.where(where.Filter{{Condition: first}})
	})
}

// knownColumns lists every column that the rows of some sources may have, or is nil.
func knownColumns(sources []*Source) []string {
	columns := []string{}
	for _, source := range sources {
		own := source.plainColumns()
		switch {
		case own == nil, source.Kind == data.KindPartition: // a node's attributes have any names
			return nil
		case source.Kind == data.KindNetwork:
			own = append(own, "p_value")
		case source.Kind == data.KindScores:
			own = append(own, "rate")
		}
		columns = append(columns, own...)
	}
	return columns
}

// plainColumns lists the columns that a source's rows may have without [data.Details], or is nil.
func (s *Source) plainColumns() []string {
	if s.Kind == data.KindTable {
		return s.Columns
	}
	values := data.Prototypes()
	value := values[slices.IndexFunc(values, func(v data.Value) bool { return v.Kind() == s.Kind })]
	columns := value.Table().Names()
	if s.Kind == data.KindPartition {
		return append(columns, "mode", "node_label")
	}
	if slices.Contains(columns, "source") {
		return append(columns, "source_label", "target_label")
	}
	return columns
}

// filter narrows the points, and says whether the conditions make sense.
func (v *scope) filter(filter where.Filter) bool {
	before := v.Failures()
	for _, condition := range filter {
		if !v.selection.HasAxis(condition.Name) {
			v.column(mention{at: condition.Written.Key})
			continue
		}
		if !condition.Check(v.Reader, v.levels(condition.Name)) {
			return false
		}
		v.points = v.points.where(where.Filter{condition})
	}
	return v.Failures() == before
}

// levels lists the values of an axis that pass the filter, or is nil for a column.
func (v *scope) levels(name string) []table.Level {
	if !v.selection.HasAxis(name) {
		return nil
	}
	return table.Distinct(v.points.key(name))
}

// knows says whether a name is, or may turn out to be, an axis or a column.
func (v *scope) knows(name string) bool {
	return v.selection.HasAxis(name) || v.columns == nil || slices.Contains(v.columns, name)
}

// column checks a mention now if the columns are known, and keeps it for when the results are.
func (v *scope) column(m mention) {
	if v.columns != nil {
		v.selection.checkMention(v.Reader, m, v.columns, nil)
	}
	v.selection.mentions = append(v.selection.mentions, m)
}

// checkMention takes the names of the columns that hold numbers, and of those that hold text.
func (s *Selection) checkMention(r *yamltree.Reader, m mention, numbers, texts []string) {
	name := m.at.Text
	columns := slices.Concat(numbers, texts)
	switch {
	case m.needsNumber && slices.Contains(texts, name):
		r.Fail(m.at, "the column %s holds text, but this needs numbers; %s", name, spell.Hint("", numbers))
	case slices.Contains(columns, name):
	case m.needsNumber:
		r.Fail(m.at, "these results have no measure %q; %s", name, spell.Hint(name, columns))
	default:
		hint := spell.Hint(name, slices.Concat(s.axes, columns))
		r.Fail(m.at, "these results have no axis or column %q; %s", name, hint)
	}
}

// measures checks names that must be columns of numbers, and returns them.
func (v *scope) measures(names ...*yamltree.Node) []string {
	for _, name := range names {
		v.column(mention{at: name, needsNumber: true})
	}
	return texts(names)
}

// keys checks the names that tell rows apart, and returns them.
func (v *scope) keys(names ...*yamltree.Node) []string {
	keys := texts(names)
	for i, name := range names {
		switch {
		case slices.Index(keys, name.Text) < i:
			v.Fail(name, "%s is used twice", name.Text)
		case slices.Contains(v.selection.Average, name.Text):
			v.Fail(name, "%s is under average too; keep one of the two", name.Text)
		case !v.selection.HasAxis(name.Text):
			v.column(mention{at: name})
		}
	}
	return keys
}

// combinations counts the combinations of those keys that are axes.
func (v *scope) combinations(keys ...string) int {
	return v.points.by(v.points.axesAmong(keys)...).len()
}

// averaged lists the axes that the view averages over.
func (v *scope) averaged() []string { return append([]string{repeatAxis}, v.selection.Average...) }

// looseAxis names an axis that is neither a key nor averaged, and yet varies within a group of points that
// agree on the keys. A mean would mix its levels without saying so. The name is empty if there is none.
func (v *scope) looseAxis(keys, averaged []string) string {
	groups := v.combinations(keys...)
	for _, axis := range v.selection.axes {
		if slices.Contains(keys, axis) || slices.Contains(averaged, axis) || axis == cellAxis && v.complementary() {
			continue
		}
		if v.combinations(append(slices.Clip(keys), axis)...) > groups {
			return axis
		}
	}
	return ""
}

// complementary says whether the sources share no column, so that their rows cannot be mixed.
func (v *scope) complementary() bool {
	return v.columns != nil && len(addNew(nil, v.columns...)) == len(v.columns)
}

// refuseLooseAxis refuses an axis that would be averaged without the notebook saying so.
// remedy names the keys that could take it.
func (v *scope) refuseLooseAxis(at *yamltree.Node, keys []string, remedy string) {
	if axis := v.looseAxis(keys, v.averaged()); axis != "" {
		v.Fail(at, "these rows also differ in %s; pick one with where, %sor write average: [%s]",
			v.describe(axis), remedy, axis)
	}
}

// describe gives an axis with its first few levels.
func (v *scope) describe(axis string) string {
	var shown []string
	for i, level := range v.levels(axis) {
		if i == 4 {
			shown[3] = "…"
			break
		}
		shown = append(shown, (&yamltree.Node{Shape: yamltree.Scalar, Text: level.Text}).String())
	}
	return axis + " (" + strings.Join(shown, ", ") + ")"
}
