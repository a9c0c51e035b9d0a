package layout

import (
	"cmp"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/data/formats/internal/assemble"
	"github.com/reweave/reweave/data/formats/internal/ids"
	"github.com/reweave/reweave/data/formats/internal/reading"
	"github.com/reweave/reweave/data/formats/internal/sheet"
)

// link is a link as a row gives it. An end that is empty is absent.
type link struct {
	ends, labels [2]string
	weight       float64
	arc          bool
}

// linkList gathers links. It looks their ends up a batch at a time, which is faster than one by one.
type linkList struct {
	graph   assemble.Graph
	sets    [2]*ids.Set // of sources and of targets, which are one set in a one-mode network
	missing string      // the text that stands for no node
	lone    int         // links with an absent end
	batch   []link
}

func newLinkList(s *sheet.Sheet, capacity int, weighted bool) *linkList {
	l := &linkList{sets: [2]*ids.Set{new(ids.Set), new(ids.Set)}, batch: make([]link, 0, ids.Batch)}
	if s.Kind != data.KindTwoMode && s.Declared != "bip" {
		l.sets[1] = l.sets[0]
	}
	if reading.Names(s.Missing) {
		l.missing = s.Missing
	}
	l.graph.Links = data.Links{From: make([]int32, 0, capacity), To: make([]int32, 0, capacity)}
	if weighted {
		l.graph.Weigh()
	}
	return l
}

func (l *linkList) add(next *link) {
	l.batch = append(l.batch, *next)
	if len(l.batch) == ids.Batch {
		l.flush()
	}
}

func (l *linkList) flush() {
	var names [ids.Batch]string
	var numbers [2][ids.Batch]int32
	for end, set := range l.sets {
		for i := range l.batch {
			names[i] = l.batch[i].ends[end]
		}
		set.Find(names[:len(l.batch)], numbers[end][:])
	}
	for i := range l.batch {
		next := &l.batch[i]
		for end, set := range l.sets {
			node := &numbers[end][i]
			if id := next.ends[end]; *node < 0 && id != "" && id != l.missing {
				*node = set.Number(id)
			}
			if next.labels[end] != "" && *node >= 0 {
				set.Label(*node, next.labels[end])
			}
		}
		if from, to := numbers[0][i], numbers[1][i]; from >= 0 && to >= 0 {
			l.graph.Add(from, to, next.weight, next.arc)
		} else {
			l.lone++
		}
	}
	l.batch = l.batch[:0]
}

// addAll adds the links of a later part of the file, as if this list had read them.
func (l *linkList) addAll(part *linkList) {
	sources := l.sets[0].Merge(part.sets[0])
	targets := sources
	if l.sets[1] != l.sets[0] {
		targets = l.sets[1].Merge(part.sets[1])
	}
	l.graph.AddAll(&part.graph, sources, targets)
	l.lone += part.lone
}

func (l *linkList) value(s *sheet.Sheet) (data.Value, error) {
	if err := cmp.Or(checkMissing(s, l.sets[0], l.graph.Links.From), checkMissing(s, l.sets[1], l.graph.Links.To)); err != nil {
		return nil, err
	}
	l.graph.Nodes = l.sets[0].Nodes()
	if l.sets[1] != l.sets[0] {
		l.graph.Second = new(l.sets[1].Nodes())
	}
	if s.Kind == data.KindTwoMode && (s.Declared == "sym" || s.Declared == "asym") {
		s.Doubtf("the file declares one set of nodes, which may call for `kind: network` (reweave cluster)")
	}
	return l.graph.Value(s.Reading)
}
