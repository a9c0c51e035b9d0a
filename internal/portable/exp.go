// Package portable has the maths functions whose standard versions give
// different bits on different processors.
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
