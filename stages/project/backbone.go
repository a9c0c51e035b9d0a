package project

import (
	"context"
	"math"
	"slices"
	"sort"
	"sync"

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
	counter kernel // counts the events that two nodes share
	classes degreeClasses
	needed  []int32             // for each pair of classes, the fewest shared events that are significant
	pValues map[meeting]float64 // of the meetings that would be significant alone
	met     int                 // the number of pairs that share any event
}

// meeting stands for all the pairs from the classes a ≥ b that share one number of events.
type meeting struct{ a, b, shared int32 }

// degreeClasses groups the nodes that have links by degree, in rising order.
type degreeClasses struct {
	of           []int32 // each node's class; one with no links has 0, but meets no other
	degree, size []int   // of each class
	nodes        int     // in all classes
}

func classify(a *data.Adjacency) (c degreeClasses) {
	for degree, size := range countDegrees(a) {
		if degree > 0 && size > 0 {
			c.degree = append(c.degree, degree)
			c.size = append(c.size, size)
			c.nodes += size
		}
	}
	for i := range int32(a.Len()) {
		c.of = append(c.of, int32(sort.SearchInts(c.degree, a.Degree(i))))
	}
	return c
}

// newBackboneTest tests every meeting. If ctx ends, it stops early.
func newBackboneTest(ctx context.Context, in *incidence, p Params, threads int) *backboneTest {
	counted := *in
	counted.members = &data.Adjacency{To: in.members.To} // without the weights
	counter := kernel{incidence: &counted, psi: slices.Repeat([]float64{1}, len(in.events.Start))}
	t := &backboneTest{counter: counter, classes: classify(in.events), pValues: map[meeting]float64{}}
	model := hypergeometric(t.classes.degree, in.eventCount)
	if p.Backbone == "sdsm" {
		model = stochasticDegrees(ctx, t.classes, classify(in.members))
	}

	classes := len(t.classes.degree)
	byClass := table.Members(t.classes.of, classes+1)
	accumulators := make([]accumulator, threads)
	var outcomes []backbone.Outcome
	var mutex sync.Mutex
	_ = parallel.For(ctx, threads, classes, func(worker, a int) {
		var scratch convolution
		for b, tally := range t.tally(ctx, a, byClass.Neighbours(int32(a)), &accumulators[worker]) {
			if tally == nil || ctx.Err() != nil {
				continue
			}
			tails := scratch.tails(model, a, b, len(tally)-1)
			mutex.Lock()
			for shared, pairs := range tally {
				t.met += pairs
				if pairs > 0 && tails[shared] <= p.Alpha {
					t.pValues[meeting{int32(a), int32(b), int32(shared)}] = tails[shared]
					outcomes = append(outcomes, backbone.Outcome{P: tails[shared], Tests: pairs})
				}
			}
			mutex.Unlock()
		}
		progress.Report(ctx, float64(pairsOf(a+2))/float64(pairsOf(classes+1)))
	})

	// Every pair of nodes counts as a test. To count only those that share an
	// event would be to choose the tests after seeing their results.
	threshold := backbone.Threshold(outcomes, pairsOf(t.classes.nodes), p.Alpha, p.Correction)
	t.needed = slices.Repeat([]int32{math.MaxInt32}, pairsOf(classes+1))
	for m, pValue := range t.pValues {
		if pValue <= threshold {
			t.needed[m.place()] = min(t.needed[m.place()], m.shared)
		}
	}
	return t
}

// place numbers the pairs of classes.
func (m meeting) place() int { return pairsOf(int(m.a)+1) + int(m.b) }

// tally counts the pairs between the nodes of class a and those of each class b
// up to it, by b and then by the number of shared events.
func (t *backboneTest) tally(ctx context.Context, a int, nodes []int32, acc *accumulator) [][]int {
	tallies := make([][]int, a+1)
	for _, i := range nodes {
		if ctx.Err() != nil {
			break
		}
		for _, j := range t.counter.add(i, true, acc) {
			b, shared := int(t.classes.of[j]), int(acc.sum[j])
			acc.sum[j] = 0
			if b < a || b == a && j < i { // or else the pair is counted from its other end
				tallies[b] = increment(tallies[b], shared)
			}
		}
	}
	return tallies
}

// appendPValue tests two nodes that share some events, and appends their p-value if it is significant.
func (t *backboneTest) appendPValue(pValues []float64, i, j, shared int32) (_ []float64, significant bool) {
	a, b := t.classes.of[i], t.classes.of[j]
	m := meeting{max(a, b), min(a, b), shared}
	if shared < t.needed[m.place()] {
		return pValues, false
	}
	return append(pValues, max(t.pValues[m], leastPValue)), true
}
