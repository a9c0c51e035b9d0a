package layout

import (
	"errors"
	"fmt"
	"slices"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/data/formats/internal/assemble"
	"github.com/reweave/reweave/data/formats/internal/cell"
	"github.com/reweave/reweave/data/formats/internal/sheet"
	"github.com/reweave/reweave/internal/spell"
)

// A panel has a row for each node at each time, and a column of 0 and 1 for
// each cascade. A cascade arrives at the earliest time at which its column has 1.
//
//	state,year,belts,lottery
//	Avalon,1983,0,1
//	Avalon,1984,1,1

// readPanel reads a panel. Unless they are named, the nodes and the times are its first two columns.
func readPanel(s *sheet.Sheet, columns []int) (data.Value, error) {
	s.Summary.Format += ", panel"
	if !fillInOrder(s, columns) || holdsWords(s, columns[1]) {
		return nil, ask(s, unclear(s, "the nodes and the times"), "node", "time")
	}
	node, time := columns[0], columns[1]
	marks := slices.DeleteFunc(s.Besides(node, time), func(i int) bool { return !s.Mostly(i, cell.IsBit) || !isBits(s, i) })
	if err := s.Filter(); err != nil {
		return nil, err
	}
	clock, err := newClock(s, time)
	if err != nil {
		return nil, err
	}
	s.NoteRoles(columns, sheet.Node, sheet.Time)
	s.NoteIgnored(s.Besides(slices.Concat(columns, marks)...))
	a := new(assemble.Arrivals)
	err = s.Each(func(row []string) error {
		if row[node] == "" {
			return errors.New("the row lacks its node")
		}
		t, err := clock.read(row[time], "")
		if err != nil {
			return fmt.Errorf("the time %w", err)
		}
		reached := a.Nodes.Number(row[node]) // which counts even if nothing arrives
		for _, column := range marks {
			switch text := row[column]; {
			case !cell.IsBit(text):
				return fmt.Errorf("%s in %s is neither 0 nor 1", spell.Quote(text), s.Name(column))
			case !cell.IsUnknown(text) && !cell.IsZero(cell.Unticked(text)):
				a.Add(a.Cascades.Number(s.Heading(column)), reached, t)
			}
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	clock.countMonths(a.List.Weights)
	return a.Value(s.Reading)
}
