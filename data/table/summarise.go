package table

import (
	"math"
	"slices"
)

// aggregates are the statistics that an expression may take of a group.
// For a group with no numbers, count is 0 and the others are missing.
var aggregates = map[string]func([]float64) float64{
	"count":  count,
	"sum":    sum,
	"mean":   Mean,
	"sd":     func(sample []float64) float64 { return math.Sqrt(squares(sample) / (count(sample) - 1)) },
	"median": median,
	"min":    slices.Min[[]float64],
	"max":    slices.Max[[]float64],
}

func sum(sample []float64) (total float64) {
	for _, x := range sample {
		total += x
	}
	return total
}

func median(sample []float64) float64 {
	slices.Sort(sample)
	return (sample[(len(sample)-1)/2] + sample[len(sample)/2]) / 2
}

func count(sample []float64) float64 { return float64(len(sample)) }

// Mean is the arithmetic mean, or NaN of no numbers. It sums the distances
// from the first, so that equal numbers give exactly themselves.
func Mean(sample []float64) float64 {
	if len(sample) == 0 {
		return math.NaN()
	}
	base := sample[0]
	if math.IsInf(base, 0) {
		base = 0
	}
	sum := 0.0
	for _, x := range sample {
		sum += x - base
	}
	return base + sum/float64(len(sample))
}

// StandardError is √(Σ(x − m)² / (n(n − 1))) for n numbers with the mean m, or NaN if n is below 2.
func StandardError(sample []float64) float64 {
	n := count(sample)
	return math.Sqrt(squares(sample) / n / (n - 1)) // 0 / 0 if n is 0 or 1
}

// squares is Σ(x − m)² for numbers with the mean m.
func squares(sample []float64) float64 {
	mean := Mean(sample)
	total := 0.0
	for _, x := range sample {
		total += float64((x - mean) * (x - mean)) // the conversion forbids a fused multiply-add
	}
	return total
}
