package layout

import (
	"cmp"
	"fmt"
	"strconv"

	"github.com/reweave/reweave/data/formats/internal/assemble"
	"github.com/reweave/reweave/data/formats/internal/cell"
	"github.com/reweave/reweave/data/formats/internal/ids"
	"github.com/reweave/reweave/data/formats/internal/reading"
	"github.com/reweave/reweave/data/formats/internal/sheet"
	"github.com/reweave/reweave/internal/spell"
)

// matrixColumns sorts the columns of a sheet by their part in a matrix, whether of links or of times.
type matrixColumns struct {
	names  *column   // the one that names the rows, if any does
	cells  []*column // those of the matrix itself
	others []*column // those that hold something else, and so describe the rows
}

// findMatrix sorts the columns besides that of the row names.
// One is in the matrix unless most of its cells fail a test.
func findMatrix(s *sheet.Sheet, names *column, isCell func(string) bool) matrixColumns {
	parts := matrixColumns{names: names}
	for _, c := range s.Besides(names) {
		if c.Mostly(func(text string) bool { return !isCell(text) }) {
			parts.others = append(parts.others, c)
		} else {
			parts.cells = append(parts.cells, c)
		}
	}
	return parts
}

// rowNames returns the column that names the rows of a matrix. That is the first, if it holds words or has no heading.
// Numbers under a heading are names if they all differ, and the matrix is not square without names.
func rowNames(s *sheet.Sheet) *column {
	columns, first := s.Besides(), s.First()
	switch {
	case columns[0].Mostly(func(text string) bool { return !cell.IsValue(text) }):
		return columns[0]
	case first.IsCorner(), !s.Unnamed() && first.IsDistinct() && !s.HasRows(len(columns)):
		return first
	}
	return nil
}

// chooseMatrix returns the columns of a matrix that is to be read. The option, which is that of the role, may give
// the column of row names. Without it, chooseMatrix asks if that column is in doubt.
func chooseMatrix(s *sheet.Sheet, role sheet.Role, option string, isCell func(string) bool) matrixColumns {
	names := rowNames(s)
	mayBeCells := names != nil && holdsNumbers(names) && !names.IsCorner()
	switch {
	case option == reading.EachRow && s.Named(option) == nil:
		if mayBeCells {
			names = nil
		}
	case option != "":
		names = s.Chosen(role)
	case mayBeCells && !sheet.IsHeading(names.Heading), names == nil && findMatrix(s, nil, isCell).others != nil:
		s.AskForColumns("it is not clear which column names the rows", string(role)).Advice =
			"If the rows have no names, say none."
	}
	parts := findMatrix(s, names, isCell)
	if parts.cells == nil || s.Sample == nil {
		s.Failf("no column holds the numbers of a matrix; if a word marks a link, say so with `keep` (--keep), "+
			"as in value == %q", cmp.Or(s.Columns[len(s.Columns)-1].Cells...))
	}
	s.NoteColumns(append(parts.cells, names))
	return parts
}

// read returns a graph whose first set is the rows, and whose second is the columns. Where they have no names,
// they count from 1. For each cell that is not empty it calls add, which may add a link to the graph.
func (parts matrixColumns) read(
	s *sheet.Sheet, add func(g *assemble.Graph, row, column int32, text string) error,
) *assemble.Graph {
	var rows, columns ids.Set
	name := func(set *ids.Set, text string, hasNames bool) error {
		n := set.Len()
		if !hasNames {
			text = strconv.Itoa(n + 1)
		}
		if text == "" || int(set.Number(text)) != n {
			return fmt.Errorf("each row and each column of a matrix needs a name of its own, unlike %s", spell.Quote(text))
		}
		return nil
	}
	for _, c := range parts.cells {
		if err := name(&columns, c.Heading, s.Headings != nil); err != nil {
			s.Failf("%w", err)
		}
	}
	g := &assemble.Graph{Reading: s.Reading}
	g.Weigh()
	s.Fail(s.Each(func(row []string) error {
		i := rows.Len()
		err := name(&rows, parts.names.In(row), parts.names != nil)
		// A row may stop short only at the diagonal, as those of a lower half do.
		if n := len(row) - parts.cells[0].Index; n < len(parts.cells) && n != i && n != i+1 {
			err = fmt.Errorf("the row has %s, but the matrix has %d", spell.Count(len(row), "cell"), len(s.Columns))
		}
		for j, c := range parts.cells {
			if text := c.In(row); text != "" && err == nil {
				err = add(g, int32(i), int32(j), text)
			}
		}
		return err
	}))
	g.Nodes, g.Second = rows.Nodes(), new(columns.Nodes())
	return g
}
