package verdict

import (
	"cmp"
	"math"
	"slices"

	"github.com/reweave/reweave/data/table"
	"github.com/reweave/reweave/internal/list"
	"github.com/reweave/reweave/views/words"
)

// A Sample is a measure's value in each repeat. Repeats are what is
// independent: the rows of one share their random draws.
type Sample struct {
	Repeats []float64 // their numbers, in order
	Values  []float64
	// Partial says that it lacks results which might have moved its mean anywhere.
	Partial bool

	// A sample that is a point of a curve stands At a level, which Place puts in words, as in " at β = 0.1".
	At    table.Level
	Place string
}

// Add appends the value of a repeat.
func (s *Sample) Add(repeat, value float64) {
	s.Repeats = append(s.Repeats, repeat)
	s.Values = append(s.Values, value)
}

func (s Sample) String() string { return cmp.Or(s.Estimate().String(), "no number") + s.Place }

// An Estimate is a mean of N repeats. The mean is NaN if N is 0, and its
// standard error is NaN if N is below 2.
type Estimate struct {
	Mean, Error float64
	N           int
}

func (e Estimate) String() string { return words.WithError(e.Mean, e.Error) }

// Estimate is the sample's mean, with its standard error.
func (s Sample) Estimate() Estimate {
	return Estimate{table.Mean(s.Values), table.StandardError(s.Values), len(s.Values)}
}

// Negated is the sample with each value's sign changed.
func (s Sample) Negated() Sample {
	s.Values = list.Map(s.Values, func(x float64) float64 { return -x })
	return s
}

// Minus estimates the difference of two means. Samples of the same repeats are
// paired, which cancels the noise that they share. Otherwise their errors add in
// quadrature, and N is that of the smaller sample that has an error, which errs on the safe side.
func (s Sample) Minus(other Sample) Estimate {
	if slices.Equal(s.Repeats, other.Repeats) {
		differences := slices.Clone(s.Values)
		for i := range differences {
			differences[i] -= other.Values[i]
		}
		return Sample{Values: differences}.Estimate()
	}
	a, b := s.Estimate(), other.Estimate()
	variance, repeats := 0.0, 0
	for _, e := range []Estimate{a, b} {
		if e.Error > 0 {
			variance += float64(e.Error * e.Error)
			repeats = min(cmp.Or(repeats, e.N), e.N)
		}
	}
	return Estimate{a.Mean - b.Mean, math.Sqrt(variance), repeats}
}

// Finite points to x, or is nil for what JSON cannot hold.
func Finite(x float64) *float64 {
	if math.IsNaN(x) || math.IsInf(x, 0) {
		return nil
	}
	return &x
}
