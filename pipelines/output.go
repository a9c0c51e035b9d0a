package pipelines

import (
	"cmp"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/internal/list"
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

// declared describes the output, under the name that it has in the notebook.
func (o Output) declared() stages.Output {
	if o.Index < 0 {
		return stages.Output{Name: o.Step.ID, Kind: o.Step.Output, Columns: o.Step.Columns}
	}
	declared := o.Step.Outputs[o.Index]
	declared.Name = o.Step.ID + "." + declared.Name
	return declared
}

// ID is the output's name in the notebook.
func (o Output) ID() string { return o.declared().Name }

// Kind is the kind of its values.
func (o Output) Kind() data.Kind { return o.declared().Kind }

// Columns names the columns of its tables, if they are known before the run.
func (o Output) Columns() []string { return o.declared().Columns }

// Pick takes the output from the result of one of the step's jobs.
func (o Output) Pick(result data.Value) data.Value {
	if o.Index < 0 {
		return result
	}
	return result.(data.Bundle)[o.Step.Outputs[o.Index].Name]
}

// output plans the step that a cell names, and finds the output. A cell that reads one with mistakes fails with those.
func (c *compiler) output(reader *Cell, id *yamltree.Node) Output {
	if step := c.stepOf(id.AsText("a cell's id")); step != nil {
		if i := slices.Index(c.waiting, step); i >= 0 {
			cycle := list.Map(c.waiting[i:], func(s *Step) string { return s.ID })
			id.Fail("these cells read each other in a cycle: %s → %s; remove one from", strings.Join(cycle, " → "), step.ID)
		}
		c.planStep(step)
		yamltree.Raise(step.cell.mistakes)
		reader.Reads = list.AddNew(reader.Reads, step)
	}
	output, err := c.Output(id.Text)
	id.Blame(err)
	return output
}

// stepOf finds the step of CELL or CELL.NAME. An id may hold dots itself, so a cell with the whole name comes first.
func (p *Plan) stepOf(id string) *Step {
	return cmp.Or(p.Step(id), p.Step(strings.TrimSuffix(id, path.Ext(id))))
}

// Output finds what a name stands for: the id of a stage cell, or CELL.NAME.
func (p *Plan) Output(id string) (Output, error) {
	step := p.stepOf(id)
	if step == nil {
		return Output{}, fmt.Errorf("no stage cell has the id %q; %s", id, spell.Hint(id, slices.Sorted(maps.Keys(p.steps))))
	}
	outputs := step.AllOutputs()
	known := list.Map(outputs, Output.ID)
	if i := slices.Index(known, id); i >= 0 {
		return outputs[i], nil
	}
	return Output{}, fmt.Errorf("%s names no output of %s; write %s", id, step.ID, strings.Join(known, " or "))
}
