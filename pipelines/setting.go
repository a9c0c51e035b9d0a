package pipelines

import (
	"errors"
	"reflect"
	"slices"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/data/table"
	"github.com/reweave/reweave/stages"
)

// configurer makes a step's settings: one for each combination of its sweeps' cases that occurs.
type configurer struct {
	*compiler
	step   *Step
	base   []*assignment // the defaults, and what the cell writes under with
	sweeps []sweep
	kinds  stages.Kinds

	values []Value // room for those of one setting
}

// choose makes the settings, and gives the position of each point's own.
func (c *configurer) choose(points *data.Table) ([]int32, bool) {
	picks := make([]string, len(c.sweeps))
	for i := range picks {
		picks[i] = sweepPick(i)
	}
	groups := table.GroupBy(points, picks...)
	c.settings += groups.Len()
	if c.settings > maxSettings {
		c.failTooManySettings(c.step.written.At("sweep"))
		return nil, false
	}
	cases := groups.Keys()
	c.step.Settings = make([]Setting, groups.Len())
	var assigned []*assignment
	for i := range c.step.Settings {
		assigned = append(assigned[:0], c.base...)
		for k, sweep := range c.sweeps {
			if pick := int(cases.Columns[k].Numbers[i]); pick >= 0 {
				assigned = override(assigned, sweep.cases[pick].assigned)
			}
		}
		if !c.fill(&c.step.Settings[i], assigned) || !c.declareOutput(c.step.Settings[i].Traits, i == 0) {
			return nil, false
		}
	}
	return groups.Of, true
}

// fill makes a setting of a value for each parameter, and has the stage check it.
func (c *configurer) fill(setting *Setting, assigned []*assignment) bool {
	stage := c.step.Stage
	params := reflect.New(reflect.TypeOf(stage.Defaults)).Elem()
	values := c.values[:0]
	for _, a := range assigned {
		if a.field.Required && a.at == nil {
			c.Fail(c.step.written.At("stage"), "stage %s needs the parameter %s; add it under with", stage.Name, a.Name)
			return false
		}
		a.apply(params)
		if unset := a.Default && a.Text == ""; !unset && !a.field.Unkeyed {
			values = append(values, a.Value)
		}
		setting.Files = append(setting.Files, a.files...)
		setting.Datasets = append(setting.Datasets, a.datasets...)
	}
	c.values = values
	setting.Values = slices.Clone(values)
	setting.Params = params.Interface()
	var err error
	setting.Traits, err = stage.Check(setting.Params, c.kinds)
	if err == nil {
		err = stage.Inspect(c.plan.Project, setting.Params, &setting.Dependencies)
	}
	if err != nil {
		c.blame(err, assigned)
		return false
	}
	for _, file := range setting.Files {
		c.plan.files[file] = true
	}
	setting.stream = settingStream(c.step, setting.Traits.Random, assigned)
	return true
}

// blame reports each of a stage's objections where the notebook wrote the
// parameter that it is about, or else at the stage's name.
func (c *configurer) blame(err error, assigned []*assignment) {
	if several, ok := err.(interface{ Unwrap() []error }); ok {
		for _, one := range several.Unwrap() {
			c.blame(one, assigned)
		}
		return
	}
	at := c.step.written.At("stage")
	if objection, ok := errors.AsType[*stages.ParamError](err); ok {
		for _, a := range assigned {
			if a.Name == objection.Param && a.at != nil {
				at = a.at
			}
		}
	}
	c.Fail(at, "%w", err)
}

// declareOutput takes the step's output from its first setting, and makes sure that the others agree.
func (c *configurer) declareOutput(traits stages.Traits, first bool) bool {
	s := c.step
	sameOutput := func(a, b stages.Output) bool { return a.Name == b.Name && a.Kind == b.Kind }
	switch {
	case first:
		s.Output = traits.Output
		s.Outputs = slices.Clone(traits.Outputs)
		s.Columns = traits.Columns
	case traits.Output != s.Output:
		c.Fail(s.written.At("sweep"), "this sweep gives both %s and %s; use one cell for each", s.Output, traits.Output)
		return false
	case !slices.EqualFunc(s.Outputs, traits.Outputs, sameOutput):
		c.Fail(s.written.At("sweep"), "the jobs of this sweep have different outputs; use one cell for each")
		return false
	}
	s.Columns = uniteColumns(s.Columns, traits.Columns)
	for i, output := range traits.Outputs {
		s.Outputs[i].Columns = uniteColumns(s.Outputs[i].Columns, output.Columns)
	}
	return true
}

// uniteColumns lists the columns in either list. It is nil, for unknown, if either is.
func uniteColumns(columns, more []string) []string {
	if columns == nil || more == nil {
		return nil
	}
	for _, column := range more {
		if !slices.Contains(columns, column) {
			columns = append(slices.Clip(columns), column)
		}
	}
	return columns
}
