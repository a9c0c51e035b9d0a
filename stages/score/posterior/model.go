package posterior

import (
	"cmp"
	"context"
	"slices"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/internal/random"
)

// parts is how many pieces a pass over cascades or nodes is cut into. It is
// fixed, so that sums are taken in the same order on any number of threads.
const parts = 32

// A model is what the sampler learns besides the links.
type model struct {
	prior   prior
	link    *hazard // by the time since the parent arrived
	outside *hazard // by the time since the cascade began, before exposure
	ages    *hazard // a broad guess at the times of arrivals
	lead    int32   // how long before its first known time a cascade may have begun

	linkPrior, outsidePrior profile

	followers float64 // arrivals after their cascade's first known time
	strangers float64 // those of them that are put down to outside causes
}

// newModel starts with weak links, and outside causes that explain everything.
// As links take over the outside rate falls, which anneals the sampler.
func newModel(t *timeline, directed bool) model {
	delay := t.age / 2
	if t.Steps {
		delay = max(0.1, t.age/100) // nearly every hop takes one step
	}
	// Cascades that reach nearly everyone need strong links: from a weak start
	// the sampler settles on three times too many.
	cover := float64(len(t.arrivals)) / (float64(t.Len()) * float64(t.Nodes.Len()))
	strength := max(0.1, min(cover*cover*cover*cover, 0.5))
	m := model{
		prior:        newPrior(t, directed),
		link:         newHazard(lomax(strength, delay, t.horizon), t.horizon),
		ages:         newHazard(lomax(0.5, 2*t.age, t.horizon), t.horizon),
		lead:         int32(1 + t.age/4),
		linkPrior:    lomax(0.3, delay, t.horizon),
		outsidePrior: lomax(0.01, 2*t.age, t.horizon),
	}
	m.outside = m.ages
	return m
}

func (m *model) outsideShare() float64 { return m.strangers / max(1, m.followers) }

// A scene is one cascade laid out by node.
type scene struct {
	nodes   []int32
	places  []int32 // of their arrivals
	placeOf []int32 // for every node; -1 if the cascade missed it
	found   [2][]int32
}

func newScene(nodes int) scene { return scene{placeOf: slices.Repeat([]int32{-1}, nodes)} }

func (sc *scene) show(t *timeline, cascade int) {
	for _, node := range sc.nodes {
		sc.placeOf[node] = -1
	}
	first, end := t.Start[cascade], t.Start[cascade+1]
	sc.nodes, sc.places = t.Node[first:end], t.place[first:end]
	for k, node := range sc.nodes {
		sc.placeOf[node] = sc.places[k]
	}
}

// Links are followed inwards to parents, or outwards to children.
const (
	inwards = iota
	outwards
)

// A network lists each node's neighbours, inwards and outwards.
type network [2]*data.Adjacency

func (s *sampler) network() network {
	var links data.Links
	for c := range s.candidates {
		if c.linked {
			links.From, links.To = append(links.From, c.from), append(links.To, c.to)
		}
	}
	out := data.NewAdjacency(s.Nodes.Len(), links, !s.directed)
	if !s.directed {
		return network{out, out}
	}
	return network{data.NewAdjacency(s.Nodes.Len(), links.Reversed(), false), out}
}

// ends counts the links' ends on one side, and two more so that it is never zero.
func (net network) ends() float64 { return 2 + float64(len(net[outwards].To)) }

// around returns the arrivals of a node's neighbours in one direction. The
// next call for that direction overwrites them.
func (sc *scene) around(net network, direction int, node int32) []int32 {
	neighbours := net[direction].Neighbours(node)
	found := slices.Grow(sc.found[direction][:0], len(neighbours))[:len(neighbours)]
	sc.found[direction] = found
	n := 0
	for _, neighbour := range neighbours {
		place := sc.placeOf[neighbour]
		if found[n] = place; place >= 0 {
			n++
		}
	}
	return found[:n]
}

// missed counts the nodes that a node links to, and that the cascade missed.
func (sc *scene) missed(net network, node int32, parents []int32) int {
	children := parents
	if net[outwards] != net[inwards] {
		children = sc.around(net, outwards, node)
	}
	return net[outwards].Degree(node) - len(children)
}

// eachCascade shows every cascade to do, with the part that it belongs to.
func (s *sampler) eachCascade(ctx context.Context, do func(sc *scene, cascade, part int, stream *random.Stream)) error {
	return s.each(ctx, parts, func(w *worker, part int, stream *random.Stream) {
		for cascade := part * s.Len() / parts; cascade < (part+1)*s.Len()/parts; cascade++ {
			w.show(s.timeline, cascade)
			do(&w.scene, cascade, part, stream)
		}
	})
}

// exposure scales the outside hazard: active nodes join popular cascades. A
// node does not count towards the popularity that explains it.
func (s *sampler) exposure(sc *scene, node int32) float64 {
	return s.share(node) * float64(len(sc.nodes)-1)
}

// explain gives the arrival of a node at a tick, and the cumulative hazard that
// it escaped until then. Up to the first known time, it may be the source.
func (s *sampler) explain(sc *scene, node, tick int32, parents []int32) (a arrival, escaped float64) {
	outside := s.share(node) / float64(s.lead+1)
	if tick > 0 {
		exposure := s.exposure(sc, node)
		odds, waited := s.outside.at(tick)
		outside, escaped = exposure*odds, exposure*waited
	}
	_, risk := s.link.at(s.watched(tick))
	all := float64(float32(outside))
	for _, parent := range parents {
		odds, waited := s.link.at(tick - s.arrivals[parent].tick)
		all, escaped = either(all, odds), escaped+waited
	}
	return arrival{tick, float32(outside), float32(risk), all}, escaped
}

// refresh works out the odds of every arrival from scratch.
func (s *sampler) refresh(ctx context.Context, net network) error {
	defer s.sumRisks()
	return s.eachCascade(ctx, func(sc *scene, _, _ int, _ *random.Stream) {
		for k, node := range sc.nodes {
			a := &s.arrivals[sc.places[k]]
			*a, _ = s.explain(sc, node, a.tick, sc.around(net, inwards, node))
		}
	})
}

func (s *sampler) sumRisks() {
	for node := range s.risks {
		sum := 0.0
		for _, a := range s.arrivals[s.byNode.Start[node]:s.byNode.Start[node+1]] {
			sum += float64(a.risk)
		}
		s.risks[node] = sum
	}
}

// learn fits the model to the present network: a step of stochastic EM, which
// credits each cause with the chance that it struck, given that one did.
//
// The chain starts with too many weak links, and EM trades them for fewer strong
// ones only slowly. So momentum assumes that a fall in their number will go on.
func (s *sampler) learn(ctx context.Context, momentum float64) error {
	net := s.network()
	growth := 1 + momentum*(max(0.8, min(net.ends()/s.prior.total, 1))-1)
	var links, outsides [parts]tally
	err := s.eachCascade(ctx, func(sc *scene, _, part int, stream *random.Stream) {
		link, outside := &links[part], &outsides[part]
		size := float64(len(sc.nodes))
		outside.never += size
		for k, node := range sc.nodes {
			a := &s.arrivals[sc.places[k]]
			outside.never -= size * s.share(node)
			if a.tick > 0 {
				outside.add(a.tick, s.exposure(sc, node), a.credit(float64(a.outside)))
			}
		}
		for k := stream.IntN(s.effort.stride); k < len(sc.nodes); k += s.effort.stride {
			node, a := sc.nodes[k], &s.arrivals[sc.places[k]]
			parents := sc.around(net, inwards, node)
			link.add(s.watched(a.tick), float64(sc.missed(net, node, parents)), 0)
			for _, parent := range parents {
				delay := a.tick - s.arrivals[parent].tick
				odds, _ := s.link.at(delay)
				link.add(delay, 1, a.credit(odds))
			}
		}
	})
	if err != nil {
		return err
	}
	for part := 1; part < parts; part++ {
		links[0].merge(&links[part])
		outsides[0].merge(&outsides[part])
	}
	for b := range bins {
		links[0].struck[b] /= growth
	}
	s.link, s.outside = links[0].fit(s.linkPrior, s.horizon), outsides[0].fit(s.outsidePrior, s.horizon)
	s.followers, s.strangers = outsides[0].waits, 0
	for _, n := range &outsides[0].struck {
		s.strangers += n
	}
	if s.untimed == len(s.arrivals) {
		// Without a single time, nothing tells outside causes from links.
		s.outside = newHazard(s.outsidePrior, s.horizon)
	}
	return cmp.Or(s.fitPrior(ctx, net, growth), s.refresh(ctx, net))
}
