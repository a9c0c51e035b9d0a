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
// # The method
//
// A chain of Gibbs samples starts from many small groups and merges them, step
// by step, and returns to the number that had the most evidence (chain.go).
// Each node then goes where most samples put it (consensus.go). Such an average
// is far more accurate than the one best partition when groups are weak (Zhang
// and Moore, 2014). It stands only if the evidence favours it over no groups
// (evidence.go).
package planted

import (
	"context"
	"math"
	"slices"
	"sync/atomic"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/data/table"
	"github.com/reweave/reweave/internal/parallel"
	"github.com/reweave/reweave/internal/progress"
	"github.com/reweave/reweave/internal/random"
)

// Options says how to search.
type Options struct {
	Groups  int // how many groups to make, at most one for each node; 0 finds their number
	Chains  int // how many independent chains to run; 0 chooses by the size of the network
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

	s := search{Options: o, effort: effortFor(len(ties))}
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

// A sampling is what one chain found.
type sampling struct {
	samples  [][]int32 // of the labels
	score    float64   // for comparing one chain with another
	evidence float64   // the log of the odds against no groups
}

// An estimate is the consensus of the chains.
type estimate struct {
	label      []int32
	confidence []float64
	evidence   float64
}

// divide runs the chains on a component, and pools those that did about as well as the best.
func (s *search) divide(ctx context.Context, part component, seed uint64, threads int) estimate {
	g := newGraph(len(part.members), part.ties)
	chains := make([]sampling, s.Chains)
	err := parallel.For(ctx, min(threads, s.effort.atOnce), s.Chains, func(_, i int) {
		c := newChain(s.listen(ctx, len(part.ties)), g, s.Groups, random.Split(seed, uint64(i)))
		chains[i] = c.run(guides(g)[i%guideCount], s.effort)
	})
	if err != nil {
		return estimate{}
	}
	best := chains[0]
	for _, e := range chains {
		if e.score > best.score {
			best = e
		}
	}
	// Each node adds a little noise to a score.
	noise := math.Sqrt(float64(g.nodes()))
	var samples [][]int32
	pooled := estimate{evidence: math.Inf(-1)}
	for _, e := range chains {
		if e.score >= best.score-noise {
			samples = append(samples, e.samples...)
		}
		pooled.evidence = max(pooled.evidence, e.evidence)
	}
	start, _ := consensus(best.samples, best.samples[len(best.samples)-1], s.Groups)
	pooled.label, pooled.confidence = consensus(samples, start, s.Groups)
	if distinct(pooled.label) == 1 {
		pooled.evidence = math.Inf(-1)
	} else if pooled.evidence <= s.bar {
		// The samples of a tiny network wander, and the consensus alone may show more.
		c := newChain(ctx, g, s.Groups, seed)
		c.label = slices.Clone(pooled.label)
		c.recount()
		pooled.evidence = c.measure().evidence(0)
	}
	return pooled
}

// listen gives the context of a chain on so many ties, whose progress adds to that of the search.
func (s *search) listen(ctx context.Context, ties int) context.Context {
	var reported int64
	return progress.Listen(ctx, func(fraction float64) {
		more := int64(fraction*float64(ties)) - reported
		if more > 0 {
			reported += more
			progress.Report(ctx, float64(s.done.Add(more))/float64(s.work))
		}
	})
}
