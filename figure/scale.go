package figure

import (
	"fmt"
	"math"
)

// An Axis says how values map to positions or colours.
type Axis struct {
	Label    string
	Log      bool
	Min, Max *float64 // nil fits the data

	// Categories, if any, name the values 0, 1, 2, …, and override Log, Min and Max.
	Categories []string
}

// A Scale maps the values of an axis to [0, 1]. A plot gives it the data with [Scale.Include], and then
// fixes its bounds with [Scale.Fit]. A transformed value is one that [Scale.Transform] has returned.
type Scale struct {
	Axis
	Lo, Hi     float64 // the bounds, which are logarithms on a log axis
	Seen       bool    // whether any value could be placed
	Fractional bool    // whether ticks may fall between whole numbers
}

// NewScale returns a scale that has seen no data.
func NewScale(a Axis) *Scale {
	if len(a.Categories) > 0 {
		a.Log = false
		a.Min, a.Max = new(-0.5), new(float64(len(a.Categories))-0.5)
	}
	return &Scale{Axis: a, Lo: math.Inf(1), Hi: math.Inf(-1)}
}

// Finite says whether v is a number, and small enough for differences and margins not to overflow.
func Finite(v float64) bool { return math.Abs(v) <= 1e300 }

// Holds says whether a value has a place on the scale.
func (s *Scale) Holds(v float64) bool { return Finite(v) && (!s.Log || v >= 1e-300) }

// Transform takes the logarithm on a log axis.
func (s *Scale) Transform(v float64) float64 {
	if s.Log {
		return math.Log10(max(v, 0))
	}
	return v
}

// Include widens the bounds to those of the values that the scale holds.
func (s *Scale) Include(values ...float64) {
	for _, v := range values {
		if s.Holds(v) {
			s.Fractional = s.Fractional || v != math.Trunc(v)
			s.Cover(s.Transform(v))
		}
	}
}

// Cover widens the bounds to a transformed value.
func (s *Scale) Cover(t float64) {
	s.Lo, s.Hi = min(s.Lo, t), max(s.Hi, t)
	s.Seen = true
}

// Fit fixes the bounds, leaving fractions of the range free below and above
// the data. A bound that the axis cannot hold, such as 0 on a log axis, is
// fitted to the data too.
func (s *Scale) Fit(below, above float64) error {
	if !s.Seen {
		s.Lo, s.Hi = 0, 1
	}
	fixedLo := s.Min != nil && s.Holds(*s.Min)
	fixedHi := s.Max != nil && s.Holds(*s.Max)
	if fixedLo && fixedHi && *s.Min >= *s.Max {
		return fmt.Errorf("axis %q: the minimum, %g, must be less than the maximum, %g", s.Label, *s.Min, *s.Max)
	}
	if fixedLo {
		s.Lo = s.Transform(*s.Min)
		s.Hi = max(s.Hi, s.Lo)
	}
	if fixedHi {
		s.Hi = s.Transform(*s.Max)
		s.Lo = min(s.Lo, s.Hi)
	}
	span := s.Hi - s.Lo
	size := math.Abs(s.Lo)
	if span <= max(size*1e-12, 1e-300) || s.Log && span < 1e-12 { // a single value stands in the middle
		span = 1
		below, above = 1, 1
		if !s.Log && size > 1e-290 && (s.Fractional || size > 10) {
			span = size / 10
		}
		fixedHi = fixedHi && !fixedLo
	}
	if !fixedLo {
		s.Lo -= below * span
	}
	if !fixedHi {
		s.Hi += above * span
	}
	return nil
}

// Fraction says how far along the axis a transformed value lies. It is bounded,
// so that what lies far outside can still be clipped. Zero on a log axis lies
// just below the foot.
func (s *Scale) Fraction(t float64) float64 {
	if math.IsInf(t, -1) {
		return -0.02
	}
	return min(max((t-s.Lo)/(s.Hi-s.Lo), -1e6), 1e6)
}
