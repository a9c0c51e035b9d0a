package pipelines

import (
	"cmp"
	"slices"
	"strings"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/internal/list"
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

// connect fills in s.Inputs from the cell's from.
func (c *compiler) connect(s *Step) {
	s.Inputs = make([]Input, len(s.Stage.Inputs))
	switch from := s.written.From; {
	case from.IsEmpty():
	case from.Shape == yamltree.Mapping:
		yamltree.Each(from.Entries, func(e yamltree.Entry) { s.connectByName(e, c.readInput(s, e.Value)) })
	default:
		s.connectByKind(from, c.readInput(s, from))
	}
	for i, declared := range s.Stage.Inputs {
		if s.Inputs[i].From == nil && !declared.Optional {
			s.written.Fail("stage", "stage %s needs its input %s; add from: {%[2]s: CELL}, with a cell that gives %s",
				s.Stage.Name, declared.Name, either(declared.Kinds))
		}
	}
	var axes []string
	for _, step := range s.cell.Reads {
		axes = list.AddNew(axes, step.Axes()...)
	}
	named := s.written.Written("gather")
	yamltree.Unique(named)
	for _, condition := range s.written.Where {
		named = append(named, condition.Key)
	}
	for _, axis := range named {
		axis.Among(axes, "the inputs have no axis")
	}
}

// connectByName connects the input that one entry of from names.
func (s *Step) connectByName(e yamltree.Entry, input Input) {
	name := e.Key.Text
	known := list.Map(s.Stage.Inputs, func(in stages.Input) string { return in.Name })
	if s.Stage.AnyInput != nil && !slices.Contains(known, name) {
		if !yamltree.IsWord(name, "_-") {
			e.Key.Fail("an input's name holds only letters, digits, '_' and '-', since it names a file")
		}
		s.addInput(name)
		known = append(known, name)
	}
	i := e.Key.Among(known, "stage "+s.Stage.Name+" has no input")
	if kinds := s.Stage.Inputs[i].Kinds; !slices.Contains(kinds, input.Kind()) {
		e.Value.Fail("%s, but the input %s takes %s", input.describe(), name, either(kinds))
	}
	s.Inputs[i] = input
}

// connectByKind gives a lone from to the first input that takes its kind. In a
// stage that takes inputs of any name, the kind is the name.
func (s *Step) connectByKind(from *yamltree.Node, input Input) {
	takes := func(in stages.Input) bool { return slices.Contains(in.Kinds, input.Kind()) }
	if s.Stage.AnyInput != nil && !slices.ContainsFunc(s.Stage.Inputs, takes) {
		s.addInput(strings.ReplaceAll(string(input.Kind()), "-", "_"))
	}
	var taken []data.Kind
	for i, declared := range s.Stage.Inputs {
		if takes(declared) {
			s.Inputs[i] = input
			return
		}
		taken = list.AddNew(taken, declared.Kinds...)
	}
	from.Fail("%s, but stage %s takes %s", input.describe(), s.Stage.Name, either(taken))
}

// addInput gives the step's stage one more input.
func (s *Step) addInput(name string) {
	s.Stage = s.Stage.WithInput(name)
	s.Inputs = append(s.Inputs, Input{})
}

// either spells a choice of kinds, as in "network or scores".
func either(kinds []data.Kind) string {
	texts := list.Map(kinds, func(k data.Kind) string { return string(k) })
	slices.Sort(texts)
	return cmp.Or(strings.Join(texts, " or "), "no input")
}

// readInput reads one output, or a list of outputs of one kind.
func (c *compiler) readInput(s *Step, from *yamltree.Node) Input {
	var input Input
	for _, id := range from.AsList() {
		output := c.output(s.cell, id)
		if input.From != nil && output.Kind() != input.Kind() {
			id.Fail("%s gives %s, but %s; a list needs one kind", output.ID(), output.Kind(), input.describe())
		}
		input.From = append(input.From, output)
	}
	if yamltree.Unique(from.AsList()) == nil {
		from.Fail("this needs the id of a stage cell")
	}
	first := input.From[0]
	for _, axis := range s.written.Gather {
		if first.Step.Points.Column(axis) != nil {
			input.Gathered = append(input.Gathered, axis)
		}
	}
	if input.Gathered != nil && first.Kind() == data.KindFile {
		from.Fail("%s gives files, which have no rows to gather; have it write a table too", first.ID())
	}
	return input
}
