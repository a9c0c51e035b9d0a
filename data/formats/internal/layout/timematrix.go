package layout

import (
	"fmt"
	"strings"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/data/formats/internal/assemble"
	"github.com/reweave/reweave/data/formats/internal/cell"
	"github.com/reweave/reweave/data/formats/internal/reading"
	"github.com/reweave/reweave/data/formats/internal/sheet"
)

// A matrix of times has a row for each node and a column for each cascade, or the other way round:
//
//	state,belts,lottery
//	Avalon,1984,NA

// isTime tells whether a cell could stand in a matrix of times.
func isTime(text string) bool { return cell.IsQuantity(text) || isNever(text) }

// isNever tells whether a cell says that a cascade never arrived.
func isNever(text string) bool {
	return strings.EqualFold(text, "inf") || strings.EqualFold(text, "never")
}

// readTimeMatrix reads an arrival from each cell that has a time.
func readTimeMatrix(s *sheet.Sheet) (data.Value, error) {
	s.Summary.Format += ", matrix of times"
	role := sheet.Node
	switch {
	case s.Cascade == reading.EachRow && s.Named(s.Cascade) < 0:
		if names := rowNames(s); names < 0 || !holdsWords(s, names) && !s.IsCorner(names) {
			s.Node = reading.None
		}
	case s.Cascade != "":
		role = sheet.Cascade
	}
	f, err := openFrame(s, role, isTime)
	if err != nil {
		return nil, err
	}
	var times []string
	for _, column := range f.cells {
		times = append(times, s.Cells(column)...)
	}
	if len(times) == len(f.cells)*len(s.Sample) && cell.All(times, cell.IsNumber) { // so no cell says never
		if err := checkFiller(s, times); err != nil {
			return nil, err
		}
	}
	clock, err := newClock(s, f.cells...)
	if err != nil {
		return nil, err
	}
	var cells data.Links
	rows, columns, err := f.each(s, func(row, column int32, text string) error {
		if cell.IsUnknown(text) || isNever(text) || text == s.Missing {
			return nil
		}
		time, err := clock.read(text, "")
		if err != nil {
			return fmt.Errorf("the time %w", err)
		}
		cells.From = append(cells.From, row)
		cells.To = append(cells.To, column)
		cells.Weights = append(cells.Weights, time)
		return nil
	})
	if err != nil {
		return nil, err
	}
	cascades, nodes := rows, columns
	if s.Cascade == "" {
		cascades, nodes = columns, rows
		cells = cells.Reversed()
	}
	clock.countMonths(cells.Weights)
	a := new(assemble.Arrivals)
	for _, id := range nodes.IDs { // even those that nothing reached
		a.Nodes.Number(id)
	}
	for i, time := range cells.Weights {
		a.Add(a.Cascades.Number(cascades.IDs[cells.From[i]]), cells.To[i], time)
	}
	return a.Value(s.Reading)
}
