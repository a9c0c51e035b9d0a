package formats

import (
	"errors"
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
	sources := new(idSet)
	targets, twoMode := sources, s.kind == data.KindTwoMode || s.declared == "bip"
	if twoMode {
		targets = new(idSet)
	}
	sourceLabel, targetLabel, direction := s.optional("source_label"), s.optional("target_label"), s.directionColumn()
	declaredArc, lone := s.declared == "asym", 0
	err = s.each(func(row []string) (err error) {
		if row[source] == "" || row[target] == "" {
			lone++
			return addLoneNode(row, source, target, weight, sources, targets)
		}
		w := 1.0
		if weight >= 0 {
			if w, err = mark.parse(row[weight]); err != nil {
				return errors.New("the weight " + err.Error() + "; choose another column with --weight, or none with --weight none")
			}
		}
		from, to := sources.number(row[source]), targets.number(row[target])
		if sourceLabel >= 0 {
			sources.label(from, row[sourceLabel])
		}
		if targetLabel >= 0 {
			targets.label(to, row[targetLabel])
		}
		g.add(from, to, w, declaredArc || direction >= 0 && strings.EqualFold(row[direction], "directed"))
		return nil
	})
	if err != nil {
		return nil, err
	}
	s.summary.tally("took %s with one end as a node alone", lone, "row")
	if g.nodes = sources.nodes(); twoMode {
		g.second = new(targets.nodes())
	}
	return s.value(g)
}

func addLoneNode(row []string, source, target, weight int, sources, targets *idSet) error {
	switch {
	case weight >= 0 && row[weight] != "" || row[source] == row[target]:
		return errors.New("the link lacks its source or its target")
	case strings.ContainsAny(row[source], ",;\t") && width(row) == 1:
		return errors.New("the row " + quote(row[source]) + " is not separated like the others")
	case row[source] != "":
		sources.number(row[source])
	default:
		targets.number(row[target])
	}
	return nil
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
