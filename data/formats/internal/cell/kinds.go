package cell

import (
	"strings"
	"unicode"
)

// IsNumber tells whether a cell is a number with either decimal mark.
func IsNumber(text string) bool {
	if _, ok := Point.Number(text); ok {
		return true
	}
	_, ok := Comma.Number(text)
	return ok
}

// IsDigits tells whether a cell has digits and nothing else.
func IsDigits(text string) bool {
	for i := range len(text) {
		if text[i] < '0' || text[i] > '9' {
			return false
		}
	}
	return text != ""
}

// IsQuantity tells whether a cell is a number, a date or a time of day.
func IsQuantity(text string) bool { return IsNumber(text) || IsDate(text) }

// IsWord tells whether a cell is neither a quantity nor unknown, as a name or a heading is.
func IsWord(text string) bool { return !IsUnknown(text) && !IsQuantity(text) }

// IsZero tells whether a cell is empty, false or the number 0.
func IsZero(text string) bool {
	x, ok := Point.Plain(TickAsNumber(text))
	return text == "" || ok && x == 0
}

// IsUnixTime tells whether a cell could count the seconds or milliseconds from 1970 to a date after 1973.
func IsUnixTime(text string) bool {
	x, ok := Point.Plain(text)
	return ok && (x >= 1e8 && x < 1e10 || x >= 1e12 && x < 1e13)
}

// IsMissing tells whether a cell is empty, or what a program writes for no value.
func IsMissing(text string) bool {
	switch text {
	case "", "NA", "N/A", "n/a", "#N/A", "NaN", "nan", "NaT", "NULL", "null", "None":
		return true
	}
	return false
}

// IsUnknown tells whether a cell is missing, or is what people type where they know no time or number.
func IsUnknown(text string) bool {
	switch text {
	case "?", "-", ".", "–", "unknown", "Unknown", "UNKNOWN":
		return true
	}
	return IsMissing(text)
}

// TickAsNumber turns a tick into 1 or 0, and leaves any other cell as it is.
// A tick is what people put in a matrix for yes or no, such as x, TRUE or no.
func TickAsNumber(text string) string {
	if text == "" || text[0] <= '9' {
		return text
	}
	switch strings.ToLower(text) {
	case "x", "✓", "true", "yes":
		return "1"
	case "false", "no":
		return "0"
	}
	return text
}

// IsValue tells whether a cell could stand in a matrix: it is a number, a tick or unknown.
func IsValue(text string) bool { return IsUnknown(text) || IsNumber(TickAsNumber(text)) }

// IsBit tells whether a cell is 0, 1, a tick or unknown.
func IsBit(text string) bool {
	x, ok := Point.Plain(TickAsNumber(text))
	return IsUnknown(text) || ok && (x == 0 || x == 1)
}

// IsDictionary tells whether a cell holds a link's attributes as networkx writes them, such as {'weight': 2}.
func IsDictionary(text string) bool { return text == "{}" || strings.HasPrefix(text, "{'") }

// Heading reduces a column's name to its letters and digits, in lower case.
func Heading(name string) string {
	return strings.Map(func(c rune) rune {
		if unicode.IsLetter(c) || unicode.IsDigit(c) {
			return unicode.ToLower(c)
		}
		return -1
	}, name)
}

// IsTotal tells whether a name is what people call a row or a column of sums.
func IsTotal(name string) bool {
	switch Heading(name) {
	case "total", "totals", "sum", "grandtotal":
		return true
	}
	return false
}
