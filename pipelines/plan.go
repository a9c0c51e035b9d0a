package pipelines

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/internal/spell"
	"github.com/reweave/reweave/stages"
)

// Plan is a notebook with its sweeps expanded into jobs.
type Plan struct {
	Notebook
	Steps []*Step // each comes after the steps that it reads
	Jobs  []Job   // in the order of Steps
}

// Job is one run of a stage. It holds no pointer, since there can be millions.
type Job struct {
	Step, Setting int32
	Stream        uint64
}

// Step is a stage cell. It has one job for each point on its axes.
type Step struct {
	ID       string
	Stage    *stages.Stage
	Axes     []*Axis
	Settings []Setting
	Repeat   int    // as the cell declares it; 0 if it does not
	Stream   string // its label
	// Its jobs are Plan.Jobs[First:First+Count].
	First, Count int
	Output       data.Kind
	Columns      []string // of its tables, if they are known before the run
	Shown        bool     // a table, figure or claim reads it

	levels  []int32 // for each job, one on each axis
	inputs  []int32 // for each job, one job for each of the stage's inputs
	written stageCell
	cell    *Cell
	state   planning
}

// Cell is the cell that declares the step.
func (s *Step) Cell() *Cell { return s.cell }

// Levels gives a job's place on each of s.Axes, as an index into its Levels.
func (s *Step) Levels(job int) []int32 { return row(s.levels, job-s.First, len(s.Axes)) }

// Inputs gives the job that feeds each of the stage's inputs, or -1.
func (s *Step) Inputs(job int) []int32 { return row(s.inputs, job-s.First, len(s.Stage.Inputs)) }

func row(flat []int32, i, width int) []int32 { return flat[i*width : (i+1)*width] }

// Setting is one combination of a step's parameters.
type Setting struct {
	Params   any
	Values   []Value // all that can change the result, in order of name
	Traits   stages.Traits
	Files    []stages.File
	Datasets []stages.Dataset

	stream uint64
}

// Value is a parameter in the one spelling that its value has.
type Value struct {
	Name, Text string
	Default    bool
}

// Repeat is the name of the axis that tables, figures and claims average over.
const Repeat = "repeat"

// Axis is a dimension of a sweep. All the steps that have an axis of one name
// share it, and each may use only some of its levels.
type Axis struct {
	Name   string
	Levels []Level
	index  map[string]int32
}

// Level is a value on an axis.
type Level struct {
	Text   string
	Number float64 // NaN unless Text is a number
}

// NewLevel returns the level with that text.
func NewLevel(text string) Level {
	if x, err := strconv.ParseFloat(text, 64); err == nil && !math.IsInf(x, 0) {
		return Level{text, x}
	}
	return Level{text, math.NaN()}
}

// Matches says whether two levels are the same text or the same number.
func (l Level) Matches(other Level) bool { return l.Text == other.Text || l.Number == other.Number }

func (a *Axis) level(text string) int32 {
	i, ok := a.index[text]
	if !ok {
		i = int32(len(a.Levels))
		a.Levels, a.index[text] = append(a.Levels, NewLevel(text)), i
	}
	return i
}

// Step returns the stage cell with that id, or nil.
func (p *Plan) Step(id string) *Step {
	if i := slices.IndexFunc(p.Steps, func(s *Step) bool { return s.ID == id }); i >= 0 {
		return p.Steps[i]
	}
	return nil
}

// Lookup returns a job's step and parameters.
func (p *Plan) Lookup(job int) (*Step, *Setting) {
	step := p.Steps[p.Jobs[job].Step]
	return step, &step.Settings[p.Jobs[job].Setting]
}

// Describe names a job, as in "scores (beta=0.1, method=cn)".
func (p *Plan) Describe(job int) string {
	step, _ := p.Lookup(job)
	var point []string
	for i, level := range step.Levels(job) {
		point = append(point, step.Axes[i].Name+"="+step.Axes[i].Levels[level].Text)
	}
	if point == nil {
		return step.ID
	}
	return step.ID + " (" + strings.Join(point, ", ") + ")"
}

// IDs lists the ids of the cells.
func (p *Plan) IDs() []string {
	return slices.DeleteFunc(names(p.Cells, func(c *Cell) string { return c.ID }), func(id string) bool { return id == "" })
}

// Only skips every cell but those with these ids, and the steps that they need.
func (p *Plan) Only(ids ...string) error {
	for _, id := range ids {
		if !slices.Contains(p.IDs(), id) {
			return fmt.Errorf("%s has no cell %q; %s", p.Path, id, spell.Hint(id, p.IDs()))
		}
	}
	for _, cell := range p.Cells {
		cell.Skipped = true
	}
	var keep func(*Cell)
	keep = func(cell *Cell) {
		if cell.Skipped {
			cell.Skipped = false
			for _, step := range cell.Needs {
				keep(step.cell)
			}
		}
	}
	for _, cell := range p.Cells {
		if slices.Contains(ids, cell.ID) {
			keep(cell)
		}
	}
	return nil
}
