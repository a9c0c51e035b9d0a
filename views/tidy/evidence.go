package tidy

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/reweave/reweave/data/table"
	"github.com/reweave/reweave/internal/list"
	"github.com/reweave/reweave/views/verdict"
	"github.com/reweave/reweave/views/where"
	"github.com/reweave/reweave/views/words"
)

// Evidence is a group's sample of a measure, with all that a reader must know before trusting its mean.
type Evidence struct {
	verdict.Sample
	Caveats
}

// Caveats say where a mean is not simply that of one number from each of several repeats.
type Caveats struct {
	Unavailable []string // the errors of the jobs that lack their data set
	Rows, Blank int      // how many numbers there should be from the other jobs, and how many of those are missing
	Undecided   bool     // the missing ones keep the mean from deciding anything
	MultiRow    bool     // some result has several rows
	SingleDraw  bool     // the results are random, and there is only one repeat
}

// Plus gives the caveats of two means together.
func (c Caveats) Plus(other Caveats) Caveats {
	return Caveats{
		Unavailable: list.AddNew(c.Unavailable, other.Unavailable...),
		Rows:        c.Rows + other.Rows,
		Blank:       c.Blank + other.Blank,
		Undecided:   c.Undecided || other.Undecided,
		MultiRow:    c.MultiRow || other.MultiRow,
		SingleDraw:  c.SingleDraw || other.SingleDraw,
	}
}

func (c Caveats) String() string {
	noun := cmp.Or(words.If(c.MultiRow, "row"), "result")
	return words.Join("; ",
		words.If(c.MultiRow, "on average over several rows of a result"),
		words.If(c.Blank > 0, fmt.Sprintf("%d of %s gave no number", c.Blank, words.Count(c.Rows, noun))),
		words.If(c.SingleDraw, "from a single random draw, so no error is known"),
		words.If(c.Unavailable != nil, words.Unavailable))
}

// Evidence samples a measure in each group. dropNaN accepts a mean of only the numbers that are there.
func (g Groups) Evidence(measure string, dropNaN bool) []Evidence {
	r := g.rows
	column, why := r.Measure(measure), r.Column(Why)
	numbers, statuses := table.Numbers(&column), r.statuses()
	jobs, draws := r.Column(Job).Numbers, r.Column(drawColumn).Numbers
	// A column of counts, such as a degree distribution's, has no row for a count of 0. So a result without a row
	// gives 0, unless the filter is on the counts themselves, and may have removed a row that had another.
	asksCounts := func(c where.Condition) bool { return r.Column(c.Name).Tally }
	absentIsZero := column.Tally && !slices.ContainsFunc(r.Where, asksCounts)

	all := make([]Evidence, g.Len())
	for result := range g.results.Len() {
		rows := g.results.Rows(result)
		first := int(rows[0])
		e := &all[g.Of[first]]
		source, _ := r.sourceOf(jobs[first])
		if has := r.columnsOf[source]; !why.Missing(first) || len(has) > 0 && !has[measure] {
			// The job lacks its data set, or else the measure comes from another of the view's sources.
			e.Unavailable = list.AddNew(e.Unavailable, why.Text(first))
			continue
		}
		e.SingleDraw = e.SingleDraw || r.sources[source].Random
		before, given := len(e.Values), 0
		for _, row := range rows {
			switch statuses[row] {
			case present:
				e.Add(draws[first], numbers[row])
				given++
			case missing:
				e.Add(draws[first], math.NaN())
			}
		}
		e.MultiRow = e.MultiRow || given > 1
		switch {
		case len(e.Values) > before: // the result has given a number or a gap
		case absentIsZero:
			e.Add(draws[first], 0)
		case g.byAxes: // the point was planned, and the filter has left it no row
			e.Add(draws[first], math.NaN())
		}
	}
	for i := range all {
		all[i].average(dropNaN)
	}
	return all
}

// average replaces the values that have been added, which are in order of repeat, by the mean of each repeat. The rows
// of one repeat share their random draws, so only these means are independent. It counts the NaNs that it leaves out.
func (e *Evidence) average(dropNaN bool) {
	draws, values := e.Repeats, e.Values
	e.Repeats, e.Values = draws[:0], values[:0]
	e.Rows, e.Blank = len(values), len(values)
	repeats := 0
	for start, end := 0, 0; start < e.Rows; start = end {
		for end < e.Rows && draws[end] == draws[start] {
			end++
		}
		repeats++
		if numbers := slices.DeleteFunc(values[start:end], math.IsNaN); len(numbers) > 0 {
			e.Blank -= len(numbers)
			e.Add(draws[start], table.Mean(numbers))
		}
	}
	// If only one of several repeats gave a number, the mean is noisy, but there is no standard error to say so.
	e.Undecided = e.Blank > 0 && !dropNaN || len(e.Values) == 1 && repeats > 1
	e.SingleDraw = e.SingleDraw && repeats == 1
	e.Partial = e.Undecided || e.Unavailable != nil
}
