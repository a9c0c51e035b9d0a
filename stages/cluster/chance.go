package cluster

import (
	"context"
	"math"
	"slices"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/internal/random"
	"github.com/reweave/reweave/stages/cluster/multilevel"
)

// A comparison sets a network's best modularity beside that of shuffled copies.
type comparison struct {
	observed, mean, deviation float64
	// lead is how far the network is above the bar for clear groups.
	lead float64
}

// againstChance searches the network and each copy with the same effort. It
// stops when more copies would hardly change the verdict, and allows larger
// networks fewer, because their modularity varies less.
func againstChance(ctx context.Context, network *data.Network, margin float64, trials multilevel.Trials) (c comparison, err error) {
	const fewest, most = 10, 200
	links := max(1, network.Links.Len())
	trials.Count = min(max(5000/links, 1), 3)
	if _, c.observed, err = multilevel.Leiden(ctx, network, 1, trials); err != nil {
		return c, err
	}
	shuffler, squares := newShuffler(network, trials.Seed), 0.0
	for copies := 1.0; copies <= float64(min(max(100_000/links, fewest), most)); copies++ {
		_, q, err := multilevel.Leiden(ctx, shuffler.next(), 1, trials)
		if err != nil {
			return c, err
		}
		step := q - c.mean
		c.mean += step / copies
		squares += step * (q - c.mean)
		c.deviation = math.Sqrt(squares / max(copies-1, 1))
		c.lead = c.observed - c.mean - max(margin, clearDeviations*c.deviation, 1e-9)
		standardError := c.deviation * math.Sqrt((1+clearDeviations*clearDeviations/2.0)/copies)
		hopeless := copies >= 3 && c.observed-c.mean < margin/4
		if hopeless || copies >= fewest && math.Abs(c.lead) > 4*standardError {
			break
		}
	}
	return c, nil
}

// A shuffler makes random networks with the degrees of a given one, and about
// its strengths. It swaps the ends of links, and writes each weight as a factor
// for each end, that node's mean weight, times a rest. The rests are dealt anew.
type shuffler struct {
	copy    *data.Network
	linked  map[[2]int32]bool
	out, in []float64 // the factors
	rests   []float64
	random  random.Stream
}

func newShuffler(network *data.Network, seed uint64) *shuffler {
	links, n := network.Links, network.Nodes.Len()
	s := &shuffler{
		copy: &data.Network{Nodes: network.Nodes, Directed: network.Directed, Links: data.Links{
			From: slices.Clone(links.From), To: slices.Clone(links.To), Weights: make([]float64, links.Len()),
		}},
		linked: make(map[[2]int32]bool, links.Len()), rests: make([]float64, links.Len()), random: random.New(seed),
	}
	s.out = meanWeights(data.NewAdjacency(n, links, !network.Directed))
	s.in = meanWeights(data.NewAdjacency(n, links.Reversed(), !network.Directed))
	for e, from := range links.From {
		s.linked[s.key(from, links.To[e])] = true
		s.rests[e] = links.Weight(e) / (s.out[from] * s.in[links.To[e]])
	}
	return s
}

func meanWeights(a *data.Adjacency) []float64 {
	means, links := make([]float64, a.Len()), data.Links{Weights: a.Weights}
	for v := range means {
		for e := a.Start[v]; e < a.Start[v+1]; e++ {
			means[v] += links.Weight(int(e)) / float64(a.Degree(int32(v)))
		}
	}
	return means
}

func (s *shuffler) key(from, to int32) [2]int32 {
	if s.copy.Directed {
		return [2]int32{from, to}
	}
	return [2]int32{min(from, to), max(from, to)}
}

// next shuffles the last copy further, and returns it.
func (s *shuffler) next() *data.Network {
	from, to := s.copy.Links.From, s.copy.Links.To
	for range 5 * len(from) {
		e, f := s.random.IntN(len(from)), s.random.IntN(len(from))
		if !s.copy.Directed && s.random.IntN(2) == 0 {
			from[f], to[f] = to[f], from[f]
		}
		one, other := s.key(from[e], to[f]), s.key(from[f], to[e])
		if from[e] == to[f] || from[f] == to[e] || s.linked[one] || s.linked[other] {
			continue
		}
		delete(s.linked, s.key(from[e], to[e]))
		delete(s.linked, s.key(from[f], to[f]))
		s.linked[one], s.linked[other] = true, true
		to[e], to[f] = to[f], to[e]
	}
	random.Shuffle(&s.random, s.rests)
	for e, rest := range s.rests {
		s.copy.Links.Weights[e] = s.out[from[e]] * s.in[to[e]] * rest
	}
	return s.copy
}
