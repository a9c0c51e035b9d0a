package words

import (
	"math"
	"strconv"
	"strings"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/internal/spell"
)

// Exact spells a number with all its digits.
func Exact(x float64) string { return spell.Minus(string(data.AppendNumber(nil, x))) }

// Brief spells a number with up to six significant digits, and a whole one in full.
func Brief(x float64) string {
	if x == math.Trunc(x) || math.IsNaN(x) {
		return Exact(x)
	}
	return spell.Minus(strconv.FormatFloat(x, 'g', 6, 64))
}

// Fixed spells a number with so many decimals, and zero without a sign.
func Fixed(x float64, decimals int) string {
	if math.IsNaN(x) || math.Abs(x) >= 1e15 || decimals > 15 {
		return Brief(x)
	}
	if decimals == 0 && x == math.Trunc(x) { // much the faster way
		return Exact(x)
	}
	text := strconv.FormatFloat(x, 'f', decimals, 64)
	if strings.Trim(text, "-0.") == "" {
		return strings.TrimPrefix(text, "-")
	}
	return spell.Minus(text)
}

// Signed puts a plus sign before a number above zero.
func Signed(number string) string {
	if strings.HasPrefix(number, "−") || strings.Trim(number, "0.") == "" {
		return number
	}
	return "+" + number
}

// Decimals is how many decimals show so many significant digits of x.
func Decimals(x float64, significant int) int {
	_, exponent, _ := strings.Cut(strconv.FormatFloat(x, 'e', -1, 64), "e")
	power, _ := strconv.Atoi(exponent)
	return max(significant-1-power, 0)
}

// HasError says whether a standard error is more than the rounding of its mean.
func HasError(mean, standardError float64) bool { return standardError > 1e-9*math.Abs(mean) }

// WithError gives two significant digits of a standard error, and the mean to match.
func WithError(mean, standardError float64) string {
	if !HasError(mean, standardError) {
		return Brief(mean)
	}
	decimals := Decimals(standardError, 2)
	return Fixed(mean, decimals) + " ± " + Fixed(standardError, decimals)
}
