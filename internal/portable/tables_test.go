package portable

import (
	"math"
	"testing"
)

func TestTablesAgreeWithTheStandardLibrary(t *testing.T) {
	for x := 1e-12; x < 1e9; x *= 1.01 {
		if got, want := Log(x), math.Log(x); math.Abs(got-want) > 1e-14 {
			t.Fatalf("Log(%v) = %v, want %v", x, got, want)
		}
		want, _ := math.Lgamma(x)
		if got := LogGamma(x); math.Abs(got-want) > 0.003 {
			t.Fatalf("LogGamma(%v) = %v, want %v", x, got, want)
		}
		if got, want := Decay(x), math.Exp(-x); math.Abs(got-want) > 0.01*want+1e-10 {
			t.Fatalf("Decay(%v) = %v, want %v", x, got, want)
		}
	}
}
