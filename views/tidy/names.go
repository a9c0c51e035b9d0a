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

// A reference is a name that a view uses. It is checked when the notebook is planned, if the
// columns are known by then, and again against the results.
type reference struct {
	name *yamltree.Node
	role Role
}

// Require fails if the plan shows that a name cannot have a role. It keeps the names to check against the results.
func (s *Selection) Require(role Role, names ...*yamltree.Node) {
	for _, name := range names {
		m := reference{name, role}
		s.references = append(s.references, m)
		if s.columns != nil {
			s.resolve(m, s.columns)
		}
	}
}

// resolve fails unless a name can have its role in results with these columns.
func (s *Selection) resolve(m reference, columns []string) {
	if m.role == AsKey {
		m.name.Among(append(s.Axes(), columns...), "these results have no axis or column")
	} else {
		m.name.Among(columns, "these results have no measure")
	}
}

// RequireMeasures requires the names under some settings, such as y, to be columns of numbers.
func (s *Selection) RequireMeasures(settings ...string) {
	s.Require(AsMeasure, s.Written(settings...)...)
}

// RequireKeys requires the names under some settings, such as by, to be axes or columns, and returns them.
func (s *Selection) RequireKeys(settings ...string) []string {
	names := s.Written(settings...)
	s.Require(AsKey, names...)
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

// columnsOfKind has the columns that a value other than a table may have. The plain ones come from its Table method,
// and [data.Details] adds the details. A partition's details are its nodes' attributes, which may have any names.
var columnsOfKind = map[data.Kind]struct{ plain, details string }{
	data.KindNetwork:   {"source target weight source_label target_label", " p_value"},
	data.KindTwoMode:   {"source target weight source_label target_label", ""},
	data.KindScores:    {"source target score source_label target_label", " rate"},
	data.KindCascades:  {"cascade node time node_label", ""},
	data.KindPartition: {"node community mode node_label", ""},
	data.KindFile:      {"file bytes", ""},
}

// knownColumns lists every column that the rows of some sources may have. It is nil if only the results can tell.
func knownColumns(sources []*Source) []string {
	var columns []string
	for _, source := range sources {
		if source.Kind == data.KindPartition || source.Kind == data.KindTable && source.Columns == nil {
			return nil
		}
		shape := columnsOfKind[source.Kind]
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
