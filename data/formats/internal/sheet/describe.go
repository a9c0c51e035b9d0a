package sheet

import (
	"cmp"
	"strings"

	"github.com/reweave/reweave/data/formats/internal/cell"
	"github.com/reweave/reweave/data/formats/internal/ids"
	"github.com/reweave/reweave/data/formats/internal/reading"
)

// describedCells is about how many cells a question looks at, so that it comes at once.
const describedCells = 1 << 20

// Describe gives a question every column, with its type, its number of distinct values and an example.
func (s *Sheet) Describe(question *reading.Ambiguity) {
	distinct := make([]map[string]bool, s.Width())
	for i := range distinct {
		distinct[i] = map[string]bool{}
	}
	_ = s.Rows(func(row []string) error { // a fault in the rows is met when they are read
		if question.Rows*len(distinct) > describedCells {
			return errEnough
		}
		question.Rows++
		for i, text := range row[:min(len(row), len(distinct))] {
			if text != "" {
				distinct[i][text] = true
			}
		}
		return nil
	})
	for _, i := range s.Columns() {
		question.Columns = append(question.Columns, reading.Column{
			Number: i + 1, Heading: strings.Clone(s.Heading(i)), Type: s.typeOf(i),
			Distinct: len(distinct[i]), Example: strings.Clone(cmp.Or(s.Cells(i)...)),
		})
	}
}

func (s *Sheet) typeOf(column int) string {
	switch {
	case s.Holds(column, cell.IsNumber):
		return "number"
	case s.Holds(column, cell.IsDate):
		return "date"
	}
	return "text"
}

// IsDistinct tells whether each row of the sample has a cell of its own in a column.
func (s *Sheet) IsDistinct(column int) bool {
	return len(s.Cells(column)) == len(s.Sample) && ids.Distinct(s.Cells(column))
}
