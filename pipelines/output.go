package pipelines

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/internal/spell"
	"github.com/reweave/reweave/stages"
	"github.com/reweave/reweave/yamltree"
)

// Output is what a name under from stands for: the results of a step, or one
// of its several outputs, which a notebook writes as CELL.NAME.
type Output struct {
	Step *Step
	// Index is its position in Step.Outputs, or −1 if the step has only one.
	Index int
}

// AllOutputs lists what a cell can read of a step: its several outputs, or else its only one.
func (s *Step) AllOutputs() []Output {
	if s.Outputs == nil {
		return []Output{{s, -1}}
	}
	var all []Output
	for i := range s.Outputs {
		all = append(all, Output{s, i})
	}
	return all
}

// ID is the output's name in the notebook.
func (o Output) ID() string {
	if o.Index < 0 {
		return o.Step.ID
	}
	return o.Step.ID + "." + o.Step.Outputs[o.Index].Name
}

// Kind is the kind of its values.
func (o Output) Kind() data.Kind {
	if o.Index < 0 {
		return o.Step.Output
	}
	return o.Step.Outputs[o.Index].Kind
}

// Columns names the columns of its tables, if they are known before the run.
func (o Output) Columns() []string {
	if o.Index < 0 {
		return o.Step.Columns
	}
	return o.Step.Outputs[o.Index].Columns
}

// Pick takes the output from the result of one of the step's jobs.
func (o Output) Pick(result data.Value) data.Value {
	if o.Index < 0 {
		return result
	}
	return result.(data.Bundle)[o.Step.Outputs[o.Index].Name]
}

// output plans the step that a cell names, and returns false if the cell cannot
// read it. path holds the steps that are waiting for the reader, and the reader's own.
func (c *compiler) output(reader *Cell, id *yamltree.Node, path []*Step) (Output, bool) {
	if !c.Expect(id, yamltree.Scalar, "a cell's id") {
		return Output{}, false
	}
	step, name, err := findStep(c.steps, id.Text)
	if err != nil {
		c.Fail(id, "%v", err)
		return Output{}, false
	}
	if step.state == underWay {
		cycle := names(append(path[slices.Index(path, step):], step), func(s *Step) string { return s.ID })
		c.Fail(id, "these cells read each other in a cycle: %s; remove one from", strings.Join(cycle, " → "))
		return Output{}, false
	}
	c.planStep(step, path)
	if step.state == broken {
		return Output{}, false
	}
	reader.addReads(step)
	output, err := step.output(name)
	if err != nil {
		c.Fail(id, "%v", err)
	}
	return output, err == nil
}

// Output finds what a name stands for: the id of a stage cell, or CELL.NAME.
func (p *Plan) Output(id string) (Output, error) {
	steps := map[string]*Step{}
	for _, step := range p.Steps {
		steps[step.ID] = step
	}
	step, name, err := findStep(steps, id)
	if err != nil {
		return Output{}, err
	}
	return step.output(name)
}

// findStep splits CELL.NAME. An id may hold dots itself, so a cell with the whole name comes first.
func findStep(steps map[string]*Step, id string) (step *Step, output string, err error) {
	step = steps[id]
	if dot := strings.LastIndexByte(id, '.'); step == nil && dot >= 0 && dot < len(id)-1 {
		step, output = steps[id[:dot]], id[dot+1:]
	}
	if step == nil {
		err = fmt.Errorf("no stage cell has the id %q; %s", id, spell.Hint(id, slices.Sorted(maps.Keys(steps))))
	}
	return step, output, err
}

// output finds one of a planned step's outputs. A step with only one gives it no name.
func (s *Step) output(name string) (Output, error) {
	known := names(s.Outputs, func(o stages.Output) string { return o.Name })
	index := slices.Index(known, name)
	switch {
	case name == "" && s.Outputs != nil:
		return Output{}, fmt.Errorf("%s has named outputs; write %[1]s.%s", s.ID, strings.Join(known, " or "+s.ID+"."))
	case name != "" && s.Outputs == nil:
		return Output{}, fmt.Errorf("%s has only one output; write %[1]s alone", s.ID)
	case name != "" && index < 0:
		return Output{}, fmt.Errorf("%s has no output %q; %s", s.ID, name, spell.Hint(name, known))
	}
	return Output{s, index}, nil
}
