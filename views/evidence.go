package views

import (
	"fmt"
	"math"
	"slices"

	"github.com/reweave/reweave/views/verdict"
	"github.com/reweave/reweave/views/words"
)

// evidence is a group's sample of a measure, with all that a reader must know before trusting its mean.
type evidence struct {
	sample verdict.Sample
	gaps
}

// gaps says where a mean is not simply that of one number from each result.
type gaps struct {
	unavailable    []string // why some results lack their data
	results, blank int      // how many results there are at hand, and how many of those gave no number
	undecided      bool     // the blank ones keep the mean from deciding anything
	multiRow       bool     // some result has several rows
}

func (g gaps) plus(other gaps) gaps {
	return gaps{
		unavailable: addNew(slices.Clip(g.unavailable), other.unavailable...),
		results:     g.results + other.results,
		blank:       g.blank + other.blank,
		undecided:   g.undecided || other.undecided,
		multiRow:    g.multiRow || other.multiRow,
	}
}

func (g gaps) String() string {
	var remarks []string
	if g.multiRow {
		remarks = append(remarks, "on average over several rows of a result")
	}
	if g.blank > 0 {
		remarks = append(remarks, fmt.Sprintf("%d of %s gave no number", g.blank, words.Count(g.results, "result")))
	}
	if g.unavailable != nil {
		remarks = append(remarks, words.Unavailable)
	}
	return words.Join("; ", remarks...)
}

// evidence samples a measure in each group. dropNaN accepts a mean of only those results that gave a number.
func (g groups) evidence(measure string, dropNaN bool) []evidence {
	all := make([]evidence, g.len())
	column := g.all.columns.Column(measure)
	if column != nil && !column.IsText {
		for i := range all {
			all[i].results, all[i].blank = g.rows(i).countBlank(measure, column.Numbers)
		}
		// Where axes alone make the groups, every job belongs to one, so a job without a row gave no number.
		if g.isByAxes() && !g.all.countsAbsentAsZero(column) {
			g.eachAbsentJob(measure, func(i int, _ int32) {
				all[i].results++
				all[i].blank++
			})
		}
	}
	for i, sample := range g.samples(measure) {
		e := &all[i]
		e.unavailable = g.rows(i).unavailable()
		e.multiRow = g.rows(i).multiRow()
		// The one repeat that is left of several has an error, though it cannot show it.
		lone := len(sample.Values) == 1 && g.all.repeats != nil && e.results-e.blank == 1
		e.undecided = e.blank > 0 && (!dropNaN || lone)
		sample.Partial = e.undecided || e.unavailable != nil
		e.sample = sample
	}
	return all
}

// countBlank counts the results among the rows that should have a measure, and those of them that have no number in it.
func (r rows) countBlank(measure string, numbers []float64) (results, blank int) {
	for own := range r.byResult() {
		if !r.shouldHave(r.job[own[0]], measure) {
			continue
		}
		results++
		if !slices.ContainsFunc(own, func(row int32) bool { return !math.IsNaN(numbers[row]) }) {
			blank++
		}
	}
	return results, blank
}
