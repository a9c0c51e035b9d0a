package table

import (
	"cmp"
	"math"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/expr-lang/expr/vm/runtime"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/internal/list"
	"github.com/reweave/reweave/internal/portable"
)

// A function is a function or an operator of expressions.
type function struct {
	arguments int // 0 for any number
	apply     func(x []any) any
}

// functions give the same bits on every processor.
// If an argument is missing, so is the result, except for missing and ??.
var functions = map[string]function{
	"missing": {1, func(x []any) any { return isMissing(x[0]) }},
	"??":      {2, func(x []any) any { return x[portable.OneIf(isMissing(x[0]))] }},

	"+":       {2, plus},
	"-":       fold(2, func(x, y float64) float64 { return x - y }),
	"*":       fold(2, func(x, y float64) float64 { return x * y }),
	"/":       fold(2, func(x, y float64) float64 { return x / y }),
	"%":       fold(2, math.Mod),
	"mod":     fold(2, math.Mod),
	"^":       fold(2, pow),
	"**":      fold(2, pow),
	"pow":     fold(2, pow),
	"min":     fold(0, math.Min),
	"max":     fold(0, math.Max),
	"unary -": unary(func(x float64) float64 { return -x }),
	"unary +": unary(same),
	"float":   unary(same),
	"abs":     unary(math.Abs),
	"ceil":    unary(math.Ceil),
	"floor":   unary(math.Floor),
	"round":   unary(math.Round),
	"sqrt":    unary(math.Sqrt),
	"exp":     unary(portable.Exp),
	"log":     unary(math.Log),
	"log2":    unary(math.Log2),
	"log10":   unary(log10),

	"unary !":   negation,
	"unary not": negation,
	"==":        {2, func(x []any) any { return equal(x[0], x[1]) }},
	"!=":        {2, func(x []any) any { return not(equal(x[0], x[1])) }},
	"<":         ordering(-1, -1),
	"<=":        ordering(-1, 0),
	">":         ordering(1, 1),
	">=":        ordering(0, 1),
	"in":        {2, in},

	"string":     ofText(1, func(s []string) any { return s[0] }),
	"len":        ofText(1, func(s []string) any { return float64(utf8.RuneCountInString(s[0])) }),
	"lower":      ofText(1, func(s []string) any { return strings.ToLower(s[0]) }),
	"upper":      ofText(1, func(s []string) any { return strings.ToUpper(s[0]) }),
	"trim":       ofText(1, func(s []string) any { return strings.TrimSpace(s[0]) }),
	"replace":    ofText(3, func(s []string) any { return strings.ReplaceAll(s[0], s[1], s[2]) }),
	"split":      ofText(2, func(s []string) any { return strings.Split(s[0], s[1]) }),
	"hasPrefix":  textTest(strings.HasPrefix),
	"startsWith": textTest(strings.HasPrefix),
	"hasSuffix":  textTest(strings.HasSuffix),
	"endsWith":   textTest(strings.HasSuffix),
	"contains":   textTest(strings.Contains),
	"matches":    textTest(func(s, pattern string) bool { return compiled(pattern).MatchString(s) }),

	"[,]": {0, func(x []any) any { return x }},
	"..":  {2, func(x []any) any { return span{asNumber(x[0]), asNumber(x[1])} }},
	"[]":  {2, item},
	"[:]": {3, substring},
}

var negation = function{1, func(x []any) any { return not(asTruth(x[0])) }}

// A span is the whole numbers from low to high, which an expression writes as 1..5.
type span struct{ low, high float64 }

func not(truth any) any {
	if truth == nil {
		return nil
	}
	return truth == false
}

// equal compares two values as they were typed if either is text, and otherwise as numbers.
func equal(a, b any) any {
	if isText(a) || isText(b) {
		first, second := asText(a), asText(b)
		if first == "" || second == "" {
			return nil
		}
		return asKey(first) == asKey(second)
	}
	if isMissing(a) || isMissing(b) {
		return nil
	}
	return asNumber(a) == asNumber(b)
}

// ordering tests that the sign of a comparison is from low to high. Two texts go by the alphabet.
func ordering(low, high int) function {
	return function{2, func(x []any) any {
		var sign int
		switch {
		case slices.ContainsFunc(x, isMissing):
			return nil
		case isText(x[0]) && isText(x[1]):
			sign = cmp.Compare(asText(x[0]), asText(x[1]))
		default:
			sign = cmp.Compare(asNumber(x[0]), asNumber(x[1]))
		}
		return low <= sign && sign <= high
	}}
}

// in tells whether a list holds a value. If no item equals it, but some comparison is missing, so is the answer.
func in(x []any) any {
	var answer any = false
	switch list := x[1].(type) {
	case span:
		v := asNumber(x[0])
		return equal(v, min(max(math.Round(v), list.low), list.high))
	case []string:
		if isMissing(x[0]) {
			return nil
		}
		return slices.Contains(list, asText(x[0]))
	case []any:
		for _, item := range list {
			if same := equal(x[0], item); same != false && answer != true {
				answer = same
			}
		}
	case nil:
		return nil
	default:
		fail("in needs a list, such as [1, 2]")
	}
	return answer
}

// plus joins two texts, and adds anything else.
func plus(x []any) any {
	switch {
	case slices.Contains(x, nil):
		return nil
	case isText(x[0]) && isText(x[1]):
		return asText(x[0]) + asText(x[1])
	}
	return asNumber(x[0]) + asNumber(x[1])
}

func unary(f func(float64) float64) function {
	return function{1, func(x []any) any { return f(asNumber(x[0])) }}
}

func same(x float64) float64 { return x }

// fold combines numbers from left to right.
func fold(arguments int, f func(x, y float64) float64) function {
	return function{arguments, func(x []any) any {
		if slices.ContainsFunc(x, isMissing) {
			return nil
		}
		result := asNumber(x[0])
		for _, next := range x[1:] {
			result = f(result, asNumber(next))
		}
		return result
	}}
}

// ofText makes a function of texts. An empty text is a valid argument, but any other missing value is not.
func ofText(arguments int, f func([]string) any) function {
	return function{arguments, func(x []any) any {
		for _, value := range x {
			if asText(value) == "" && !isText(value) {
				return nil
			}
		}
		return f(list.Map(x, asText))
	}}
}

func textTest(test func(s, part string) bool) function {
	return ofText(2, func(s []string) any { return test(s[0], s[1]) })
}

var patterns data.Memo

func compiled(pattern string) *regexp.Regexp {
	return data.Derive(&patterns, pattern, func() *regexp.Regexp { return regexp.MustCompile(pattern) })
}

// item is list[i], where i counts from 0, or back from −1.
func item(x []any) any {
	if slices.ContainsFunc(x, isMissing) {
		return nil
	}
	return runtime.Fetch(x[0], int(asNumber(x[1])))
}

// substring is text[from:to], either end of which may be left out. Like len, it counts characters.
func substring(x []any) any {
	characters := []rune(asText(x[0]))
	from, to := cmp.Or(x[1], any(0.0)), cmp.Or(x[2], any(float64(len(characters))))
	return string(runtime.Slice(characters, int(asNumber(from)), int(asNumber(to))).([]rune))
}

// pow avoids math.Exp, whose last bit varies with the processor.
func pow(x, y float64) float64 {
	if x <= 0 || y == math.Trunc(y) || math.Abs(y) == 0.5 {
		return math.Pow(x, y) // needs no exponential in these cases
	}
	return portable.Exp(y * math.Log(x))
}

// log10 is exact at the powers of ten, where math.Log10 can be off by a bit.
func log10(x float64) float64 {
	power := math.Log10(x)
	if whole := math.Round(power); math.Pow10(int(whole)) == x {
		return whole
	}
	return power
}
