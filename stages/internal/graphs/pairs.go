package graphs

import (
	"math/bits"
	"slices"
)

// Pair is two numbered nodes, in order.
type Pair struct{ From, To int32 }

// Unordered is the one Pair that stands for both orders of i and j. It has the higher node first.
func Unordered(i, j int32) Pair { return Pair{max(i, j), min(i, j)} }

// PairOf is the Pair of a link, whose order counts only if it is directed.
func PairOf(from, to int32, directed bool) Pair {
	if directed {
		return Pair{from, to}
	}
	return Unordered(from, to)
}

// Key is a number that sorts pairs by From, and then by To.
func (p Pair) Key() uint64 { return uint64(p.From)<<32 | uint64(p.To) }

// PairSet serves the inner loops that ask whether two nodes are linked, where it is several times
// as fast as a map. It is a hash table with linear probing. It does not grow, so [PairSet.Reset]
// must make room first. A slot holds a pair's key plus one, or 0 if it is free.
type PairSet []uint64

// Reset empties the set, and makes room for n pairs.
func (s *PairSet) Reset(n int) {
	size := 4 << bits.Len(uint(n))
	if n > 1<<16 {
		size /= 2 // a large table waits for memory, and not for probes
	}
	*s = slices.Grow((*s)[:0], size)[:size]
	clear(*s)
}

// Has reports whether p is in the set.
func (s PairSet) Has(p Pair) bool { return s[s.find(p.Key()+1)] != 0 }

// Touch reads the slot where a search for p would begin, which brings it into the processor's cache.
func (s PairSet) Touch(p Pair) uint64 { return s[s.home(p.Key()+1)] }

// Add puts p in the set, and reports whether it is new.
func (s PairSet) Add(p Pair) bool {
	entry := p.Key() + 1
	slot := &s[s.find(entry)]
	isNew := *slot == 0
	*slot = entry
	return isNew
}

// Remove takes p out of the set. Later entries that had probed past its slot
// move back, so that the gap hides none of them (Knuth's algorithm 6.4R).
func (s PairSet) Remove(p Pair) {
	mask := uint64(len(s) - 1)
	gap := s.find(p.Key() + 1)
	for i := (gap + 1) & mask; s[i] != 0; i = (i + 1) & mask {
		if (i-s.home(s[i]))&mask >= (i-gap)&mask {
			s[gap] = s[i]
			gap = i
		}
	}
	s[gap] = 0
}

// home is the first slot that an entry tries, by Fibonacci hashing.
func (s PairSet) home(entry uint64) uint64 {
	return entry * 0x9e3779b97f4a7c15 >> 32 & uint64(len(s)-1)
}

// find gives the slot that holds the entry, or else the free one that would.
func (s PairSet) find(entry uint64) uint64 {
	i := s.home(entry)
	// The minimum tests for a match and for a free slot with one branch.
	for min(s[i]^entry, s[i]) != 0 {
		i = (i + 1) & uint64(len(s)-1)
	}
	return i
}
