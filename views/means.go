package views

import (
	"cmp"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/views/tidy"
	"github.com/reweave/reweave/views/words"
)

// means gives the columns MEASURE and MEASURE_se of each of some measures, with a row for each group.
// Its note says what the means are over, if anything. axes names those that the view averages, and
// spread says how it shows the errors.
func means(g tidy.Groups, measures []string, axes, spread string) (columns []data.Column, note string) {
	var all tidy.Caveats // of the groups that have a mean
	fewest, most := 0, 0 // repeats in one of those
	for _, measure := range measures {
		mean, standardError := data.Numbers(measure), data.Numbers(measure+"_se")
		for _, evidence := range g.Evidence(measure, false) {
			e := evidence.Estimate()
			mean.Numbers = append(mean.Numbers, e.Mean)
			standardError.Numbers = append(standardError.Numbers, e.Error)
			if e.N > 0 {
				all = all.Plus(evidence.Caveats)
				fewest, most = min(cmp.Or(fewest, e.N), e.N), max(most, e.N)
			}
		}
		columns = append(columns, mean, standardError)
	}
	over := words.Join(" and over ",
		words.If(all.MultiRow, "several rows of a result"),
		words.If(most > 0, axes),
		words.If(most > 1, words.If(fewest < most, "up to ")+words.Count(most, "repeat")+", "+spread))
	return columns, words.Join(" ",
		words.If(over != "", "Values are means over "+over+"."),
		words.If(all.Blank > 0, "Results that gave no number are left out."))
}
