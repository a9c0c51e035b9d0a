// Package browse shows the result of one job of a stage cell, a page of rows at
// a time. Start at [Browser.Page].
package browse

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"sync/atomic"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/data/table"
	"github.com/reweave/reweave/pipelines"
	"github.com/reweave/reweave/runner"
	"github.com/reweave/reweave/stages"
)

const (
	pageRows   = 10
	mostPairs  = 10_000_000 // of dense scores, which take far more room as rows
	mostLevels = 1000       // that are listed for an axis
)

// Results is what a run has for its jobs.
type Results interface {
	State(job int) runner.State
	Value(job int) (data.Value, error)
	Log(job int) stages.Log
}

// A Place is where the reader is in a cell's results. It is made of names, so
// that it still means the same after the notebook has changed.
type Place struct {
	// Point gives values of axes. Where no job has them all, the earlier ones win.
	Point  []stages.Fact
	Output string // as from names it
	Row    int
	Sort   table.Order // with no name for the rows' own order
}

// A Page is what there is to see at a place.
type Page struct {
	Axes   []Axis `json:"axes"`
	Output string `json:"output"`
	Stdout string `json:"stdout"`
	Stderr string `json:"stderr"`

	Problem string `json:"problem"` // why there are no rows
	Pending bool   `json:"pending"` // the job has not ended

	File    string     `json:"file"` // the name of a result that is a file
	Columns []Column   `json:"columns"`
	Rows    [][]string `json:"rows"`
	First   int        `json:"first"` // the index of Rows[0] among them all
	Stride  int        `json:"stride"`
	Total   int        `json:"total"`
}

// An Axis has the job's value, and those that the reader may choose instead.
type Axis struct {
	stages.Fact
	Levels []string `json:"levels"` // nil if there are too many to list
}

// A Column is a heading of the rows.
type Column struct {
	Name    string `json:"name"`
	Numeric bool   `json:"numeric"`
}

// A Browser keeps the rows that it showed last, for the next page of them.
type Browser struct {
	Results Results
	last    atomic.Pointer[listing]
}

// A selection is one output of one job, in one order.
type selection struct {
	job    int
	output pipelines.Output
	order  table.Order
}

// A listing is all the rows of a selection.
type listing struct {
	selection
	file string
	rows *data.Table
}

// Page describes a place in the results of a step.
func (b *Browser) Page(step *pipelines.Step, at Place) Page {
	chosen := b.choose(step, at)
	log := b.Results.Log(chosen.job)
	page := Page{Axes: axesOf(step, chosen.job), Output: chosen.output.ID(), Stdout: log.Stdout, Stderr: log.Stderr}
	found, err := b.list(chosen)
	switch {
	case err == nil:
		page.File = found.file
		page.fill(found.rows, at.Row)
	case b.Results.State(chosen.job) == runner.Blocked:
		page.Problem = "This job did not run, since an input failed."
	case errors.Is(err, runner.ErrNoResult):
		page.Problem = "This job has no result yet."
		page.Pending = true
	default:
		page.Problem = err.Error()
	}
	return page
}

// Value is the whole result at a place.
func (b *Browser) Value(step *pipelines.Step, at Place) (data.Value, error) {
	return b.value(b.choose(step, at))
}

// choose narrows a step's jobs by each value of an axis that leaves any. Of those, it prefers one that has a result.
func (b *Browser) choose(step *pipelines.Step, at Place) selection {
	rows := table.Range(0, step.Count)
	for _, fact := range at.Point {
		axis := step.Points.Column(fact.Name)
		if axis == nil {
			continue
		}
		wanted := table.Condition{Values: []table.Level{table.NewLevel(fact.Value)}}
		admits := wanted.Test(axis)
		differs := func(row int32) bool { return !admits(row) }
		if kept := slices.DeleteFunc(slices.Clone(rows), differs); len(kept) > 0 {
			rows = kept
		}
	}
	finished := slices.IndexFunc(rows, func(row int32) bool {
		state := b.Results.State(step.First + int(row))
		return state == runner.Cached || state == runner.Ran
	})
	outputs := step.AllOutputs()
	named := slices.IndexFunc(outputs, func(o pipelines.Output) bool { return o.ID() == at.Output })
	return selection{step.First + int(rows[max(finished, 0)]), outputs[max(named, 0)], at.Sort}
}

func axesOf(step *pipelines.Step, job int) (axes []Axis) {
	for _, fact := range step.Point(job) {
		axis := Axis{Fact: fact}
		if levels := table.Distinct(step.Points.Column(fact.Name)); len(levels) <= mostLevels {
			for _, level := range levels {
				axis.Levels = append(axis.Levels, level.Text)
			}
		}
		axes = append(axes, axis)
	}
	return axes
}

func (b *Browser) value(chosen selection) (data.Value, error) {
	result, err := b.Results.Value(chosen.job)
	if err != nil {
		return nil, err
	}
	value := chosen.output.Pick(result)
	if scores, ok := value.(*data.Scores); ok && len(scores.Dense) > mostPairs {
		return nil, fmt.Errorf("these scores have more than %d pairs, which is too many to browse", mostPairs)
	}
	return value, nil
}

func (b *Browser) list(chosen selection) (*listing, error) {
	if last := b.last.Load(); last != nil && last.selection == chosen {
		return last, nil
	}
	value, err := b.value(chosen)
	if err != nil {
		return nil, err
	}
	found := &listing{selection: chosen, rows: data.Details(value)}
	if file, ok := value.(*data.File); ok {
		found.file = file.Name
	}
	if chosen.order.Name != "" && found.rows.Column(chosen.order.Name) != nil {
		found.rows = table.Sort(found.rows, chosen.order)
	}
	b.last.Store(found)
	return found, nil
}

// fill gives a page the rows from first on, or from the start if there are not so many.
func (p *Page) fill(rows *data.Table, first int) {
	p.Total = rows.Len()
	p.Stride = pageRows
	if first > 0 && first < p.Total {
		p.First = first
	}
	for _, column := range rows.Columns {
		p.Columns = append(p.Columns, Column{column.Name, !column.IsText})
	}
	for row := p.First; row < min(p.First+pageRows, p.Total); row++ {
		var texts []string
		for i := range rows.Columns {
			texts = append(texts, brief(&rows.Columns[i], row))
		}
		p.Rows = append(p.Rows, texts)
	}
}

// brief rounds a fraction to six digits. It leaves text and large numbers, which may be ids or times, as they are.
func brief(column *data.Column, row int) string {
	if !column.IsText {
		x := column.Numbers[row]
		if math.Abs(x) < 1e6 && x != math.Trunc(x) {
			return strconv.FormatFloat(x, 'g', 6, 64)
		}
	}
	return column.Text(row)
}
