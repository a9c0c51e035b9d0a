package layout

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/data/formats/internal/assemble"
	"github.com/reweave/reweave/data/formats/internal/ids"
	"github.com/reweave/reweave/data/formats/internal/reading"
	"github.com/reweave/reweave/data/formats/internal/sheet"
	"github.com/reweave/reweave/internal/spell"
)

func readArrivalList(s *sheet.Sheet) (data.Value, error) {
	c, _, err := findArrivals(s)
	if err != nil {
		return nil, err
	}
	if err := s.Filter(); err != nil {
		return nil, err
	}
	s.Ragged = s.Headings == nil && s.Node != "" && s.Time != ""
	rows := arrivalRows{Sheet: s, arrivalColumns: c, label: s.Named("node_label"), list: -1}
	rows.time, rows.hours = findHours(s, c)
	rows.clock, err = newClock(s, rows.time)
	if err != nil {
		return nil, err
	}
	if c.cascade >= 0 {
		rows.list, err = findList(s, c.cascade, c.node)
		if err != nil {
			return nil, err
		}
	}
	s.NoteRoles([]int{c.cascade, c.node, c.time}, sheet.Cascade, sheet.Node, sheet.Time)
	unused := s.Besides(c.cascade, c.node, rows.time, rows.hours, rows.label)
	s.NoteIgnored(unused)
	parts, err := sheet.ReadParts(s, rows.read)
	if err != nil {
		return nil, err
	}
	arrivals := parts[0]
	for _, part := range parts[1:] {
		arrivals.AddAll(part)
	}
	if err := checkMissing(s, arrivals.List, [2]*ids.Set{&arrivals.Cascades, &arrivals.Nodes}); err != nil {
		return nil, err
	}
	rows.clock.countMonths(arrivals.List.Weights)
	v, err := arrivals.Value(s.Reading)
	if err != nil {
		return nil, err
	}
	cascades := v.(*data.Cascades)
	return v, cmp.Or(checkAdoptions(s, cascades, unused), checkCascades(s, cascades))
}

// arrivalRows says how to read the rows of a list of arrivals. A column is -1 if there is none.
type arrivalRows struct {
	*sheet.Sheet
	arrivalColumns
	hours int // the times of day of the dates
	label int
	list  int // 0 if the cascades are lists, 1 if the nodes are
	clock *clock
}

func (r arrivalRows) read(rows sheet.Rows, capacity int) (*assemble.Arrivals, error) {
	a := new(assemble.Arrivals)
	a.List.From = make([]int32, 0, capacity)
	a.List.To = make([]int32, 0, capacity)
	a.List.Weights = make([]float64, 0, capacity)
	add := func(row []string, ends [2]string, text, hours string) error {
		time, err := r.clock.read(text, hours)
		if err != nil {
			return fmt.Errorf("the time %w", err)
		}
		if isAbsent(r.Sheet, ends[0]) || isAbsent(r.Sheet, ends[1]) {
			return nil
		}
		node := a.Nodes.Number(ends[1])
		if r.label >= 0 {
			a.Nodes.Label(node, row[r.label])
		}
		a.Add(a.Cascades.Number(ends[0]), node, time)
		return nil
	}
	err := rows(func(row []string) error {
		ends := [2]string{"1", row[r.node]}
		if r.cascade >= 0 {
			ends[0] = row[r.cascade]
		}
		if ends[0] == "" && r.list != 0 || ends[1] == "" && r.list != 1 {
			return errors.New("the arrival lacks its cascade or its node; fill in both on every row")
		}
		hours := ""
		if r.hours >= 0 {
			hours = row[r.hours]
		}
		if r.list < 0 {
			return add(row, ends, row[r.time], hours)
		}
		items, times := itemsOf(ends[r.list], r.Split), timesIn(r.Sheet, row[r.time])
		if !isBracketed(row[r.time]) {
			times = slices.Repeat(times, len(items))
		}
		if len(times) != len(items) {
			return fmt.Errorf("the row lists %s, but %s", spell.Count(len(items), "id"), spell.Count(len(times), "time"))
		}
		for i, item := range items {
			ends[r.list] = item
			if err := add(row, ends, times[i], hours); err != nil {
				return err
			}
		}
		return nil
	})
	return a, err
}

// checkCascades looks for the signs that a column holds something other than cascades: nearly
// each has one arrival, or no node is in two. It asks, unless an option or a heading chose the column.
func checkCascades(s *sheet.Sheet, c *data.Cascades) error {
	problem := ""
	switch {
	case c.Len() < 3 || s.Strict:
		return nil
	case 2*len(c.Node) < 3*c.Len():
		problem = "nearly every cascade has one arrival"
	case len(c.Node) == c.Nodes.Len() && len(c.Node) >= 20:
		problem = "no node is in two cascades"
	default:
		return nil
	}
	if s.Cascade != "" || sheet.Cascade.In(s.Headings) >= 0 {
		s.Doubtf("%s", problem)
		return nil
	}
	return ask(s, "taking its columns in order, "+problem, cascadeLayouts())
}

// checkAdoptions asks about a panel, which has a row for each node at each time, and a column that marks the arrival.
func checkAdoptions(s *sheet.Sheet, c *data.Cascades, unused []int) error {
	isPanel := s.Summary.Merged > len(c.Node) || len(c.Node) == c.Len()*c.Nodes.Len() && c.Len() > 1
	if !isPanel || s.Keep != "" || s.Strict {
		return nil
	}
	for _, column := range unused {
		if marks := valuesIn(s, column); len(marks) == 2 && marks["0"] && marks["1"] {
			return reading.Ask(fmt.Sprintf("%s may say which rows are arrivals", columnName(s, column)),
				reading.Proposal{Meaning: "1 marks an arrival", With: reading.Options{Keep: s.Variable(column) + " == 1"}},
				reading.Proposal{Meaning: "every row is an arrival", With: reading.Options{Keep: "true"}})
		}
	}
	return nil
}
