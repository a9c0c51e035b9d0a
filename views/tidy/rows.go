package tidy

import (
	"context"
	"math"
	"slices"
	"strings"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/data/table"
	"github.com/reweave/reweave/internal/spell"
	"github.com/reweave/reweave/views/internal/list"
	"github.com/reweave/reweave/views/where"
	"github.com/reweave/reweave/views/words"
	"github.com/reweave/reweave/yamltree"
)

// Rows is the part of a tidy table that a view has selected.
type Rows struct {
	*data.Table
	*Whole
	*Selection
}

// Read selects a view's rows, and finishes the checks that needed the results.
func (r *Run) Read(ctx context.Context, s *Selection) (Rows, error) {
	type outcome struct {
		whole *Whole
		err   error
	}
	loaded := data.Derive(&r.Memo, strings.Join(s.From, ","), func() outcome {
		whole, err := r.load(ctx, s)
		return outcome{whole, err}
	})
	if loaded.err != nil {
		return Rows{}, loaded.err
	}
	all := Rows{loaded.whole.All, loaded.whole, s}
	return all.filtered(), all.check()
}

// check returns [yamltree.Errors] for the names and values that the view uses, and the results do not have.
func (r Rows) check() error {
	if slices.ContainsFunc(r.columnsOf, func(has map[string]bool) bool { return len(has) == 0 }) {
		return nil
	}
	var mistakes yamltree.Reader
	for _, m := range r.mentions {
		name := m.at.Text
		switch {
		case !slices.ContainsFunc(r.columnsOf, func(has map[string]bool) bool { return has[name] }):
			r.failMention(&mistakes, m, r.columns)
		case m.needsNumber && r.IsText(name):
			hint := spell.Hint("", list.Without(r.columns, r.IsText))
			mistakes.Fail(m.at, "the column %s holds text, but this needs numbers; %s", name, hint)
		}
	}
	for _, condition := range r.conditionsOnColumns() {
		// A name that never occurs is a slip, unless a gap might have had it. A number may well not occur.
		column := r.Column(condition.Name)
		if (column.IsText || column.Domain == data.Booleans) && slices.Max(r.statuses()) == present {
			condition.Check(&mistakes, table.Distinct(column))
		}
	}
	return mistakes.Err()
}

func (r Rows) conditionsOnColumns() where.Filter {
	return r.Where.Only(func(name string) bool { return !r.HasAxis(name) })
}

// filtered applies the view's filter. A condition on an axis chooses among the planned points. One on a column
// only changes statuses: a row that fails it is excluded, and one whose value is missing becomes a gap.
func (r Rows) filtered() Rows {
	r.Table = r.onAxes(r.Table)
	for _, condition := range r.conditionsOnColumns() {
		column := r.Column(condition.Name)
		admits := condition.Test(column)
		r = r.restate(func(row int) float64 {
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
	statuses := r.statuses()
	return r.only(func(row int) bool { return statuses[row] != unplanned })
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

// only keeps the rows that a function picks.
func (r Rows) only(keep func(row int) bool) Rows {
	rows := slices.DeleteFunc(table.Range(0, r.Len()), func(row int32) bool { return !keep(int(row)) })
	if len(rows) < r.Len() {
		r.Table = table.Pick(r.Table, rows)
	}
	return r
}

// Shown keeps the rows that a list or a scatter shows: those that are present,
// and the one of each job that lacks its data set.
func (r Rows) Shown() Rows {
	statuses, why := r.statuses(), r.Column(Why)
	return r.only(func(row int) bool { return statuses[row] == present || !why.Missing(row) })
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
func (r Rows) Measure(name string) *data.Column {
	if !r.HasAxis(name) {
		return r.Column(name)
	}
	column := *r.Column(hiddenPrefix + name)
	column.Name = name
	return &column
}

// IsText says whether a measure holds text.
func (r Rows) IsText(name string) bool { return r.Measure(name).IsText }

// Differs says whether a measure says anything that the key of the same name does not.
func (r Rows) Differs(name string) bool {
	key, measure := r.Column(name), r.Measure(name)
	return r.HasAxis(name) && slices.ContainsFunc(table.Range(0, r.Len()), func(row int32) bool {
		return !measure.Missing(int(row)) && !table.At(key, int(row)).Matches(table.At(measure, int(row)))
	})
}

// Select gives some keys, under their own names.
func (r Rows) Select(names ...string) *data.Table {
	keys := new(data.Table)
	for _, name := range names {
		keys.Columns = append(keys.Columns, *r.Column(name))
	}
	return keys
}

// Notes says what a reader must know of all the rows: which data sets are unavailable, and if nothing matches.
func (r Rows) Notes() []string {
	var causes []string
	for _, cause := range table.Distinct(r.Column(Why)) {
		causes = append(causes, cause.Text)
	}
	notes := words.Sentences(causes)
	if notes == nil && len(r.Where) > 0 && !slices.Contains(r.statuses(), present) {
		return []string{"No row matches where."}
	}
	return notes
}

// CountGaps counts the rows that are missing, though their jobs had their data.
func (r Rows) CountGaps() int {
	statuses, why := r.statuses(), r.Column(Why)
	return r.only(func(row int) bool { return statuses[row] == missing && why.Missing(row) }).Len()
}
