package layout

import (
	"errors"
	"fmt"
	"slices"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/data/formats/internal/assemble"
	"github.com/reweave/reweave/data/formats/internal/cell"
	"github.com/reweave/reweave/data/formats/internal/reading"
	"github.com/reweave/reweave/data/formats/internal/sheet"
	"github.com/reweave/reweave/internal/spell"
)

// A panel has a row for each node at each time, and a column of 0 and 1 for
// each cascade. A cascade arrives at the earliest time at which its column has 1.
//
//	state,year,belts,lottery
//	Avalon,1983,0,1
//	Avalon,1984,1,1
//
// Such columns could say anything, so a panel is never evident.

// markColumns returns the columns, besides some, that hold 0 and 1 and no other number. A stray word is a fault.
func markColumns(s *sheet.Sheet, besides ...int) []int {
	isOtherNumber := func(text string) bool { return cell.IsNumber(text) && !cell.IsBit(text) }
	return slices.DeleteFunc(s.Besides(besides...), func(i int) bool {
		return !s.Mostly(i, cell.IsBit) || slices.ContainsFunc(s.Cells(i), isOtherNumber)
	})
}

// proposePanel proposes the first column that has each of its values at several times, but only once at each.
func proposePanel(s *sheet.Sheet) []reading.Proposal {
	found, err := namedArrivalColumns(s)
	if err != nil || s.Unnamed() || found[0] >= 0 {
		return nil
	}
	for _, time := range likelyTimes(s, found) {
		for _, node := range likelyIDs(s, found[1], time) {
			if countPairs(s, node, time) == len(s.Sample) && !isDistinct(s, node) && len(markColumns(s, node, time)) > 0 {
				return []reading.Proposal{{
					Meaning: "each column of 0 and 1 is a cascade, which arrives with its first 1",
					With:    reading.Options{Format: "panel", Node: s.Option(node), Time: s.Option(time)},
				}}
			}
		}
	}
	return nil
}

func readPanel(s *sheet.Sheet) (data.Value, error) {
	s.Summary.Format += ", panel"
	found, err := namedArrivalColumns(s)
	if err != nil {
		return nil, err
	}
	node, time := found[1], found[2]
	if node < 0 || time < 0 {
		question := reading.Ask("cannot tell which columns of the panel hold the nodes and the times", proposePanel(s)...)
		question.Open = []string{"node", "time"}
		return nil, question
	}
	marks := markColumns(s, node, time)
	if err := s.Filter(); err != nil {
		return nil, err
	}
	clock, err := newClock(s, time)
	if err != nil {
		return nil, err
	}
	s.NoteRoles([]int{node, time}, sheet.Node, sheet.Time)
	s.NoteIgnored(s.Besides(append([]int{node, time}, marks...)...))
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
				return fmt.Errorf("%s under %s is neither 0 nor 1", spell.Quote(text), columnName(s, column))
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
