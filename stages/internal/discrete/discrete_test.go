package discrete

import (
	"math"
	"testing"

	"gonum.org/v1/gonum/stat/combin"
)

func TestTermsMatchTheFormulas(t *testing.T) {
	choose := func(n, k int) float64 { return float64(combin.Binomial(n, k)) }
	check := func(law Law, probability func(k int) float64) {
		t.Helper()
		terms, first, total := law.Terms(nil)
		covered := 0.0
		for k, term := range terms {
			want := probability(first + k)
			covered += want
			if math.Abs(term/total-want) > 1e-13*want {
				t.Errorf("P(%d) is %v, want %v", first+k, term/total, want)
			}
		}
		if math.Abs(covered-1) > 1e-13 {
			t.Errorf("the terms cover a probability of %v", covered)
		}
	}
	const n = 12
	for a := range n + 1 {
		for b := range n + 1 {
			check(Hypergeometric(a, b, n), func(k int) float64 { return choose(a, k) * choose(n-a, b-k) / choose(n, b) })
		}
		check(Binomial(a, 1.0/3), func(k int) float64 { return choose(a, k) * math.Pow(3, float64(a-k)) / math.Pow(4, float64(a)) })
	}
}
