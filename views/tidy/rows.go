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
	*Unfiltered
	*Selection
}

// Read selects a view's rows, and finishes the checks that needed the results.
//
// A condition on an axis chooses among the planned points. One on a column only changes
// statuses: a row that fails it is excluded, and one whose value is missing becomes a gap.
// Gathered repeats are a column, but a condition on them drops rows as one on the axis would.
func (r *Run) Read(ctx context.Context, s *Selection) Rows {
	unfiltered := data.Derive(&r.Memo, strings.Join(s.From, ","), func() *Unfiltered { return r.load(ctx, s) })
	s.At("from").Blame(unfiltered.err)
	onColumns := s.Where.Only(func(name string) bool { return !s.HasAxis(name) })
	rows := Rows{unfiltered.All, unfiltered, s}
	rows.check(onColumns)
	rows.Table = s.Where.Only(s.HasAxis).Apply(unfiltered.All)
	for _, condition := range onColumns {
		column := rows.Column(condition.Name)
		admits := condition.Test(column)
		fails := func(row int) bool { return !admits(int32(row)) && !column.Missing(row) }
		rows = rows.mark(missing, func(row int) bool { return column.Missing(row) && !admits(int32(row)) })
		if condition.Name == Repeat {
			rows = rows.only(func(row int) bool { return !fails(row) })
		} else {
			rows = rows.mark(excluded, fails)
		}
	}
	return rows
}

// check fails at a name or a value that the view uses, and the results do not have.
func (r Rows) check(conditions where.Filter) {
	if slices.ContainsFunc(r.columnsOf, func(has map[string]bool) bool { return len(has) == 0 }) {
		return // a source without results might have had any column
	}
	for _, m := range r.references {
		r.resolve(m, r.names)
		if m.role == AsMeasure && r.IsText(m.name.Text) {
			hint := spell.Hint("", list.Without(r.names, r.IsText))
			m.name.Fail("the column %s holds text, but this needs numbers; %s", m.name.Text, hint)
		}
	}
	for _, condition := range conditions {
		// A word that never occurs is probably misspelt, unless a gap might have had it. A number may well not occur.
		column := r.Column(condition.Name)
		if (column.IsText || column.Domain == data.Booleans) && slices.Max(r.statuses()) == present {
			condition.Check(column)
		}
	}
}

// mark gives a status to the rows that pass a test, unless they have a later one.
func (r Rows) mark(status float64, passes func(row int) bool) Rows {
	statuses := slices.Clone(r.statuses())
	for row := range statuses {
		if statuses[row] < status && passes(row) {
			statuses[row] = status
		}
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

// Differs says whether a column has the name of an axis, and in some row another value than that axis.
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
