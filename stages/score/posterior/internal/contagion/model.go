package contagion

import (
	"cmp"
	"context"

	"github.com/reweave/reweave/internal/random"
)

// usualOutside is the share of arrivals that is put down to outside causes until the data say otherwise.
const usualOutside = 0.01

// A model is what the sampler learns besides the links.
type model struct {
	prior       prior
	link        *hazard // by the time since the parent arrived
	outside     float64 // the share of arrivals, sources aside, that come from outside
	longOutside float64 // the same, but counting only those in cascades of more than one interval
	discount    float64 // the factor on the baseline hazard; see [Sampler.EndAnnealing]

	linkPrior profile
	ages      *hazard // a broad guess at the time from a cascade's start to an arrival
	headStart int32   // how long before its first known time a cascade may have begun
}

// newModel starts with weak links, and outside causes that explain everything. As links take over, the outside
// share falls and the likelihood grows sharper. That is annealing, and frees the chain from its first guess.
func newModel(t *timeline, directed bool) model {
	delay := t.age / 2
	if t.Steps {
		delay = max(0.1, t.age/100) // nearly every hop takes one step
	}
	// Cascades that reach nearly everyone need strong links: from a weak start
	// the sampler settles on three times too many.
	cover := float64(len(t.arrivals)) / (float64(t.Len()) * float64(t.Nodes.Len()))
	strength := max(0.1, min(cover*cover*cover*cover, 0.5))
	return model{
		prior:     newPrior(t.Nodes.Len(), directed),
		link:      newHazard(lomax(strength, delay, t.horizon), t.horizon),
		outside:   0.1,
		discount:  firstDiscount,
		linkPrior: lomax(0.3, delay, t.horizon),
		ages:      newHazard(lomax(0.5, 2*t.age, t.horizon), t.horizon),
		headStart: int32(1 + t.age/4),
	}
}

// setOdds completes an arrival whose tick and outside odds are set. It returns
// the cumulative hazard that the links from its parents met before it.
func (s *Sampler) setOdds(w *worker, a *arrival, parents []int32) (waitedInAll float64) {
	link := s.link
	_, exposure := link.at(s.remaining(a.tick))
	a.exposure = float32(exposure)
	all := float64(a.outside)
	for _, parent := range parents {
		odds, waited := link.at(a.tick - w.tickOf[parent])
		all = either(all, odds)
		waitedInAll += waited
	}
	a.odds = all
	return waitedInAll
}

// refresh works out the odds of every arrival from scratch.
func (s *Sampler) refresh(ctx context.Context, net network) error {
	err := s.eachCascade(ctx, func(w *worker, cascade, _ int, _ *random.Stream) {
		s.setOutside(cascade)
		for _, node := range w.nodes {
			s.setOdds(w, w.arrivalOf[node], w.reached(net, inwards, node))
		}
	})
	return cmp.Or(err, s.sumExposures(ctx))
}

func (s *Sampler) sumExposures(ctx context.Context) error {
	return s.each(ctx, len(s.exposures), func(_ *worker, node int, _ *random.Stream) {
		sum := 0.0
		for _, a := range s.arrivals[s.byNode.Start[node]:s.byNode.Start[node+1]] {
			sum += float64(a.exposure)
		}
		s.exposures[node] = sum
	})
}

// statistics are what the model is fitted to, from some of the cascades.
type statistics struct {
	waits       lifeTable
	followers   float64 // arrivals after their cascade's first known time
	outside     float64 // how many of them outside causes are responsible for
	longOutside float64 // and how many of those are in cascades of more than one interval
}

// learn fits the model to the present network. That is a step of stochastic EM, in
// which each cause of an arrival counts as much as its responsibility for it.
//
// The chain starts with too many weak links, and EM trades them for fewer strong ones only
// slowly. So if their number has just fallen, it is expected to fall by momentum times as much again.
func (s *Sampler) learn(ctx context.Context, momentum float64) error {
	const priorArrivals = 10 // the weight of usualOutside
	net := s.network()
	growth := 1 + momentum*(max(0.8, min(net.ends()/s.prior.total, 1))-1)
	var byPart [parts]statistics
	err := s.eachCascade(ctx, func(w *worker, _, part int, stream *random.Stream) {
		s.collect(w, net, &byPart[part], stream)
	})
	var total statistics
	for _, part := range &byPart {
		for b, row := range &part.waits {
			total.waits[b].events += row.events / growth
			total.waits[b].ended += row.ended
			total.waits[b].ticks += row.ticks
		}
		total.followers += part.followers
		total.outside += part.outside
		total.longOutside += part.longOutside
	}
	s.link = total.waits.fit(s.linkPrior, s.horizon)
	s.outside = (total.outside + priorArrivals*usualOutside) / (total.followers + priorArrivals)
	s.longOutside = total.longOutside / (total.followers + priorArrivals)
	if s.untimed == 1 {
		s.outside = usualOutside // without a single time, nothing tells outside causes from links
	}
	return cmp.Or(err, s.fitPrior(ctx, net, growth), s.refresh(ctx, net))
}

// collect adds the worker's cascade to some statistics.
func (s *Sampler) collect(w *worker, net network, sums *statistics, stream *random.Stream) {
	outside := 0.0
	for _, node := range w.nodes {
		if a := w.arrivalOf[node]; a.tick > 0 {
			sums.followers++
			outside += a.fromOutside()
		}
	}
	sums.outside += outside
	if len(w.nodes) > intervalSize {
		sums.longOutside += outside
	}
	for k := stream.IntN(s.budget.stride); k < len(w.nodes); k += s.budget.stride {
		node := w.nodes[k]
		a := w.arrivalOf[node]
		missed := net[outwards].Degree(node) - len(w.reached(net, outwards, node))
		sums.waits.add(s.remaining(a.tick), float64(missed), 0)
		for _, parent := range w.reached(net, inwards, node) {
			delay := a.tick - w.tickOf[parent]
			odds, _ := s.link.at(delay)
			sums.waits.add(delay, 1, a.responsibility(odds))
		}
	}
}
