// Package transform is the stage that reshapes a table: it joins another to it,
// derives columns, and keeps, summarises, sorts and cuts its rows. Start with [Apply].
package transform

import (
	"cmp"
	"slices"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/data/table"
	"github.com/reweave/reweave/internal/list"
	"github.com/reweave/reweave/stages"
)

// Params are the parameters of [Stage], in the order in which they apply.
type Params struct {
	On        []string           `doc:"The columns by which the input other is joined. Without them, it must have one row, which joins every row."`
	Derive    stages.Definitions `doc:"New columns, as a mapping from names to expressions such as 1 - recall. Each may use those before it."`
	Keep      string             `doc:"Keeps only the rows in which this expression is true."`
	By        []string           `doc:"The columns whose values make the groups of summarise. Without them, all rows are one group."`
	Summarise stages.Definitions `doc:"Leaves one row for each group, with these columns, such as mean(degree). The aggregates are count, sum, mean, sd, median, min and max."`
	Sort      []string           `doc:"The columns to sort by. A minus sign before a name puts the largest first."`
	Top       int                `doc:"Keeps only this many rows; 0 keeps all." min:"0"`
}

type inputs struct {
	Table data.Value `doc:"The table. Any other kind of value is taken as its rows, with their details."`
	Other data.Value `optional:"true" doc:"A table whose columns are added to the rows that agree with it under on."`
}

// Stage transforms a table.
var Stage = stages.New(stages.Spec[Params, inputs, *data.Table]{
	Name:  "transform",
	Doc:   "Joins two tables, derives columns, and keeps, summarises, sorts and cuts rows, in that order.",
	Check: check,
	Run:   run,
})

func check(p Params, in stages.Kinds) (traits stages.Traits, err error) {
	switch {
	case len(p.On) > 0 && in["other"] == "":
		return traits, stages.Blame("on", "needs the input other: from: {table: …, other: …}")
	case len(p.By) > 0 && len(p.Summarise) == 0:
		return traits, stages.Blame("by", "needs summarise, such as summarise: {rows: count()}")
	}
	for _, column := range p.Summarise {
		if slices.Contains(p.By, column.Name) {
			return traits, stages.Blame("summarise", "%s is under by too; give the summary another name", column.Name)
		}
	}
	w := &work{Env: new(stages.Env)}
	parseOnly := func(*table.Expression, string) error { return nil }
	traits.SeesPoint = len(p.Derive)+len(p.Summarise) > 0 || p.Keep != ""
	return traits, cmp.Or(
		w.each("derive", p.Derive, parseOnly),
		w.each("keep", stages.Definitions{{Value: p.Keep}}, parseOnly),
		w.each("summarise", p.Summarise, parseOnly))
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
	w := &work{env, p, rows, table.Gaps(rows), in.Other}
	for _, step := range []func() error{w.join, w.derive, w.keep, w.summarise, w.sort} {
		if err := step(); err != nil {
			return nil, err
		}
	}
	// Once rows may have been cut, one that is absent no longer stands for a count of 0.
	settle := func(c data.Column) data.Column {
		c.Tally = c.Tally && p.Keep == "" && p.Top == 0
		return c
	}
	return &data.Table{
		Columns: list.Map(w.rows.Columns, settle),
		Gaps:    table.New(list.Map(w.gaps.Columns, settle)...),
	}, nil
}
