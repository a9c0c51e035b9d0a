package pipelines

import (
	"errors"
	"reflect"
	"slices"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/data/table"
	"github.com/reweave/reweave/internal/list"
	"github.com/reweave/reweave/stages"
	"github.com/reweave/reweave/yamltree"
)

// configure makes a step's settings: one for each combination of its sweeps' cases and its inspected axes that
// occurs among the points. base holds the defaults, and what the cell writes under with.
// It gives the position of each point's setting.
func (c *compiler) configure(s *Step, points *data.Table, base []*assignment, sweeps []sweep) []int32 {
	indexes := list.Map(sweeps, sweep.index)
	groups := table.GroupBy(points, append(indexes, list.Only(s.Axes(), s.inspects)...)...)
	cases := groups.Keys()
	c.settings += table.GroupBy(cases, indexes...).Len()
	limitSettings(s.written.At("sweep"), float64(c.settings))
	s.Settings = make([]Setting, groups.Len())
	var assigned []*assignment
	for i := range s.Settings {
		setting := &s.Settings[i]
		assigned = append(assigned[:0], base...)
		for k, column := range cases.Columns {
			if k >= len(sweeps) {
				setting.Inherited = append(setting.Inherited, column.Text(i))
			} else if index := int(column.Numbers[i]); index >= 0 {
				assigned = override(assigned, sweeps[k].cases[index].assigned)
			}
		}
		c.fill(s, setting, assigned)
		s.declareOutput(setting.Traits)
	}
	return groups.Of
}

// inspects says whether the step's stage must be told the levels of an axis: see [stages.Dependencies].
func (s *Step) inspects(axis string) bool {
	hasAxis := func(input *Step) bool { return input.Points.Column(axis) != nil }
	return s.Stage.Inspect != nil && slices.ContainsFunc(s.cell.Reads, hasAxis) &&
		slices.ContainsFunc(table.Distinct(s.Points.Column(axis)), table.Level.IsText)
}

// fill makes a setting of a value for each parameter, and has the stage check it.
func (c *compiler) fill(s *Step, setting *Setting, assigned []*assignment) {
	params := reflect.New(reflect.TypeOf(s.Stage.Defaults)).Elem()
	values := make([]Value, 0, 32)
	for _, a := range assigned {
		if a.field.Required && a.at == nil {
			s.written.Fail("stage", "stage %s needs the parameter %s; add it under with", s.Stage.Name, a.Name)
		}
		a.apply(params)
		if unset := a.Default && a.Text == ""; !unset && !a.field.Unkeyed {
			values = append(values, a.Value)
		}
		setting.Files = append(setting.Files, a.files...)
		setting.Datasets = append(setting.Datasets, a.datasets...)
	}
	setting.Values = slices.Clone(values)
	setting.Params = params.Interface()
	var err error
	setting.Traits, err = s.Stage.Check(setting.Params, s.kinds)
	s.blame(err, assigned)
	if s.Stage.Inspect != nil {
		s.blame(s.Stage.Inspect(c.Project, setting.Params, &setting.Dependencies), assigned)
	}
	c.addFiles(setting.Files...)
	setting.stream = settingStream(s, setting.Traits.Random, assigned)
}

// blame fails with each of a stage's objections, if it has any. It points to where the notebook
// wrote the parameter that one is about, or else to the stage's name.
func (s *Step) blame(err error, assigned []*assignment) {
	if several, ok := err.(interface{ Unwrap() []error }); ok {
		yamltree.Each(several.Unwrap(), func(one error) { s.blame(one, assigned) })
	}
	if objection, ok := errors.AsType[*stages.ParamError](err); ok {
		for _, a := range assigned {
			if a.Name == objection.Param && a.at != nil {
				a.at.Blame(err)
			}
		}
	}
	s.written.At("stage").Blame(err)
}

// declareOutput takes the step's output from its first setting, and makes sure that the others agree.
func (s *Step) declareOutput(traits stages.Traits) {
	sameOutput := func(a, b stages.Output) bool { return a.Name == b.Name && a.Kind == b.Kind }
	switch {
	case s.Output == "":
		s.Output = traits.Output
		s.Outputs = slices.Clone(traits.Outputs)
		s.Columns = traits.Columns
	case traits.Output != s.Output:
		s.written.Fail("sweep", "this sweep gives both %s and %s; use one cell for each", s.Output, traits.Output)
	case !slices.EqualFunc(s.Outputs, traits.Outputs, sameOutput):
		s.written.Fail("sweep", "the jobs of this sweep have different outputs; use one cell for each")
	}
	s.Columns = uniteColumns(s.Columns, traits.Columns)
	for i, output := range traits.Outputs {
		s.Outputs[i].Columns = uniteColumns(s.Outputs[i].Columns, output.Columns)
	}
}

// uniteColumns lists the columns in either list. It is nil, for unknown, if either is.
func uniteColumns(columns, more []string) []string {
	if columns == nil || more == nil {
		return nil
	}
	return list.AddNew(columns, more...)
}
