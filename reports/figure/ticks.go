package figure

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"gonum.org/v1/plot/vg"
)

// A tick is a mark on an axis. A minor one has no label.
type tick struct {
	share    vg.Length
	label    string
	exponent string // raised after the label
}

var exponentText = style{size: 7}

func (t tick) width() vg.Length { return tickText.width(t.label) + exponentText.width(t.exponent) }

// ticks chooses round values for an axis of the given length, so that their
// labels stay apart.
func (s *scale) ticks(length vg.Length, horizontal bool) []tick {
	if len(s.Categories) > 0 {
		return s.categoryTicks(length)
	}
	const spacing = 19
	for most := min(max(int(length/spacing), 3), 8); ; most-- {
		ticks := s.numberTicks(float64(most))
		if !horizontal || most == 2 || apart(ticks, length, 7) {
			return ticks
		}
	}
}

// apart reports whether labels side by side leave the gap between them.
func apart(ticks []tick, length, gap vg.Length) bool {
	end := vg.Length(math.Inf(-1))
	for _, t := range ticks {
		if t.label != "" {
			if t.share*length-t.width()/2 < end+gap {
				return false
			}
			end = t.share*length + t.width()/2
		}
	}
	return true
}

// categoryTicks names every category, or every kth if lines would touch.
func (s *scale) categoryTicks(length vg.Length) (ticks []tick) {
	n := len(s.Categories)
	for i := 0; i < n; i += ceilDiv(n, max(1, int(length/10))) {
		ticks = append(ticks, tick{share: vg.Length(s.share(float64(i))), label: tickText.shorten(s.Categories[i], 100)})
	}
	return ticks
}

// numberTicks cuts the axis into at most so many labelled intervals.
func (s *scale) numberTicks(most float64) (ticks []tick) {
	lo, hi := s.lo, s.hi
	if s.Log {
		if hi-lo >= 0.9 {
			return s.decadeTicks(most)
		}
		lo, hi = exp10(lo), exp10(hi)
	}
	least := (hi - lo) / most
	if s.seen && !s.fractional && hi-lo >= 2 {
		least = max(least, 1)
	}
	step, power := roundStep(least)
	size := max(math.Abs(lo), math.Abs(hi))
	for k := math.Ceil(lo/step - 1e-9); k <= hi/step+1e-9; k++ {
		v := k*step + 0 // no negative zero
		t := tick{share: vg.Length(s.share(s.transform(v))), label: strconv.FormatFloat(v, 'f', max(0, -power), 64)}
		if size >= 1e6 && power >= 4 || size < 1e-3 {
			t.label, t.exponent = scientific(v)
		}
		t.label = minus(t.label)
		ticks = append(ticks, t)
	}
	return ticks
}

// decadeTicks labels powers of ten, and their doubles and halves if the axis
// is short.
func (s *scale) decadeTicks(most float64) (ticks []tick) {
	step, _ := roundStep(max((s.hi-s.lo)/most, 1))
	stride := int(step)
	plain := s.lo > -3 && s.hi < 4
	for power := max(int(math.Floor(s.lo)), -305); power <= min(int(math.Ceil(s.hi)), 305); power++ {
		for digit := 1; digit <= 9; digit++ {
			share := s.share(float64(power) + math.Log10(float64(digit)))
			if share < -1e-9 || share > 1+1e-9 || digit > 1 && s.hi-s.lo > 7 || power%stride != 0 && stride > 5 {
				continue
			}
			t := tick{share: vg.Length(share)}
			v := float64(digit) * math.Pow10(power)
			switch labelled := digit == 1 && power%stride == 0 || (digit == 2 || digit == 5) && s.hi-s.lo < min(2, most/3); {
			case labelled && plain:
				t.label = strconv.FormatFloat(v, 'f', max(0, -power), 64)
			case labelled:
				t.label, t.exponent = scientific(v)
				t.label = strings.TrimPrefix(t.label, "1×")
			}
			ticks = append(ticks, t)
		}
	}
	return ticks
}

// roundStep is the least of 1, 2 or 5 times 10^power that is at least x.
func roundStep(x float64) (step float64, power int) {
	power = int(math.Floor(math.Log10(x)))
	digits := []float64{1, 2, 5}
	if i := slices.IndexFunc(digits, func(d float64) bool { return d*math.Pow10(power) >= x*(1-1e-9) }); i >= 0 {
		return digits[i] * math.Pow10(power), power
	}
	return math.Pow10(power + 1), power + 1
}

func scientific(v float64) (label, exponent string) {
	if v == 0 {
		return "0", ""
	}
	digits, power, _ := strings.Cut(strconv.FormatFloat(v, 'e', 13, 64), "e")
	n, _ := strconv.Atoi(power)
	return strings.TrimSuffix(strings.TrimRight(digits, "0"), ".") + "×10", minus(strconv.Itoa(n))
}

func minus(number string) string { return strings.Replace(number, "-", "−", 1) }

// exp10 sums a series, because math.Pow varies with the processor.
func exp10(x float64) float64 {
	whole := math.Floor(x)
	sum := 1.0
	for k := 30.0; k > 0; k-- {
		sum = 1 + sum*(x-whole)*math.Ln10/k
	}
	return sum * math.Pow10(int(whole))
}
