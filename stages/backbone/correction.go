package backbone

import (
	"cmp"
	"slices"
)

// Outcome is the p-value of one test, or of several that share it.
type Outcome struct {
	P     float64
	Tests int
}

// Threshold gives the highest p-value that passes, or −1 if none does. Outcomes
// above alpha may be left out, since tests counts them all. It sorts the
// outcomes. With r the rank of a p-value in rising order, the correction
//
//	none        keeps those with p ≤ α,
//	bonferroni  keeps those with p ≤ α/tests,
//	holm        stops at the first with p > α/(tests − r + 1) (Holm, 1979),
//	fdr         goes up to the last with p ≤ α r/tests (Benjamini and Hochberg, 1995).
func Threshold(outcomes []Outcome, tests int, alpha float64, correction string) float64 {
	slices.SortFunc(outcomes, func(x, y Outcome) int { return cmp.Compare(x.P, y.P) })
	threshold := -1.0
	before := 0
	for _, outcome := range outcomes {
		level := alpha
		switch correction {
		case "bonferroni":
			level /= float64(tests)
		case "holm":
			level /= float64(tests - before)
		case "fdr":
			level *= float64(before+outcome.Tests) / float64(tests)
		}
		if outcome.P <= level {
			threshold = outcome.P
		} else if correction != "fdr" {
			break
		}
		before += outcome.Tests
	}
	return threshold
}
