package rows

import (
	"cmp"
	"math"
	"slices"

	"github.com/reweave/reweave/pipelines"
)

// A Sample has one value for each repeat, in order of repeat.
type Sample []Draw

// A Draw is the value in one repeat. Rows without that axis are of repeat 0.
type Draw struct {
	Repeat int
	Value  float64
}

// An Estimate is a mean, which is NaN if N is 0, with its standard error,
// which is NaN if N is below 2.
type Estimate struct {
	Mean, Error float64
	N           int
}

// Noise is three standard errors, or 0 if there is nothing to estimate them from.
func (e Estimate) Noise() float64 { return float64(3 * known(e.Error)) }

func known(x float64) float64 {
	if math.IsNaN(x) {
		return 0
	}
	return x
}

// Sample averages a column within each repeat, leaving out NaNs. Repeats are
// what is independent: the rows of one share their random draws.
func (s *Set) Sample(name string) Sample {
	all := make(Sample, 0, s.Len())
	for _, p := range s.parts {
		values, repeats := p.column(name), p.key(pipelines.Repeat)
		for _, row := range p.rows {
			if x := values.number(row); !math.IsNaN(x) {
				all = append(all, Draw{int(known(repeats.number(row))), x})
			}
		}
	}
	all = append(all, s.zeros(name)...)
	if byRepeat := func(a, b Draw) int { return cmp.Compare(a.Repeat, b.Repeat) }; !slices.IsSortedFunc(all, byRepeat) {
		slices.SortStableFunc(all, byRepeat)
	}
	means := all[:0]
	for start, end := 0, 0; start < len(all); start = end {
		for end < len(all) && all[end].Repeat == all[start].Repeat {
			end++
		}
		means = append(means, Draw{all[start].Repeat, all[start:end].mean()})
	}
	return means
}

// mean sums the distances from the first value, so that equal values give exactly themselves.
func (s Sample) mean() float64 {
	if len(s) == 0 {
		return math.NaN()
	}
	base, sum := s[0].Value, 0.0
	if math.IsInf(base, 0) {
		base = 0
	}
	for _, d := range s {
		sum += d.Value - base
	}
	return base + sum/float64(len(s))
}

// Estimate is the mean m of the n values, with the error √(Σ(x − m)² / (n(n − 1))).
func (s Sample) Estimate() Estimate {
	e := Estimate{Mean: s.mean(), Error: math.NaN(), N: len(s)}
	if e.N > 1 {
		squares := 0.0
		for _, d := range s {
			squares += float64((d.Value - e.Mean) * (d.Value - e.Mean))
		}
		e.Error = math.Sqrt(squares / float64(e.N) / float64(e.N-1))
	}
	return e
}

// Minus estimates the difference of two means. Samples of the same repeats are
// paired, which cancels the noise that they share. Otherwise their errors add
// in quadrature.
func (s Sample) Minus(other Sample) Estimate {
	if !slices.EqualFunc(s, other, func(a, b Draw) bool { return a.Repeat == b.Repeat }) {
		a, b := s.Estimate(), other.Estimate()
		x, y := known(a.Error), known(b.Error)
		return Estimate{Mean: a.Mean - b.Mean, Error: math.Sqrt(float64(x*x) + float64(y*y)), N: min(a.N, b.N)}
	}
	differences := slices.Clone(s)
	for i := range differences {
		differences[i].Value -= other[i].Value
	}
	return differences.Estimate()
}
