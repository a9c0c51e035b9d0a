package forecast

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/data/table"
	"github.com/reweave/reweave/internal/parallel"
	"github.com/reweave/reweave/internal/portable"
	"github.com/reweave/reweave/internal/progress"
	"github.com/reweave/reweave/stages/internal/vector"
)

// window is the longest lag at which two arrivals are said to meet.
const window = 50

// A count is a sum over the meetings of a source and a target. These are the three kinds, and what a meeting adds.
const (
	justAfter = iota // 1/lag^1.5, if the target came later
	after            // 1/√lag, likewise
	before           // 1/√lag, if it came earlier
	kinds
)

// Each kind is counted with three half-lives, in shares of all the cascades. Under the
// first nothing is forgotten, and under the last little but the latest tenth counts.
var halfLives = [...]float64{math.Inf(1), 0.25, 0.05}

// counts has a number for each half-life and kind.
type counts [len(halfLives) * kinds]float32

func (c *counts) dot(weights *counts) (sum float32) {
	for k := range c {
		sum += c[k] * weights[k]
	}
	return sum
}

func (c *counts) add(other *counts, factor float32) {
	for k := range c {
		c[k] += factor * other[k]
	}
}

// byLag has what a meeting adds to each kind, for the lags from −window to window.
var byLag = func() (added [2*window + 1][kinds]float32) {
	for k := 1; k <= window; k++ {
		root := float32(math.Sqrt(float64(k)))
		added[window+k][justAfter] = 1 / (root * root * root)
		added[window+k][after] = 1 / root
		added[window-k][before] = 1 / root
	}
	return added
}()

// A pair is a target of some source, with their counts.
type pair struct {
	target int32
	rate   float32 // the weighted sum of the counts
	counts counts
}

// A history is a set of cascades, prepared for counting.
type history struct {
	*data.Cascades
	byNode  *data.Adjacency           // each node's cascades
	rows    *data.Adjacency           // and its row in each of them
	weights [][len(halfLives)]float32 // of each cascade under each half-life; their mean is about 1
}

func newHistory(c *data.Cascades) history {
	h := history{c, c.ByNode(), table.Members(c.Node, c.Nodes.Len()), make([][len(halfLives)]float32, c.Len())}
	for cascade := range h.weights {
		age := 1 - float64(cascade)/float64(c.Len())
		for k, halfLife := range halfLives {
			decay := math.Ln2 / halfLife
			h.weights[cascade][k] = float32(max(1, decay) * portable.Exp(-decay*age))
		}
	}
	return h
}

// A source keeps only its likeliest targets, so that memory grows with the nodes and not with the pairs.
// The sources share a budget of pairs, within these bounds for each.
const (
	pairBudget    = 4_000_000
	fewestTargets = 20
	mostTargets   = 300
)

// countPairs gives each wanted source, or each one if wanted is nil, the targets that have the highest rates.
func countPairs(ctx context.Context, c *data.Cascades, wanted []bool, weights counts, threads int) ([][]pair, error) {
	h := newHistory(c)
	nodes := c.Nodes.Len()
	targets := max(fewestTargets, min(pairBudget/nodes, mostTargets))
	counters := make([]counter, max(threads, 1))
	for k := range counters {
		counters[k] = counter{history: h, place: make([]int32, nodes)}
	}
	pairs := make([][]pair, nodes)
	return pairs, parallel.For(ctx, threads, nodes, func(worker, node int) {
		if node%(1+nodes/100) == 0 {
			progress.Report(ctx, float64(node)/float64(nodes))
		}
		if wanted == nil || wanted[node] {
			counters[worker].count(int32(node))
			pairs[node] = counters[worker].best(targets, &weights)
		}
	})
}

// A counter is the scratch memory of one thread, for one source at a time.
type counter struct {
	history
	pairs []pair
	place []int32 // by target: its place in pairs, counting from 1; 0 if it has none
}

// count adds up the meetings of a source, and turns each count into a share of the source's total.
// Some imagined meetings are added to that total, so that a source that was seldom seen predicts little.
func (c *counter) count(source int32) {
	imagined := [kinds]float32{justAfter: 20, after: 75, before: 75} // about what ten arrivals add
	var totals counts
	c.pairs = c.pairs[:0]
	cascades := c.byNode.Neighbours(source)
	for k, own := range c.rows.Neighbours(source) {
		first, end := c.Start[cascades[k]], c.Start[cascades[k]+1]
		for row := max(first, own-window); row < min(end, own+window+1); row++ {
			if row == own {
				continue
			}
			added := &byLag[window+row-own]
			sums := c.countsOf(c.Node[row])
			for h, weight := range &c.weights[cascades[k]] {
				sums[h*kinds+justAfter] += weight * added[justAfter]
				sums[h*kinds+after] += weight * added[after]
				sums[h*kinds+before] += weight * added[before]
			}
		}
	}
	for _, p := range c.pairs {
		c.place[p.target] = 0
		for k, count := range &p.counts {
			totals[k] += count
		}
	}
	for k, total := range totals {
		scale := 1 / (total + imagined[k%kinds])
		for j := range c.pairs {
			c.pairs[j].counts[k] *= scale
		}
	}
}

// countsOf returns the counts of a target, which it adds if it is new.
func (c *counter) countsOf(target int32) *counts {
	if c.place[target] == 0 {
		c.pairs = append(c.pairs, pair{target: target})
		c.place[target] = int32(len(c.pairs))
	}
	return &c.pairs[c.place[target]-1].counts
}

// best returns up to n of the pairs, with the highest rates under some weights, in no order.
func (c *counter) best(n int, weights *counts) []pair {
	if len(c.pairs) <= n {
		return slices.Clone(c.pairs)
	}
	for k := range c.pairs {
		c.pairs[k].rate = c.pairs[k].counts.dot(weights)
	}
	vector.Nth(c.pairs, n, func(a, b pair) int { return cmp.Compare(b.rate, a.rate) })
	return slices.Clone(c.pairs[:n])
}
