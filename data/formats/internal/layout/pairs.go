package layout

import (
	"runtime"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/data/formats/internal/assemble"
	"github.com/reweave/reweave/data/formats/internal/ids"
	"github.com/reweave/reweave/data/formats/internal/reading"
	"github.com/reweave/reweave/data/formats/internal/sheet"
)

// pair is two names and a number. It is a link from a source to a target with its weight,
// or the arrival of a cascade at a node with its time.
type pair struct {
	ends, labels [2]string
	number       float64
	arc          bool // whether the link has a direction
}

// A pairList makes a graph of the pairs that a file lists.
// It looks their names up a batch at a time, which is faster than one by one.
type pairList struct {
	assemble.Graph
	sets  [2]*ids.Set // the names at each end, which are one set in a one-mode network
	lone  int         // how many pairs lacked an end
	batch []pair
}

func newPairList(r *reading.Reading, twoSets, hasNumbers bool, capacity int) *pairList {
	l := &pairList{sets: [2]*ids.Set{{}, {}}}
	l.Reading = r
	if !twoSets {
		l.sets[1] = l.sets[0]
	}
	l.Links = data.Links{From: make([]int32, 0, capacity), To: make([]int32, 0, capacity)}
	if hasNumbers {
		l.Weigh()
	}
	return l
}

// isAbsent tells whether a cell names nothing.
func (l *pairList) isAbsent(name string) bool {
	return name == "" || name == l.Missing && name != reading.None
}

// add adds a pair. If one of its ends is absent, it adds only the other's name.
func (l *pairList) add(p pair) {
	l.batch = append(l.batch, p)
	if len(l.batch) == ids.Batch {
		l.flush()
	}
}

// link adds the pair of two names that have no labels.
func (l *pairList) link(from, to string, number float64) {
	l.add(pair{ends: [2]string{from, to}, number: number})
}

// flush numbers the names in the batch, and adds its pairs to the graph.
func (l *pairList) flush() {
	var names [ids.Batch]string
	var numbers [2][ids.Batch]int32
	for end, set := range l.sets {
		for i := range l.batch {
			names[i] = l.batch[i].ends[end]
		}
		set.Find(names[:len(l.batch)], numbers[end][:])
	}
	for i := range l.batch {
		p := &l.batch[i]
		for end, set := range l.sets {
			number := &numbers[end][i]
			if *number < 0 && !l.isAbsent(p.ends[end]) {
				*number = set.Number(p.ends[end])
			}
			if p.labels[end] != "" && *number >= 0 {
				set.Label(*number, p.labels[end])
			}
		}
		if from, to := numbers[0][i], numbers[1][i]; from >= 0 && to >= 0 {
			l.Add(from, to, p.number, p.arc)
		} else {
			l.lone++
		}
	}
	l.batch = l.batch[:0]
}

// addAll adds the pairs of a later part of the file, as if they had been read here.
func (l *pairList) addAll(part *pairList) {
	part.flush()
	from := l.sets[0].Merge(part.sets[0])
	to := from
	if l.sets[1] != l.sets[0] {
		to = l.sets[1].Merge(part.sets[1])
	}
	l.AddAll(&part.Graph, from, to)
	l.lone += part.lone
}

// finish gives the graph its nodes.
func (l *pairList) finish() {
	l.flush()
	l.Nodes = l.sets[0].Nodes()
	if l.sets[1] != l.sets[0] {
		l.Second = new(l.sets[1].Nodes())
	}
}

// threadsFor says how many threads should read a list. Each numbers the names anew,
// and one thread then merges them all, so more than a few gain nothing.
func threadsFor(s *sheet.Sheet) int {
	const leastRows, most = 1 << 15, 4
	return max(1, min(s.Capacity/leastRows, most, runtime.GOMAXPROCS(0)))
}

// readPairs calls read for each row that the option keep admits, and returns all the pairs that it added.
func readPairs(s *sheet.Sheet, threads int, hasNumbers bool, read func(l *pairList, row []string) error) *pairList {
	s.Filter()
	twoSets := s.Kind == data.KindTwoMode || s.Kind == data.KindCascades || s.Declared == "bip"
	var parts []*pairList
	var visitors []func([]string) error
	for i := range threads {
		// The first part has room for all the rows, since it takes in the others.
		part := newPairList(s.Reading, twoSets, hasNumbers, s.Capacity/(i+1))
		parts = append(parts, part)
		visitors = append(visitors, func(row []string) error { return read(part, row) })
	}
	err := s.Each(visitors...)
	if err != nil && threads > 1 { // a cut may have fallen within quotes
		return readPairs(s, 1, hasNumbers, read)
	}
	s.Fail(err)
	all := parts[0]
	all.flush()
	for _, part := range parts[1:] {
		all.addAll(part)
	}
	all.finish()
	checkMissing(s, all)
	return all
}
