package formats

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/reweave/reweave/data"
)

// edgeList reads one link from each row. A row with one end alone is a node with no links.
func (s *sheet) edgeList() (data.Value, error) {
	source, target, weight, err := s.linkColumns()
	if err != nil {
		return nil, err
	}
	b := &linkBatch{g: graph{links: data.Links{From: make([]int32, 0, s.capacity), To: make([]int32, 0, s.capacity)}}}
	var mark decimalMark
	if weight >= 0 {
		b.g.weigh()
		if mark, err = s.decimalMark(weight); err != nil {
			return nil, err
		}
	}
	twoMode := s.kind == data.KindTwoMode || s.declared == "bip"
	if b.sets = [2]*idSet{new(idSet), new(idSet)}; !twoMode {
		b.sets[1] = b.sets[0]
	}
	labels, direction := [2]int{s.optional("source_label"), s.optional("target_label")}, s.directionColumn()
	declaredArc, lone := s.declared == "asym", 0
	err = s.each(func(row []string) (err error) {
		if b.n == batchLinks {
			b.flush()
		}
		b.ids[0][b.n], b.ids[1][b.n] = row[source], row[target]
		for end, column := range labels {
			if column >= 0 {
				b.labels[end][b.n] = row[column]
			}
		}
		b.arcs[b.n] = declaredArc || direction >= 0 && strings.EqualFold(row[direction], "directed")
		if row[source] == "" || row[target] == "" {
			lone++
			err = checkLoneNode(row, row[source]+row[target], weight)
		} else if weight >= 0 {
			if b.weights[b.n], err = mark.parse(row[weight]); err != nil {
				err = fmt.Errorf("the weight %w; choose another column with `weight`, or none with `weight: none`", err)
			}
		}
		b.n++
		return err
	})
	if err != nil {
		return nil, err
	}
	b.flush()
	if weight < 0 && s.Weight == "" && slices.ContainsFunc(s.free(), func(i int) bool { return s.holds(i, isNumber) }) {
		s.summary.notef("`weight` makes a column the weight")
	}
	s.summary.tally("took %s with one end as a node alone", lone, "row")
	if b.g.nodes = b.sets[0].nodes(); twoMode {
		b.g.second = new(b.sets[1].nodes())
	}
	return s.value(&b.g)
}

func checkLoneNode(row []string, id string, weight int) error {
	switch {
	case id == "" || weight >= 0 && row[weight] != "":
		return errors.New("the link lacks its source or its target")
	case strings.ContainsAny(id, ",;\t") && width(row) == 1:
		return fmt.Errorf("the row %s is not separated like the others", quote(id))
	}
	return nil
}

const batchLinks = 128

// linkBatch holds a few rows on their way into a graph, so that their ids can be prefetched together.
type linkBatch struct {
	g           graph
	sets        [2]*idSet // of sources and of targets
	n           int
	ids, labels [2][batchLinks]string
	weights     [batchLinks]float64
	arcs        [batchLinks]bool
}

func (b *linkBatch) flush() {
	for end, set := range b.sets {
		set.prefetch(b.ids[end][:b.n])
	}
	for i := range b.n {
		nodes := [2]int32{-1, -1}
		for end, set := range b.sets {
			if id := b.ids[end][i]; id != "" {
				nodes[end] = set.number(id)
				if label := b.labels[end][i]; label != "" {
					set.label(nodes[end], label)
				}
			}
		}
		if nodes[0] >= 0 && nodes[1] >= 0 {
			b.g.add(nodes[0], nodes[1], b.weights[i], b.arcs[i])
		}
	}
	b.n = 0
}
