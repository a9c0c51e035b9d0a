// Package cell reads the text of one cell as a number, a date or a blank, and
// gives a column of cells its type. Start with [Mark.Parse] and [ParseDate].
package cell

import (
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/reweave/reweave/data/formats/internal/reading"
	"github.com/reweave/reweave/internal/spell"
)

// Mark is the decimal mark with which a column spells its numbers.
type Mark rune

// The two decimal marks.
const (
	Point Mark = '.'
	Comma Mark = ','
)

// These match a number with marks between its thousands, for each decimal mark.
var (
	groupedWithPoint = reading.Pattern(`^[-+]?[1-9]\d{0,2}([,' \x{a0}\x{202f}’]\d{3})+(\.\d*)?$`)
	groupedWithComma = reading.Pattern(`^[-+]?[1-9]\d{0,2}([.' \x{a0}\x{202f}’]\d{3})+(,\d*)?$`)
)

// Parse reads a finite number. Its error completes a sentence such as "the weight …".
func (m Mark) Parse(text string) (float64, error) {
	if x, ok := m.Number(text); ok {
		return x, nil
	}
	if text == "" {
		return 0, errors.New("is missing")
	}
	return 0, fmt.Errorf("%s is not a finite number", spell.Quote(text))
}

// Number reads a finite number, which may have marks between its thousands.
func (m Mark) Number(text string) (float64, bool) {
	if x, ok := m.Plain(text); ok {
		return x, true
	}
	grouped := groupedWithPoint
	if m == Comma {
		grouped = groupedWithComma
	}
	if text == "" || text[0] > '9' || !grouped().MatchString(text) {
		return 0, false
	}
	return m.Plain(strings.Map(func(c rune) rune {
		if c == rune(m) || c == '-' || c >= '0' && c <= '9' {
			return c
		}
		return -1
	}, text))
}

// Plain reads a finite number with no marks between its thousands.
func (m Mark) Plain(text string) (float64, bool) {
	if n, ok := SmallNumber(text); ok {
		return float64(n), true
	}
	if text == "" || text[0] > '9' {
		return 0, false
	}
	if m == Comma {
		if strings.Contains(text, ".") {
			return 0, false
		}
		text = strings.Replace(text, ",", ".", 1)
	}
	x, err := strconv.ParseFloat(text, 64)
	// Go also reads infinities, underscores between digits, and hexadecimal numbers, which start 0x or -0x.
	hexadecimal := len(text) > 3 && (text[1]|0x20 == 'x' || text[2]|0x20 == 'x')
	return x, err == nil && !math.IsInf(x, 0) && !hexadecimal && strings.IndexByte(text, '_') < 0
}

// SmallNumber reads up to seven digits with no leading zero.
func SmallNumber(text string) (n int, ok bool) {
	if len(text) == 0 || len(text) > 7 || text[0] == '0' && len(text) > 1 {
		return 0, false
	}
	for i := range len(text) {
		digit := text[i] - '0'
		if digit > 9 {
			return 0, false
		}
		n = 10*n + int(digit)
	}
	return n, true
}
