package store

import (
	"iter"
	"math/bits"
	"slices"
)

// A chain is one of the two ways to search the table.
type chain int

const (
	byKey chain = iota
	byValue
)

// table finds records by the tag of their key or of their value. It is two
// chained hash tables over one array, which holds no pointers for the garbage
// collector to follow. Links count from 1, so that 0 ends a chain.
type table struct {
	packs []*pack // by number, from 1; nil once dropped
	slots []slot  // the slots of each pack are in the order of its index
	heads [2][]uint32
}

type slot struct {
	tag, next    [2]uint32
	pack, offset uint32
	used         bool // since Open
}

// enrol gives a pack the number by which slots refer to it.
func (t *table) enrol(p *pack) {
	p.number = uint32(len(t.packs))
	t.packs = append(t.packs, p)
}

func (p *pack) inTable() bool { return p.number > 0 }

// takeIn adds a pack with all its entries.
func (t *table) takeIn(p *pack, x index) {
	t.enrol(p)
	t.reserve(x.len())
	for i := range x.len() {
		t.add(p, x.at(i))
	}
}

// reserve makes room for n more slots.
func (t *table) reserve(n int) {
	need := len(t.slots) + n
	if need <= len(t.heads[byKey]) {
		return
	}
	size := 1 << bits.Len(uint(need))
	t.slots = slices.Grow(t.slots, size-len(t.slots))
	t.relink(size)
}

func (t *table) relink(size int) {
	t.heads = [2][]uint32{make([]uint32, size), make([]uint32, size)}
	for i := range t.slots {
		t.link(i)
	}
}

func (t *table) link(i int) {
	s := &t.slots[i]
	for by, tag := range s.tag {
		head := &t.heads[by][tag&uint32(len(t.heads[by])-1)]
		s.next[by], *head = *head, uint32(i+1)
	}
}

func (t *table) add(p *pack, e indexEntry) {
	t.reserve(1)
	t.slots = append(t.slots, slot{tag: [2]uint32{uint32(e.keyTag), e.valueTag}, pack: p.number, offset: e.offset})
	t.link(len(t.slots) - 1)
}

// matches yields the slots that have a tag, newest first.
func (t *table) matches(by chain, tag uint32) iter.Seq[*slot] {
	return func(yield func(*slot) bool) {
		heads := t.heads[by]
		if len(heads) == 0 {
			return
		}
		for link := heads[tag&uint32(len(heads)-1)]; link != 0; {
			s := &t.slots[link-1]
			if s.tag[by] == tag && !yield(s) {
				return
			}
			link = s.next[by]
		}
	}
}

// drop forgets packs. Where their entries moved to another pack, the marks of
// use move with them.
func (t *table) drop(gone []*pack) {
	if !slices.ContainsFunc(gone, (*pack).inTable) {
		return
	}
	for _, p := range gone {
		t.packs[p.number] = nil
	}
	dropped := func(s slot) bool { return t.packs[s.pack] == nil }
	for _, old := range t.slots {
		if old.used && dropped(old) {
			for s := range t.matches(byKey, old.tag[byKey]) {
				s.used = true
			}
		}
	}
	t.slots = slices.DeleteFunc(t.slots, dropped)
	t.relink(len(t.heads[byKey]))
}
