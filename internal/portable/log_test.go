package portable

import (
	"math"
	"testing"
)

func TestLogAgreesWithTheStandardLibrary(t *testing.T) {
	for x := 1e-12; x < 1e12; x *= 1.007 {
		if got := Log(x); math.Abs(got-math.Log(x)) > 1e-14 {
			t.Errorf("Log(%v) = %v, want %v", x, got, math.Log(x))
		}
	}
}
