package forecast

import (
	"context"
	"math"
	"slices"

	"github.com/reweave/reweave/internal/portable"
	"github.com/reweave/reweave/internal/random"
)

// How a regression is trained.
const (
	mostPasses   = 4      // over the folds
	mostArrivals = 20_000 // in all the passes
	batch        = 50     // the fewest arrivals in one step
	stepSize     = 0.02
	precision    = 50 // of the normal prior that holds each weight near its start
)

// An example is one cascade of a fold.
type example struct {
	*fold
	nodes []int32
}

// train climbs the posterior of the weights by Adam (Kingma and Ba, 2015), in a random order of the
// cascades. The step shrinks to nothing, so that the last few cascades do not sway the result.
func train(ctx context.Context, folds []*fold, start *weights, stream *random.Stream) *weights {
	var examples []example
	arrivals := 0
	for _, l := range folds {
		for _, nodes := range l.cascades {
			examples = append(examples, example{l, nodes})
			arrivals += len(nodes)
		}
	}
	budget := min(mostPasses*arrivals, mostArrivals)
	w := *start
	l := newLikelihood(len(folds[0].rows))
	var gradient, momentum, variance weights
	var done, pending, steps int
	for k := 0; done < budget && ctx.Err() == nil; k++ {
		if k%len(examples) == 0 {
			random.Shuffle(stream, examples)
		}
		e := examples[k%len(examples)]
		l.differentiate(&w, e, &gradient)
		done += len(e.nodes)
		pending += len(e.nodes)
		if pending < batch {
			continue
		}
		steps++
		warmth := min(1, float32(steps)/10)
		step := stepSize * warmth * max(0, 1-float32(done)/float32(budget))
		for f, g := range &gradient {
			g -= precision * (w[f] - start[f]) * float32(pending) / float32(arrivals)
			momentum[f] += (g - momentum[f]) / float32(min(steps, 5))
			variance[f] += (g*g - variance[f]) / float32(min(steps, 100))
			w[f] += step * momentum[f] / float32(math.Sqrt(float64(variance[f]))+1e-6)
		}
		gradient = weights{}
		pending = 0
	}
	return &w
}

// A likelihood is the scratch memory for differentiating that of one cascade.
type likelihood struct {
	pairs       [Longest][]pair                 // for each arrival, the pairs of its row
	activations [Longest][][hiddenUnits]float32 // and their hidden units' activations
	pull        []float32                       // by node: Σ rate/lag
	pulled      []int32                         // the nodes that have any pull
	reached     []bool                          // by node
}

// A pair is an entry of a row, under the present weights.
type pair struct {
	target int32
	rate   float32
	slope  float32 // of the log-likelihood against the rate
}

func newLikelihood(nodes int) *likelihood {
	return &likelihood{pull: make([]float32, nodes), reached: make([]bool, nodes)}
}

// differentiate adds the gradient of one cascade's log-likelihood, and returns that log-likelihood.
func (l *likelihood) differentiate(w *weights, e example, gradient *weights) (logLikelihood float64) {
	sources := e.nodes[:len(e.nodes)-1]
	for k, source := range sources {
		r := &e.rows[source]
		l.pairs[k] = l.pairs[k][:0]
		l.activations[k] = slices.Grow(l.activations[k][:0], len(r.targets))[:len(r.targets)]
		for p, target := range r.targets {
			rate := portable.Exp(float64(w.predict(&r.pairs[p], &l.activations[k][p])))
			l.pairs[k] = append(l.pairs[k], pair{target: target, rate: float32(rate)})
		}
	}
	background := float32(portable.Exp(float64(*w.background())))
	waiting := float32(1) // the activity of the nodes not yet reached
	for k, source := range sources {
		next := e.nodes[k+1]
		l.reached[source] = true
		waiting = max(waiting-e.activity[source], e.activity[next])
		own, all := background*e.activity[next], background*waiting
		chosen, total := l.choose(k+1, next, own, all)
		*gradient.background() += own/chosen - all/total
		logLikelihood += math.Log(float64(chosen / total))
	}
	for k, source := range sources {
		l.reached[source] = false
		for p, pair := range l.pairs[k] {
			if pair.slope != 0 {
				w.differentiate(&e.rows[source].pairs[p], &l.activations[k][p], pair.slope*pair.rate, gradient)
			}
		}
	}
	return logLikelihood
}

// choose weighs the node that came kth, and all the nodes that were waiting, given
// their backgrounds. It adds to each pair's slope its part in that choice.
func (l *likelihood) choose(k int, next int32, own, all float32) (chosen, total float32) {
	first := max(0, k-window)
	pull := l.pull
	for q := first; q < k; q++ {
		near := 1 / float32(k-q)
		for _, p := range l.pairs[q] {
			if pull[p.target] == 0 {
				l.pulled = append(l.pulled, p.target)
			}
			pull[p.target] += near * p.rate
		}
	}
	chosen = own + pull[next]*pull[next]
	total = all
	for _, node := range l.pulled {
		if l.reached[node] {
			pull[node] = 0
		}
		total += pull[node] * pull[node]
	}
	// The slope of log(chosen/total) against a pull is −2 pull/total, plus 2 pull/chosen for the node that came.
	pull[next] *= 1 - total/chosen
	for q := first; q < k; q++ {
		factor := -2 / (float32(k-q) * total)
		pairs := l.pairs[q]
		for p := range pairs {
			pairs[p].slope += factor * pull[pairs[p].target]
		}
	}
	for _, node := range l.pulled {
		pull[node] = 0
	}
	l.pulled = l.pulled[:0]
	return chosen, total
}
