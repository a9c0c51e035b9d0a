package project

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/internal/parallel"
)

// backbone knows how many events two nodes must share for their link to stay.
//
// Under either null model a pair's p-value depends only on its two degrees and
// its count of shared events. So pairs are tallied by those three numbers, and
// neither a p-value for each pair nor a matrix of nodes is ever stored. D
// distinct degrees take at least D²/2 links, so a table of them stays small.
type backbone struct {
	counter *kernel
	classes degreeClasses
	needed  []int32 // for each pair of classes
}

// degreeClasses groups the nodes that have links by degree, in rising order.
type degreeClasses struct {
	of           []int32 // each node's class
	degree, size []int
}

func classify(a *data.Adjacency) degreeClasses {
	c := degreeClasses{of: make([]int32, a.Len())}
	byDegree := make([]int, maxDegree(a)+1)
	for i := range int32(a.Len()) {
		byDegree[a.Degree(i)]++
	}
	for k := 1; k < len(byDegree); k++ {
		if size := byDegree[k]; size > 0 {
			byDegree[k] = len(c.degree)
			c.degree, c.size = append(c.degree, k), append(c.size, size)
		}
	}
	byDegree[0] = len(c.degree) // a class apart, which nothing reaches
	for i := range c.of {
		c.of[i] = int32(byDegree[a.Degree(int32(i))])
	}
	return c
}

func (c degreeClasses) nodes() int {
	total := 0
	for _, size := range c.size {
		total += size
	}
	return total
}

// outcome stands for all the pairs from classes a and b that share one number of events.
type outcome struct {
	p            float64
	pairs        int
	a, b, shared int32
}

func newBackbone(ctx context.Context, in *incidence, p Params, threads int) (*backbone, error) {
	b := &backbone{counter: countingKernel(in), classes: classify(in.events)}
	model := hypergeometric(b.classes.degree, in.eventCount)
	if p.Backbone == "sdsm" {
		model = stochasticDegrees(ctx, b.classes, classify(in.members))
	}
	outcomes, err := b.test(ctx, model, p.Alpha, threads)
	if err != nil {
		return nil, err
	}
	classes := int32(len(b.classes.degree))
	b.needed = slices.Repeat([]int32{math.MaxInt32}, int(classes*classes))
	for _, o := range significant(outcomes, pairsOf(b.classes.nodes()), p.Alpha, p.Correction) {
		needed := min(b.needed[o.a*classes+o.b], o.shared)
		b.needed[o.a*classes+o.b], b.needed[o.b*classes+o.a] = needed, needed
	}
	return b, nil
}

// test returns the outcomes whose p-value is at most alpha.
func (b *backbone) test(ctx context.Context, model nullModel, alpha float64, threads int) ([]outcome, error) {
	class, counter := b.classes.of, *b.counter
	counter.whole = true
	all := make([]int32, len(class))
	for i := range all {
		all[i] = int32(i)
	}
	members := data.NewAdjacency(len(b.classes.degree)+1, data.Links{From: class, To: all}, false)
	accumulators := make([]accumulator, threads)
	for i := range accumulators {
		accumulators[i] = newAccumulator(len(class))
	}
	found := make([][]outcome, len(b.classes.degree))
	err := parallel.For(ctx, threads, len(found), func(worker, a int) {
		acc, tallies := accumulators[worker], make([][]int, a+1) // by the other class, then by shared events
		for _, i := range members.Neighbours(int32(a)) {
			if ctx.Err() != nil {
				return
			}
			reached := counter.add(i, acc)
			for _, j := range reached {
				if other, shared := int(class[j]), int(acc.sum[j]); other < a || other == a && j < i {
					if missing := shared + 1 - len(tallies[other]); missing > 0 {
						tallies[other] = append(tallies[other], make([]int, missing)...)
					}
					tallies[other][shared]++
				}
			}
			acc.clear(reached)
		}
		var scratch convolution
		for other, tally := range tallies {
			if tally == nil || ctx.Err() != nil {
				continue
			}
			tails := model(a, other, len(tally)-1, &scratch)
			for shared, pairs := range tally {
				if pairs > 0 && tails[shared] <= alpha {
					found[a] = append(found[a], outcome{tails[shared], pairs, int32(a), int32(other), int32(shared)})
				}
			}
		}
	})
	return slices.Concat(found...), err
}

// significant corrects for the number of tests, which counts every pair of
// nodes: to count only those that share an event would be to choose the tests
// after seeing their results. With p-values in rising order, at rank r,
//
//	bonferroni  keeps those with p ≤ α/tests,
//	holm        stops at the first with p > α/(tests − r + 1) (Holm, 1979),
//	fdr         goes up to the last with p ≤ α r/tests (Benjamini and Hochberg, 1995).
func significant(outcomes []outcome, tests int, alpha float64, correction string) []outcome {
	slices.SortFunc(outcomes, func(x, y outcome) int { return cmp.Compare(x.p, y.p) })
	kept, before := 0, 0
	for n, o := range outcomes {
		level := alpha
		switch correction {
		case "bonferroni":
			level /= float64(tests)
		case "holm":
			level /= float64(tests - before)
		case "fdr":
			level *= float64(before+o.pairs) / float64(tests)
		}
		if before += o.pairs; o.p <= level {
			kept = n + 1
		} else if correction != "fdr" {
			break
		}
	}
	return outcomes[:kept]
}

// erase sets to 0 the weights of those links of row i that are not significant.
func (b *backbone) erase(i int32, to []int32, weights []float64, whole bool, acc accumulator) {
	counter := *b.counter
	counter.whole = whole
	reached := counter.add(i, acc)
	needed := b.needed[int(b.classes.of[i])*len(b.classes.degree):]
	for e, j := range to {
		if acc.sum[j] < float64(needed[b.classes.of[j]]) {
			weights[e] = 0
		}
	}
	acc.clear(reached)
}
