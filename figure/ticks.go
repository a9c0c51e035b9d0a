package figure

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"gonum.org/v1/plot/vg"

	"github.com/reweave/reweave/internal/portable"
	"github.com/reweave/reweave/internal/spell"
)

// A tick is a mark on an axis. A minor one has no label.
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

// ticks chooses round values for an axis of the given length, so that their
// labels stay apart.
func (s *Scale) ticks(length vg.Length, horizontal bool) []tick {
	if len(s.Categories) > 0 {
		return s.categoryTicks(length)
	}
	const spacing = 19
	for most := min(max(int(length/spacing), 3), mostIntervals); ; most-- {
		ticks := s.numberTicks(float64(most))
		if len(labelled(ticks)) < 2 {
			return s.endTicks()
		}
		if !horizontal || most == 2 || apart(ticks, length, 7) {
			return ticks
		}
	}
}

// endTicks labels only the first and the last of many ticks. It suits a short axis on which round values would
// leave one label, from which no scale can be read.
func (s *Scale) endTicks() []tick {
	ticks := s.numberTicks(mostIntervals)
	for places := labelled(ticks); len(places) > 2; places = slices.Delete(places, 1, 2) {
		ticks[places[1]] = tick{fraction: ticks[places[1]].fraction}
	}
	return ticks
}

// labelled lists the places of the ticks that have a label.
func labelled(ticks []tick) (places []int) {
	for i, t := range ticks {
		if t.label != "" {
			places = append(places, i)
		}
	}
	return places
}

// MajorTicks gives the positions of the labelled ticks on a vertical axis, as fractions of its length.
func (s *Scale) MajorTicks(length vg.Length) []vg.Length {
	var fractions []vg.Length
	for _, t := range s.ticks(length, false) {
		if t.label != "" {
			fractions = append(fractions, t.fraction)
		}
	}
	return fractions
}

// apart reports whether labels side by side leave the gap between them.
func apart(ticks []tick, length, gap vg.Length) bool {
	end := vg.Length(math.Inf(-1))
	for _, t := range ticks {
		if t.label != "" {
			if t.fraction*length-t.width()/2 < end+gap {
				return false
			}
			end = t.fraction*length + t.width()/2
		}
	}
	return true
}

// categoryTicks names every category, or every kth if lines would touch.
func (s *Scale) categoryTicks(length vg.Length) (ticks []tick) {
	n := len(s.Categories)
	for i := 0; i < n; i += ceilDiv(n, max(1, int(length/10))) {
		label := tickText.Shorten(s.Categories[i], 100)
		ticks = append(ticks, tick{fraction: vg.Length(s.Fraction(float64(i))), label: label})
	}
	return ticks
}

// numberTicks cuts the axis into at most so many labelled intervals.
func (s *Scale) numberTicks(most float64) (ticks []tick) {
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
	size := max(math.Abs(lo), math.Abs(hi))
	for k := math.Ceil(lo/step - 1e-9); k <= hi/step+1e-9; k++ {
		v := k*step + 0 // no negative zero
		t := tick{fraction: vg.Length(s.Fraction(s.Transform(v))), label: strconv.FormatFloat(v, 'f', max(0, -power), 64)}
		if size >= 1e6 && power >= 4 || size < 1e-3 {
			t.label, t.exponent = scientific(v)
		}
		t.label = spell.Minus(t.label)
		ticks = append(ticks, t)
	}
	return ticks
}

// decadeTicks labels powers of ten, and their doubles and halves if the axis
// is short.
func (s *Scale) decadeTicks(most float64) (ticks []tick) {
	step, _ := RoundStep(max((s.Hi-s.Lo)/most, 1))
	stride := int(step)
	short := s.Hi-s.Lo < min(2, most/3)
	plain := s.Lo > -3 && s.Hi < 4
	for power := max(int(math.Floor(s.Lo)), -305); power <= min(int(math.Ceil(s.Hi)), 305); power++ {
		for digit := 1; digit <= 9; digit++ {
			fraction := s.Fraction(float64(power) + math.Log10(float64(digit)))
			outside := fraction < -1e-9 || fraction > 1+1e-9
			tooDense := digit > 1 && s.Hi-s.Lo > 7 || power%stride != 0 && stride > 5
			if outside || tooDense {
				continue
			}
			t := tick{fraction: vg.Length(fraction)}
			v := float64(digit) * math.Pow10(power)
			named := digit == 1 && power%stride == 0 || (digit == 2 || digit == 5) && short
			switch {
			case named && plain:
				t.label = strconv.FormatFloat(v, 'f', max(0, -power), 64)
			case named:
				t.label, t.exponent = scientific(v)
				t.label = strings.TrimPrefix(t.label, "1×")
			}
			ticks = append(ticks, t)
		}
	}
	return ticks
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

// scientific writes 1500 as 1.5×10 and 3.
func scientific(v float64) (label, exponent string) {
	if v == 0 {
		return "0", ""
	}
	digits, power, _ := strings.Cut(strconv.FormatFloat(v, 'e', 13, 64), "e")
	n, _ := strconv.Atoi(power)
	return strings.TrimSuffix(strings.TrimRight(digits, "0"), ".") + "×10", spell.Minus(strconv.Itoa(n))
}
