package pipelines

import (
	"math"
	"slices"
	"strconv"

	"github.com/reweave/reweave/data"
)

// sweep is one axis that a step declares.
type sweep struct {
	name  *node
	named bool // its cases have names of their own, and set any parameters
	cases []sweepCase
}

type sweepCase struct {
	label    string
	at       *node
	assigned []*assignment
}

type grid struct {
	From  float64 `required:"true" doc:"The first value."`
	To    float64 `required:"true" doc:"The last value."`
	Step  float64 `doc:"The distance between values."`
	Count int     `min:"1" doc:"How many values, in place of step."`
	Scale string  `oneof:"linear,log" doc:"With count, log spaces the values by equal ratios."`
	located
}

func (c *compiler) readSweeps(s *Step) []sweep {
	var sweeps []sweep
	setBy := map[string]string{}
	for _, e := range c.entries(s.written.Sweep.node, "sweep") {
		if e.key.text == Repeat {
			c.fail(e.key, "repeat is no parameter; write repeat: N beside sweep")
			continue
		}
		before := c.failures
		sweep := c.readSweep(s, e)
		if len(sweep.cases) == 0 && c.failures == before {
			c.fail(e.value, "%s needs at least one value", e.key.text)
		}
		seen := make(map[string]bool, len(sweep.cases))
		for _, one := range sweep.cases {
			if seen[one.label] && c.failures == before {
				c.fail(one.at, "%s is %s twice", e.key.text, one.label)
			}
			seen[one.label] = true
			for _, a := range one.assigned {
				if other := setBy[a.Name]; other != "" && other != e.key.text {
					c.fail(a.at, "the axes %s and %s both set %s", other, e.key.text, a.Name)
				}
				setBy[a.Name] = e.key.text
			}
		}
		sweeps = append(sweeps, sweep)
	}
	return sweeps
}

func (c *compiler) readSweep(s *Step, e entry) sweep {
	result := sweep{name: e.key, named: e.value.shape == mapping && !isGrid(e.value)}
	if result.named {
		for _, one := range e.value.entries {
			result.cases = append(result.cases, sweepCase{one.key.text, one.key, c.readAssignments(s, one.value, "a case")})
		}
		return result
	}
	if with := s.written.With.node; with != nil && with.get(e.key.text) != nil {
		c.fail(e.key, "%s is set in with too; keep one of the two", e.key.text)
	}
	for _, item := range e.value.asList() {
		values := []*node{item}
		if item.shape == mapping {
			values = c.readGrid(item)
		}
		if len(result.cases)+len(values) > maxSettings {
			c.failTooManySettings(e.key)
			return result
		}
		for _, value := range values {
			a, ok := c.readAssignment(s, entry{e.key, value})
			if !ok {
				return result
			}
			result.cases = append(result.cases, sweepCase{a.Text, value, []*assignment{a}})
		}
	}
	return result
}

// isGrid tells a grid from named cases, whose values are mappings.
func isGrid(n *node) bool {
	return slices.ContainsFunc(n.entries, func(e entry) bool {
		return e.value.shape == scalar && slices.Contains([]string{"from", "to", "step", "count"}, e.key.text)
	})
}

func (c *compiler) readGrid(n *node) []*node {
	g, before := grid{}, c.failures
	if c.decode(n, "a grid", &g); c.failures > before {
		return nil
	}
	span, count := g.To-g.From, float64(g.Count)
	if g.Count == 0 {
		count = math.Floor(span/g.Step+1e-9) + 1
	}
	switch {
	case (g.Count == 0) == (g.Step == 0):
		c.fail(n, "a grid needs either a step other than 0 or a count")
	case g.Scale == "log" && (g.Count == 0 || g.From <= 0 || g.To <= 0):
		c.fail(g.at("scale"), "a log grid needs a count, and ends above 0")
	case count < 1:
		c.fail(g.at("step"), "this step leads away from %v", g.To)
	case count > maxSettings:
		c.failTooManySettings(n)
	}
	if c.failures > before {
		return nil
	}
	values := make([]*node, int(count))
	for i := range values {
		value := *n
		value.shape, value.entries, value.text = scalar, nil, string(data.AppendNumber(nil, g.value(float64(i))))
		values[i] = &value
	}
	return values
}

// value is rounded, so that 0.3 is the same number in every grid that holds it.
func (g grid) value(i float64) float64 {
	x, share := g.From+float64(i*g.Step), i/float64(max(g.Count-1, 1))
	digits := 12
	switch {
	case g.Scale == "log":
		x, digits = g.From*math.Pow(g.To/g.From, share), 6
	case g.Count > 0:
		x = g.From + float64(share*(g.To-g.From))
	}
	if x == math.Trunc(x) {
		return x
	}
	if g.Scale != "log" && math.Abs(x) < 1e-12*math.Abs(g.To-g.From) {
		return 0
	}
	x, _ = strconv.ParseFloat(strconv.FormatFloat(x, 'g', digits, 64), 64)
	return x
}

// cases is the relation of a sweep. Named cases on an axis that the step
// inherits add no jobs: they set parameters for some of its levels.
func (c *compiler) cases(s sweep, points *relation) *relation {
	axis := c.axis(s.name.text)
	r := &relation{axes: []*Axis{axis}}
	add := func(label string, pick int) {
		r.rows, r.levels, r.picks = r.rows+1, append(r.levels, axis.level(label)), append(r.picks, int32(pick))
	}
	if !slices.Contains(points.axes, axis) {
		for i, one := range s.cases {
			add(one.label, i)
		}
		return r
	}
	if !s.named {
		c.fail(s.name, "this cell already inherits an axis %s; keep some of its values with where, or name a new axis: {other_%[1]s: {NAME: {%[1]s: VALUE}}}", axis.Name)
		return nil
	}
	inherited := points.used(axis)
	for _, one := range s.cases {
		if !c.checkCondition(Condition{Name: axis.Name, Values: []Level{NewLevel(one.label)}, source: entry{value: one.at}}, inherited) {
			return nil
		}
	}
	for _, level := range inherited {
		add(level.Text, slices.IndexFunc(s.cases, func(one sweepCase) bool { return level.Matches(NewLevel(one.label)) }))
	}
	return r
}

func (c *compiler) failTooManySettings(at *node) {
	c.fail(at, "this takes the notebook past the limit of %d parameter combinations; use a coarser sweep, or split the notebook", maxSettings)
}
