package figure

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"gonum.org/v1/plot/vg"

	"github.com/reweave/reweave/internal/portable"
	"github.com/reweave/reweave/internal/spell"
)

// A tick is a labelled mark on an axis.
type tick struct {
	fraction vg.Length // of the way along the axis
	label    string
	exponent string // raised after the label
}

func (t tick) width() vg.Length {
	return tickText.Width(t.label) + exponentText.Width(t.exponent)
}

// mostIntervals is how finely an axis is labelled, however long it is.
const mostIntervals = 8

// ticks chooses round values for an axis of the given length, so that their labels stay apart. It also
// gives the fractions at which minor ticks stand, which have no label.
func (s *Scale) ticks(length vg.Length, horizontal bool) (ticks []tick, minor []vg.Length) {
	if n := len(s.Categories); n > 0 {
		// Every category is named, or every kth if their lines would touch.
		for i := 0; i < n; i += ceilDiv(n, max(1, int(length/10))) {
			label := tickText.Shorten(s.Categories[i], 100)
			ticks = append(ticks, tick{fraction: vg.Length(s.Fraction(float64(i))), label: label})
		}
		return ticks, nil
	}
	const spacing = 19
	for most := min(max(int(length/spacing), 3), mostIntervals); most >= 2; most-- {
		ticks, minor = s.numberTicks(float64(most))
		if len(ticks) < 2 || !horizontal || apart(ticks, length, 7) {
			break
		}
	}
	// No scale can be read from one label. So the first and the last of many ticks are labelled.
	if len(ticks) < 2 {
		ticks, minor = s.numberTicks(mostIntervals)
		for len(ticks) > 2 {
			minor = append(minor, ticks[1].fraction)
			ticks = slices.Delete(ticks, 1, 2)
		}
	}
	return ticks, minor
}

// apart reports whether labels side by side leave the gap between them.
func apart(ticks []tick, length, gap vg.Length) bool {
	for i, t := range ticks[1:] {
		if (t.fraction-ticks[i].fraction)*length < (t.width()+ticks[i].width())/2+gap {
			return false
		}
	}
	return true
}

// numberTicks cuts the axis into at most so many labelled intervals.
func (s *Scale) numberTicks(most float64) (ticks []tick, minor []vg.Length) {
	lo, hi := s.Lo, s.Hi
	if s.Log {
		if hi-lo >= 0.9 {
			return s.decadeTicks(most)
		}
		lo, hi = portable.Exp(lo*math.Ln10), portable.Exp(hi*math.Ln10)
	}
	least := (hi - lo) / most
	if s.Seen && !s.Fractional && hi-lo >= 2 {
		least = max(least, 1)
	}
	step, power := RoundStep(least)
	size := max(-lo, hi)
	isPlain := 1e-3 <= size && (size < 1e6 || power < 4)
	for k := math.Ceil(lo/step - 1e-9); k <= hi/step+1e-9; k++ {
		ticks = append(ticks, s.tickAt(k*step+0, power, isPlain)) // adding 0 makes a negative zero positive
	}
	return ticks, nil
}

// decadeTicks labels powers of ten, and their doubles and halves if the axis is short. Their other multiples are
// minor ticks, unless those would be too dense.
func (s *Scale) decadeTicks(most float64) (ticks []tick, minor []vg.Length) {
	decades := s.Hi - s.Lo
	stride, _ := RoundStep(max(decades/most, 1))
	isShort := decades < min(2, most/3)
	for power := int(s.Lo) - 1; power <= int(s.Hi)+1; power++ {
		for digit := 1.0; digit <= 9; digit++ {
			t := s.tickAt(digit*math.Pow10(power), power, s.Lo > -3 && s.Hi < 4)
			t.label = strings.TrimPrefix(t.label, "1×")
			switch {
			case t.fraction < -1e-9 || t.fraction > 1+1e-9:
			case digit == 1 && power%int(stride) == 0, (digit == 2 || digit == 5) && isShort:
				ticks = append(ticks, t)
			case decades <= 7, digit == 1 && stride <= 5:
				minor = append(minor, t.fraction)
			}
		}
	}
	return ticks, minor
}

// tickAt labels a multiple of 10^power. It writes 1500 so if it is to be plain, and otherwise as 1.5×10³.
func (s *Scale) tickAt(v float64, power int, isPlain bool) tick {
	t := tick{fraction: vg.Length(s.Fraction(s.Transform(v)))}
	switch {
	case isPlain:
		t.label = fmt.Sprintf("%.*f", max(0, -power), v)
	case v == 0:
		t.label = "0"
	default:
		digits, exponent, _ := strings.Cut(fmt.Sprintf("%.13e", v), "e")
		n, _ := strconv.Atoi(exponent)
		t.label = strings.TrimSuffix(strings.TrimRight(digits, "0"), ".") + "×10"
		t.exponent = spell.Minus(strconv.Itoa(n))
	}
	t.label = spell.Minus(t.label)
	return t
}

// RoundStep is the least of 1, 2 or 5 times 10^power that is at least x.
func RoundStep(x float64) (step float64, power int) {
	power = int(math.Floor(math.Log10(x)))
	for _, digit := range []float64{1, 2, 5} {
		step = digit * math.Pow10(power)
		if step >= x*(1-1e-9) {
			return step, power
		}
	}
	return math.Pow10(power + 1), power + 1
}
