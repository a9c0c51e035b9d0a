// Package simulate spreads cascades over a network, and observes them with or
// without noise. Start with [Spread]. The usual model has a quick form of its
// own in waves.go, and events.go runs all the others.
package simulate

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"sync"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/internal/progress"
	"github.com/reweave/reweave/internal/random"
	"github.com/reweave/reweave/stages"
	"github.com/reweave/reweave/stages/internal/graphs"
)

// Params says how cascades spread, and what is seen of them. Start from [Defaults].
type Params struct {
	Model     string   `doc:"How nodes pass a cascade on: until they recover (sir), for ever (si), or once enough of their neighbours have it (threshold)." oneof:"sir,si,threshold"`
	Beta      *float64 `doc:"The probability β that one try over one link succeeds; for threshold, the weight of each link. Without it or beta_k, β is 2/⟨k⟩, and a threshold weight is 1/(in-)degree." min:"0" max:"1"`
	BetaK     *float64 `doc:"Sets β to this number over the mean degree ⟨k⟩, which is 2E/N, or E/N in a directed network." min:"0"`
	F         float64  `doc:"The probability that a node starts a cascade." min:"0" max:"1"`
	Recovery  float64  `doc:"For sir, the probability that a node recovers after each round of tries." min:"0" max:"1"`
	Delay     string   `doc:"How long a success takes to arrive: one step, or a random real time with mean 1." oneof:"step,exponential,rayleigh"`
	Horizon   float64  `doc:"The last time at which an arrival can happen; 0 lets each cascade run to its end." min:"0"`
	HideTimes float64  `doc:"The probability that an arrival is seen without its time." min:"0" max:"1"`
	HideNodes float64  `doc:"The share of nodes that spread cascades but are never seen." min:"0" max:"1"`
	Jitter    float64  `doc:"The standard deviation of normal noise added to each time, in steps." min:"0"`
}

// Defaults is the model of Liao and Zeng: SIR with one try for each link, seen in full.
var Defaults = Params{Model: "sir", F: 0.5, Recovery: 1, Delay: "step"}

func (p Params) check() error {
	switch {
	case !slices.Contains([]string{"sir", "si", "threshold"}, p.Model):
		return stages.Blame("model", "%q is unknown", p.Model)
	case !slices.Contains([]string{"step", "exponential", "rayleigh"}, p.Delay):
		return stages.Blame("delay", "%q is unknown", p.Delay)
	case p.Beta != nil && p.BetaK != nil:
		return stages.Blame("beta_k", "give either beta or beta_k, not both")
	}
	return nil
}

// beta is β on a network. It exceeds 1 if beta_k exceeds the mean degree.
func (p Params) beta(network *data.Network) float64 {
	ends := len(network.Out().To)
	switch {
	case p.Beta != nil:
		return *p.Beta
	case ends == 0:
		return 0
	}
	return *cmp.Or(p.BetaK, new(2.0)) * float64(network.Nodes.Len()) / float64(ends)
}

// A process spreads one cascade after another.
type process interface {
	// spread appends the arrivals of a cascade, in order of time.
	spread(source int32, to *arrivals)
}

func newProcess(network *data.Network, p Params, seed uint64) process {
	if p.Model == "sir" && p.Recovery == 1 && p.Delay == "step" {
		return newWaves(network, p, seed)
	}
	return newEvents(network, p, seed)
}

// arrivals is the nodes and times of one cascade after another.
type arrivals struct {
	node []int32
	time []float64
}

func (a *arrivals) clear() {
	a.node = a.node[:0]
	a.time = a.time[:0]
}

var spareArrivals = sync.Pool{New: func() any { return new(arrivals) }}

// The parts of a simulation, each of which has a random stream of its own.
const (
	spreadingPart = iota
	sourcesPart
	observingPart
	sampleSpreadingPart
	sampleSourcesPart
)

// Spread lets each node start a cascade at time 0 with probability F, and names
// the cascade after it. Cascades follow the direction of links, and ignore
// their weights. A β above 1 counts as 1.
func Spread(ctx context.Context, network *data.Network, p Params, seed uint64) (*data.Cascades, error) {
	if err := p.check(); err != nil {
		return nil, err
	}
	stream := random.New(random.Split(seed, sourcesPart))
	sources := graphs.Where(network.Nodes.Len(), func(int32) bool { return stream.Float64() < p.F })
	all := spareArrivals.Get().(*arrivals)
	defer spareArrivals.Put(all)
	all.clear()
	c := &data.Cascades{Nodes: network.Nodes, Start: []int32{0}, Steps: p.Delay == "step"}
	model := newProcess(network, p, random.Split(seed, spreadingPart))
	sampled := false
	for done, source := range sources {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		model.spread(source, all)
		total := float64(len(all.node))
		share := float64(done+1) / float64(len(sources))
		if !sampled && total > MaxArrivals/100 && total > MaxArrivals*share {
			// At this pace the limit would be passed. A fair sample tells whether to give up now.
			sampled = true
			sample := newProcess(network, p, random.Split(seed, sampleSpreadingPart))
			total = max(total, leastArrivals(ctx, sample, sources, random.Split(seed, sampleSourcesPart)))
			room := MaxArrivals + network.Nodes.Len() // growing by steps would take thrice the memory
			all.node = append(make([]int32, 0, room), all.node...)
			all.time = append(make([]float64, 0, room), all.time...)
		}
		if total > MaxArrivals {
			return nil, fmt.Errorf("these %d cascades would have more than %d arrivals; "+
				"lower f or beta, or set a horizon", len(sources), MaxArrivals)
		}
		c.Names = append(c.Names, network.Nodes.IDs[source])
		c.Start = append(c.Start, int32(len(all.node)))
		if done%256 == 255 {
			progress.Report(ctx, share)
		}
	}
	c.Node = slices.Clone(all.node)
	c.Time = slices.Clone(all.time)
	return observe(c, p, random.Split(seed, observingPart)), nil
}
