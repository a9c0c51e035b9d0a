// Package transform is the stage that reshapes a table: it joins another to it,
// derives columns, and keeps, summarises, sorts and cuts its rows. Start with [Apply].
package transform

import (
	"slices"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/data/table"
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
	for _, column := range p.Summarise {
		if _, err := table.ParseSummary(column.Value); err != nil {
			return stages.Traits{}, stages.Blame("summarise", "%s: %w", column.Name, err)
		}
		if slices.Contains(p.By, column.Name) {
			return stages.Traits{}, stages.Blame("summarise", "%s is under by too; give the summary another name", column.Name)
		}
	}
	if len(p.By) > 0 && len(p.Summarise) == 0 {
		return stages.Traits{}, stages.Blame("by", "needs summarise, such as summarise: {rows: count()}")
	}
	return stages.Traits{SeesPoint: len(p.Derive)+len(p.Summarise) > 0 || p.Keep != ""}, nil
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
	w := &work{Env: env, rows: rows, gaps: table.Gaps(rows)}
	if in.Other != nil {
		if err := w.join(data.Details(in.Other), p.On); err != nil {
			return nil, stages.Blame("on", "%w", err)
		}
	}
	for _, column := range p.Derive {
		if err := w.derive(column); err != nil {
			return nil, stages.Blame("derive", "%s: %w", column.Name, err)
		}
	}
	if p.Keep != "" {
		if err := w.keep(p.Keep); err != nil {
			return nil, stages.Blame("keep", "%w", err)
		}
	}
	if len(p.Summarise) > 0 {
		if err := w.summarise(p.By, p.Summarise); err != nil {
			return nil, err
		}
	}
	if err := w.sort(p.Sort, p.Top); err != nil {
		return nil, stages.Blame("sort", "%w", err)
	}
	result := &data.Table{Columns: slices.Clone(w.rows.Columns), Gaps: w.gaps}
	if p.Keep != "" || p.Top > 0 {
		// A row that is absent no longer stands for a count of 0, since it may have been cut.
		for _, t := range []*data.Table{result, result.Gaps} {
			for i := range t.Columns {
				t.Columns[i].Tally = false
			}
		}
	}
	return result, nil
}
