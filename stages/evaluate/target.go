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

func (s pairSpace) pair(from, to int32) graphs.Pair {
	if s.directed {
		return graphs.Pair{From: from, To: to}
	}
	return graphs.Unordered(from, to)
}

// target is the network to be rebuilt, cut down to the nodes that have scores.
type target struct {
	pairSpace
	links  []graphs.Pair
	isLink graphs.PairSet
	degree []int32
}

// contest is scores beside the network that they should rebuild.
type contest struct {
	*target
	scores *data.Scores
	// number has the number in the target of each scored node, or −1. It is nil if every node keeps its own.
	number []int32
}

// newContest matches nodes by id. It takes scores from a file to be about every node of the truth.
func newContest(env *stages.Env, scores *data.Scores, truth *data.Network) (contest, error) {
	if scores.Directed && !truth.Directed {
		env.Notef("the truth is undirected, so each pair took the higher of its two scores")
	}
	if scores.Open {
		scores = scores.Among(truth.Nodes)
	}
	if sameIDs(scores.Nodes, truth.Nodes) {
		type wholeTarget struct{}
		n := truth.Nodes.Len()
		whole := func() *target { return newTarget(truth, table.Range(0, n), n) }
		return contest{target: data.Derive(&truth.Memo, wholeTarget{}, whole), scores: scores}, nil
	}
	number := truth.Nodes.Find(scores.Nodes)
	place := slices.Repeat([]int32{-1}, truth.Nodes.Len())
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
	t := newTarget(truth, place, shared)
	if shared < max(scores.Nodes.Len(), truth.Nodes.Len()) {
		env.Notef("measured over the %d nodes that the scores (%d) and the truth (%d) share, "+
			"which have %d of the %d true links",
			shared, scores.Nodes.Len(), truth.Nodes.Len(), len(t.links), truth.Links.Len())
	}
	return contest{target: t, scores: scores, number: number}, nil
}

// sameIDs is quick in the usual case, where both share one list.
func sameIDs(a, b data.Nodes) bool {
	return a.Len() == b.Len() && (a.Len() == 0 || &a.IDs[0] == &b.IDs[0] || slices.Equal(a.IDs, b.IDs))
}

// newTarget takes the number in the target of each of the truth's nodes, or −1.
func newTarget(truth *data.Network, place []int32, nodes int) *target {
	t := &target{pairSpace: newPairSpace(nodes, truth.Directed), degree: make([]int32, nodes)}
	t.isLink.Reset(truth.Links.Len())
	for e, from := range truth.Links.From {
		p := t.pair(place[from], place[truth.Links.To[e]])
		if min(p.From, p.To) >= 0 && p.From != p.To && t.isLink.Add(p) {
			t.links = append(t.links, p)
			t.count(t.degree, p)
		}
	}
	return t
}

// count adds a link to degrees, which are in-degrees if the target is directed.
func (t *target) count(degree []int32, p graphs.Pair) {
	degree[p.To]++
	if !t.directed {
		degree[p.From]++
	}
}
