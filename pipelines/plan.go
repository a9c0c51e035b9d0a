package pipelines

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/internal/list"
	"github.com/reweave/reweave/internal/spell"
	"github.com/reweave/reweave/stages"
)

// Plan is a notebook with its sweeps expanded into jobs.
type Plan struct {
	Notebook
	Project *stages.Project
	Steps   []*Step // each comes after the steps that it reads
	Jobs    []Job   // in the order of Steps

	files map[stages.File]bool // those that the notebook names, and that are there
	steps map[string]*Step     // by id
}

// Job is one run of a stage, at one point of a step. Jobs are known by their
// position in Plan.Jobs. A job holds no pointer, since there can be millions.
type Job struct {
	Step    int32 // its position in Plan.Steps
	Setting int32 // its position in the step's Settings
	// Stream is the seed of its random draws.
	Stream uint64
}

// Repeat is the name of the axis of independent draws, which views average over.
const Repeat = "repeat"

// A Step is a planned stage cell. It has one job for each of its points.
type Step struct {
	ID    string
	Stage *stages.Stage
	// Its jobs are Plan.Jobs[First:First+Count].
	First, Count int
	// Points has a row for each job and a column for each axis. Without axes it is empty.
	Points   *data.Table
	Settings []Setting
	Inputs   []Input      // one for each of the stage's
	Repeat   int          // as the cell declares it; 0 if it does not
	Stream   string       // its label
	Needs    stages.Needs // the threads and memory that one job takes

	// Output is the kind of its results. For a bundle, Outputs describes the parts.
	Output  data.Kind
	Outputs []stages.Output
	Columns []string // of its tables, if they are known before the run
	Shown   bool     // a view reads it

	// The input i of the step's job j has the feeders from bounds[k] to bounds[k+1], with k = j × len(Inputs) + i.
	feeders []int32
	bounds  []int32

	written stageCell
	cell    *Cell
	kinds   stages.Kinds // of the inputs that the cell connects
	random  bool         // each result comes from one random draw, here or in an input
}

// Cell is the cell that declares the step.
func (s *Step) Cell() *Cell { return s.cell }

// Axes names the step's axes.
func (s *Step) Axes() []string { return s.Points.Names() }

// Point gives a job's value on each axis.
func (s *Step) Point(job int) []stages.Fact {
	return list.Map(s.Points.Columns, func(axis data.Column) stages.Fact {
		return stages.Fact{Name: axis.Name, Value: axis.Text(job - s.First)}
	})
}

// Feeders lists the jobs whose results a job reads. One may be listed twice.
func (s *Step) Feeders(job int) []int32 {
	first := (job - s.First) * len(s.Inputs)
	return s.feeders[s.bounds[first]:s.bounds[first+len(s.Inputs)]]
}

// FeedersOf lists those of a job's feeders that feed one input. There is none
// if the cell leaves the input out, and there are several only if it is gathered.
func (s *Step) FeedersOf(job, input int) []int32 {
	at := (job-s.First)*len(s.Inputs) + input
	return s.feeders[s.bounds[at]:s.bounds[at+1]]
}

// Setting is one combination of a step's parameters, which several jobs may share.
type Setting struct {
	Params any
	Values []Value // those that are set and can change the result, in order of name
	Traits stages.Traits
	stages.Dependencies
	Datasets []stages.Dataset

	stream uint64
}

// Value is a parameter in the one spelling that its value has.
type Value struct {
	Name, Text string
	Default    bool
}

// Step returns the stage cell with that id, or nil.
func (p *Plan) Step(id string) *Step { return p.steps[id] }

// Lookup returns a job's step and parameters.
func (p *Plan) Lookup(job int) (*Step, *Setting) {
	step := p.Steps[p.Jobs[job].Step]
	return step, &step.Settings[p.Jobs[job].Setting]
}

// Describe names a job, as in "scores (beta=0.1, method=cn)".
func (p *Plan) Describe(job int) string {
	step, _ := p.Lookup(job)
	point := list.Map(step.Point(job), func(f stages.Fact) string { return f.Name + "=" + f.Value })
	if len(point) == 0 {
		return step.ID
	}
	return step.ID + " (" + strings.Join(point, ", ") + ")"
}

// InputFiles lists in order every file that the notebook reads, apart from its pinned data sets.
func (p *Plan) InputFiles() []stages.File { return slices.Sorted(maps.Keys(p.files)) }

// IDs lists the ids of the cells, each once.
func (p *Plan) IDs() []string {
	return list.AddNew(nil, list.Map(p.Cells, func(c *Cell) string { return c.ID })...)
}

// Only skips every cell but those with these ids, and the steps that they read.
func (p *Plan) Only(ids ...string) error {
	for _, id := range ids {
		if !slices.Contains(p.IDs(), id) {
			return fmt.Errorf("%s has no cell %q; %s", p.Path, id, spell.Hint(id, p.IDs()))
		}
	}
	for _, cell := range p.Cells {
		cell.Skipped = !slices.Contains(ids, cell.ID)
	}
	// A step comes after those that it reads, so going backwards reaches them all.
	readers := slices.Concat(list.Map(p.Steps, (*Step).Cell), p.Cells)
	for _, cell := range slices.Backward(readers) {
		for _, step := range cell.Reads {
			step.cell.Skipped = step.cell.Skipped && cell.Skipped
		}
	}
	return nil
}
