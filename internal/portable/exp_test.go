package portable

import (
	"math"
	"testing"
)

func TestExpAgreesWithTheStandardLibrary(t *testing.T) {
	for x := -700.0; x < 700; x += 0.0137 {
		if got, want := Exp(x), math.Exp(x); math.Abs(got-want) > 0x1p-51*want {
			t.Fatalf("Exp(%v) = %v, want %v", x, got, want)
		}
	}
}

func TestExpAtTheEdges(t *testing.T) {
	inf := math.Inf(1)
	for x, want := range map[float64]float64{0: 1, -inf: 0, -800: 0, -745: 5e-324, 709.9: inf, inf: inf} {
		if got := Exp(x); got != want {
			t.Errorf("Exp(%v) = %v, want %v", x, got, want)
		}
	}
	if got := Exp(math.NaN()); !math.IsNaN(got) {
		t.Errorf("Exp(NaN) = %v", got)
	}
}
