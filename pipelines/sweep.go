package pipelines

import (
	"slices"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/data/table"
	"github.com/reweave/reweave/internal/list"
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
	setBy := map[string]string{} // the axis that sets each parameter
	return list.Map(s.written.Sweep.AsMap("sweep"), func(e yamltree.Entry) sweep {
		axis := e.Key.Text
		if axis == Repeat {
			e.Key.Fail("repeat is no parameter; write repeat: N beside sweep")
		}
		sweep := c.readSweep(s, e)
		if sweep.cases == nil {
			e.Value.Fail("%s needs at least one value", axis)
		}
		seen := make(map[string]bool, len(sweep.cases))
		for _, one := range sweep.cases {
			if seen[one.label] {
				one.at.Fail("%s is %s twice", axis, one.label)
			}
			seen[one.label] = true
			for _, a := range one.assigned {
				if other := setBy[a.Name]; other != "" && other != axis {
					a.at.Fail("the axes %s and %s both set %s", other, axis, a.Name)
				}
				setBy[a.Name] = axis
			}
		}
		return sweep
	})
}

// readSweep reads one axis: named cases, or else the values of the parameter that has the axis's name.
func (c *compiler) readSweep(s *Step, e yamltree.Entry) sweep {
	if e.Value.Shape == yamltree.Mapping && !isGrid(e.Value) && !isGlob(e.Value) {
		return sweep{e.Key, true, list.Map(e.Value.Entries, func(one yamltree.Entry) sweepCase {
			return sweepCase{one.Key.Text, one.Key, c.readAssignments(s.Stage, one.Value, "a case")}
		})}
	}
	if s.written.With.Get(e.Key.Text) != nil {
		e.Key.Fail("%s is set in with too; keep one of the two", e.Key.Text)
	}
	field := findParam(s.Stage, e.Key)
	var cases []sweepCase
	for _, item := range e.Value.AsList() {
		for _, value := range c.valuesOf(item) {
			a := c.readAssignment(s.Stage, field, yamltree.Entry{Key: e.Key, Value: value})
			if isGlob(item) {
				// The file is in the key even where the parameter is plain text, as a command's variable is.
				a.files = []stages.File{stages.File(value.Text)}
			}
			cases = append(cases, sweepCase{a.Text, value, []*assignment{a}})
		}
		limitSettings(e.Key, float64(len(cases)))
	}
	return sweep{e.Key, false, cases}
}

// valuesOf lists the values that an item of a sweep stands for: those of a glob or a grid, or else itself.
func (c *compiler) valuesOf(item *yamltree.Node) []*yamltree.Node {
	scalar := func(text string) *yamltree.Node {
		n := *item
		n.Shape, n.Text, n.Entries = yamltree.Scalar, text, nil
		return &n
	}
	switch {
	case item.Shape != yamltree.Mapping:
		return []*yamltree.Node{item}
	case isGlob(item):
		item.Decode("a glob", new(glob))
		return list.Map(c.matchFiles(item.Get("glob")), func(file stages.File) *yamltree.Node { return scalar(string(file)) })
	}
	return list.Map(readGrid(item), scalar)
}

// table has the sweep's axis, and its index. Named cases on an axis that
// some points already have add no jobs: they set parameters for some of its levels.
func (s sweep) table(points *data.Table) *data.Table {
	name := s.name.Text
	labels := list.Map(s.cases, func(one sweepCase) string { return one.label })
	indexes := table.Range(0, len(labels))
	if inherited := points.Column(name); inherited != nil {
		if !s.named {
			s.name.Fail("this cell already inherits an axis %s; keep some of its values with where, "+
				"or name a new axis: {other_%[1]s: {NAME: {%[1]s: VALUE}}}", name)
		}
		levels := table.Distinct(inherited)
		named := list.Map(s.cases, func(one sweepCase) string { return where.Find(name, one.at, levels) })
		labels = table.Texts(levels)
		indexes = list.Map(labels, func(label string) int32 { return int32(slices.Index(named, label)) })
	}
	return table.New(table.Axis(name, labels, table.Range(0, len(labels))), table.Ints(s.index(), indexes))
}
