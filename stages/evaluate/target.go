package evaluate

import (
	"errors"
	"math/bits"
	"slices"

	"github.com/reweave/reweave/data"
)

// pair is two nodes. An unordered pair has the higher one first.
type pair struct{ from, to int32 }

func (p pair) key() uint64 { return uint64(p.from)<<32 | uint64(p.to) }

// target is the network to be rebuilt.
type target struct {
	nodes, pairs int
	directed     bool
	links        []pair
	isLink       pairSet
	degree       []int32
}

// closed takes scores from a file to be about every node of the truth.
func closed(scores *data.Scores, truth *data.Network) *data.Scores {
	if scores.Open {
		return scores.Among(truth.Nodes)
	}
	return scores
}

// newTarget cuts the truth down to the nodes that have scores. It also gives
// the number in the target of each scored node, or -1; that list is nil if
// every node keeps its number.
func newTarget(scored data.Nodes, truth *data.Network) (*target, []int32, error) {
	type key struct{}
	if n := scored.Len(); n == truth.Nodes.Len() && (n == 0 || &scored.IDs[0] == &truth.Nodes.IDs[0] || slices.Equal(scored.IDs, truth.Nodes.IDs)) {
		return data.Derive(&truth.Memo, key{}, func() *target { return targetOf(truth, scored.Find(scored), n) }), nil, nil
	}
	number, place := truth.Nodes.Find(scored), slices.Repeat([]int32{-1}, truth.Nodes.Len())
	shared := 0
	for i, inTruth := range number {
		if inTruth >= 0 {
			number[i], place[inTruth] = int32(shared), int32(shared)
			shared++
		}
	}
	if shared == 0 && scored.Len() > 0 {
		return nil, nil, errors.New("the scores and the truth have no node id in common")
	}
	if shared == scored.Len() {
		number = nil
	}
	return targetOf(truth, place, shared), number, nil
}

func targetOf(truth *data.Network, place []int32, nodes int) *target {
	t := &target{nodes: nodes, pairs: data.PairIndex(nodes, 0), directed: truth.Directed, degree: make([]int32, nodes)}
	if t.directed {
		t.pairs *= 2
	}
	t.isLink.reset(truth.Links.Len())
	for e, from := range truth.Links.From {
		if p := t.pair(place[from], place[truth.Links.To[e]]); min(p.from, p.to) >= 0 && p.from != p.to && t.isLink.add(p) {
			t.links = append(t.links, p)
			t.count(t.degree, p)
		}
	}
	return t
}

func (t *target) pair(from, to int32) pair {
	if t.directed {
		return pair{from, to}
	}
	return pair{max(from, to), min(from, to)}
}

// count adds a link to degrees, which are in-degrees if the target is directed.
func (t *target) count(degree []int32, p pair) {
	degree[p.to]++
	if !t.directed {
		degree[p.from]++
	}
}

// pairSet is a hash set with linear probing, several times faster here than a
// map. The pair of node 0 with itself marks a free slot.
type pairSet []uint64

// reset empties the set, and makes room for n pairs.
func (s *pairSet) reset(n int) {
	size := 4 << bits.Len(uint(n))
	*s = slices.Grow((*s)[:0], size)[:size]
	clear(*s)
}

func (s pairSet) slot(p pair) *uint64 {
	key, mask := p.key(), uint64(len(s)-1)
	i := key * 0x9e3779b97f4a7c15 >> 32 & mask
	for min(s[i]^key, s[i]) != 0 {
		i = (i + 1) & mask
	}
	return &s[i]
}

func (s pairSet) has(p pair) bool { return *s.slot(p) != 0 }

// add reports whether p is new.
func (s pairSet) add(p pair) bool {
	slot := s.slot(p)
	isNew := *slot == 0
	*slot = p.key()
	return isNew
}
