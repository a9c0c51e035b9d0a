package rows

import (
	"math"
	"testing"
)

// The answers are scipy's: sem, and the mean over t of ttest_rel and of Welch's ttest_ind.
func TestEstimates(t *testing.T) {
	a := Sample{{1, 1}, {2, 2}, {3, 4}, {4, 9}}
	for name, c := range map[string]struct {
		got      Estimate
		mean, se float64
	}{
		"plain":    {a.Estimate(), 4, 1.7795130420052185},
		"paired":   {a.Minus(Sample{{1, 0}, {2, 2}, {3, 3}, {4, 7}}), 1, 0.408248290463863},
		"unpaired": {a.Minus(Sample{{1, 0}, {2, 2}, {3, 4}}), 2, 2.1213203435596424},
		"constant": {a.Minus(Sample{{0, 1}}), 3, 1.7795130420052185},
		"equal":    {Sample{{1, 0.1}, {2, 0.1}, {3, 0.1}}.Estimate(), 0.1, 0},
	} {
		if c.got.Mean != c.mean || math.Abs(c.got.Error-c.se) > 1e-15*c.se {
			t.Errorf("%s: %+v, want %v ± %v", name, c.got, c.mean, c.se)
		}
	}
}
