package tidy

import (
	"slices"
	"strings"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/yamltree"
)

// A Role says what a name in a view must stand for.
type Role int

// The roles of a name.
const (
	AsKey     Role = iota // an axis, or a column of any type
	AsColumn              // a column of any type
	AsMeasure             // a column of numbers
)

// A mention is a name in a view. It is checked before the run if the columns are known, and again against the results.
type mention struct {
	name *yamltree.Node
	role Role
}

// Mention checks some names as far as the plan can tell, and keeps them for when the results are there.
func (s *Selection) Mention(role Role, names ...*yamltree.Node) {
	for _, name := range names {
		m := mention{name, role}
		s.mentions = append(s.mentions, m)
		if s.columns != nil {
			s.require(m, s.columns)
		}
	}
}

// require fails unless a name can have its role in results with these columns.
func (s *Selection) require(m mention, columns []string) {
	if m.role == AsKey {
		m.name.Among(append(s.Axes(), columns...), "these results have no axis or column")
	} else {
		m.name.Among(columns, "these results have no measure")
	}
}

// Measures checks the names under some settings, which must be columns of numbers.
func (s *Selection) Measures(settings ...string) { s.Mention(AsMeasure, s.Written(settings...)...) }

// Keys checks the names under some settings, which tell rows apart, and returns them.
func (s *Selection) Keys(settings ...string) []string {
	names := s.Written(settings...)
	s.Mention(AsKey, names...)
	for _, name := range names {
		if slices.Contains(s.Average, name.Text) {
			name.Fail("%s is under average too; keep one of the two", name.Text)
		}
	}
	return yamltree.Unique(names)
}

// Knows says whether a name is, or may turn out to be, a column.
func (s *Selection) Knows(name string) bool {
	return s.columns == nil || slices.Contains(s.columns, name)
}

// shapes has the columns that a value other than a table may have: those of its Table method,
// and those that [data.Details] adds. A partition's details are its nodes' attributes, which have any names.
var shapes = map[data.Kind]struct{ plain, details string }{
	data.KindNetwork:   {"source target weight source_label target_label", " p_value"},
	data.KindTwoMode:   {"source target weight source_label target_label", ""},
	data.KindScores:    {"source target score source_label target_label", " rate"},
	data.KindCascades:  {"cascade node time node_label", ""},
	data.KindPartition: {"node community mode node_label", ""},
	data.KindFile:      {"file bytes", ""},
}

// knownColumns lists every column that the rows of some sources may have, or is nil.
func knownColumns(sources []*Source) []string {
	var columns []string
	for _, source := range sources {
		if source.Kind == data.KindPartition || source.Kind == data.KindTable && source.Columns == nil {
			return nil
		}
		shape := shapes[source.Kind]
		columns = slices.Concat(columns, source.Columns, strings.Fields(shape.plain+shape.details))
	}
	return columns
}

// PerMeasure holds a setting for each measure or, under "", one for all of them.
type PerMeasure[T any] map[string]T

// Of gives the setting of a measure, and says whether it has one.
func (p PerMeasure[T]) Of(measure string) (T, bool) {
	value, ok := p[measure]
	if !ok {
		value, ok = p[""]
	}
	return value, ok
}
