// Package discrete has the distributions of counts that exact tests need. It
// uses arithmetic alone, and so gives the same bits on every processor.
package discrete

import "slices"

// Negligible is a probability that is left out. It is far below α over any number of pairs of nodes.
const Negligible = 1e-28

// Law is the distribution of a count that lies from lowest to highest, and has one peak, at its mode.
type Law struct {
	lowest, mode, highest int
	ratio                 func(k int) float64 // P(k + 1)/P(k)
}

// Hypergeometric counts the items that random subsets of a and of b items share, out of n:
//
//	P(k) = C(a, k) C(n − a, b − k) / C(n, b)
func Hypergeometric(a, b, n int) Law {
	return Law{max(0, a+b-n), (a + 1) * (b + 1) / (n + 2), min(a, b), func(k int) float64 {
		return float64(a-k) * float64(b-k) / (float64(k+1) * float64(n-a-b+k+1))
	}}
}

// Binomial counts the successes in n trials, each of which has the given odds.
func Binomial(n int, odds float64) Law {
	return Law{0, min(int(float64(n+1)*(odds/(1+odds))), n), n, func(k int) float64 {
		return odds * float64(n-k) / float64(k+1)
	}}
}

// Terms lists, in the memory of room, the probabilities of the counts from first up, times their total.
// Working outwards from the peak needs no factorial, and cannot overflow.
func (l Law) Terms(room []float64) (terms []float64, first int, total float64) {
	terms = room[:0]
	terms = append(terms, 1)
	first, total = l.mode, 1
	for term := 1.0; first > l.lowest && term > Negligible; first-- {
		term /= l.ratio(first - 1)
		terms = append(terms, term)
		total += term
	}
	slices.Reverse(terms)
	for k, term := l.mode, 1.0; k < l.highest && term > Negligible; k++ {
		term = float64(term * l.ratio(k))
		terms = append(terms, term)
		total += term
	}
	return terms, first, total
}
