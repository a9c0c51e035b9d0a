package verdict

import (
	"math"
	"testing"
)

// sampleOf gives the values the repeats 1, 2, ….
func sampleOf(values ...float64) Sample {
	s := Sample{Values: values}
	for i := range values {
		s.Repeats = append(s.Repeats, float64(i+1))
	}
	return s
}

// The answers are scipy's: sem, and the mean over t of ttest_rel and of Welch's ttest_ind.
func TestEstimates(t *testing.T) {
	a := sampleOf(1, 2, 4, 9)
	for name, c := range map[string]struct {
		got      Estimate
		mean, se float64
	}{
		"plain":    {a.Estimate(), 4, 1.7795130420052185},
		"paired":   {a.Minus(sampleOf(0, 2, 3, 7)), 1, 0.408248290463863},
		"unpaired": {a.Minus(sampleOf(0, 2, 4)), 2, 2.1213203435596424},
		"constant": {a.Minus(sampleOf(1)), 3, 1.7795130420052185},
		"equal":    {sampleOf(0.1, 0.1, 0.1).Estimate(), 0.1, 0},
	} {
		if c.got.Mean != c.mean || math.Abs(c.got.Error-c.se) > 1e-15*c.se {
			t.Errorf("%s: %+v, want %v ± %v", name, c.got, c.mean, c.se)
		}
	}
}
