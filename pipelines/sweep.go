package pipelines

import (
	"errors"
	"io/fs"
	"slices"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/data/table"
	"github.com/reweave/reweave/stages"
	"github.com/reweave/reweave/views/where"
	"github.com/reweave/reweave/yamltree"
)

// sweep is one axis that a step declares.
type sweep struct {
	name  *yamltree.Node
	named bool // its cases have names of their own, and set any parameters
	cases []sweepCase
}

// sweepCase is one value on that axis, with the parameters that it sets.
type sweepCase struct {
	label    string
	at       *yamltree.Node
	assigned []*assignment
}

// glob is a sweep over files.
type glob struct {
	Glob string `required:"true" doc:"A pattern such as data/*.gml. The axis has a value for each file that matches."`
}

// isGlob tells a glob from named cases, one of which may be called glob.
func isGlob(n *yamltree.Node) bool {
	return n.Get("glob") != nil && n.Get("glob").Shape == yamltree.Scalar
}

// readSweeps reads the axes that a cell declares. No level may occur twice on one, and no two may set the
// same parameter.
func (c *compiler) readSweeps(s *Step) []sweep {
	var sweeps []sweep
	setBy := map[string]string{} // the axis that sets each parameter
	for _, e := range c.Entries(s.written.Sweep.Node, "sweep") {
		axis := e.Key.Text
		if axis == Repeat {
			c.Fail(e.Key, "repeat is no parameter; write repeat: N beside sweep")
			continue
		}
		before := c.Failures()
		sweep := c.readSweep(s, e)
		if len(sweep.cases) == 0 && c.Failures() == before {
			c.Fail(e.Value, "%s needs at least one value", axis)
		}
		seen := make(map[string]bool, len(sweep.cases))
		for _, one := range sweep.cases {
			if seen[one.label] && c.Failures() == before {
				c.Fail(one.at, "%s is %s twice", axis, one.label)
			}
			seen[one.label] = true
			for _, a := range one.assigned {
				if other := setBy[a.Name]; other != "" && other != axis {
					c.Fail(a.at, "the axes %s and %s both set %s", other, axis, a.Name)
				}
				setBy[a.Name] = axis
			}
		}
		sweeps = append(sweeps, sweep)
	}
	return sweeps
}

// readSweep reads one axis: named cases, or else the values of the parameter that has the axis's name.
func (c *compiler) readSweep(s *Step, e yamltree.Entry) sweep {
	named := e.Value.Shape == yamltree.Mapping && !isGrid(e.Value) && !isGlob(e.Value)
	result := sweep{name: e.Key, named: named}
	if result.named {
		for _, one := range e.Value.Entries {
			assigned := c.readAssignments(s, one.Value, "a case")
			result.cases = append(result.cases, sweepCase{one.Key.Text, one.Key, assigned})
		}
		return result
	}
	if with := s.written.With.Node; with != nil && with.Get(e.Key.Text) != nil {
		c.Fail(e.Key, "%s is set in with too; keep one of the two", e.Key.Text)
	}
	for _, item := range e.Value.AsList() {
		values := c.valuesOf(item)
		if len(result.cases)+len(values) > maxSettings {
			c.failTooManySettings(e.Key)
			return result
		}
		for _, value := range values {
			a, ok := c.readAssignment(s, yamltree.Entry{Key: e.Key, Value: value})
			if !ok {
				return result
			}
			if isGlob(item) {
				// The file is in the key even where the parameter is plain text, as a command's variable is.
				a.files = []stages.File{stages.File(value.Text)}
			}
			result.cases = append(result.cases, sweepCase{a.Text, value, []*assignment{a}})
		}
	}
	return result
}

// valuesOf lists the values that an item of a sweep stands for: those of a glob or a grid, or else itself.
func (c *compiler) valuesOf(item *yamltree.Node) []*yamltree.Node {
	var texts []string
	switch {
	case item.Shape != yamltree.Mapping:
		return []*yamltree.Node{item}
	case isGlob(item):
		texts = c.readGlob(item)
	default:
		texts = c.readGrid(item)
	}
	nodes := make([]yamltree.Node, len(texts))
	values := make([]*yamltree.Node, len(texts))
	for i, text := range texts {
		nodes[i] = *item
		nodes[i].Shape = yamltree.Scalar
		nodes[i].Entries = nil
		nodes[i].Text = text
		values[i] = &nodes[i]
	}
	return values
}

func (c *compiler) readGlob(n *yamltree.Node) []string {
	c.Decode(n, "a glob", new(glob))
	return names(c.matchFiles(n.Get("glob")), func(file stages.File) string { return string(file) })
}

// matchFiles lists the files that a file's name, a folder's name or a glob stands for. There must be some.
func (c *compiler) matchFiles(pattern *yamltree.Node) []stages.File {
	files, err := c.plan.Project.Match(pattern.Text)
	switch {
	case err != nil && !errors.Is(err, fs.ErrNotExist):
		c.Fail(pattern, "%v", err)
	case len(files) == 0:
		c.Fail(pattern, "no file matches %s; paths are relative to the notebook", pattern.Text)
	}
	return files
}

// cases is the table of a sweep, with a pick of that name. Named cases on an axis
// that the step inherits add no jobs: they set parameters for some of its levels.
func (c *compiler) cases(s sweep, pick string, points *data.Table) *data.Table {
	name := s.name.Text
	labels := names(s.cases, func(one sweepCase) string { return one.label })
	picks := table.Range(0, len(labels))
	if inherited := points.Column(name); inherited != nil {
		if !s.named {
			c.Fail(s.name, "this cell already inherits an axis %s; keep some of its values with where, "+
				"or name a new axis: {other_%[1]s: {NAME: {%[1]s: VALUE}}}", name)
			return nil
		}
		levels := table.Distinct(inherited)
		for _, one := range s.cases {
			if !where.Is(name, one.at).Check(&c.Reader, levels) {
				return nil
			}
		}
		labels = names(levels, func(l table.Level) string { return l.Text })
		picks = make([]int32, len(levels))
		for i, level := range levels {
			matches := func(one sweepCase) bool { return level.Matches(table.NewLevel(one.label)) }
			picks[i] = int32(slices.IndexFunc(s.cases, matches))
		}
	}
	return table.New(table.Axis(name, labels, table.Range(0, len(labels))), pickColumn(pick, picks))
}

func (c *compiler) failTooManySettings(at *yamltree.Node) {
	c.Fail(at, "this takes the notebook past the limit of %d parameter combinations; "+
		"use a coarser sweep, or split the notebook", maxSettings)
}
