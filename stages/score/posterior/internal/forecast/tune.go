package forecast

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/reweave/reweave/stages/internal/vector"
)

// firstWeights are those before tuning. They favour the kind after and long half-lives, since those counts are the
// least noisy.
var firstWeights = counts{0.3, 1, 0.3, 0.1, 0.3, 0.1, 0.03, 0.1, 0.03}

// Tune finds the model under which the earlier cascades best predict the held-out ones.
// It also returns the model's [Validation.ReciprocalRanks].
func Tune(ctx context.Context, v Validation, threads int) (best Model, reciprocals []float64, err error) {
	sources := make([]bool, v.Nodes.Len())
	for _, node := range v.Node[len(v.Earlier.Node):] {
		sources[node] = true
	}
	m := Model{weights: firstWeights}
	pairs, err := countPairs(ctx, v.Earlier, sources, m.weights, threads)
	choices := v.choices(m, pairs)
	highest := math.Inf(-1)
	for _, m.power = range []float64{0.2, -0.4, -0.2, 0} { // each fit starts from the last one's weights
		if likelihood := m.fit(choices, m.factors(v.Earlier)); likelihood > highest {
			best = m
			highest = likelihood
		}
	}
	return best, v.ReciprocalRanks(best.rate(v.Earlier, pairs), true, inverseLag), err
}

// A choice is a held-out arrival and its chief rivals. The node that came is first.
// The counts of each are summed over the earlier arrivals, with the kernel.
type choice []pair

// choices takes the nodes that a model ranks highest before each arrival.
// It leaves out the arrivals that are not among them, since no weights would rank those well.
func (v Validation) choices(m Model, pairs [][]pair) (all []choice) {
	const rivals = 30
	place := make([]int, v.Nodes.Len()) // in the choice, counting from 1
	v.predict(m.rate(v.Earlier, pairs), true, inverseLag, func(p prediction) {
		if len(p.waiting) > rivals {
			vector.Nth(p.waiting, rivals, func(a, b int32) int { return cmp.Compare(p.scores[b], p.scores[a]) })
		}
		nodes := p.waiting[:min(len(p.waiting), rivals)]
		chosen := slices.Index(nodes, v.Node[p.row])
		if chosen < 0 {
			return
		}
		nodes[0], nodes[chosen] = nodes[chosen], nodes[0]
		c := make(choice, len(nodes))
		for k, node := range nodes {
			c[k].target = node
			place[node] = k + 1
		}
		for from := max(p.first, p.row-window); from < p.row; from++ {
			targets := pairs[v.Node[from]]
			for k := range targets {
				if at := place[targets[k].target]; at > 0 {
					c[at-1].counts.add(&targets[k].counts, float32(inverseLag(from, p.row)))
				}
			}
		}
		for _, node := range nodes {
			place[node] = 0
		}
		all = append(all, c)
	})
	return all
}

// fit sets the weights, and returns the log-likelihood of the choices. It takes a node's chance to be in proportion
// to the square of its score, which stresses the top of the ranking. Each step multiplies a weight by the
// derivative of the chosen nodes' log-scores, over the value that the model expects of that derivative.
func (m *Model) fit(choices []choice, factors []float32) (likelihood float64) {
	const steps, prior = 15, 0.3
	for range steps {
		var seen, expected counts
		likelihood = 0
		for _, c := range choices {
			var total float32
			var slopes counts
			for k := range c {
				factor := factors[c[k].target]
				c[k].rate = factor * c[k].counts.dot(&m.weights)
				total += c[k].rate * c[k].rate
				slopes.add(&c[k].counts, factor*c[k].rate)
			}
			seen.add(&c[0].counts, factors[c[0].target]/c[0].rate)
			expected.add(&slopes, 1/total)
			likelihood += math.Log(float64(c[0].rate * c[0].rate / total))
		}
		for k, weight := range m.weights {
			// The prior pulls each weight towards its first value.
			m.weights[k] = (weight*seen[k] + prior) / (expected[k] + prior/firstWeights[k])
		}
	}
	return likelihood
}
