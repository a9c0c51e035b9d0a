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
	g := &graph{links: data.Links{From: make([]int32, 0, s.capacity), To: make([]int32, 0, s.capacity)}}
	var mark decimalMark
	if weight >= 0 {
		g.weigh()
		if mark, err = s.decimalMark(weight); err != nil {
			return nil, err
		}
	}
	twoMode := s.kind == data.KindTwoMode || s.declared == "bip"
	sets := [2]*idSet{new(idSet), new(idSet)}
	if !twoMode {
		sets[1] = sets[0]
	}
	labels, direction := [2]int{s.optional("source_label"), s.optional("target_label")}, s.directionColumn()
	declaredArc, lone := s.declared == "asym", 0
	queue, b := startLinkQueue(g, sets), new(linkBatch)
	err = s.each(func(row []string) (err error) {
		if b.n == batchLinks {
			b = queue.swap(b)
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
	if queue.finish(b); err != nil {
		return nil, err
	}
	if weight < 0 && s.Weight == "" && slices.ContainsFunc(s.free(), func(i int) bool { return s.holds(i, isNumber) }) {
		s.summary.notef("`weight` makes a column the weight")
	}
	s.summary.tally("took %s with one end as a node alone", lone, "row")
	if g.nodes = sets[0].nodes(); twoMode {
		g.second = new(sets[1].nodes())
	}
	return s.value(g)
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
