package table

import (
	"math"
	"strconv"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/internal/portable"
)

// A value in an expression is a float64, a bool, a string, a list, or a [Level] for a number in an unusual spelling.
// The functions here convert one to what an operator needs, and fail if they cannot.

// isMissing tells whether a value is nil, NaN or an empty text.
func isMissing(value any) bool {
	switch v := value.(type) {
	case float64:
		return math.IsNaN(v)
	case Level:
		return math.IsNaN(v.Number)
	}
	return value == nil || value == ""
}

// asNumber is NaN for a missing value. A text counts as the number that it spells.
func asNumber(value any) float64 {
	switch v := value.(type) {
	case float64:
		return v
	case Level:
		return v.Number
	case bool:
		return float64(portable.OneIf(v))
	}
	x := NewLevel(asText(value)).Number
	if math.IsNaN(x) && !isMissing(value) {
		fail("%q is text, but this needs a number", value)
	}
	return x
}

// asText is a value as it was typed, and empty for one that is missing.
func asText(value any) string {
	switch v := value.(type) {
	case string:
		return v
	case Level:
		return v.Text
	case float64:
		return string(data.AppendNumber(nil, v))
	case bool:
		return strconv.FormatBool(v)
	case nil:
	default:
		fail("%v is a list, but this needs a number or a text", v)
	}
	return ""
}

// asTruth is true, false or nil.
func asTruth(value any) any {
	if _, isTruth := value.(bool); isTruth {
		return value
	}
	text := asKey(asText(value))
	switch {
	case isMissing(value):
		return nil
	case text != "true" && text != "false":
		fail("%s is neither true nor false, but this needs a test, such as weight > 0", text)
	}
	return text == "true"
}

func isText(value any) bool {
	_, ok := value.(string)
	return ok
}
