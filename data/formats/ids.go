package formats

import (
	"cmp"
	"hash/maphash"
	"slices"
	"strconv"
	"strings"

	"github.com/reweave/reweave/data"
)

// idSet numbers ids in order of first appearance. It holds no pointers for
// the collector to follow, and keeps no hold on the text that it is given.
type idSet struct {
	text    []byte  // the ids, end to end
	ends    []int   // where each one ends
	small   []int32 // 1 + the number of each id that is a small whole number
	slots   []slot  // an open hash table of the other ids
	hashed  int
	labels  []string
	touched byte // keeps the loads of prefetch from being optimised away
}

// slot holds an id of up to seven bytes in its key, and the hash of a longer one.
type slot struct {
	key    uint64
	number int32 // from 1; 0 marks a free slot
}

const (
	longKey = 1 << 63
	golden  = 0x9e3779b97f4a7c15 // multiplying by it spreads keys over a table
)

var hashSeed = maphash.MakeSeed()

func (s *idSet) len() int { return len(s.ends) }

// number returns the number of id, which is added if it is new.
func (s *idSet) number(id string) int32 {
	n, ok := smallNumber(id)
	if !ok {
		return s.lookUp(id)
	}
	if n >= len(s.small) {
		s.small = append(s.small, make([]int32, n+1+n/4-len(s.small))...)
	}
	if s.small[n] == 0 {
		s.small[n] = s.add(id)
	}
	return s.small[n] - 1
}

// smallNumber reads up to seven digits with no leading zero.
func smallNumber(id string) (n int, ok bool) {
	if len(id) == 0 || len(id) > 7 || id[0] == '0' && len(id) > 1 {
		return 0, false
	}
	for i := range len(id) {
		digit := id[i] - '0'
		if digit > 9 {
			return 0, false
		}
		n = 10*n + int(digit)
	}
	return n, true
}

func (s *idSet) lookUp(id string) int32 {
	if 2*s.hashed >= len(s.slots) {
		s.grow()
	}
	found, key := s.slotOf(id)
	if found.number == 0 {
		*found = slot{key, s.add(id)}
		s.hashed++
	}
	return found.number - 1
}

func (s *idSet) has(id string) bool {
	if n, ok := smallNumber(id); ok {
		return n < len(s.small) && s.small[n] != 0
	}
	if s.hashed == 0 {
		return false
	}
	found, _ := s.slotOf(id)
	return found.number != 0
}

// slotOf returns the slot that holds id, or else the free one that would.
func (s *idSet) slotOf(id string) (*slot, uint64) {
	key := keyOf(id)
	for at := s.home(key); ; at = (at + 1) & (len(s.slots) - 1) {
		found := &s.slots[at]
		if found.number == 0 || found.key == key && (key < longKey || string(s.text[s.start(found.number-1):s.ends[found.number-1]]) == id) {
			return found, key
		}
	}
}

func keyOf(id string) uint64 {
	if len(id) > 7 {
		return maphash.String(hashSeed, id) | longKey
	}
	key := uint64(len(id))
	for i := range len(id) {
		key = key<<8 | uint64(id[i])
	}
	return key
}

// prefetch touches the memory that numbering the ids will need. In these short
// loops the cache misses overlap, whereas each look-up waits for three in turn.
func (s *idSet) prefetch(ids []string) {
	if s.hashed < 1<<14 { // the table fits in the cache
		return
	}
	var places [batchLinks]int
	at := places[:len(ids)]
	var keys [batchLinks]uint64
	for i, id := range ids {
		keys[i] = keyOf(id)
		at[i] = s.home(keys[i])
	}
	for _, home := range at {
		s.touched += byte(s.slots[home].number)
	}
	for i, place := range at {
		for s.slots[place].number != 0 && s.slots[place].key != keys[i] {
			place = (place + 1) & (len(s.slots) - 1)
		}
		at[i] = max(int(s.slots[place].number), 1) - 1
	}
	for i := range at {
		at[i] = s.start(int32(at[i]))
	}
	for _, start := range at {
		s.touched += s.text[start]
	}
}

func (s *idSet) home(key uint64) int {
	return int((key^key>>29)*golden>>32) & (len(s.slots) - 1)
}

func (s *idSet) grow() {
	old := s.slots
	s.slots = make([]slot, max(64, 2*len(old)))
	for _, moved := range old {
		if moved.number != 0 {
			at := s.home(moved.key)
			for s.slots[at].number != 0 {
				at = (at + 1) & (len(s.slots) - 1)
			}
			s.slots[at] = moved
		}
	}
}

func (s *idSet) add(id string) int32 {
	s.text = append(s.text, id...)
	s.ends = append(s.ends, len(s.text))
	return int32(len(s.ends))
}

func (s *idSet) start(i int32) int {
	if i == 0 {
		return 0
	}
	return s.ends[i-1]
}

// label gives node i a label, unless it has one.
func (s *idSet) label(i int32, label string) {
	if int(i) >= len(s.labels) {
		s.labels = append(s.labels, make([]string, int(i)+1-len(s.labels))...)
	}
	if s.labels[i] == "" {
		s.labels[i] = strings.Clone(label)
	}
}

func (s *idSet) nodes() data.Nodes {
	text, nodes := string(s.text), data.Nodes{IDs: make([]string, s.len())}
	for i, end := range s.ends {
		nodes.IDs[i] = text[s.start(int32(i)):end]
	}
	for i, label := range s.labels {
		if label != "" && label != nodes.IDs[i] {
			nodes.Labels = make([]string, s.len())
			copy(nodes.Labels, s.labels)
			break
		}
	}
	return nodes
}

// serial returns n nodes whose ids count up from 1.
func serial(n int) data.Nodes {
	ids := make([]string, n)
	for i := range ids {
		ids[i] = strconv.Itoa(i + 1)
	}
	return data.Nodes{IDs: ids}
}

// named makes the labels the ids, provided that they tell the nodes apart. It
// suits formats whose own ids are mere serial numbers.
func named(nodes data.Nodes) data.Nodes {
	if nodes.Labels == nil {
		return nodes
	}
	var names idSet
	for i := range nodes.IDs {
		if int(names.number(nodes.Label(i))) != i {
			return nodes
		}
	}
	return names.nodes()
}

// pick returns the nodes at the given positions.
func pick(nodes data.Nodes, positions []int32) data.Nodes {
	picked := data.Nodes{IDs: make([]string, len(positions))}
	for i, at := range positions {
		picked.IDs[i] = nodes.IDs[at]
		if nodes.Labels != nil {
			picked.Labels = append(picked.Labels, nodes.Labels[at])
		}
	}
	return picked
}

// sorted orders nodes by id, shorter first so that 9 precedes 10, and renumbers references to them.
func sorted(nodes data.Nodes, references []int32) data.Nodes {
	order, rank := make([]int32, nodes.Len()), make([]int32, nodes.Len())
	for i := range order {
		order[i] = int32(i)
	}
	slices.SortFunc(order, func(i, j int32) int {
		a, b := nodes.IDs[i], nodes.IDs[j]
		return cmp.Or(len(a)-len(b), strings.Compare(a, b))
	})
	for place, i := range order {
		rank[i] = int32(place)
	}
	for at, i := range references {
		references[at] = rank[i]
	}
	return pick(nodes, order)
}
