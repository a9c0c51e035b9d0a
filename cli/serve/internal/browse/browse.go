// Package browse shows the result of one job of a stage cell, a page of rows at
// a time. Start at [Browser.Page].
package browse

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"sync"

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
	Point      []Choice `json:"point"`
	Output     string   `json:"output"` // of a cell that has several
	Row        int      `json:"row"`
	Sort       string   `json:"sort"` // a column, or empty for the rows' own order
	Descending bool     `json:"descending"`
}

// A Choice is a value on one axis.
type Choice struct {
	Axis  string `json:"axis"`
	Value string `json:"value"`
}

// A Page is what there is to see at a place.
type Page struct {
	Axes    []Axis   `json:"axes"`
	Outputs []string `json:"outputs"`
	Output  string   `json:"output"`
	Stdout  string   `json:"stdout"`
	Stderr  string   `json:"stderr"`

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
	Choice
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

	mu   sync.Mutex
	last *listing
}

// A listing is all the rows of one output of one job, in one order.
type listing struct {
	job    int
	output pipelines.Output
	order  table.Order
	file   string
	rows   *data.Table
}

// Page describes a place in the results of a step.
func (b *Browser) Page(step *pipelines.Step, at Place) Page {
	job := b.chooseJob(step, at.Point)
	output := chooseOutput(step, at.Output)
	log := b.Results.Log(job)
	page := Page{Axes: axesOf(step, job), Stdout: log.Stdout, Stderr: log.Stderr}
	for i, o := range step.Outputs {
		page.Outputs = append(page.Outputs, o.Name)
		if i == output.Index {
			page.Output = o.Name
		}
	}
	found, err := b.list(job, output, table.Order{Name: at.Sort, Descending: at.Descending})
	switch {
	case err == nil:
		page.File = found.file
		page.fill(found.rows, at.Row)
	case b.Results.State(job) == runner.Blocked:
		page.Problem = "This job did not run, since an input failed."
	case b.Results.State(job) == runner.Failed && log != (stages.Log{}):
		page.Problem, _, _ = strings.Cut(err.Error(), "\n") // the rest of a command's error is its log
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
	return b.value(b.chooseJob(step, at.Point), chooseOutput(step, at.Output))
}

// PointOf gives the choices that lead to a job.
func PointOf(step *pipelines.Step, job int) []Choice {
	point := []Choice{}
	for _, fact := range step.Point(job) {
		point = append(point, Choice{fact.Name, fact.Value})
	}
	return point
}

// chooseJob narrows a step's jobs by each choice that leaves any. Of those, it prefers one that has a result.
func (b *Browser) chooseJob(step *pipelines.Step, point []Choice) int {
	rows := table.Range(0, step.Count)
	for _, choice := range point {
		axis := step.Points.Column(choice.Axis)
		if axis == nil {
			continue
		}
		wanted := table.NewLevel(choice.Value)
		differs := func(row int32) bool { return !table.At(axis, int(row)).Matches(wanted) }
		if kept := slices.DeleteFunc(slices.Clone(rows), differs); len(kept) > 0 {
			rows = kept
		}
	}
	finished := slices.IndexFunc(rows, func(row int32) bool {
		state := b.Results.State(step.First + int(row))
		return state == runner.Cached || state == runner.Ran
	})
	return step.First + int(rows[max(finished, 0)])
}

func chooseOutput(step *pipelines.Step, name string) pipelines.Output {
	if step.Outputs == nil {
		return pipelines.Output{Step: step, Index: -1}
	}
	named := slices.IndexFunc(step.Outputs, func(o stages.Output) bool { return o.Name == name })
	return pipelines.Output{Step: step, Index: max(named, 0)}
}

func axesOf(step *pipelines.Step, job int) []Axis {
	var axes []Axis
	for _, choice := range PointOf(step, job) {
		axis := Axis{Choice: choice}
		if levels := table.Distinct(step.Points.Column(choice.Axis)); len(levels) <= mostLevels {
			for _, level := range levels {
				axis.Levels = append(axis.Levels, level.Text)
			}
		}
		axes = append(axes, axis)
	}
	return axes
}

func (b *Browser) value(job int, output pipelines.Output) (data.Value, error) {
	result, err := b.Results.Value(job)
	if err != nil {
		return nil, err
	}
	value := output.Pick(result)
	if scores, ok := value.(*data.Scores); ok && len(scores.Dense) > mostPairs {
		return nil, fmt.Errorf("these scores have more than %d pairs, which is too many to browse", mostPairs)
	}
	return value, nil
}

func (b *Browser) list(job int, output pipelines.Output, order table.Order) (*listing, error) {
	b.mu.Lock()
	last := b.last
	b.mu.Unlock()
	if last != nil && last.job == job && last.output == output && last.order == order {
		return last, nil
	}
	value, err := b.value(job, output)
	if err != nil {
		return nil, err
	}
	found := &listing{job: job, output: output, order: order, rows: data.Details(value)}
	if file, ok := value.(*data.File); ok {
		found.file = file.Name
	}
	if order.Name != "" && found.rows.Column(order.Name) != nil {
		found.rows = table.Sort(found.rows, order)
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	b.last = found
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
