// Package browse shows the result of one job of a stage cell, a page of rows at
// a time. Start at [Select].
package browse

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/data/table"
	"github.com/reweave/reweave/internal/list"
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
	Axes   []Axis     `json:"axes"`
	Output string     `json:"output"`
	Log    stages.Log `json:"log"`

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

// A Selection is one output of one job.
type Selection struct {
	Output  pipelines.Output
	job     int
	place   Place
	results Results
}

// Select narrows a step's jobs by each value of an axis that leaves any. Of those, it prefers one that has a result.
func Select(results Results, step *pipelines.Step, at Place) *Selection {
	rows := table.Range(0, step.Count)
	for _, fact := range at.Point {
		axis := step.Points.Column(fact.Name)
		if axis == nil {
			continue
		}
		wanted := table.Condition{Values: []table.Level{table.NewLevel(fact.Value)}}
		if kept := list.Only(rows, wanted.Test(axis)); len(kept) > 0 {
			rows = kept
		}
	}
	finished := slices.IndexFunc(rows, func(row int32) bool {
		state := results.State(step.First + int(row))
		return state == runner.Cached || state == runner.Ran
	})
	outputs := step.AllOutputs()
	named := slices.IndexFunc(outputs, func(o pipelines.Output) bool { return o.ID() == at.Output })
	return &Selection{outputs[max(named, 0)], step.First + int(rows[max(finished, 0)]), at, results}
}

// Value is the whole of what is selected.
func (s *Selection) Value() (data.Value, error) {
	result, err := s.results.Value(s.job)
	if err != nil {
		return nil, err
	}
	value := s.Output.Pick(result)
	if scores, ok := value.(*data.Scores); ok && len(scores.Dense) > mostPairs {
		return nil, fmt.Errorf("these scores have more than %d pairs, which is too many to browse", mostPairs)
	}
	return value, nil
}

// Page describes the selected job, with some of its rows.
func (s *Selection) Page() Page {
	step := s.Output.Step
	page := Page{Output: s.Output.ID(), Log: s.results.Log(s.job), Stride: pageRows}
	for _, fact := range step.Point(s.job) {
		axis := Axis{Fact: fact}
		if levels := table.Distinct(step.Points.Column(fact.Name)); len(levels) <= mostLevels {
			axis.Levels = table.Texts(levels)
		}
		page.Axes = append(page.Axes, axis)
	}
	value, err := s.Value()
	switch {
	case err == nil:
		page.fill(value, s.place)
	case s.results.State(s.job) == runner.Blocked:
		page.Problem = "This job did not run, since an input failed."
	case errors.Is(err, runner.ErrNoResult):
		page.Problem = "This job has no result yet."
		page.Pending = true
	default:
		page.Problem = err.Error()
	}
	return page
}

// fill gives a page the rows of a result from a place on, or from the start if there are not so many.
func (p *Page) fill(result data.Value, at Place) {
	if file, ok := result.(*data.File); ok {
		p.File = file.Name
	}
	rows := data.Details(result)
	if at.Sort.Name != "" && rows.Column(at.Sort.Name) != nil {
		rows = table.Sort(rows, at.Sort)
	}
	p.Total = rows.Len()
	if at.Row < p.Total {
		p.First = max(at.Row, 0)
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
		if x := column.Numbers[row]; math.Abs(x) < 1e6 && x != math.Trunc(x) {
			return fmt.Sprintf("%.6g", x)
		}
	}
	return column.Text(row)
}
