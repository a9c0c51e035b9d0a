// Package transform is the stage that reshapes a table: it joins another to it,
// derives columns, and keeps, sorts and cuts its rows. Start with [Apply].
package transform

import (
	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/data/table"
	"github.com/reweave/reweave/stages"
)

// Params are the parameters of [Stage], in the order in which they apply.
type Params struct {
	On     []string           `doc:"The columns by which the input other is joined. Without them, it must have one row, which joins every row."`
	Derive stages.Definitions `doc:"New columns, as a mapping from names to expressions such as 1 - recall. Each may use those before it."`
	Keep   string             `doc:"Keeps only the rows in which this expression is true."`
	Sort   []string           `doc:"The columns to sort by. A minus sign before a name puts the largest first."`
	Top    int                `doc:"Keeps only this many rows; 0 keeps all." min:"0"`
}

type inputs struct {
	Table data.Value `doc:"The table. Any other kind of value is taken as its rows, with their details."`
	Other data.Value `optional:"true" doc:"A table whose columns are added to the rows that agree with it under on."`
}

// Stage transforms a table.
var Stage = stages.New(stages.Spec[Params, inputs, *data.Table]{
	Name:  "transform",
	Doc:   "Joins two tables, derives columns, and keeps, sorts and cuts rows, in that order.",
	Check: check,
	Run:   run,
})

func check(p Params, in stages.Kinds) (stages.Traits, error) {
	if len(p.On) > 0 && in["other"] == "" {
		return stages.Traits{}, stages.Blame("on", "needs the input other: from: {table: …, other: …}")
	}
	for _, column := range p.Derive {
		if _, err := table.Parse(column.Value); err != nil {
			return stages.Traits{}, stages.Blame("derive", "%s: %w", column.Name, err)
		}
	}
	if p.Keep != "" {
		if _, err := table.Parse(p.Keep); err != nil {
			return stages.Traits{}, stages.Blame("keep", "%w", err)
		}
	}
	return stages.Traits{SeesPoint: len(p.Derive) > 0 || p.Keep != ""}, nil
}

// Apply transforms a table, which it leaves as it was. The other table may be nil.
func Apply(rows, other data.Value, p Params) (*data.Table, error) {
	if len(p.On) > 0 && other == nil {
		return nil, stages.Blame("on", "needs another table")
	}
	return run(new(stages.Env), p, inputs{rows, other})
}

func run(env *stages.Env, p Params, in inputs) (*data.Table, error) {
	rows := data.Details(in.Table)
	var err error
	if in.Other != nil {
		rows, err = join(env, rows, data.Details(in.Other), p.On)
		if err != nil {
			return nil, stages.Blame("on", "%w", err)
		}
	}
	for _, column := range p.Derive {
		rows, err = derive(rows, env.Point, column)
		if err != nil {
			return nil, stages.Blame("derive", "%s: %w", column.Name, err)
		}
	}
	if p.Keep != "" {
		rows, err = keep(rows, env.Point, p.Keep)
		if err != nil {
			return nil, stages.Blame("keep", "%w", err)
		}
	}
	rows, err = sort(rows, p.Sort)
	if err != nil {
		return nil, stages.Blame("sort", "%w", err)
	}
	if p.Top > 0 {
		rows = table.Head(rows, p.Top)
	}
	if p.Keep != "" || p.Top > 0 {
		// A row that is absent no longer stands for a count of 0, since it may have been cut.
		for i := range rows.Columns {
			rows.Columns[i].Tally = false
		}
	}
	return rows, nil
}

// withPoint adds the job's axes as columns, so that an expression can name them.
func withPoint(rows *data.Table, point []stages.Fact) *data.Table {
	for _, axis := range point {
		if rows.Column(axis.Name) == nil {
			rows = table.With(rows, table.Axis(axis.Name, []string{axis.Value}, make([]int32, rows.Len())))
		}
	}
	return rows
}

func derive(rows *data.Table, point []stages.Fact, definition stages.Fact) (*data.Table, error) {
	expression, err := table.Parse(definition.Value)
	if err != nil {
		return nil, err
	}
	column, err := expression.Derive(withPoint(rows, point), definition.Name)
	return table.With(rows, column), err
}

func keep(rows *data.Table, point []stages.Fact, test string) (*data.Table, error) {
	expression, err := table.Parse(test)
	if err != nil {
		return nil, err
	}
	kept, err := expression.Where(withPoint(rows, point))
	return table.Pick(rows, kept), err
}

func sort(rows *data.Table, names []string) (*data.Table, error) {
	orders := make([]table.Order, len(names))
	for i, name := range names {
		orders[i] = table.ParseOrder(name)
		if err := table.Require(rows, orders[i].Name); err != nil {
			return nil, err
		}
	}
	return table.Sort(rows, orders...), nil
}
