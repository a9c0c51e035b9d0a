// Package simulate spreads cascades over a network, and observes them with or
// without noise.
package simulate

import (
	"context"
	"fmt"
	"slices"
	"sync"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/internal/random"
	"github.com/reweave/reweave/stages"
)

// MaxArrivals is the most that one simulation may produce.
const MaxArrivals = 30_000_000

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
	case p.BetaK != nil:
		return *p.BetaK * float64(network.Nodes.Len()) / float64(ends)
	}
	return 2 * float64(network.Nodes.Len()) / float64(ends)
}

// A process spreads one cascade after another.
type process interface {
	// spread appends the arrivals of a cascade, in order of time.
	spread(source int32, to *arrivals)
}

type arrivals struct {
	node []int32
	time []float64
}

var spareArrivals = sync.Pool{New: func() any { return new(arrivals) }}

// Spread lets each node start a cascade at time 0 with probability F, and names
// the cascade after it. Cascades follow the direction of links, and ignore
// their weights. A β above 1 counts as 1.
func Spread(ctx context.Context, network *data.Network, p Params, seed uint64) (*data.Cascades, error) {
	if err := p.check(); err != nil {
		return nil, err
	}
	var model process
	if p.Model == "sir" && p.Recovery == 1 && p.Delay == "step" {
		model = newWaves(network, p, random.Split(seed, 0))
	} else {
		model = newEvents(network, p, random.Split(seed, 0))
	}

	all := spareArrivals.Get().(*arrivals)
	defer spareArrivals.Put(all)
	all.node, all.time = all.node[:0], all.time[:0]
	c := &data.Cascades{Nodes: network.Nodes, Start: []int32{0}, Steps: p.Delay == "step"}
	sources := random.New(random.Split(seed, 1))
	for source, id := range network.Nodes.IDs {
		if sources.Float64() >= p.F {
			continue
		}
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		model.spread(int32(source), all)
		if len(all.node) > MaxArrivals {
			return nil, fmt.Errorf("the first %d cascades already have more than %d arrivals; lower f or beta, or set a horizon", c.Len()+1, MaxArrivals)
		}
		c.Names, c.Start = append(c.Names, id), append(c.Start, int32(len(all.node)))
	}
	c.Node, c.Time = slices.Clone(all.node), slices.Clone(all.time)
	return observe(c, p, random.Split(seed, 2)), nil
}
