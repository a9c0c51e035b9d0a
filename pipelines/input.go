package pipelines

import (
	"cmp"
	"slices"
	"strings"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/internal/spell"
	"github.com/reweave/reweave/stages"
	"github.com/reweave/reweave/yamltree"
)

// Input says what a step reads for one input of its stage.
type Input struct {
	// From lists the outputs whose results it takes. It is nil if the cell leaves the input out.
	From []Output
	// Gathered names the axes along which the results arrive as one table.
	Gathered []string
}

// Kind is the kind of value that the stage gets.
func (in Input) Kind() data.Kind {
	if in.Gathered != nil {
		return data.KindTable
	}
	return in.From[0].Kind()
}

// Source is the output that the input takes of one of its feeders.
func (in Input) Source(feeder int32) Output {
	for _, output := range in.From[1:] {
		if row := int(feeder) - output.Step.First; row >= 0 && row < output.Step.Count {
			return output
		}
	}
	return in.From[0]
}

// describe says what the input brings, as in "scores gives table".
func (in Input) describe() string {
	if in.Gathered != nil {
		return in.From[0].ID() + " is gathered into a table"
	}
	return in.From[0].ID() + " gives " + string(in.Kind())
}

// connect fills in s.Inputs from the cell's from, and says whether it could.
func (c *compiler) connect(s *Step, path []*Step) bool {
	s.Inputs = make([]Input, len(s.Stage.Inputs))
	ok := true
	from := s.written.From.Node
	switch {
	case from == nil || from.Shape == yamltree.Empty:
	case from.Shape == yamltree.Mapping:
		for _, entry := range from.Entries {
			ok = c.connectByName(s, entry, path) && ok
		}
	default:
		ok = c.connectByKind(s, from, path)
	}
	if !ok {
		return false
	}
	for i, declared := range s.Stage.Inputs {
		if s.Inputs[i].From == nil && !declared.Optional {
			c.Fail(s.written.At("stage"),
				"stage %s needs its input %s; add from: {%[2]s: CELL}, with a cell that gives %s",
				s.Stage.Name, declared.Name, either(declared.Kinds))
			return false
		}
	}
	return c.checkGather(s)
}

// connectByName connects the input that one entry of from names, and says whether it could.
func (c *compiler) connectByName(s *Step, entry yamltree.Entry, path []*Step) bool {
	input, ok := c.readInput(s, entry.Value, path)
	name := entry.Key.Text
	known := names(s.Stage.Inputs, func(in stages.Input) string { return in.Name })
	i := slices.Index(known, name)
	switch {
	case i >= 0:
	case s.Stage.AnyInput == nil:
		c.Fail(entry.Key, "stage %s has no input %q; %s", s.Stage.Name, name, spell.Hint(name, known))
		return false
	case !yamltree.IsWord(name, "_-"):
		c.Fail(entry.Key, "an input's name holds only letters, digits, '_' and '-', since it names a file")
		return false
	default:
		i = s.addInput(name)
	}
	if ok && !slices.Contains(s.Stage.Inputs[i].Kinds, input.Kind()) {
		c.Fail(entry.Value, "%s, but the input %s takes %s", input.describe(), name, either(s.Stage.Inputs[i].Kinds))
		return false
	}
	s.Inputs[i] = input
	return ok
}

// connectByKind gives a lone from to the first input that takes its kind. In a
// stage that takes inputs of any name, the kind is the name.
func (c *compiler) connectByKind(s *Step, from *yamltree.Node, path []*Step) bool {
	input, ok := c.readInput(s, from, path)
	if !ok {
		return false
	}
	var taken []data.Kind
	for i, declared := range s.Stage.Inputs {
		if slices.Contains(declared.Kinds, input.Kind()) {
			s.Inputs[i] = input
			return true
		}
		taken = append(taken, declared.Kinds...)
	}
	if s.Stage.AnyInput == nil || !slices.Contains(s.Stage.AnyInput.Kinds, input.Kind()) {
		c.Fail(from, "%s, but stage %s takes %s", input.describe(), s.Stage.Name, either(taken))
		return false
	}
	i := s.addInput(strings.ReplaceAll(string(input.Kind()), "-", "_"))
	s.Inputs[i] = input
	return true
}

// addInput gives the step's stage one more input, and returns its position.
func (s *Step) addInput(name string) int {
	s.Stage = s.Stage.WithInput(name)
	s.Inputs = append(s.Inputs, Input{})
	return len(s.Inputs) - 1
}

// either words a choice of kinds, as in "network or scores".
func either(kinds []data.Kind) string {
	texts := names(kinds, func(k data.Kind) string { return string(k) })
	slices.Sort(texts)
	return cmp.Or(strings.Join(slices.Compact(texts), " or "), "no input")
}

// readInput reads one output, or a list of outputs of one kind.
func (c *compiler) readInput(s *Step, from *yamltree.Node, path []*Step) (Input, bool) {
	var input Input
	if len(from.AsList()) == 0 {
		c.Fail(from, "this needs the id of a stage cell")
		return input, false
	}
	for _, id := range from.AsList() {
		output, ok := c.output(s.cell, id, path)
		switch {
		case !ok:
			return input, false
		case slices.Contains(input.From, output):
			c.Fail(id, "%s is listed twice", id.Text)
			return input, false
		case input.From != nil && output.Kind() != input.Kind():
			c.Fail(id, "%s gives %s, but %s; a list needs one kind", output.ID(), output.Kind(), input.describe())
			return input, false
		}
		input.From = append(input.From, output)
	}
	for _, axis := range s.written.Gather {
		if input.From[0].Step.Points.Column(axis) != nil {
			input.Gathered = append(input.Gathered, axis)
		}
	}
	if input.Gathered != nil && input.From[0].Kind() == data.KindFile {
		c.Fail(from, "%s gives files, which have no rows to gather; have it write a table too", input.From[0].ID())
		return input, false
	}
	return input, true
}

// checkGather makes sure that each axis to gather is one that some input has.
func (c *compiler) checkGather(s *Step) bool {
	known := s.inputAxes()
	for i, axis := range s.written.Gather {
		switch {
		case !slices.Contains(known, axis):
			c.Fail(s.written.Item("gather", i), "the inputs have no axis %q; %s", axis, spell.Hint(axis, known))
			return false
		case slices.Index(s.written.Gather, axis) < i:
			c.Fail(s.written.Item("gather", i), "%s is listed twice", axis)
			return false
		}
	}
	return true
}

// inputAxes names the axes of all that the step reads.
func (s *Step) inputAxes() []string {
	var axes []string
	for _, step := range s.cell.Reads {
		for _, axis := range step.Axes() {
			if !slices.Contains(axes, axis) {
				axes = append(axes, axis)
			}
		}
	}
	return axes
}
