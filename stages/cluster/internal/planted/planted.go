// Package planted finds groups by sampling from the posterior of a planted
// partition, and says how sure it is of each node. Start with [Find].
//
// # The model
//
// A share λ of the ties, the cohesion, is drawn within groups, and the rest
// anywhere. Either way a pair is drawn in proportion to its nodes' degrees. This
// is the "independent LFR" model of Prokhorenkova and Tikhonov (2019). Beside a
// network with no groups, a partition has the log likelihood
//
//	L = Σ_g m_g ln(1 + λ/(1 − λ) · v_g/p_g) + m ln(1 − λ) + Σ_e h(z_e)
//
// where group g has m_g of the m ties, the share v_g of the degrees, and the
// share p_g of the ties that chance would put within it. The last sum is over
// the ties within groups: z_e says how heavy a tie is, and h how much likelier
// that is within a group than between two. The groups' sizes have a symmetric
// Dirichlet prior, of concentration α. All of λ, h and α are learnt.
//
// Where the weights are very unequal, the model is also fitted with the weight
// itself as the draws, so that a light tie is hardly a tie (graph.go).
//
// # The method
//
// A chain of Gibbs samples starts from many small groups and merges them, step
// by step, and returns to the number that had the most evidence (chain.go).
// Triangles count for less in that choice, since friends of a friend meet even
// without groups (closure.go).
//
// Each node then goes where most samples put it (consensus.go). Such an average
// is far more accurate than the one best partition when groups are weak (Zhang
// and Moore, 2014). It stands only if the evidence favours it over no groups
// (evidence.go).
package planted

import (
	"cmp"
	"context"
	"math"
	"slices"
	"sync/atomic"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/data/table"
	"github.com/reweave/reweave/internal/parallel"
	"github.com/reweave/reweave/internal/progress"
	"github.com/reweave/reweave/internal/random"
	"github.com/reweave/reweave/stages/internal/graphs"
)

// Options says how to search.
type Options struct {
	Groups int // how many groups to make, at most one for each node; 0 finds their number
	Chains int // how many independent chains to run; 0 chooses by the size of the network
	// Listed, if not nil, are the nodes among which Groups is counted. The others may form further groups.
	Listed []int32
	// Limit, if not nil, is a label for each node. A component gets no more groups than its nodes have labels.
	Limit   []int32
	Seed    uint64
	Threads int
}

// A Division puts each node in a group.
type Division struct {
	Label      []int32   // the group of each node; the labels in use need not be consecutive
	Confidence []float64 // the share of the posterior in which each node is in its group
	// Supported says that the evidence favours groups, in the largest connected
	// component or, for a fixed number of groups, in the whole network.
	Supported bool
}

// fewestNodes is the size below which a component cannot give evidence for groups.
const fewestNodes = 6

// Find divides a network whose weights are positive and finite. Unless the number
// of groups is fixed, it takes each connected component as a network by itself.
// The result does not depend on the number of threads.
func Find(ctx context.Context, network *data.Network, o Options) (*Division, error) {
	nodes := network.Nodes.Len()
	ties := tiesOf(network)
	d := &Division{Label: make([]int32, nodes), Confidence: slices.Repeat([]float64{1}, nodes)}
	var parts []component
	switch o.Groups {
	case 0:
		parts = components(ties, d.Label)
	case 1:
	default:
		parts = []component{{members: table.Range(0, nodes), ties: ties}}
	}

	s := search{Options: o, effort: effortFor(max(nodes, len(ties)/50))}
	if o.Chains == 0 {
		s.Chains = s.effort.chains
	}
	// The prior expects groups in one component, so that many of them give no more false alarms.
	s.bar = math.Log(float64(len(parts)))
	for _, part := range parts {
		s.work += int64(len(part.ties) * s.Chains)
	}
	settle := func(i, threads int) {
		found := s.divide(ctx, parts[i], random.Split(o.Seed, uint64(i)), threads)
		supported := found.evidence > s.bar
		if i == 0 {
			d.Supported = supported
		}
		if ctx.Err() == nil && (supported || o.Groups > 0) {
			for at, v := range parts[i].members {
				d.Label[v] = parts[i].members[found.label[at]]
				d.Confidence[v] = found.confidence[at]
			}
		}
	}
	if len(parts) == 0 {
		return d, nil
	}
	// The largest component shares its chains among the threads, and each other takes one thread.
	settle(0, o.Threads)
	return d, parallel.For(ctx, o.Threads, len(parts)-1, func(_, i int) { settle(i+1, 1) })
}

// A search holds what the components of a network have in common.
type search struct {
	Options
	effort effort
	bar    float64 // the evidence that a division must pass

	work int64        // ties × chains, over all components
	done atomic.Int64 // how much of it is done
}

// An estimate is the consensus of some samples.
type estimate struct {
	label      []int32
	confidence []float64
	evidence   float64 // the log of the odds against no groups
}

// divide finds the groups of a component.
func (s *search) divide(ctx context.Context, part component, seed uint64, threads int) estimate {
	nodes := len(part.members)
	b := bounds{2, nodes}
	if s.Groups > 0 {
		b = bounds{s.Groups, s.Groups}
	} else if s.Limit != nil {
		labels := graphs.Pick(s.Limit, part.members)
		slices.Sort(labels)
		b.most = len(slices.Compact(labels))
	}
	if b.most < b.fewest {
		return estimate{}
	}
	found := s.pool(ctx, tieGraph(nodes, part.ties), b, seed, threads)
	if g := weightGraph(nodes, part.ties); g != nil && ctx.Err() == nil && s.showsMore(ctx, g, found, b, seed) {
		return s.pool(ctx, g, b, seed, threads)
	}
	return found
}

// showsMore reports whether a graph of the weights shows groups that the ties missed.
//
// Many light ties can hide what the heavy ones show. So one short chain searches the
// weights, and its groups must explain them clearly better than those already found do.
func (s *search) showsMore(ctx context.Context, g *graph, found estimate, b bounds, seed uint64) bool {
	explained := s.bar
	if found.evidence > s.bar {
		explained = max(explained, g.measureAt(found.label).evidence(0)+g.noise())
	}
	c := newChain(s.listen(ctx, 0), g, b, seed)
	c.descend(floorFor(g, 0), s.effort.sweeps/2)
	return c.bestScore > explained
}

// pool runs the chains on a graph, and gives the consensus of those that did about as well as the best.
func (s *search) pool(ctx context.Context, g *graph, b bounds, seed uint64, threads int) estimate {
	if s.Groups > 0 && s.Listed != nil {
		clear(g.listed)
		for _, v := range s.Listed {
			g.listed[v] = 1
		}
	}
	g.findClosingTies()
	chains := make([]sampling, s.Chains)
	err := parallel.For(ctx, threads, s.Chains, func(_, i int) {
		c := newChain(s.listen(ctx, len(g.ends)/2), g, b, random.Split(seed, uint64(i)))
		if i%4 < 3 { // every fourth chain keeps only the groups that add to the evidence
			c.kappa = generous
		}
		chains[i] = c.run(floorFor(g, i), s.effort)
	})
	if err != nil {
		return estimate{}
	}
	best := slices.MaxFunc(chains, func(a, b sampling) int { return cmp.Compare(a.score, b.score) })
	var samples, supported [][]int32
	evidence := math.Inf(-1)
	for _, c := range chains {
		if c.score >= best.score-g.noise() {
			samples = append(samples, c.samples...)
		}
		if c.evidence > s.bar {
			supported = append(supported, c.label)
		}
		evidence = max(evidence, c.evidence)
	}
	label, confidence := g.consensus(samples, best.label, b.fewest)
	allowForDissent(confidence, label, supported)
	if evidence <= s.bar {
		// The samples of a tiny network wander, and the consensus alone may show more.
		evidence = g.measureAt(label).evidence(0)
	}
	return estimate{label, confidence, evidence}
}

// listen gives the context of a chain on so many ties, whose progress adds to that of the search.
func (s *search) listen(ctx context.Context, ties int) context.Context {
	var reported int64
	return progress.Listen(ctx, func(fraction float64) {
		more := int64(fraction*float64(ties)) - reported
		if more > 0 {
			reported += more
			progress.Report(ctx, min(float64(s.done.Add(more))/float64(s.work), 1))
		}
	})
}
