package evaluate

import (
	"errors"
	"slices"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/data/table"
	"github.com/reweave/reweave/stages"
	"github.com/reweave/reweave/stages/internal/graphs"
)

// pairSpace is all the pairs of some nodes, which are ordered pairs if it is directed.
type pairSpace struct {
	nodes, pairs int
	directed     bool
}

func newPairSpace(nodes int, directed bool) pairSpace {
	space := pairSpace{nodes: nodes, pairs: data.PairIndex(nodes, 0), directed: directed}
	if directed {
		space.pairs *= 2
	}
	return space
}

func (s pairSpace) pair(from, to int32) graphs.Pair { return graphs.PairOf(from, to, s.directed) }

// target is the network to be rebuilt, cut down to the nodes that have scores.
// The known links are left out: they count neither among its links nor among its pairs.
type target struct {
	pairSpace
	known   []graphs.Pair
	isKnown graphs.PairSet
	links   []graphs.Pair
	isLink  graphs.PairSet
	degree  []float64
}

// contest is scores beside the network that they should rebuild.
type contest struct {
	*target
	scores *data.Scores
	// number has the number in the target of each scored node, or −1. It is nil if every node keeps its own.
	number []int32
}

// newContest matches nodes by id. It takes scores from a file to be about every node of the truth.
func newContest(env *stages.Env, in inputs) (contest, error) {
	scores, truth := in.Scores, in.Truth.(*data.Network)
	if scores.Directed && !truth.Directed {
		env.Notef("the truth is undirected, so each pair took the higher of its two scores")
	}
	known := knownNetworks(in)
	nodes := truth.Nodes
	for _, network := range known { // a file of held-out links names only some of the nodes
		var apart bool
		if nodes, _, apart = including(nodes, network.Nodes); apart {
			return contest{}, errors.New("the truth and the network that was learnt from have no node id in common")
		}
	}
	if scores.Open {
		scores = scores.Among(nodes)
	}
	if known == nil && slices.Equal(scores.Nodes.IDs, nodes.IDs) {
		type wholeTarget struct{}
		n := nodes.Len()
		whole := func() *target { return newTarget(truth, nil, nodes, table.Range(0, n), n) }
		return contest{target: data.Derive(&truth.Memo, wholeTarget{}, whole), scores: scores}, nil
	}
	number := nodes.Find(scores.Nodes)
	place := slices.Repeat([]int32{-1}, nodes.Len())
	shared := 0
	for i, inTruth := range number {
		if inTruth >= 0 {
			number[i] = int32(shared)
			place[inTruth] = int32(shared)
			shared++
		}
	}
	if shared == 0 && scores.Nodes.Len() > 0 {
		return contest{}, errors.New("the scores and the truth have no node id in common")
	}
	if shared == scores.Nodes.Len() {
		number = nil
	}
	t := newTarget(truth, known, nodes, place, shared)
	if known != nil {
		env.Notef("left the %d known links out of the ranking, so %d true links were to be found",
			len(t.known), len(t.links))
	}
	if shared < max(scores.Nodes.Len(), nodes.Len()) {
		env.Notef("measured over the %d nodes that the scores (%d) and the truth (%d) share, "+
			"which have %d of the %d true links",
			shared, scores.Nodes.Len(), nodes.Len(), len(t.links), truth.Links.Len())
	}
	return contest{target: t, scores: scores, number: number}, nil
}

// knownNetworks lists those whose links are known: the rest of the network that the truth
// was split from, the network that was scored, and the input network.
func knownNetworks(in inputs) (known []*data.Network) {
	given, _ := in.Network.(*data.Network)
	for _, network := range []*data.Network{in.Truth.(*data.Network).Known, in.Scores.Known, given} {
		for ; network != nil; network = network.Known {
			known = append(known, network)
		}
	}
	return known
}

// newTarget takes all the nodes, the truth's first, and the place of each among the target's n, or −1.
func newTarget(truth *data.Network, known []*data.Network, all data.Nodes, place []int32, n int) *target {
	t := &target{pairSpace: newPairSpace(n, truth.Directed), degree: make([]float64, n)}
	for _, network := range known {
		number := graphs.Pick(place, all.Find(network.Nodes))
		for e, from := range network.Links.From {
			i, j := number[from], number[network.Links.To[e]]
			t.known = append(t.known, t.pair(i, j))
			if t.directed && !network.Directed {
				t.known = append(t.known, t.pair(j, i))
			}
		}
	}
	t.isKnown.Reset(len(t.known))
	t.known = slices.DeleteFunc(t.known, func(p graphs.Pair) bool { return !t.isCandidate(p) || !t.isKnown.Add(p) })
	t.pairs -= len(t.known)
	t.isLink.Reset(truth.Links.Len())
	for e, from := range truth.Links.From {
		p := t.pair(place[from], place[truth.Links.To[e]])
		if t.isCandidate(p) && t.isLink.Add(p) {
			t.links = append(t.links, p)
			t.count(t.degree, p)
		}
	}
	return t
}

// isCandidate reports whether a pair is to be ranked.
func (t *target) isCandidate(p graphs.Pair) bool {
	return min(p.From, p.To) >= 0 && p.From != p.To && !t.isKnown.Has(p)
}

// listing lists the scores of the candidates.
func (c contest) listing() (listing, error) {
	all, err := newListing(c.scores, c.number, c.pairSpace)
	return slices.DeleteFunc(all, func(entry scoredPair) bool { return c.isKnown.Has(entry.Pair) }), err
}

// count adds a link to degrees, which are in-degrees if the target is directed.
func (t *target) count(degree []float64, p graphs.Pair) {
	degree[p.To]++
	if !t.directed {
		degree[p.From]++
	}
}
