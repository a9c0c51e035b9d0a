package pipelines

import (
	"slices"
	"strconv"
	"strings"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/data/table"
	"github.com/reweave/reweave/internal/list"
)

// A step's points are the natural join of the points of its inputs, of its
// sweeps and of its repeats. While they are being joined, each input and each sweep has a further
// column, its index, which numbers its rows. After the join, it says which of them a point came from.

// indexPrefix begins the name of every index, and of no axis that a user can write.
const indexPrefix = "\x00"

func inputIndex(input int) string { return indexPrefix + "input " + strconv.Itoa(input) }
func (s sweep) index() string     { return indexPrefix + "sweep " + s.name.Text }

// axesOf names the columns of points that are not indexes.
func axesOf(points *data.Table) []string {
	return slices.DeleteFunc(points.Names(), func(name string) bool { return strings.HasPrefix(name, indexPrefix) })
}

// A feed is what one input offers a step: a value at each of some points. The value is one job's result
// or, if the input is gathered, a table of several.
type feed struct {
	points  *data.Table     // a row for each value that the stage can get
	feeders *data.Adjacency // for each of those rows, the jobs that make up its value
}

// gathers says whether the step loses an axis.
func (s *Step) gathers(axis string) bool { return slices.Contains(s.written.Gather, axis) }

// joinAll finds the points of a step. A feed is nil for an input that the cell leaves out.
func (c *compiler) joinAll(s *Step, feeds []*feed, sweeps []sweep) *data.Table {
	points := table.New(data.Numbers(indexPrefix, 0)) // one point, with no axis
	// join pairs the points with those rows of a part that agree with them on the axes that they share.
	join := func(part *data.Table) {
		shared := table.Shared(part, points)
		matching := table.Match(points, part, shared...)
		if matching.Pairs() == 0 {
			s.written.Fail("from", "these inputs have no point in common on the axes %s", strings.Join(shared, ", "))
		}
		c.limitJobs(s, matching.Pairs())
		points = matching.Inner()
	}
	for _, feed := range feeds {
		if feed != nil {
			join(feed.points)
		}
	}
	points = s.written.Where.Only(func(axis string) bool { return !s.gathers(axis) }).Narrow(points)
	s.checkPartners()
	for _, sweep := range sweeps {
		join(sweep.table(points))
	}
	if s.Repeat > 0 {
		c.limitJobs(s, s.Repeat)
		join(s.repeats(points.Column(Repeat)))
	}
	return points
}

// feed lists what an input offers, with an index of that name.
func (s *Step) feed(input Input, index string) *feed {
	points := s.concat(input.From, index)
	points = s.written.Where.Only(func(axis string) bool { return slices.Contains(input.Gathered, axis) }).Narrow(points)
	jobs := table.AsInts(points.Column(index))
	values := len(jobs)
	valueOf := table.Range(0, values)
	if input.Gathered != nil {
		groups := table.GroupBy(points, axesOf(table.Without(points, input.Gathered...))...)
		points, values, valueOf = groups.Keys(), groups.Len(), groups.Of
	}
	return &feed{
		points:  table.With(points, table.Ints(index, table.Range(0, values))),
		feeders: data.NewAdjacency(values, data.Links{From: valueOf, To: jobs}, false),
	}
}

// concat puts the points of some outputs one after another, with an index that holds their jobs.
func (s *Step) concat(outputs []Output, index string) *data.Table {
	const remedy = "such as sweep: {method: {mine: {}}}"
	first := outputs[0].Step
	parts := list.Map(outputs, func(output Output) *data.Table {
		step := output.Step
		if len(table.Shared(step.Points, first.Points)) < max(len(step.Axes()), len(first.Axes())) {
			s.written.Fail("from", "the cells in a list need the same axes, but %s has %v and %s has %v; "+
				"add the missing one as a case, %s", first.ID, first.Axes(), step.ID, step.Axes(), remedy)
		}
		return table.With(step.Points, table.Ints(index, table.Range(step.First, step.First+step.Count)))
	})
	if len(parts) == 1 {
		return parts[0]
	}
	points := table.Concat(parts...)
	if table.GroupBy(points, first.Axes()...).Len() < points.Len() {
		s.written.Fail("from", "the cells in this list have results at the same point, "+
			"which would be averaged together; give each its own case, %s", remedy)
	}
	return points
}

// repeats is the repeat axis that a step declares. One that it inherits may be cut short, but not extended.
func (s *Step) repeats(inherited *data.Column) *data.Table {
	if inherited != nil {
		if have := len(table.Distinct(inherited)); s.Repeat > have {
			s.written.Fail("repeat",
				"this cell inherits %d repeats, and cannot have more; raise repeat where it is first set", have)
		}
	}
	return table.New(table.Axis(Repeat, data.Numbered(s.Repeat + 1).IDs[1:], table.Range(0, s.Repeat)))
}
