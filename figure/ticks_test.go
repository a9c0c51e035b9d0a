package figure

import (
	"strings"
	"testing"
)

func TestTicks(t *testing.T) {
	for _, c := range []struct {
		log    bool
		lo, hi float64
		want   string
	}{
		{false, 0.05, 1, "0.2 0.4 0.6 0.8 1.0"},
		{false, -0.25, 0.25, "−0.2 −0.1 0.0 0.1 0.2"},
		{false, 1, 3, "1 2 3"},
		{false, 0, 3e7, "0 5×10^6 1×10^7 1.5×10^7 2×10^7 2.5×10^7 3×10^7"},
		{true, 1, 1000, "1 10 100 1000"},
		{true, 1, 20, "1 2 5 10 20"},
		{true, 3, 7, "3 4 5 6 7"},
		{true, 1e-10, 1, "10^−10 10^−8 10^−6 10^−4 10^−2 10^0"},
	} {
		s := NewScale(Axis{Log: c.log})
		s.Include(c.lo, c.hi)
		if err := s.Fit(0, 0); err != nil {
			t.Fatal(err)
		}
		var labels []string
		ticks, _ := s.ticks(140, false)
		for _, tick := range ticks {
			labels = append(labels, strings.TrimSuffix(tick.label+"^"+tick.exponent, "^"))
		}
		if got := strings.Join(labels, " "); got != c.want {
			t.Errorf("%g to %g: %s, want %s", c.lo, c.hi, got, c.want)
		}
	}
}

func TestAShortAxisHasTwoLabels(t *testing.T) {
	for _, log := range []bool{false, true} {
		for hi := 1.5; hi < 1000; hi *= 1.07 {
			s := NewScale(Axis{Log: log})
			s.Include(1.3, hi)
			if err := s.Fit(0, 0); err != nil {
				t.Fatal(err)
			}
			ticks, _ := s.ticks(leastFrameWidth, true)
			if len(ticks) < 2 || !apart(ticks, leastFrameWidth, 0) {
				t.Errorf("up to %g, log %v: %v", hi, log, ticks)
			}
		}
	}
}
