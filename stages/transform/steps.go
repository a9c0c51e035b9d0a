package transform

import (
	"math"
	"slices"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/data/table"
	"github.com/reweave/reweave/stages"
)

// work is a table on its way through the steps. Each step keeps its gaps up to date: see [data.Table.Gaps].
type work struct {
	*stages.Env
	rows, gaps *data.Table // with the same columns
}

// withPoint puts the job's axes beside some rows, so that an expression can name them. A name means the same
// as it would after a gather.
func (w *work) withPoint(rows *data.Table, n int) *data.Table {
	axes := new(data.Table)
	for _, axis := range w.Point {
		axes.Add(table.Axis(axis.Name, []string{axis.Value}, nil))
		if w.rows.Column(axis.Name) != nil {
			axes.Columns[len(axes.Columns)-1].Name += "_"
		}
	}
	all := table.New(slices.Clone(rows.Columns)...)
	all.Add(table.Pick(table.Plain(axes), make([]int32, n)).Columns...)
	return all
}

// parse reads an expression, and points out any name in it that could be taken for an axis.
func (w *work) parse(source string, parser func(string) (*table.Expression, error)) (*table.Expression, error) {
	expression, err := parser(source)
	for _, axis := range w.Point {
		if err == nil && w.rows.Column(axis.Name) != nil && slices.Contains(expression.Columns, axis.Name) {
			w.Notef("%s is the column of that name; the axis is %[1]s_", axis.Name)
		}
	}
	return expression, err
}

func (w *work) derive(definition stages.Fact) error {
	expression, err := w.parse(definition.Value, table.Parse)
	if err != nil {
		return err
	}
	for _, t := range []**data.Table{&w.rows, &w.gaps} {
		column, err := expression.Derive(w.withPoint(*t, (*t).Len()), definition.Name)
		if err != nil {
			return err
		}
		*t = table.With(*t, column)
	}
	return nil
}

// keep makes a gap of each row in which the test cannot be decided. A gap that fails the test is no longer one.
func (w *work) keep(test string) error {
	expression, err := w.parse(test, table.Parse)
	if err != nil {
		return err
	}
	ofRows, err := expression.Test(w.withPoint(w.rows, w.rows.Len()))
	if err != nil {
		return err
	}
	ofGaps, err := expression.Test(w.withPoint(w.gaps, w.gaps.Len()))
	if err != nil {
		return err
	}
	undecided := pick(w.rows, ofRows, math.IsNaN)
	if undecided.Len() > 0 {
		w.Notef("keep dropped %d of %d rows because its test was missing there", undecided.Len(), w.rows.Len())
	}
	w.gaps = table.Concat(pick(w.gaps, ofGaps, func(truth float64) bool { return truth != 0 }), undecided)
	w.rows = pick(w.rows, ofRows, func(truth float64) bool { return truth == 1 })
	return nil
}

// pick returns the rows of t whose truth values are wanted.
func pick(t *data.Table, truths []float64, wanted func(float64) bool) *data.Table {
	return table.Pick(t, slices.DeleteFunc(table.Range(0, t.Len()), func(row int32) bool { return !wanted(truths[row]) }))
}

// summarise leaves a row for each group. A value that an aggregate leaves out becomes a gap, of which
// only the group is known. So does a row whose key is missing, since it might belong to any group.
func (w *work) summarise(by []string, definitions stages.Definitions) error {
	if err := table.Require(w.rows, by...); err != nil {
		return stages.Blame("by", "%w", err)
	}
	grouped := table.GroupBy(w.rows, by...)
	groups := make([][]int32, grouped.Len())
	for i := range groups {
		groups[i] = grouped.Rows(i)
	}
	if len(by) == 0 && len(groups) == 0 {
		groups = [][]int32{nil} // the count of no rows is 0
	}
	summary := grouped.Keys()
	rows := w.withPoint(w.rows, w.rows.Len())
	skipped := make([]float64, w.rows.Len())
	for _, definition := range definitions {
		expression, err := w.parse(definition.Value, table.ParseSummary)
		var column data.Column
		if err == nil {
			skip := func(row int32) { skipped[row] = 1 }
			column, err = expression.Summarise(rows, groups, w.withPoint(summary, len(groups)), definition.Name, skip)
		}
		if err != nil {
			return stages.Blame("summarise", "%s: %w", definition.Name, err)
		}
		summary = table.With(summary, column)
	}

	leftOut := pick(w.rows, skipped, func(mark float64) bool { return mark == 1 })
	if leftOut.Len() > 0 {
		w.Notef("summarise left out missing values in %d of %d rows", leftOut.Len(), w.rows.Len())
	}
	lacking := table.Concat(w.gaps, leftOut, table.Pick(w.rows, incomplete(w.rows, by)))
	w.gaps = table.Blank(summary, lacking.Len())
	for _, key := range table.Select(lacking, by...).Columns {
		w.gaps = table.With(w.gaps, key)
	}
	w.rows = summary
	return nil
}

// sort also keeps the first top rows, unless that is 0. A row that is cut becomes a gap
// if its place in the order was missing.
func (w *work) sort(written []string, top int) error {
	var orders []table.Order
	var names []string
	for _, text := range written {
		order := table.ParseOrder(text)
		orders = append(orders, order)
		names = append(names, order.Name)
	}
	if err := table.Require(w.rows, names...); err != nil {
		return err
	}
	w.rows = table.Sort(w.rows, orders...)
	if top > 0 {
		cut := slices.DeleteFunc(incomplete(w.rows, names), func(row int32) bool { return int(row) < top })
		w.gaps = table.Concat(w.gaps, table.Pick(w.rows, cut))
		w.rows = table.Head(w.rows, top)
	}
	return nil
}
