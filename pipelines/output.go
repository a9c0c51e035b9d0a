package pipelines

import (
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
	step, name := c.findStep(id.Text)
	switch {
	case step == nil:
		c.Fail(id, "no stage cell has the id %q; %s", id.Text, spell.Hint(id.Text, slices.Sorted(maps.Keys(c.steps))))
		return Output{}, false
	case step.state == underWay:
		cycle := names(append(path[slices.Index(path, step):], step), func(s *Step) string { return s.ID })
		c.Fail(id, "these cells read each other in a cycle: %s; remove one from", strings.Join(cycle, " → "))
		return Output{}, false
	}
	c.planStep(step, path)
	if step.state == broken {
		return Output{}, false
	}
	reader.addReads(step)
	known := names(step.Outputs, func(o stages.Output) string { return o.Name })
	output := Output{step, slices.Index(known, name)}
	switch {
	case name == "" && step.Outputs != nil:
		c.Fail(id, "%s has named outputs; write %[1]s.%s", step.ID, strings.Join(known, " or "+step.ID+"."))
	case name != "" && step.Outputs == nil:
		c.Fail(id, "%s has only one output; write %[1]s alone", step.ID)
	case name != "" && output.Index < 0:
		c.Fail(id, "%s has no output %q; %s", step.ID, name, spell.Hint(name, known))
	default:
		return output, true
	}
	return Output{}, false
}

// findStep splits CELL.NAME. An id may hold dots itself, so a cell with the whole name comes first.
func (c *compiler) findStep(id string) (step *Step, output string) {
	dot := strings.LastIndexByte(id, '.')
	if c.steps[id] != nil || dot < 0 || dot == len(id)-1 {
		return c.steps[id], ""
	}
	return c.steps[id[:dot]], id[dot+1:]
}
