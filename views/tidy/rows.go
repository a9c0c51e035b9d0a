package tidy

import (
	"context"
	"math"
	"slices"
	"strings"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/data/table"
	"github.com/reweave/reweave/internal/list"
	"github.com/reweave/reweave/internal/spell"
	"github.com/reweave/reweave/views/where"
	"github.com/reweave/reweave/views/words"
)

// Rows is the part of a tidy table that a view has selected.
type Rows struct {
	*data.Table
	*Whole
	*Selection
}

// Read selects a view's rows, and finishes the checks that needed the results.
//
// A condition on an axis chooses among the planned points. One on a column only changes
// statuses: a row that fails it is excluded, and one whose value is missing becomes a gap.
func (r *Run) Read(ctx context.Context, s *Selection) Rows {
	whole := data.Derive(&r.Memo, strings.Join(s.From, ","), func() *Whole { return r.load(ctx, s) })
	s.At("from").Blame(whole.err)
	onColumns := s.Where.Only(func(name string) bool { return !s.HasAxis(name) })
	rows := Rows{whole.All, whole, s}
	rows.check(onColumns)
	rows.Table = s.Where.Only(s.HasAxis).Apply(whole.All)
	for _, condition := range onColumns {
		column := rows.Column(condition.Name)
		admits := condition.Test(column)
		rows = rows.restate(func(row int) float64 {
			switch {
			case admits(int32(row)):
				return present
			case column.Missing(row):
				return missing
			case condition.Name == Repeat:
				return unplanned
			}
			return excluded
		})
	}
	statuses := rows.statuses()
	return rows.only(func(row int) bool { return statuses[row] != unplanned })
}

// check fails at a name or a value that the view uses, and the results do not have.
func (r Rows) check(conditions where.Filter) {
	if slices.ContainsFunc(r.columnsOf, func(has map[string]bool) bool { return len(has) == 0 }) {
		return
	}
	for _, m := range r.mentions {
		r.require(m, r.names)
		if m.role == AsMeasure && r.IsText(m.name.Text) {
			hint := spell.Hint("", list.Without(r.names, r.IsText))
			m.name.Fail("the column %s holds text, but this needs numbers; %s", m.name.Text, hint)
		}
	}
	for _, condition := range conditions {
		// A word that never occurs is a slip, unless a gap might have had it. A number may well not occur.
		column := r.Column(condition.Name)
		if (column.IsText || column.Domain == data.Booleans) && slices.Max(r.statuses()) == present {
			condition.Check(column)
		}
	}
}

// restate raises the status of each row to at least that which a function gives.
func (r Rows) restate(least func(row int) float64) Rows {
	statuses := slices.Clone(r.statuses())
	for row := range statuses {
		statuses[row] = max(statuses[row], least(row))
	}
	r.Table = table.With(r.Table, data.Numbers(statusColumn, statuses...))
	return r
}

// only keeps the rows that pass a test.
func (r Rows) only(passes func(row int) bool) Rows {
	r.Table = table.Keep(r.Table, passes)
	return r
}

// Shown keeps the rows that a list or a scatter shows: those that are present, and
// the one of each job that lacks its data set. It counts the gaps that it leaves out.
func (r Rows) Shown() (shown Rows, gaps int) {
	statuses, why := r.statuses(), r.Column(Why)
	shown = r.only(func(row int) bool {
		if statuses[row] == missing && why.Missing(row) {
			gaps++
		}
		return statuses[row] == present || !why.Missing(row)
	})
	return shown, gaps
}

func (r Rows) statuses() []float64 { return r.Column(statusColumn).Numbers }

// Column gives the axis of that name, or else the column. If no result at hand has it, its values are missing.
func (r Rows) Column(name string) *data.Column {
	if i, known := r.position[name]; known {
		return &r.Columns[i]
	}
	return new(data.Numbers(name, slices.Repeat([]float64{math.NaN()}, r.Len())...))
}

// Measure gives the results' column of that name, even if an axis has the name too.
func (r Rows) Measure(name string) data.Column {
	column := *r.Column(words.If(r.HasAxis(name), hiddenPrefix) + name)
	column.Name = name
	return column
}

// IsText says whether a measure holds text.
func (r Rows) IsText(name string) bool { return r.Measure(name).IsText }

// Differs says whether a measure says anything that the key of the same name does not.
func (r Rows) Differs(name string) bool {
	key, measure := r.Column(name), r.Measure(name)
	differs := func(row int) bool {
		return !measure.Missing(row) && !table.At(key, row).Matches(table.At(&measure, row))
	}
	return r.HasAxis(name) && len(table.Find(r.Len(), differs)) > 0
}

// Select gives the columns of some keys.
func (r Rows) Select(names ...string) *data.Table {
	return table.New(list.Map(names, func(name string) data.Column { return *r.Column(name) })...)
}

// Notes says what a reader must know of all the rows: which data sets are unavailable, and if nothing matches.
func (r Rows) Notes() []string {
	notes := words.Sentences(table.Texts(table.Distinct(r.Column(Why)))...)
	if notes == nil && len(r.Where) > 0 && !slices.Contains(r.statuses(), present) {
		return []string{"No row matches where."}
	}
	return notes
}
