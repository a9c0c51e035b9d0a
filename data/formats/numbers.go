package formats

import (
	"errors"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// decimalMark says how a column spells numbers.
type decimalMark int

const (
	decimalPoint decimalMark = iota
	decimalComma
)

// grouped matches a number with marks between its thousands, for each decimal mark.
var grouped = [...]*regexp.Regexp{
	decimalPoint: regexp.MustCompile(`^[-+]?[1-9]\d{0,2}([,' \x{a0}\x{202f}’]\d{3})+(\.\d*)?$`),
	decimalComma: regexp.MustCompile(`^[-+]?[1-9]\d{0,2}([.' \x{a0}\x{202f}’]\d{3})+(,\d*)?$`),
}

// parse reads a finite number.
func (m decimalMark) parse(text string) (float64, error) {
	if n, ok := smallNumber(text); ok {
		return float64(n), nil
	}
	if x, ok := m.plain(text); ok {
		return x, nil
	}
	if grouped[m].MatchString(text) {
		digits := strings.Map(func(c rune) rune {
			if c == rune(".,"[m]) || c == '-' || c >= '0' && c <= '9' {
				return c
			}
			return -1
		}, text)
		if x, ok := m.plain(digits); ok {
			return x, nil
		}
	}
	if text == "" {
		return 0, errors.New("is missing")
	}
	return 0, fmt.Errorf("%s is not a finite number", quote(text))
}

// plain reads a number with no marks between its thousands.
func (m decimalMark) plain(text string) (float64, bool) {
	if m == decimalComma {
		if strings.Contains(text, ".") {
			return 0, false
		}
		text = strings.Replace(text, ",", ".", 1)
	}
	x, err := strconv.ParseFloat(text, 64)
	// Go also reads hexadecimal numbers, underscores, NaN and Inf.
	return x, err == nil && !math.IsNaN(x) && !math.IsInf(x, 0) && strings.IndexByte(text, '_') < 0 &&
		(len(text) < 4 || text[1]|0x20 != 'x' && text[2]|0x20 != 'x')
}

func isNumber(text string) bool {
	_, point := decimalPoint.parse(text)
	_, comma := decimalComma.parse(text)
	return point == nil || comma == nil
}

func isDigits(text string) bool { return text != "" && strings.Trim(text, "0123456789") == "" }

func isQuantity(text string) bool { return isNumber(text) || isDate(text) }

// isMissing tells whether a cell that should hold a number is one of the usual blanks.
func isMissing(text string) bool {
	return len(text) <= 4 && slices.Contains([]string{"", "NA", "N/A", "n/a", "#N/A", "NaN", "nan", "NaT", "NULL", "null", "None"}, text)
}

// isUnknown also admits what people type where they know no time or number.
func isUnknown(text string) bool {
	return isMissing(text) || text == "?" || text == "-" || text == "." || text == "–" || len(text) == 7 && strings.EqualFold(text, "unknown")
}

// decimalMark finds the mark in some columns, or all if none are given. The
// first number that only one mark can explain settles it.
func (s *sheet) decimalMark(columns ...int) (decimalMark, error) {
	switch {
	case s.Decimal == "comma":
		return decimalComma, nil
	case s.Decimal != "", s.separator == ',' && !strings.Contains(s.text, `"`), s.separator != ';' && !strings.Contains(s.text, ","):
		return decimalPoint, nil
	}
	mark, doubt, settled := decimalPoint, "", errors.New("settled")
	err := s.rows(func(row []string) error {
		for i, cell := range row {
			if columns != nil && !slices.Contains(columns, i) || !strings.ContainsAny(cell, ".,") {
				continue
			}
			_, point := decimalPoint.parse(cell)
			_, comma := decimalComma.parse(cell)
			switch {
			case point != nil && comma == nil:
				mark = decimalComma
				return settled
			case point == nil && comma != nil:
				return settled
			case point == nil && doubt == "" && (s.separator == ';' || strings.Contains(cell, ",")):
				doubt = cell
			}
		}
		return nil
	})
	if err == nil && doubt != "" {
		return mark, s.rows(func(row []string) error { // again, to blame its line
			if slices.Contains(row, doubt) {
				return fmt.Errorf("%s may have decimals or thousands; say `decimal: point` or `decimal: comma`", quote(doubt))
			}
			return nil
		})
	}
	if mark == decimalComma && !slices.Contains(s.summary.Notes, "decimal commas") {
		s.summary.notef("decimal commas")
	}
	return mark, nil
}
