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

// frame says which columns of a sheet make up a matrix, whether of links or of times.
type frame struct {
	names  *column   // the one that names the rows, if any does
	cells  []*column // those of the matrix itself
	others []*column // those that hold something else, and so describe the rows
}

// frameOf returns the frame whose rows are named by a column, and whose cells mostly pass a test.
func frameOf(s *sheet.Sheet, names *column, isCell func(string) bool) frame {
	f := frame{names: names}
	for _, c := range s.Besides(names) {
		if c.Mostly(func(text string) bool { return !isCell(text) }) {
			f.others = append(f.others, c)
		} else {
			f.cells = append(f.cells, c)
		}
	}
	return f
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

// openFrame returns the frame of a matrix that is to be read. The option of a role may give the column of row names.
func openFrame(s *sheet.Sheet, role sheet.Role, option string, isCell func(string) bool) frame {
	names := rowNames(s)
	mayBeCells := names != nil && holdsNumbers(names) && !names.IsCorner()
	switch {
	case option == reading.EachRow && s.Named(option) == nil:
		if mayBeCells {
			names = nil
		}
	case option != "":
		names = s.Chosen(role)
	case mayBeCells && !sheet.IsHeading(names.Heading), names == nil && frameOf(s, nil, isCell).others != nil:
		s.AskForColumns("it is not clear which column names the rows", string(role)).Advice =
			"If the rows have no names, say none."
	}
	f := frameOf(s, names, isCell)
	if f.cells == nil || s.Sample == nil {
		s.Failf("no column holds the numbers of a matrix; if a word marks a link, say so with `keep` (--keep), "+
			"as in value == %q", cmp.Or(s.Columns[len(s.Columns)-1].Cells...))
	}
	s.Use(append(f.cells, names))
	return f
}

// read returns a graph whose first set is the rows, and whose second is the columns. Where they have no names,
// they count from 1. It gives the graph to add for each cell that is not empty.
func (f frame) read(s *sheet.Sheet, add func(g *assemble.Graph, row, column int32, text string) error) *assemble.Graph {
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
	for _, c := range f.cells {
		if err := name(&columns, c.Heading, s.Headings != nil); err != nil {
			s.Failf("%w", err)
		}
	}
	g := &assemble.Graph{Reading: s.Reading}
	g.Weigh()
	s.Fail(s.Each(func(row []string) error {
		i := rows.Len()
		err := name(&rows, f.names.In(row), f.names != nil)
		// A row may stop short only at the diagonal, as those of a lower half do.
		if n := len(row) - f.cells[0].Index; n < len(f.cells) && n != i && n != i+1 {
			err = fmt.Errorf("the row has %s, but the matrix has %d", spell.Count(len(row), "cell"), len(s.Columns))
		}
		for j, c := range f.cells {
			if text := c.In(row); text != "" && err == nil {
				err = add(g, int32(i), int32(j), text)
			}
		}
		return err
	}))
	g.Nodes, g.Second = rows.Nodes(), new(columns.Nodes())
	return g
}
