package figure

import (
	"fmt"
	"math"

	"gonum.org/v1/plot/vg"
)

// A scale maps an axis's values to [0, 1]. It is first shown the data, and
// then fitted. Its bounds are logarithms on a log axis.
type scale struct {
	Axis
	lo, hi     float64
	seen       bool // whether any value could be placed
	fractional bool // whether ticks may fall between whole numbers
}

func newScale(a Axis) *scale {
	if len(a.Categories) > 0 {
		a.Log, a.Min, a.Max = false, new(-0.5), new(float64(len(a.Categories))-0.5)
	}
	return &scale{Axis: a, lo: math.Inf(1), hi: math.Inf(-1)}
}

// finite leaves room for differences and margins not to overflow.
func finite(v float64) bool { return math.Abs(v) <= 1e300 }

func (s *scale) holds(v float64) bool { return finite(v) && (!s.Log || v >= 1e-300) }

func (s *scale) transform(v float64) float64 {
	if s.Log {
		return math.Log10(max(v, 0))
	}
	return v
}

func (s *scale) include(values ...float64) {
	for _, v := range values {
		if s.holds(v) {
			s.fractional = s.fractional || v != math.Trunc(v)
			s.cover(s.transform(v))
		}
	}
}

func (s *scale) cover(t float64) { s.lo, s.hi, s.seen = min(s.lo, t), max(s.hi, t), true }

// fit settles the bounds, leaving shares of the range free below and above
// the data. A bound that the axis cannot hold, such as 0 on a log axis, is
// fitted to the data too.
func (s *scale) fit(below, above float64) error {
	if !s.seen {
		s.lo, s.hi = 0, 1
	}
	fixedLo, fixedHi := s.Min != nil && s.holds(*s.Min), s.Max != nil && s.holds(*s.Max)
	if fixedLo && fixedHi && *s.Min >= *s.Max {
		return fmt.Errorf("axis %q: the minimum, %g, must be less than the maximum, %g", s.Label, *s.Min, *s.Max)
	}
	if fixedLo {
		s.lo = s.transform(*s.Min)
		s.hi = max(s.hi, s.lo)
	}
	if fixedHi {
		s.hi = s.transform(*s.Max)
		s.lo = min(s.lo, s.hi)
	}
	span := s.hi - s.lo
	if size := math.Abs(s.lo); span <= max(size*1e-12, 1e-300) || s.Log && span < 1e-12 {
		span, below, above = 1, 1, 1
		if !s.Log && size > 1e-290 && (s.fractional || size > 10) {
			span = size / 10
		}
		fixedHi = fixedHi && !fixedLo
	}
	if !fixedLo {
		s.lo -= below * span
	}
	if !fixedHi {
		s.hi += above * span
	}
	return nil
}

// share says how far along the axis a transformed value lies. It is bounded,
// so that what lies far outside can still be clipped. Zero on a log axis lies
// just below the foot.
func (s *scale) share(t float64) float64 {
	if math.IsInf(t, -1) {
		return -0.02
	}
	return min(max((t-s.lo)/(s.hi-s.lo), -1e6), 1e6)
}

// A plane places values in an area of the sheet.
type plane struct {
	x, y *scale
	area vg.Rectangle
}

func (p plane) at(x, y float64) vg.Point { return p.place(p.x.transform(x), p.y.transform(y)) }

// place takes transformed values.
func (p plane) place(x, y float64) vg.Point {
	size := p.area.Size()
	return p.area.Min.Add(pt(size.X*vg.Length(p.x.share(x)), size.Y*vg.Length(p.y.share(y))))
}
