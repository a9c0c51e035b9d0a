package layout

import (
	"errors"
	"fmt"
	"slices"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/data/formats/internal/cell"
	"github.com/reweave/reweave/data/formats/internal/sheet"
	"github.com/reweave/reweave/internal/list"
	"github.com/reweave/reweave/internal/spell"
)

// A panel has a row for each node at each time, and a column of 0 and 1 for
// each cascade. A cascade arrives at the earliest time at which its column has 1.
//
//	state,year,belts,lottery
//	Avalon,1983,0,1
//	Avalon,1984,1,1

// readPanel reads a panel. Unless they are named, the nodes and the times are its first two columns.
func readPanel(s *sheet.Sheet, columns []*column) data.Value {
	s.Summary.Format += ", panel"
	if !fillInOrder(s, columns, 2) || holdsWords(columns[1]) || s.Node == "" && holdsBits(columns[0]) {
		s.AskForColumns(unclear(s, "the nodes and the times"), "node", "time")
		return nil
	}
	cascades := list.Only(s.Besides(columns...), holdsBits)
	s.NoteColumns(slices.Concat(columns, cascades), sheet.Node, sheet.Time)
	times := newTimeParser(s, columns[1])
	l := readPairs(s, 1, true, func(l *pairList, row []string) error {
		node := columns[0].In(row)
		if node == "" {
			return errors.New("the row lacks its node")
		}
		l.link("", node, 0) // the node counts even if nothing reaches it
		time, err := times.read(columns[1].In(row), "")
		for _, c := range cascades {
			switch text := c.In(row); {
			case !cell.IsBit(text):
				return fmt.Errorf("%s in %s is neither 0 nor 1", spell.Quote(text), c)
			case !cell.IsUnknown(text) && !cell.IsZero(text):
				l.link(c.Heading, node, time)
			}
		}
		return err
	})
	return cascadesOf(&l.Graph)
}
