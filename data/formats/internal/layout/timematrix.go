package layout

import (
	"cmp"
	"slices"
	"strings"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/data/formats/internal/assemble"
	"github.com/reweave/reweave/data/formats/internal/cell"
	"github.com/reweave/reweave/data/formats/internal/sheet"
)

// A matrix of times has a row for each node and a column for each cascade.
// If the option cascade is given, it is the other way round.
//
//	state,belts,lottery
//	Avalon,1984,NA

// isTime tells whether a cell could stand in a matrix of times.
func isTime(text string) bool { return cell.IsQuantity(text) || isNever(text) }

// isNever tells whether a cell of such a matrix says that a cascade never arrived.
func isNever(text string) bool {
	return cell.IsUnknown(text) || strings.EqualFold(text, "inf") || strings.EqualFold(text, "never")
}

// readTimeMatrix reads an arrival from each cell that has a time.
func readTimeMatrix(s *sheet.Sheet) data.Value {
	s.Summary.Format += ", matrix of times"
	role := sheet.Node
	if s.Cascade != "" {
		role = sheet.Cascade
	}
	parts := chooseMatrix(s, role, cmp.Or(s.Cascade, s.Node), isTime)
	// If every cell has a time, some number such as 9999 may stand for never.
	cells := cellsOf(parts.cells)
	if len(cells) == len(parts.cells)*len(s.Sample) && !slices.ContainsFunc(cells, isNever) {
		checkFiller(s, cells)
	}
	times := newTimeParser(s, parts.cells...)
	g := parts.read(s, func(g *assemble.Graph, row, column int32, text string) error {
		if isNever(text) || text == s.Missing {
			return nil
		}
		time, err := times.read(text, "")
		g.Add(row, column, time, false)
		return err
	})
	if role == sheet.Node {
		g.Nodes, *g.Second, g.Links = *g.Second, g.Nodes, g.Links.Reversed()
	}
	return cascadesOf(g)
}
