package planted

import (
	"math"

	"github.com/reweave/reweave/internal/portable"
	"github.com/reweave/reweave/internal/random"
)

// A tie's level says how heavy it is for a tie between its two nodes, in
// quarters of a standard deviation, up to four deviations either way.
const (
	levelsPerDeviation = 4
	middleLevel        = 4 * levelsPerDeviation
	levelCount         = 2*middleLevel + 1
)

// A histogram has a number for each level.
type histogram [levelCount]float64

// deviations is the standard score z that a level stands for.
func deviations(level int) float64 { return float64(level-middleLevel) / levelsPerDeviation }

// weightLevels sets each tie's level, and counts the ties at each. It takes the log of each
// weight, and grades the residual that is left when their mean and the two nodes'
// activities are taken away. So neither the unit nor a busy node matters.
func weightLevels(nodes int, ties []tie, logWeight func(tie) float64) *histogram {
	residuals := make([]float64, len(ties))
	mean := 0.0
	for e, t := range ties {
		residuals[e] = logWeight(t)
		mean += residuals[e] / float64(len(ties))
	}
	for e := range residuals {
		residuals[e] -= mean
	}
	removeActivities(nodes, ties, residuals)
	const rounding = 1e-5 // smaller differences are no information
	deviation := max(math.Sqrt(meanSquare(residuals)), rounding)
	all := new(histogram)
	// Among equal weights the residuals tell only of the nodes, which could then pass
	// for groups. So they are blurred as far as weights repeat.
	repeats := 0.0
	for e := 1; e < len(ties); e++ {
		if ties[e].weight == ties[e-1].weight {
			repeats += 1 / float64(len(ties))
		}
	}
	blur := random.New(0)
	for e, residual := range residuals {
		z := residual/deviation + repeats*(2*blur.Float64()-1)
		level := middleLevel + math.Round(z*levelsPerDeviation)
		ties[e].level = uint8(min(max(level, 0), levelCount-1))
		all[ties[e].level]++
	}
	return all
}

func meanSquare(x []float64) (mean float64) {
	for _, term := range x {
		mean += term * term / float64(len(x))
	}
	return mean
}

// removeActivities fits residual = a_i + a_j + noise, and leaves the noise. The
// activities a are random effects: they shrink to 0 unless the nodes really differ.
func removeActivities(nodes int, ties []tie, residuals []float64) {
	degree := make([]float64, nodes)
	for _, t := range ties {
		degree[t.from]++
		degree[t.to]++
	}
	sums := make([]float64, nodes)
	sumByNode := func() {
		clear(sums)
		for e, t := range ties {
			sums[t.from] += residuals[e]
			sums[t.to] += residuals[e]
		}
	}

	// The variance of a is the covariance of two ties that share a node.
	sumByNode()
	variance := meanSquare(residuals)
	products := -2 * variance * float64(len(ties))
	pairs := 0.0
	for v, sum := range sums {
		products += sum * sum
		pairs += degree[v] * (degree[v] - 1)
	}
	if products <= 0 || pairs == 0 {
		return
	}
	shrinkage := max(variance*pairs/products-2, 0)

	// Both nodes of a tie move at once, so each takes half of its step.
	const rounds = 12
	activity := make([]float64, nodes)
	for range rounds {
		steps := sums // each step takes the place of its sum
		for v, sum := range sums {
			steps[v] = (sum - shrinkage*activity[v]) / max(degree[v]+shrinkage, 1) / 2
			activity[v] += steps[v]
		}
		for e, t := range ties {
			residuals[e] -= steps[t.from] + steps[t.to]
		}
		sumByNode()
	}
}

// slopeVariance is that of the normal prior on the slope of h.
const slopeVariance = 9

// fitWeights learns h, the log of how much likelier each level is within a group
// than between groups, and gives the evidence that the levels add. h is a line
// whose slope is at least the given one. It is Fisher's linear discriminant, which
// is exact where the levels within groups and between them are normal, with one variance.
func fitWeights(all, within *histogram, leastSlope float64) (h histogram, evidence float64) {
	var inside, outside, sumInside, sumOutside, squares float64
	for level, ties := range all {
		z := deviations(level)
		inside += within[level]
		outside += ties - within[level]
		sumInside += within[level] * z
		sumOutside += (ties - within[level]) * z
		squares += ties * z * z
	}
	if inside == 0 || outside == 0 {
		return h, 0
	}
	ties := inside + outside
	meanInside, meanOutside := sumInside/inside, sumOutside/outside
	variance := (squares - sumInside*meanInside - sumOutside*meanOutside) / ties
	balance := inside * outside / ties
	precision := 1 + slopeVariance*balance*variance // of the slope, as a multiple of its prior's
	slope := max(slopeVariance*balance*(meanInside-meanOutside)/precision, leastSlope)
	for level := range all {
		h[level] = slope * (deviations(level) - (meanInside+meanOutside)/2)
		evidence += within[level]*h[level] - all[level]*math.Log((outside+inside*portable.Exp(h[level]))/ties)
	}
	// Laplace's approximation prices the slope. Weights that do not earn it are left out.
	evidence -= (slope*slope/slopeVariance + math.Log(precision)) / 2
	return h, max(evidence, 0)
}
