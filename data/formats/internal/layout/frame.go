package layout

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/data/formats/internal/cell"
	"github.com/reweave/reweave/data/formats/internal/ids"
	"github.com/reweave/reweave/data/formats/internal/reading"
	"github.com/reweave/reweave/data/formats/internal/sheet"
	"github.com/reweave/reweave/internal/spell"
)

// frame says which columns of a sheet make up a matrix, whether of links or of times.
type frame struct {
	names  int   // the column that names the rows, or -1
	cells  []int // the columns of the matrix itself, in rising order
	others []int // the columns that hold something else, and so describe the rows
}

// frameOf returns the frame whose rows are named by a column, and whose cells pass a test.
func frameOf(s *sheet.Sheet, names int, isCell func(string) bool) frame {
	f := frame{names: names}
	for _, i := range s.Besides(names) {
		if s.Mostly(i, func(text string) bool { return !isCell(text) }) {
			f.others = append(f.others, i)
		} else {
			f.cells = append(f.cells, i)
		}
	}
	return f
}

// rowNames returns the column that names the rows of a matrix, or -1. That is the first, if it holds words or has an
// empty heading. Numbers under a heading are names if they all differ, and the matrix is not square without names.
func rowNames(s *sheet.Sheet) int {
	columns := s.Besides()
	if len(columns) == 0 {
		return -1
	}
	switch first := s.Columns()[0]; {
	case s.Mostly(columns[0], func(text string) bool { return !cell.IsValue(text) }):
		return columns[0]
	case s.IsCorner(first), !s.Unnamed() && s.IsDistinct(first) && !s.HasRows(len(columns)):
		return first
	}
	return -1
}

func (f frame) namesEachRow(s *sheet.Sheet) bool { return f.names < 0 || s.IsDistinct(f.names) }

func (f frame) hasGapsThroughout(s *sheet.Sheet) bool {
	return 2*cell.HowMany(f.cells, func(i int) bool { return hasGap(s, i) }) > len(f.cells)
}

// openFrame returns the frame whose rows are named by the column that a role's option gives, or else by [rowNames].
func openFrame(s *sheet.Sheet, role sheet.Role, isCell func(string) bool) (frame, error) {
	names, err := s.Chosen(role)
	if err != nil {
		return frame{}, err
	}
	if s.Given(role) == "" {
		names = rowNames(s)
		if names >= 0 && s.Holds(names, cell.IsNumber) && !s.IsCorner(names) && !sheet.IsHeading(s.Heading(names)) {
			question := ask(s, s.Blame(fmt.Errorf("%s may name the rows, or be part of the matrix", s.Name(names))), string(role))
			question.Advice = fmt.Sprintf("If the rows have no names, `%s` (--%[1]s) is %s.", role, reading.None)
			return frame{}, question
		}
	}
	f := frameOf(s, names, isCell)
	switch {
	case len(s.Sample) == 0:
		return f, errNoRows
	case len(f.cells) == 0:
		return f, s.Blame(fmt.Errorf("no column holds the numbers of a matrix; "+
			"if a word marks a link, say so with `keep` (--keep), as in value == %q", cmp.Or(s.Cells(s.Width()-1)...)))
	}
	s.NoteIgnored(f.others)
	return f, nil
}

// each visits the cells of a matrix that are not empty, and returns the names of its rows and columns.
func (f frame) each(s *sheet.Sheet, visit func(row, column int32, text string) error) (rows, columns data.Nodes, err error) {
	var rowSet, columnSet ids.Set
	name := func(set *ids.Set, side, text string, hasNames bool) error {
		n := set.Len()
		if !hasNames {
			text = strconv.Itoa(n + 1)
		}
		if text == "" || int(set.Number(text)) != n {
			return fmt.Errorf("each %s of a matrix needs a name of its own, unlike %s", side, spell.Quote(text))
		}
		return nil
	}
	for _, column := range f.cells {
		if err := name(&columnSet, "column", s.Heading(column), s.Headings != nil); err != nil {
			return rows, columns, s.Blame(err)
		}
	}
	end := max(slices.Max(f.cells), f.names) + 1
	s.Ragged = true
	err = s.Each(func(row []string) error {
		i := rowSet.Len()
		if err := name(&rowSet, "row", sheet.At(row, f.names), f.names >= 0); err != nil {
			return err
		}
		stopsAtDiagonal := len(row)-f.cells[0] == i || len(row)-f.cells[0] == i+1 // as a lower half may
		if len(row) < end && !stopsAtDiagonal || cell.Width(row) > s.Width() {
			return fmt.Errorf("the row has %s, but the matrix has %d", spell.Count(len(row), "cell"), end)
		}
		for j, column := range f.cells {
			if text := sheet.At(row, column); text != "" {
				if err := visit(int32(i), int32(j), text); err != nil {
					return err
				}
			}
		}
		return nil
	})
	return rowSet.Nodes(), columnSet.Nodes(), err
}
