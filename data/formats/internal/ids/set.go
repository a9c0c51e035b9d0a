// Package ids numbers the names that a file gives its nodes. Start with [Set].
package ids

import (
	"hash/maphash"
	"strings"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/data/formats/internal/cell"
)

// Set numbers ids in order of first appearance. Unlike a map, it holds no
// pointers for the collector to follow, and keeps no hold on the text that it
// is given. The zero value is empty.
type Set struct {
	text   []byte  // the ids, end to end
	ends   []int   // where each one ends
	small  []int32 // 1 + the number of each id that is a small whole number
	slots  []slot  // an open hash table of the other ids
	hashed int     // how many slots are taken
	labels []string
}

// slot holds an id of up to seven bytes in its key, and the hash of a longer one.
type slot struct {
	key    uint64
	number int32 // from 1; 0 marks a free slot
}

const (
	longKey = 1 << 63
	golden  = 0x9e3779b97f4a7c15 // multiplying by it spreads keys over a table

	// Batch is the most ids that [Set.Find] takes.
	Batch = 128
)

var hashSeed = maphash.MakeSeed()

// Len is the number of ids.
func (s *Set) Len() int { return len(s.ends) }

// Number returns the number of id, which is added if it is new.
func (s *Set) Number(id string) int32 {
	n, ok := cell.SmallNumber(id)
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

// Has tells whether id has a number.
func (s *Set) Has(id string) bool {
	if n, ok := cell.SmallNumber(id); ok {
		return n < len(s.small) && s.small[n] != 0
	}
	if s.hashed == 0 {
		return false
	}
	found, _ := s.slotOf(id)
	return found.number != 0
}

// Label gives node i a label, unless it has one.
func (s *Set) Label(i int32, label string) {
	if label == "" {
		return
	}
	if int(i) >= len(s.labels) {
		s.labels = append(s.labels, make([]string, int(i)+1-len(s.labels))...)
	}
	if s.labels[i] == "" {
		s.labels[i] = strings.Clone(label)
	}
}

// Nodes returns the ids, and the labels if any differs from its id.
func (s *Set) Nodes() data.Nodes {
	text := string(s.text)
	nodes := data.Nodes{IDs: make([]string, s.Len())}
	for i, end := range s.ends {
		nodes.IDs[i] = text[s.start(int32(i)):end]
	}
	for i, label := range s.labels {
		if label != "" && label != nodes.IDs[i] {
			nodes.Labels = make([]string, s.Len())
			copy(nodes.Labels, s.labels)
			break
		}
	}
	return nodes
}

// Merge adds the ids of another set in their order, and returns the number that each has here.
func (s *Set) Merge(other *Set) []int32 {
	ids := other.Nodes().IDs
	numbers := make([]int32, len(ids))
	for i, id := range ids {
		if i%Batch == 0 {
			s.Find(ids[i:min(i+Batch, len(ids))], numbers[i:])
		}
		if numbers[i] < 0 {
			numbers[i] = s.Number(id)
		}
	}
	for i, label := range other.labels {
		s.Label(numbers[i], label)
	}
	return numbers
}

// Find gives the numbers of up to [Batch] ids, or -1 for one that is new or just
// hard to find. It takes each step for all the ids before the next, so that their
// cache misses overlap, whereas [Set.Number] waits for up to three in turn.
func (s *Set) Find(ids []string, numbers []int32) {
	var keys [Batch]uint64 // 0 for a small number, and for an empty id
	var places [Batch]int
	for i, id := range ids {
		n, isSmall := cell.SmallNumber(id)
		places[i] = n
		if !isSmall {
			keys[i] = keyOf(id)
			places[i] = s.home(keys[i])
		}
	}
	var found [Batch]slot
	for i, at := range places[:len(ids)] {
		switch {
		case keys[i] != 0 && s.hashed > 0:
			found[i] = s.slots[at]
		case keys[i] == 0 && at < len(s.small) && ids[i] != "":
			found[i].number = s.small[at]
		}
	}
	for i := range ids {
		for found[i].number != 0 && found[i].key != keys[i] {
			places[i] = s.after(places[i])
			found[i] = s.slots[places[i]]
		}
		numbers[i] = found[i].number - 1
	}
	// A long id is known only by its hash so far.
	var texts [Batch][]byte
	for i := range ids {
		if keys[i] >= longKey && numbers[i] >= 0 {
			texts[i] = s.bytes(numbers[i])
		}
	}
	var firsts [Batch]byte // reading one byte of each brings it into the processor's cache
	for i, text := range texts[:len(ids)] {
		if text != nil {
			firsts[i] = text[0]
		}
	}
	for i, id := range ids {
		if texts[i] != nil && (firsts[i] != id[0] || string(texts[i]) != id) {
			numbers[i] = -1
		}
	}
}

func (s *Set) lookUp(id string) int32 {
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

// slotOf returns the slot that holds id, or else the free one that would.
func (s *Set) slotOf(id string) (*slot, uint64) {
	key := keyOf(id)
	for at := s.home(key); ; at = s.after(at) {
		found := &s.slots[at]
		if found.number == 0 || found.key == key && (key < longKey || string(s.bytes(found.number-1)) == id) {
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

// home is the first slot to try for a key.
func (s *Set) home(key uint64) int { return int((key^key>>29)*golden>>32) & (len(s.slots) - 1) }

func (s *Set) after(at int) int { return (at + 1) & (len(s.slots) - 1) }

func (s *Set) grow() {
	old := s.slots
	s.slots = make([]slot, max(64, 2*len(old)))
	for _, moved := range old {
		if moved.number == 0 {
			continue
		}
		at := s.home(moved.key)
		for s.slots[at].number != 0 {
			at = s.after(at)
		}
		s.slots[at] = moved
	}
}

func (s *Set) add(id string) int32 {
	s.text = append(s.text, id...)
	s.ends = append(s.ends, len(s.text))
	return int32(len(s.ends))
}

func (s *Set) bytes(i int32) []byte { return s.text[s.start(i):s.ends[i]] }

func (s *Set) start(i int32) int {
	if i == 0 {
		return 0
	}
	return s.ends[i-1]
}
