package evaluate

import (
	"errors"
	"slices"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/internal/portable"
	"github.com/reweave/reweave/stages"
	"github.com/reweave/reweave/stages/internal/graphs"
)

// pairSpace is all the pairs of some nodes, which are ordered pairs if it is directed.
type pairSpace struct {
	nodes    data.Nodes
	pairs    int
	directed bool
}

func newPairSpace(nodes data.Nodes, directed bool) pairSpace {
	return pairSpace{nodes, data.PairIndex(nodes.Len(), 0) * (1 + portable.OneIf(directed)), directed}
}

func (s pairSpace) pair(from, to int32) graphs.Pair { return graphs.PairOf(from, to, s.directed) }

// each visits the pairs that some links stand for, with the position of the link. It matches nodes by
// id, and skips those that the space lacks. In a directed space, an undirected link is two pairs.
func (s pairSpace) each(network *data.Network, visit func(p graphs.Pair, link int)) {
	number := s.nodes.Find(network.Nodes)
	for e, from := range network.Links.From {
		if i, j := number[from], number[network.Links.To[e]]; min(i, j) >= 0 && i != j {
			visit(s.pair(i, j), e)
			if s.directed && !network.Directed {
				visit(s.pair(j, i), e)
			}
		}
	}
}

// target is the network to be rebuilt, cut down to the nodes that have scores.
// The known links are left out: they count neither among its links nor among its pairs.
type target struct {
	pairSpace
	known, links    []graphs.Pair
	isKnown, isLink graphs.PairSet
	degree          []float64
}

func newTarget(truth *data.Network, known []*data.Network, nodes data.Nodes) *target {
	t := &target{pairSpace: newPairSpace(nodes, truth.Directed), degree: make([]float64, nodes.Len())}
	for _, network := range known {
		t.each(network, func(p graphs.Pair, _ int) { t.known = append(t.known, p) })
	}
	t.isKnown.Reset(len(t.known))
	t.known = slices.DeleteFunc(t.known, func(p graphs.Pair) bool { return !t.isKnown.Add(p) })
	t.pairs -= len(t.known)
	t.isLink.Reset(truth.Links.Len())
	t.each(truth, func(p graphs.Pair, _ int) {
		if t.isCandidate(p) && t.isLink.Add(p) {
			t.links = append(t.links, p)
			t.count(t.degree, p)
		}
	})
	return t
}

// isCandidate reports whether a pair is to be ranked.
func (t *target) isCandidate(p graphs.Pair) bool { return p.From != p.To && !t.isKnown.Has(p) }

// count adds a link to degrees, which are in-degrees if the target is directed.
func (t *target) count(degree []float64, p graphs.Pair) {
	degree[p.To]++
	if !t.directed {
		degree[p.From]++
	}
}

// listing lists the scores of the candidates.
func (t *target) listing(scores *data.Scores) (listing, error) {
	all, err := newListing(scores, t.pairSpace)
	return slices.DeleteFunc(all, func(entry scoredPair) bool { return t.isKnown.Has(entry.Pair) }), err
}

// targetOf gives the network that some scores should rebuild. It takes scores from a file to be about every node.
func targetOf(env *stages.Env, in inputs) (*target, error) {
	scores, truth := in.Scores, in.Truth.(*data.Network)
	if scores.Directed && !truth.Directed {
		env.Notef("the truth is undirected, so each pair took the higher of its two scores")
	}
	// The known links are the rest of the network that the truth was split
	// from, the network that was scored, and the input network.
	var known []*data.Network
	nodes := truth.Nodes
	given, _ := in.Network.(*data.Network)
	for _, network := range []*data.Network{truth.Known, scores.Known, given} {
		for ; network != nil; network = network.Known {
			known = append(known, network)
			var apart bool // a file of held-out links names only some of the nodes
			if nodes, apart = including(nodes, network.Nodes); apart {
				return nil, errors.New("the truth and the network that was learnt from have no node id in common")
			}
		}
	}
	if scores.Open {
		scores = scores.Among(nodes)
	}
	if known == nil && slices.Equal(scores.Nodes.IDs, nodes.IDs) { // as in a sweep, whose jobs share one target
		type whole struct{}
		return data.Derive(&truth.Memo, whole{}, func() *target { return newTarget(truth, nil, nodes) }), nil
	}
	inTruth := nodes.Find(scores.Nodes)
	shared := graphs.Where(len(inTruth), func(i int32) bool { return inTruth[i] >= 0 })
	if len(shared) == 0 && len(inTruth) > 0 {
		return nil, errors.New("the scores and the truth have no node id in common")
	}
	t := newTarget(truth, known, scores.Nodes.Pick(shared))
	if known != nil {
		env.Notef("left the %d known links out of the ranking, so %d true links were to be found",
			len(t.known), len(t.links))
	}
	if len(shared) < max(len(inTruth), nodes.Len()) {
		env.Notef("measured over the %d nodes that the scores (%d) and the truth (%d) share, "+
			"which have %d of the %d true links",
			len(shared), len(inTruth), nodes.Len(), len(t.links), truth.Links.Len())
	}
	return t, nil
}
