package reports

import (
	"math"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/pipelines"
	"github.com/reweave/reweave/reports/rows"
)

const unavailable = "data unavailable"

// labels are a notebook's display names.
type labels map[string]string

// name shows an axis or a measure.
func (l labels) name(name string) string {
	if label, ok := l[name]; ok {
		return label
	}
	return strings.ReplaceAll(name, "_", " ")
}

// value shows a value, by its label under AXIS.VALUE or else under VALUE.
func (l labels) value(axis, text string) string {
	if label, ok := l[axis+"."+text]; ok {
		return label
	}
	if label, ok := l[text]; ok {
		return label
	}
	return text
}

// point names a place on some axes, as in "BA, β = 0.1".
func (l labels) point(axes []string, levels []pipelines.Level) string {
	var parts []string
	for i, axis := range axes {
		text := l.value(axis, levels[i].Text)
		if text == levels[i].Text && (!math.IsNaN(levels[i].Number) || text == "true" || text == "false") {
			text = l.name(axis) + " = " + text
		}
		parts = append(parts, text)
	}
	return join(", ", parts...)
}

// join leaves out the empty parts.
func join(separator string, parts ...string) string {
	return strings.Join(without(parts, func(part string) bool { return part == "" }), separator)
}

func when(condition bool, text string) string {
	if condition {
		return text
	}
	return ""
}

// sentence makes one of an error's text.
func sentence(err error) string {
	first, size := utf8.DecodeRuneInString(err.Error())
	return string(unicode.ToUpper(first)) + strings.TrimSuffix(err.Error()[size:], ".") + "."
}

// title numbers a cell by its id: fig-s1 is "Figure S1", and the table means is "Table (means)".
func title(cell *pipelines.Cell) string {
	kind := strings.ToUpper(cell.Kind()[:1]) + cell.Kind()[1:]
	for _, prefix := range []string{"fig-", "tab-", cell.Kind() + "-"} {
		number, ok := strings.CutPrefix(strings.ToLower(cell.ID), prefix)
		if digit := strings.IndexFunc(number, unicode.IsDigit); ok && (digit == 0 || digit == 1) {
			return kind + " " + strings.ToUpper(number[:digit]) + number[digit:]
		}
	}
	return kind + " (" + cell.ID + ")"
}

// count gives "1 job" or "12,000 jobs".
func count(n int, noun string) string {
	digits := strconv.Itoa(n)
	for i := len(digits) - 3; i > 0; i -= 3 {
		digits = digits[:i] + "," + digits[i:]
	}
	if n == 1 {
		return "1 " + noun
	}
	return digits + " " + noun + "s"
}

// exact spells a number that the notebook gave.
func exact(x float64) string { return minus(string(data.AppendNumber(nil, x))) }

// brief spells a number with up to six significant digits, and a whole one in full.
func brief(x float64) string {
	if x == math.Trunc(x) || math.IsNaN(x) {
		return exact(x)
	}
	return minus(strconv.FormatFloat(x, 'g', 6, 64))
}

// fixed spells a number with so many decimals, and zero without a sign.
func fixed(x float64, decimals int) string {
	if math.IsNaN(x) || math.Abs(x) >= 1e15 || decimals > 15 {
		return brief(x)
	}
	if decimals == 0 && x == math.Trunc(x) { // much the faster way
		return exact(x)
	}
	text := strconv.FormatFloat(x, 'f', decimals, 64)
	if strings.Trim(text, "-0.") == "" {
		return strings.TrimPrefix(text, "-")
	}
	return minus(text)
}

func minus(number string) string {
	if rest, negative := strings.CutPrefix(number, "-"); negative {
		return "−" + rest
	}
	return number
}

func signed(number string) string {
	if strings.HasPrefix(number, "−") || strings.Trim(number, "0.") == "" {
		return number
	}
	return "+" + number
}

// decimalsFor is how many decimals show so many significant digits of x.
func decimalsFor(x float64, significant int) int {
	_, exponent, _ := strings.Cut(strconv.FormatFloat(x, 'e', -1, 64), "e")
	power, _ := strconv.Atoi(exponent)
	return max(significant-1-power, 0)
}

// estimate gives two significant digits of the error, and the mean to match.
func estimate(e rows.Estimate) string {
	if !(e.Error > 1e-9*math.Abs(e.Mean)) {
		return brief(e.Mean)
	}
	decimals := decimalsFor(e.Error, 2)
	return fixed(e.Mean, decimals) + " ± " + fixed(e.Error, decimals)
}
