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
				err = fmt.Errorf("the weight %w; choose another column with --weight, or none with --weight none", err)
			}
		}
		b.n++
		return err
	})
	if err != nil {
		return nil, err
	}
	b.flush()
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

// linkColumns finds the columns of a link's ends and of its weight, which may be -1.
func (s *sheet) linkColumns() (source, target, weight int, err error) {
	if s.Source == "" && s.named("cascade") >= 0 && timeRole.in(s.header) >= 0 && sourceRole.in(s.header) < 0 {
		return 0, 0, 0, errors.New("this file holds cascades; use `infer`, or in a notebook `kind: cascades`, or name two columns with --source and --target")
	}
	weight = -1
	if s.Weight != "" && s.Weight != noWeight {
		if weight, err = s.find(weightRole, s.Weight); err != nil {
			return 0, 0, 0, err
		}
	}
	ends, err := s.require([]role{sourceRole, targetRole}, []string{s.Source, s.Target}, func(_, free int) bool { return free <= 4 })
	if err != nil {
		return 0, 0, 0, err
	}
	if s.Weight == "" {
		weight, err = s.findWeight()
	}
	if err == nil && weight < 0 && s.kind == data.KindScores {
		err = errors.New("no column holds scores; name one with --weight (" + s.choices() + ")")
	}
	return ends[0], ends[1], weight, err
}

// findWeight takes the column whose heading means a weight or, with no header, the next if it holds numbers.
func (s *sheet) findWeight() (int, error) {
	free := s.free()
	if s.header != nil || len(free) == 0 {
		return s.find(weightRole, "")
	}
	cells := s.cells(free[0])
	isUnixTime := func(cell string) bool {
		return (len(cell) == 9 || len(cell) == 10 || len(cell) == 13) && isDigits(cell)
	}
	switch {
	case !slices.ContainsFunc(cells, isNumber):
		return -1, nil
	case s.summary.Format != "KONECT" && howMany(cells, isUnixTime) == len(cells):
		return -1, errors.New("the third column may hold weights or Unix times; say --weight 3 or --weight none")
	}
	s.take(weightRole, free[0])
	return free[0], nil
}

// cells lists what the first rows have in a column.
func (s *sheet) cells(column int) (cells []string) {
	for _, row := range s.sample {
		if column < len(row) && row[column] != "" {
			cells = append(cells, row[column])
		}
	}
	return cells
}

// directionColumn finds Gephi's Type column, which calls each link Directed or Undirected.
func (s *sheet) directionColumn() int {
	if i := s.named("type"); i >= 0 && slices.ContainsFunc(s.cells(i), func(cell string) bool { return strings.HasSuffix(heading(cell), "directed") }) {
		return s.optional("type")
	}
	return -1
}
