package layout

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/data/formats/internal/assemble"
	"github.com/reweave/reweave/data/formats/internal/sheet"
)

// arrivalList says how to read a list of arrivals (csv), which has one in each row. A column is -1 if there is none.
//
//	cascade,node,time
//	flu,ann,3
type arrivalList struct {
	*sheet.Sheet
	cascade, node, time int
	hours               int // the times of day of the dates
	label               int
	list                int // 0 if the cascades are lists, 1 if the nodes are
	clock               *clock
}

// arrivalPart is what one thread has read.
type arrivalPart struct {
	assemble.Arrivals
	absent [2]int // the rows that name no cascade, and no node
}

// readArrivalList reads the columns of cascades, nodes and times. A row that names no cascade or no node is skipped.
func readArrivalList(s *sheet.Sheet, columns []int) (_ data.Value, err error) {
	if err := s.Filter(); err != nil {
		return nil, err
	}
	s.Ragged = s.Headings == nil && s.Node != "" && s.Time != ""
	l := arrivalList{Sheet: s, cascade: columns[0], node: columns[1], label: s.Named("node_label")}
	l.time, l.hours = findHours(s, columns)
	l.clock, err = newClock(s, l.time)
	if err != nil {
		return nil, err
	}
	l.list, err = findList(s, l.cascade, l.node)
	if err != nil {
		return nil, err
	}
	s.NoteRoles(columns, sheet.Cascade, sheet.Node, sheet.Time)
	unread := s.Besides(l.cascade, l.node, l.time, l.hours, l.label)
	s.NoteIgnored(unread)
	parts, err := sheet.ReadParts(s, l.read)
	if err != nil {
		return nil, err
	}
	all := parts[0]
	for _, part := range parts[1:] {
		all.AddAll(&part.Arrivals)
		all.absent[0] += part.absent[0]
		all.absent[1] += part.absent[1]
	}
	if all.absent[0] > 0 && all.List.Len() == all.Cascades.Len() {
		return nil, errors.New("each cascade is named in one row alone; fill in its name on all its rows")
	}
	s.Tally("skipped %s with no cascade", all.absent[0], "row")
	s.Tally("skipped %s with no node", all.absent[1], "row")
	if err := cmp.Or(checkMissing(s, &all.Cascades, all.List.From), checkMissing(s, &all.Nodes, all.List.To)); err != nil {
		return nil, err
	}
	l.clock.countMonths(all.List.Weights)
	v, err := all.Value(s.Reading)
	if err != nil {
		return nil, err
	}
	return v, checkArrivals(s, v.(*data.Cascades), unread)
}

func (l arrivalList) read(rows sheet.Rows, capacity int) (*arrivalPart, error) {
	a := new(arrivalPart)
	a.List = data.Links{From: make([]int32, 0, capacity), To: make([]int32, 0, capacity), Weights: make([]float64, 0, capacity)}
	add := func(row []string, ends [2]string) error {
		for end, id := range ends {
			if isAbsent(l.Sheet, id) {
				a.absent[end]++
				return nil
			}
		}
		time, err := l.clock.read(sheet.At(row, l.time), sheet.At(row, l.hours))
		if err != nil {
			return fmt.Errorf("the time %w", err)
		}
		node := a.Nodes.Number(ends[1])
		a.Nodes.Label(node, sheet.At(row, l.label))
		a.Add(a.Cascades.Number(ends[0]), node, time)
		return nil
	}
	return a, rows(func(row []string) error {
		ends := [2]string{"1", sheet.At(row, l.node)}
		if l.cascade >= 0 {
			ends[0] = sheet.At(row, l.cascade)
		}
		if l.list < 0 || ends[l.list] == "" {
			return add(row, ends)
		}
		for _, item := range itemsOf(ends[l.list], l.Split) {
			ends[l.list] = item
			if err := add(row, ends); err != nil {
				return err
			}
		}
		return nil
	})
}
