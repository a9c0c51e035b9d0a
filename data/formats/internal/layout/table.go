package layout

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/data/formats/internal/cell"
	"github.com/reweave/reweave/data/formats/internal/reading"
	"github.com/reweave/reweave/data/formats/internal/sheet"
)

// readTable reads every column, and gives it the type that its cells show.
func readTable(s *sheet.Sheet) *data.Table {
	s.Filter()
	cells := make([][]string, len(s.Columns))
	s.Fail(s.Each(func(row []string) error {
		s.Summary.Records++
		if s.Text != "" && s.Summary.Records*len(cells) > len(s.Text)+reading.MaxCells/10 {
			return fmt.Errorf("too many rows are shorter than the longest, of %d fields; fill them out", len(cells))
		}
		for i := range cells {
			cells[i] = append(cells[i], strings.Clone(sheet.At(row, i)))
		}
		return nil
	}))
	s.NoteColumns(s.Columns)
	var columns []data.Column
	for i, c := range s.Columns {
		if c.Heading == "" && !s.Strict && cell.Width(cells[i]) == 0 { // a margin
			continue
		}
		name := c.Number()
		if s.Headings != nil {
			name = cmp.Or(c.Heading, "column"+name)
		}
		columns = append(columns, c.Typed(name, cells[i]))
	}
	t := new(data.Table)
	t.Add(columns...)
	return t
}
