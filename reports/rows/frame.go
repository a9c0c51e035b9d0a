// Package rows filters, groups and averages the results of a notebook's steps.
package rows

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/internal/parallel"
	"github.com/reweave/reweave/pipelines"
	"github.com/reweave/reweave/stages"
)

// A Frame holds the rows of all of a step's jobs, beside their axes. A job
// whose data is unavailable has one row with no values. A frame gathers each
// column when it is first asked for, and is safe for concurrent use.
type Frame struct {
	Names  []string // of the columns, in order of appearance
	Ragged bool     // some job has more or fewer rows than one

	step    *pipelines.Step
	tables  []*data.Table // for each job, or nil
	missing []error       // for each job, or nil if none is missing
	job     []int32       // for each row, counted from the step's first
	isText  map[string]bool
	memo    data.Memo
}

// Jobs returns a frame with one row for each job, and only the axes.
func Jobs(step *pipelines.Step) *Frame {
	return &Frame{step: step, job: upTo(step.Count)}
}

// Load reads the results of a step.
func Load(ctx context.Context, step *pipelines.Step, threads int, value func(job int) (data.Value, error)) (*Frame, error) {
	f := &Frame{step: step, tables: make([]*data.Table, step.Count), job: make([]int32, 0, step.Count), isText: map[string]bool{}}
	errs := make([]error, step.Count)
	const batch = 256
	if err := parallel.For(ctx, threads, (step.Count+batch-1)/batch, func(_, b int) {
		for i := b * batch; i < min((b+1)*batch, step.Count); i++ {
			var v data.Value
			if v, errs[i] = value(step.First + i); errs[i] == nil {
				f.tables[i] = v.Table()
			}
		}
	}); err != nil {
		return nil, err
	}
	for _, name := range step.Columns {
		f.declare(name, false)
	}
	for i, table := range f.tables {
		switch {
		case errs[i] == nil:
			f.add(i, table)
		case errors.Is(errs[i], stages.ErrUnavailable):
			f.missing, f.job = errs, append(f.job, int32(i))
		default:
			return nil, fmt.Errorf("%s: %w", step.ID, errs[i])
		}
	}
	return f, nil
}

func (f *Frame) add(job int, table *data.Table) {
	n := table.Len()
	f.Ragged = f.Ragged || n != 1
	for range n {
		f.job = append(f.job, int32(job))
	}
	for i := range table.Columns {
		if c := &table.Columns[i]; c.IsText || i >= len(f.Names) || f.Names[i] != c.Name {
			f.declare(c.Name, c.IsText && n > 0)
		}
	}
}

func (f *Frame) declare(name string, text bool) {
	was, known := f.isText[name]
	if !known {
		f.Names = append(f.Names, name)
	}
	f.isText[name] = was || text
}

// IsText says whether any job has text in a column.
func (f *Frame) IsText(name string) bool { return f.isText[name] }

// Texts lists the values of a column that holds text in every frame. It is nil
// for any other, and if some job's data is unavailable, since it may have more.
func Texts(frames []*Frame, name string) (levels []pipelines.Level) {
	for _, f := range frames {
		if f.missing != nil || !f.isText[name] {
			return nil
		}
		levels = append(levels, f.column(name).levels...)
	}
	return levels
}

// Blank says whether no job's result is at hand, so that Names says little.
func (f *Frame) Blank() bool { return f.missing != nil && !slices.Contains(f.missing, nil) }

func (f *Frame) lacks(row int32) error {
	if f.missing == nil {
		return nil
	}
	return f.missing[f.job[row]]
}

// column holds either numbers, or a code for each row that picks one of levels.
type column struct {
	numbers []float64
	codes   []int32 // nil if every row has the first level
	levels  []pipelines.Level
}

var empty = pipelines.NewLevel("")

func (c *column) code(row int32) uint64 {
	switch {
	case c.codes != nil:
		return uint64(c.codes[row])
	case c.numbers != nil:
		return math.Float64bits(c.numbers[row])
	}
	return 0
}

func (c *column) level(row int32) pipelines.Level {
	if c.numbers != nil {
		return pipelines.Level{Text: string(data.AppendNumber(nil, c.numbers[row])), Number: c.numbers[row]}
	}
	return c.levels[c.code(row)]
}

func (c *column) number(row int32) float64 {
	if c.numbers != nil {
		return c.numbers[row]
	}
	return c.levels[c.code(row)].Number
}

type axisName string

// key is the axis of that name, or else the column.
func (f *Frame) key(name string) *column {
	i := slices.IndexFunc(f.step.Axes, func(a *pipelines.Axis) bool { return a.Name == name })
	switch {
	case i < 0 && name == pipelines.Origin && !slices.Contains(f.Names, name):
		return &column{levels: []pipelines.Level{pipelines.NewLevel(f.step.ID)}}
	case i < 0:
		return f.column(name)
	}
	return data.Derive(&f.memo, axisName(name), func() *column {
		c := &column{levels: f.step.Axes[i].Levels, codes: make([]int32, len(f.job))}
		for row, job := range f.job {
			c.codes[row] = f.step.Levels(f.step.First + int(job))[i]
		}
		return c
	})
}

// column is empty in the rows of the jobs that lack it.
func (f *Frame) column(name string) *column {
	text, known := f.isText[name]
	if !known {
		return &column{levels: []pipelines.Level{empty}}
	}
	return data.Derive(&f.memo, name, func() *column {
		if text {
			return f.gatherText(name)
		}
		c := &column{numbers: slices.Repeat([]float64{math.NaN()}, len(f.job))}
		f.pieces(name, func(first int, piece *data.Column) { copy(c.numbers[first:], piece.Numbers) })
		return c
	})
}

// gatherText gives its levels no numbers, since the id 007 is not 7.
func (f *Frame) gatherText(name string) *column {
	c, codes := &column{levels: []pipelines.Level{empty}, codes: make([]int32, len(f.job))}, map[string]int32{"": 0}
	f.pieces(name, func(first int, piece *data.Column) {
		for i := range piece.Len() {
			text := piece.Text(i)
			code, seen := codes[text]
			if !seen {
				code = int32(len(c.levels))
				codes[text], c.levels = code, append(c.levels, pipelines.Level{Text: text, Number: math.NaN()})
			}
			c.codes[first+i] = code
		}
	})
	return c
}

// pieces visits each job's part of a column, with the row where it begins.
func (f *Frame) pieces(name string, visit func(first int, piece *data.Column)) {
	first := 0
	for _, table := range f.tables {
		if table == nil {
			first++
			continue
		}
		if piece := table.Column(name); piece != nil {
			visit(first, piece)
		}
		first += table.Len()
	}
}
