package transform

import (
	"cmp"
	"slices"
	"strings"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/data/table"
	"github.com/reweave/reweave/internal/list"
	"github.com/reweave/reweave/stages"
)

// work is a table on its way through the steps. Each step keeps its gaps up to date: see [data.Table.Gaps].
type work struct {
	*stages.Env
	Params
	rows, gaps *data.Table // with the same columns
	other      data.Value  // to be joined, or nil
}

// withPoint puts the job's axes beside n rows, so that an expression can name them. A name means the same
// as it would after a gather.
func (w *work) withPoint(rows *data.Table, n int) *data.Table {
	all := table.New(slices.Clip(rows.Columns)...)
	for _, axis := range w.Point {
		if w.rows.Column(axis.Name) != nil {
			axis.Name += "_"
		}
		all.Add(table.Plain(table.New(table.Axis(axis.Name, []string{axis.Value}, make([]int32, n)))).Columns...)
	}
	return all
}

// each parses the definitions under a parameter in turn, unless they are empty, and calls do with each
// and its name. It points out any name in them that could be taken for an axis.
func (w *work) each(param string, definitions stages.Definitions, do func(*table.Expression, string) error) error {
	parse := table.Parse
	if param == "summarise" {
		parse = table.ParseSummary
	}
	for _, definition := range list.AddNew(nil, definitions...) {
		e, err := parse(definition.Value)
		if err == nil {
			for _, axis := range w.Point {
				if w.rows.Column(axis.Name) != nil && slices.Contains(e.Columns, axis.Name) {
					w.Notef("%s is the column of that name; the axis is %[1]s_", axis.Name)
				}
			}
			err = do(e, definition.Name)
		}
		if err != nil {
			return stages.Blame(param, "%s%w", strings.TrimPrefix(definition.Name+": ", ": "), err)
		}
	}
	return nil
}

func (w *work) derive() error {
	return w.each("derive", w.Derive, func(e *table.Expression, name string) error {
		ofRows, err := e.Derive(w.withPoint(w.rows, w.rows.Len()), name)
		ofGaps, gapErr := e.Derive(w.withPoint(w.gaps, w.gaps.Len()), name)
		w.rows, w.gaps = table.With(w.rows, ofRows), table.With(w.gaps, ofGaps)
		return cmp.Or(err, gapErr)
	})
}

// keep makes a gap of each row in which the test cannot be decided. A gap that fails the test is no longer one.
func (w *work) keep() error {
	return w.each("keep", stages.Definitions{{Value: w.Keep}}, func(e *table.Expression, _ string) error {
		passed, undecided, err := e.Where(w.withPoint(w.rows, w.rows.Len()))
		passedGaps, undecidedGaps, gapErr := e.Where(w.withPoint(w.gaps, w.gaps.Len()))
		if undecided != nil {
			w.Notef("keep dropped %d of %d rows because its test was missing there", len(undecided), w.rows.Len())
		}
		w.gaps = table.Concat(table.Pick(w.gaps, append(passedGaps, undecidedGaps...)), table.Pick(w.rows, undecided))
		w.rows = table.Pick(w.rows, passed)
		return cmp.Or(err, gapErr)
	})
}

// summarise leaves a row for each group. A value that an aggregate leaves out becomes a gap, of which
// only the group is known. So does a row whose key is missing, since it might belong to any group.
func (w *work) summarise() error {
	if len(w.Summarise) == 0 {
		return nil
	}
	if err := table.Require(w.rows, w.By...); err != nil {
		return stages.Blame("by", "%w", err)
	}
	grouped := table.GroupBy(w.rows, w.By...)
	groups := grouped.All()
	if len(w.By) == 0 && len(groups) == 0 {
		groups = [][]int32{nil} // the count of no rows is 0
	}
	summary := grouped.Keys()
	rows := w.withPoint(w.rows, w.rows.Len())
	skipped := make([]bool, w.rows.Len())
	err := w.each("summarise", w.Summarise, func(e *table.Expression, name string) error {
		column, err := e.Summarise(rows, groups, w.withPoint(summary, len(groups)), name, skipped)
		summary = table.With(summary, column)
		return err
	})
	if err != nil {
		return err
	}

	leftOut := table.Keep(w.rows, func(row int) bool { return skipped[row] })
	if leftOut.Len() > 0 {
		w.Notef("summarise left out missing values in %d of %d rows", leftOut.Len(), w.rows.Len())
	}
	lacking := table.Concat(w.gaps, leftOut, table.Pick(w.rows, incomplete(w.rows, w.By)))
	w.rows = summary
	w.gaps = table.Blank(summary, lacking.Len())
	copy(w.gaps.Columns, table.Select(lacking, w.By...).Columns)
	return nil
}

// sort also keeps the first Top rows, unless that is 0. A row that is cut becomes a gap
// if its place in the order was missing.
func (w *work) sort() error {
	orders := list.Map(w.Sort, table.ParseOrder)
	names := list.Map(orders, func(order table.Order) string { return order.Name })
	if err := table.Require(w.rows, names...); err != nil {
		return stages.Blame("sort", "%w", err)
	}
	w.rows = table.Sort(w.rows, orders...)
	if w.Top > 0 {
		cut := list.Only(incomplete(w.rows, names), func(row int32) bool { return int(row) >= w.Top })
		w.gaps = table.Concat(w.gaps, table.Pick(w.rows, cut))
		w.rows = table.Head(w.rows, w.Top)
	}
	return nil
}
