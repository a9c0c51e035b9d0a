package pipelines

import (
	"slices"
	"strconv"
	"strings"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/data/table"
	"github.com/reweave/reweave/internal/spell"
)

// A step's points are the natural join of the points of its inputs, of its
// sweeps and of its repeats. While they are being joined, each of those parts
// has a further column, its pick, which says which of its rows a point came from.

// pickPrefix begins the name of every pick, and of no axis that a user can write.
const pickPrefix = "\x00"

func inputPick(input int) string { return pickPrefix + "input " + strconv.Itoa(input) }
func sweepPick(sweep int) string { return pickPrefix + "sweep " + strconv.Itoa(sweep) }

func pickColumn(name string, picks []int32) data.Column {
	numbers := make([]float64, len(picks))
	for i, pick := range picks {
		numbers[i] = float64(pick)
	}
	return data.Numbers(name, numbers...)
}

// axesOf names the columns of points that are not picks.
func axesOf(points *data.Table) []string {
	return slices.DeleteFunc(points.Names(), func(name string) bool { return strings.HasPrefix(name, pickPrefix) })
}

// onePoint is what joins start from. It has no axis, and a pick only so that it has a row.
func onePoint() *data.Table { return table.New(data.Numbers(pickPrefix, 0)) }

// A feed is what one input offers a step: a value at each of some points. The value is one job's result
// or, if the input is gathered, a table of several.
type feed struct {
	// points has a row for each value that the stage can get.
	points *data.Table
	// feeders lists the jobs that make up the value in a row.
	feeders func(row int) []int32
}

// joinAll finds the points of a step. It returns nil after a mistake.
func (c *compiler) joinAll(s *Step, feeds []*feed, sweeps []sweep) *data.Table {
	points := onePoint()
	for _, feed := range feeds {
		if feed != nil {
			points = c.join(s, points, feed.points)
		}
	}
	points = c.restrict(s, points, func(axis string) bool { return !slices.Contains(s.written.Gather, axis) })
	if points == nil || !c.checkPartners(s) {
		return nil
	}
	for i, sweep := range sweeps {
		points = c.join(s, points, c.cases(sweep, sweepPick(i), points))
		if points == nil {
			return nil
		}
	}
	return c.join(s, points, c.repeats(s, points))
}

// feed lists what an input offers, with a pick of that name. It returns nil after a mistake.
func (c *compiler) feed(s *Step, input Input, pick string) *feed {
	points := c.concat(s, input.From, pick)
	points = c.restrict(s, points, func(axis string) bool { return slices.Contains(input.Gathered, axis) })
	if points == nil {
		return nil
	}
	jobs := make([]int32, points.Len())
	for row, job := range points.Column(pick).Numbers {
		jobs[row] = int32(job)
	}
	if input.Gathered == nil {
		points = table.With(points, pickColumn(pick, table.Range(0, len(jobs))))
		return &feed{points, func(row int) []int32 { return jobs[row : row+1] }}
	}
	groups := table.GroupBy(points, axesOf(table.Without(points, input.Gathered...))...)
	members := data.NewAdjacency(groups.Len(), data.Links{From: groups.Of, To: jobs}, false)
	points = table.With(groups.Keys(), pickColumn(pick, table.Range(0, groups.Len())))
	return &feed{points, func(row int) []int32 { return members.Neighbours(int32(row)) }}
}

// concat puts the points of some outputs one after another, and picks their jobs.
func (c *compiler) concat(s *Step, outputs []Output, pick string) *data.Table {
	const remedy = "such as sweep: {method: {mine: {}}}"
	first := outputs[0].Step
	var parts []*data.Table
	for _, output := range outputs {
		step := output.Step
		if !slices.Equal(slices.Sorted(slices.Values(step.Axes())), slices.Sorted(slices.Values(first.Axes()))) {
			c.Fail(s.written.At("from"),
				"the cells in a list need the same axes, but %s has [%s] and %s has [%s]; "+
					"add the missing one as a case, %s",
				first.ID, strings.Join(first.Axes(), ", "), step.ID, strings.Join(step.Axes(), ", "), remedy)
			return nil
		}
		jobs := table.Range(step.First, step.First+step.Count)
		parts = append(parts, table.With(step.Points, pickColumn(pick, jobs)))
	}
	if len(parts) == 1 {
		return parts[0]
	}
	points := table.Concat(parts...)
	if table.GroupBy(points, first.Axes()...).Len() < points.Len() {
		c.Fail(s.written.At("from"), "the cells in this list have results at the same point, "+
			"which would be averaged together; give each its own case, %s", remedy)
		return nil
	}
	return points
}

// join pairs the points that agree on the axes they share. It returns nil after a mistake, or if it is given nil.
func (c *compiler) join(s *Step, left, right *data.Table) *data.Table {
	if left == nil || right == nil {
		return nil
	}
	shared := table.Shared(right, left)
	matching := table.Match(left, right, shared...)
	pairs := matching.Pairs()
	switch {
	case pairs == 0:
		c.Fail(s.written.At("from"), "these inputs have no point in common on the axes %s", strings.Join(shared, ", "))
		return nil
	case len(c.plan.Jobs)+pairs > maxJobs:
		c.failTooManyJobs(s)
		return nil
	}
	return matching.Inner()
}

func (c *compiler) failTooManyJobs(s *Step) {
	c.Fail(s.written.Node(), "this cell takes the notebook past the limit of %d jobs; "+
		"use fewer repeats or a coarser sweep, or split the notebook", maxJobs)
}

// restrict keeps the points that the cell's where admits, on the axes for which
// applies is true. It returns nil after a mistake, or if it is given nil.
func (c *compiler) restrict(s *Step, points *data.Table, applies func(axis string) bool) *data.Table {
	if points == nil {
		return nil
	}
	for _, condition := range s.written.Where.Only(applies) {
		axis := points.Column(condition.Name)
		if axis == nil {
			hint := spell.Hint(condition.Name, s.inputAxes())
			c.Fail(condition.Written.Key, "the inputs have no axis %q; %s", condition.Name, hint)
			return nil
		}
		if !condition.Check(&c.Reader, table.Distinct(axis)) {
			return nil
		}
		points = table.Filter(points, condition.Condition)
	}
	return points
}

// repeats is the repeat axis that a step declares. One that it inherits may be cut short, but not extended.
func (c *compiler) repeats(s *Step, points *data.Table) *data.Table {
	if s.Repeat == 0 || points == nil {
		return onePoint()
	}
	if inherited := points.Column(Repeat); inherited != nil {
		if have := len(table.Distinct(inherited)); s.Repeat > have {
			c.Fail(s.written.At("repeat"),
				"this cell inherits %d repeats, and cannot have more; raise repeat where it is first set", have)
			return nil
		}
	} else if s.Repeat > maxJobs/points.Len() {
		c.failTooManyJobs(s)
		return nil
	}
	numbers := make([]string, s.Repeat)
	for i := range numbers {
		numbers[i] = strconv.Itoa(i + 1)
	}
	return table.New(table.Axis(Repeat, numbers, table.Range(0, s.Repeat)))
}
