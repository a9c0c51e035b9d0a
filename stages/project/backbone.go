package project

import (
	"context"
	"math"
	"slices"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/data/table"
	"github.com/reweave/reweave/internal/parallel"
	"github.com/reweave/reweave/internal/progress"
	"github.com/reweave/reweave/stages/backbone"
)

// backboneTest knows how many events two nodes must share for their link to stay.
//
// Under either null model a pair's p-value depends only on its two degrees and
// its count of shared events. So pairs are tallied by those three numbers, and
// neither a p-value for each pair nor a matrix of nodes is ever stored. D
// distinct degrees take at least D²/2 links, so a table of them stays small.
type backboneTest struct {
	counter *kernel
	classes degreeClasses
	needed  []int32             // for each pair of classes, the fewest shared events that are significant
	pValues map[meeting]float64 // of the significant meetings
	met     int                 // the number of pairs that share any event
}

// meeting stands for all the pairs from the classes a ≥ b that share one number of events.
type meeting struct{ a, b, shared int32 }

// outcome is the test of a meeting.
type outcome struct {
	meeting
	backbone.Outcome
}

// degreeClasses groups the nodes that have links by degree, in rising order.
type degreeClasses struct {
	of           []int32 // each node's class
	degree, size []int   // of each class
}

func classify(a *data.Adjacency) degreeClasses {
	sizes := make([]int, maxDegree(a)+1)
	for i := range int32(a.Len()) {
		sizes[a.Degree(i)]++
	}
	c := degreeClasses{of: make([]int32, a.Len())}
	classOf := make([]int32, len(sizes))
	for k := 1; k < len(sizes); k++ {
		if sizes[k] > 0 {
			classOf[k] = int32(len(c.degree))
			c.degree = append(c.degree, k)
			c.size = append(c.size, sizes[k])
		}
	}
	classOf[0] = int32(len(c.degree)) // a class apart, which nothing reaches
	for i := range c.of {
		c.of[i] = classOf[a.Degree(int32(i))]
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

func newBackboneTest(ctx context.Context, in *incidence, p Params, threads int) (*backboneTest, error) {
	b := &backboneTest{counter: countingKernel(in), classes: classify(in.events), pValues: map[meeting]float64{}}
	model := hypergeometric(b.classes.degree, in.eventCount)
	if p.Backbone == "sdsm" {
		model = stochasticDegrees(ctx, b.classes, classify(in.members))
	}
	outcomes, err := b.test(ctx, model, p.Alpha, threads)
	if err != nil {
		return nil, err
	}
	tests := make([]backbone.Outcome, len(outcomes))
	for i, o := range outcomes {
		tests[i] = o.Outcome
	}
	// Every pair of nodes counts as a test. To count only those that share an
	// event would be to choose the tests after seeing their results.
	threshold := backbone.Threshold(tests, pairsOf(b.classes.nodes()), p.Alpha, p.Correction)
	classes := int32(len(b.classes.degree))
	b.needed = slices.Repeat([]int32{math.MaxInt32}, int(classes*classes))
	for _, o := range outcomes {
		if o.P <= threshold {
			needed := min(b.needed[o.a*classes+o.b], o.shared)
			b.needed[o.a*classes+o.b] = needed
			b.needed[o.b*classes+o.a] = needed
			b.pValues[o.meeting] = max(o.P, leastPValue)
		}
	}
	return b, nil
}

// test returns the outcomes whose p-value is at most alpha.
func (b *backboneTest) test(ctx context.Context, model nullModel, alpha float64, threads int) ([]outcome, error) {
	nodes := len(b.classes.of)
	classes := len(b.classes.degree)
	byClass := table.Members(b.classes.of, classes+1)
	accumulators := make([]accumulator, threads)
	for i := range accumulators {
		accumulators[i] = newAccumulator(nodes)
	}
	found := make([][]outcome, classes)
	met := make([]int, classes)
	err := parallel.For(ctx, threads, classes, func(worker, a int) {
		var scratch convolution
		for other, tally := range b.tally(ctx, a, byClass.Neighbours(int32(a)), accumulators[worker]) {
			if tally == nil || ctx.Err() != nil {
				continue
			}
			tails := model(a, other, len(tally)-1, &scratch)
			for shared, pairs := range tally {
				met[a] += pairs
				if pairs > 0 && tails[shared] <= alpha {
					m := meeting{int32(a), int32(other), int32(shared)}
					found[a] = append(found[a], outcome{m, backbone.Outcome{P: tails[shared], Tests: pairs}})
				}
			}
		}
		progress.Report(ctx, float64(pairsOf(a+2))/float64(pairsOf(classes+1)))
	})
	for _, pairs := range met {
		b.met += pairs
	}
	return slices.Concat(found...), err
}

// tally counts the pairs between the nodes of class a and those of each class
// up to it, by the other class and then by the number of shared events.
func (b *backboneTest) tally(ctx context.Context, a int, nodes []int32, acc accumulator) [][]int {
	counter := *b.counter
	counter.whole = true
	tallies := make([][]int, a+1)
	for _, i := range nodes {
		if ctx.Err() != nil {
			break
		}
		reached := counter.add(i, acc)
		for _, j := range reached {
			other := int(b.classes.of[j])
			if other > a || other == a && j > i {
				continue // the pair is counted from its other end
			}
			shared := int(acc.sum[j])
			for len(tallies[other]) <= shared {
				tallies[other] = append(tallies[other], 0)
			}
			tallies[other][shared]++
		}
		acc.clear(reached)
	}
	return tallies
}

// erase sets to 0 the weights of those links of row i that are not significant.
func (b *backboneTest) erase(i int32, to []int32, weights []float64, whole bool, acc accumulator) {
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

// pValuesOf takes significant links that are listed by their first node.
func (b *backboneTest) pValuesOf(links data.Links) []float64 {
	events := b.counter.events
	pValues := make([]float64, links.Len())
	attends := make([]int32, b.counter.members.Len()) // one more than the last first node that is in each event
	for e, i := range links.From {
		if e == 0 || i != links.From[e-1] {
			for _, l := range events.Neighbours(i) {
				attends[l] = i + 1
			}
		}
		j := links.To[e]
		shared := int32(0)
		for _, l := range events.Neighbours(j) {
			if attends[l] == i+1 {
				shared++
			}
		}
		x, y := b.classes.of[i], b.classes.of[j]
		pValues[e] = b.pValues[meeting{max(x, y), min(x, y), shared}]
	}
	return pValues
}
