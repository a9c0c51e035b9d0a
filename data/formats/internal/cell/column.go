package cell

import (
	"math"
	"strings"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/internal/portable"
)

// Typed gives cells the narrowest type that holds them all: truth values, integers, reals or text. Each keeps
// its spelling, so the type loses nothing, and the rows of several files join up to what one file would give.
// A mark such as NA is missing, except in a column of text. 007 and a 20-digit id are text.
func Typed(name string, cells []string, mark Mark) data.Column {
	column := data.Numbers(name, make([]float64, len(cells))...)
	var known, booleans, integers int
	for row, text := range cells {
		x, isNumber := asNumber(text, mark)
		switch {
		case IsMissing(text):
			x = math.NaN()
		case isNumber:
			known++
			integers += portable.OneIf(isInteger(text))
		case isBoolean(text):
			x = float64(portable.OneIf(strings.EqualFold(text, "true")))
			known++
			booleans++
		default:
			return data.Texts(name, cells...)
		}
		column.Numbers[row] = x
	}
	switch {
	case known == 0:
	case booleans == known:
		column.Domain = data.Booleans
	case booleans > 0:
		return data.Texts(name, cells...)
	case integers == known:
		column.Domain = data.Integers
	}
	for row, text := range cells {
		if _, usual := SmallNumber(text); !usual {
			column.Spell(row, strings.Replace(text, ",", ".", 1))
		}
	}
	return column
}

func isInteger(text string) bool { return IsDigits(strings.TrimPrefix(text, "-")) }

func isBoolean(text string) bool {
	return strings.EqualFold(text, "true") || strings.EqualFold(text, "false")
}

func asNumber(text string, mark Mark) (float64, bool) {
	switch text {
	case "+Inf", "Inf", "inf":
		return math.Inf(1), true
	case "-Inf", "-inf":
		return math.Inf(-1), true
	}
	x, ok := mark.Plain(text)
	if !ok {
		return 0, false
	}
	digits := strings.TrimPrefix(text, "-")
	padded := digits[0] == '+' || len(digits) > 1 && digits[0] == '0' && IsDigits(digits[1:2])
	tooLong := math.Abs(x) >= 1<<53 && IsDigits(digits)
	return x, !padded && !tooLong
}

// Texts spells each cell of a column. A missing one is empty.
func Texts(c *data.Column) []string {
	texts := make([]string, c.Len())
	for row := range texts {
		if !c.Missing(row) {
			texts[row] = c.Text(row)
		}
	}
	return texts
}
