package cluster

import (
	"slices"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/internal/random"
)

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
	links := network.Links
	s := &shuffler{
		copy: &data.Network{Nodes: network.Nodes, Directed: network.Directed, Links: data.Links{
			From: slices.Clone(links.From), To: slices.Clone(links.To), Weights: make([]float64, links.Len()),
		}},
		linked: make(map[[2]int32]bool, links.Len()), rests: make([]float64, links.Len()), random: random.New(seed),
	}
	s.out, s.in = meanWeights(network)
	for e, from := range links.From {
		s.linked[s.key(from, links.To[e])] = true
		s.rests[e] = links.Weight(e) / (s.out[from] * s.in[links.To[e]])
	}
	return s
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

// rewire is the quick twin of a shuffler, the configuration model: it pairs the
// ends of links at random, and drops self-loops. Links may repeat, which raises
// the modularity of a dense copy a little, and so errs against finding groups.
func rewire(network *data.Network, seed uint64) *data.Network {
	links, stream := network.Links, random.New(seed)
	ends := slices.Concat(links.From, links.To)
	from, to := ends[:links.Len()], ends[links.Len():]
	if network.Directed {
		random.Shuffle(&stream, from)
		random.Shuffle(&stream, to)
	} else {
		random.Shuffle(&stream, ends)
	}
	out, in := meanWeights(network)
	kept := data.Links{From: from[:0], To: to[:0], Weights: make([]float64, 0, links.Len())}
	for e, a := range from {
		if b := to[e]; a != b {
			rest := links.Weight(e) / (out[links.From[e]] * in[links.To[e]])
			kept.From, kept.To, kept.Weights = append(kept.From, a), append(kept.To, b), append(kept.Weights, out[a]*in[b]*rest)
		}
	}
	return &data.Network{Nodes: network.Nodes, Links: kept, Directed: network.Directed}
}

// reorder lists the same links in a random order, as rewire's are. A search
// breaks ties by that order, which can shift its modularity by more than chance does.
func reorder(network *data.Network, seed uint64) *data.Network {
	links := data.Links{From: slices.Clone(network.Links.From), To: slices.Clone(network.Links.To), Weights: slices.Clone(network.Links.Weights)}
	from, to, weights := random.New(seed), random.New(seed), random.New(seed) // the same order for each
	random.Shuffle(&from, links.From)
	random.Shuffle(&to, links.To)
	random.Shuffle(&weights, links.Weights)
	return &data.Network{Nodes: network.Nodes, Links: links, Directed: network.Directed}
}

// meanWeights gives the mean weight of the links that leave and that reach each node.
func meanWeights(network *data.Network) (out, in []float64) {
	links, n := network.Links, network.Nodes.Len()
	out, outDegree := make([]float64, n), make([]float64, n)
	in, inDegree := out, outDegree
	if network.Directed {
		in, inDegree = make([]float64, n), make([]float64, n)
	}
	for e, from := range links.From {
		outDegree[from]++
		inDegree[links.To[e]]++
	}
	for e, from := range links.From {
		to := links.To[e]
		out[from] += links.Weight(e) / outDegree[from]
		in[to] += links.Weight(e) / inDegree[to]
	}
	return out, in
}
