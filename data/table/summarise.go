package table

import (
	"math"
	"slices"

	"github.com/reweave/reweave/data"
)

// Summary describes one column of a summarised table.
type Summary struct {
	Name string
	// Of names the column to summarise.
	Of string
	// Statistic gets the numbers of one group, without the missing ones, and must not keep them.
	Statistic func([]float64) float64
}

// Summarise has a row for each group of [GroupBy], with its key and its summaries.
//
// To average over repeats, summarise twice: take the mean within each repeat,
// whose rows share their random draws, and then the mean and standard error of those.
func Summarise(t *data.Table, by []string, summaries ...Summary) *data.Table {
	groups := GroupBy(t, by...)
	summarised := groups.Keys()
	for _, summary := range summaries {
		statistics := groups.Summarise(Numbers(t.Column(summary.Of)), summary.Statistic)
		summarised.Add(data.Numbers(summary.Name, statistics...))
	}
	return summarised
}

// Summarise gives a statistic of each group, from a number for each row. It leaves out NaNs.
func (g *Groups) Summarise(numbers []float64, statistic func([]float64) float64) []float64 {
	statistics := make([]float64, g.Len())
	var sample []float64
	for group := range statistics {
		sample = sample[:0]
		for _, row := range g.Rows(group) {
			if !math.IsNaN(numbers[row]) {
				sample = append(sample, numbers[row])
			}
		}
		statistics[group] = statistic(sample)
	}
	return statistics
}

// aggregates are the statistics that an expression may take of a group. All but count are missing of no numbers.
var aggregates = map[string]func([]float64) float64{
	"count":  Count,
	"sum":    sum,
	"mean":   Mean,
	"sd":     func(sample []float64) float64 { return math.Sqrt(squares(sample) / (Count(sample) - 1)) },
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

// Count is how many numbers there are.
func Count(sample []float64) float64 { return float64(len(sample)) }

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
	if len(sample) < 2 {
		return math.NaN()
	}
	n := Count(sample)
	return math.Sqrt(squares(sample) / n / (n - 1))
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
