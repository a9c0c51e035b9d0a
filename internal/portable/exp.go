// Package portable has the arithmetic that package math lacks: an exponential
// that gives the same bits on every processor, and quick forms of it and of the
// logarithm for inner loops. Each says how accurate it is.
package portable

import "math"

// Exp is e to the power x, to within two units in the last place.
//
// It splits x into k ln 2 + r with |r| ≤ ½ ln 2, and sums the Taylor series of
// eʳ. Each product is converted explicitly, which forbids fused multiply-adds.
func Exp(x float64) float64 {
	const (
		ln2High = 0x1.62e42feep-1 // short enough for k × ln2High to be exact
		ln2Low  = math.Ln2 - ln2High
	)
	switch {
	case math.IsNaN(x):
		return x
	case x > 710:
		return math.Inf(1)
	case x < -746:
		return 0
	}
	k := math.RoundToEven(x * math.Log2E)
	r := x - float64(k*ln2High) - float64(k*ln2Low)
	sum := 0.0
	for _, coefficient := range &taylor {
		sum = float64(sum*r) + coefficient
	}
	return math.Ldexp(sum, int(k))
}

// taylor holds 1/n! for n from 13 down to 0.
var taylor = [...]float64{
	1. / 6227020800, 1. / 479001600, 1. / 39916800, 1. / 3628800, 1. / 362880, 1. / 40320, 1. / 5040,
	1. / 720, 1. / 120, 1. / 24, 1. / 6, 1. / 2, 1, 1,
}

// decays holds e⁻ˣ in steps of 1/64 up to 24, where it ends with 0.
var decays = func() (table [24*decaySteps + 1]float64) {
	step := Exp(-1.0 / decaySteps)
	table[0] = 1
	for i := 1; i < len(table)-1; i++ {
		table[i] = table[i-1] * step
	}
	return table
}()

const decaySteps = 64

// Decay looks [Exp] up in a table. It is e⁻ˣ to within 1% for x from 0 to 23, and 0 from 24 on.
func Decay(x float64) float64 {
	return decays[min(uint(int(x*decaySteps+0.5)), uint(len(decays)-1))]
}
