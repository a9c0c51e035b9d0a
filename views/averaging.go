package views

import (
	"cmp"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/views/tidy"
	"github.com/reweave/reweave/views/words"
)

// An averaging takes the means that a table or a figure shows, and remembers what they were over.
type averaging struct {
	fewest, most int  // repeats in a mean
	multiRow     bool // some mean is over several rows of one result
	blank        bool // some mean leaves out results that gave no number
}

// means gives the columns MEASURE and MEASURE_se, with a row for each group.
func (a *averaging) means(g tidy.Groups, measure string) (mean, standardError data.Column) {
	mean = data.Numbers(measure)
	standardError = data.Numbers(measure + "_se")
	for _, evidence := range g.Evidence(measure, false) {
		e := evidence.Estimate()
		mean.Numbers = append(mean.Numbers, e.Mean)
		standardError.Numbers = append(standardError.Numbers, e.Error)
		if e.N > 0 {
			a.multiRow = a.multiRow || evidence.MultiRow
			a.blank = a.blank || evidence.Blank > 0
			a.fewest = min(cmp.Or(a.fewest, e.N), e.N)
			a.most = max(a.most, e.N)
		}
	}
	return mean, standardError
}

// note says what the means are over, if anything. axes names those that the
// view averages, and spread says how it shows the errors.
func (a *averaging) note(axes, spread string) string {
	repeats := words.Count(a.most, "repeat") + ", " + spread
	over := words.Join(" and over ",
		words.If(a.multiRow, "several rows of a result"),
		axes,
		words.If(a.most > 1, words.If(a.fewest < a.most, "up to ")+repeats))
	return words.Join(" ",
		words.If(over != "", "Values are means over "+over+"."),
		words.If(a.blank, "Results that gave no number are left out."))
}
