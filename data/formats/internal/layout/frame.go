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
	names int   // the column that names the rows, or -1
	cells []int // in rising order
	words []int // those of the cells' columns that hold words
}

// frameOf returns the frame whose rows are named by a column, or by none if that is -1.
func frameOf(s *sheet.Sheet, names int) frame {
	f := frame{names: names}
	for _, i := range s.Columns() {
		if i == names || names >= 0 && s.IsIndex(i) {
			continue
		}
		f.cells = append(f.cells, i)
		if isWordy(s, i) {
			f.words = append(f.words, i)
		}
	}
	return f
}

func isWordy(s *sheet.Sheet, column int) bool {
	return s.Mostly(column, func(text string) bool { return !cell.IsValue(text) && !cell.IsDate(text) })
}

// likelyFrame returns the frame that a sheet has if no option says otherwise.
func likelyFrame(s *sheet.Sheet) frame { return frameOf(s, findRowNames(s)) }

// findRowNames returns the column that names the rows, or -1.
func findRowNames(s *sheet.Sheet) int {
	columns := s.Columns()
	if len(columns) == 0 {
		return -1
	}
	first, last := columns[0], columns[len(columns)-1]
	words := slices.IndexFunc(columns, func(i int) bool { return isWordy(s, i) && couldNameRows(s, i) })
	switch {
	case s.IsCorner(first) && !s.IsIndex(first):
		return first
	case words >= 0:
		return columns[words]
	case s.IsCorner(first), isWordy(s, first) && !isWordy(s, last): // a repeated name is then an error
		return first
	case s.Headings == nil || !couldNameRows(s, first):
		return -1
	case sheet.IsHeading(s.Heading(first)), !s.Holds(first, cell.IsBit) && !s.HasRows(len(columns)):
		return first
	}
	return -1
}

// couldNameRows tells whether each row has a cell of its own in a column, and that is no measurement.
func couldNameRows(s *sheet.Sheet, column int) bool {
	return len(valuesIn(s, column)) == len(s.Sample) && !holdsFractions(s, column)
}

// namesInDoubt tells whether the names are numbers in no order, which could as well be the first cells of their rows.
func (f frame) namesInDoubt(s *sheet.Sheet) bool {
	if f.names < 0 || isWordy(s, f.names) || s.IsCorner(f.names) || sheet.IsHeading(s.Heading(f.names)) {
		return false
	}
	c := f.count(s)
	return !rises(s, f.names) && c.bits < c.all && !f.namesItsRows(s)
}

// namesItsRows tells whether each row has the name of a column.
func (f frame) namesItsRows(s *sheet.Sheet) bool {
	if f.names < 0 || len(s.Sample) < 2 || len(s.Sample) > len(f.cells) {
		return false
	}
	headings := values{}
	for _, column := range f.cells {
		headings[s.Heading(column)] = true
	}
	for i, row := range s.Sample {
		if name := sheet.At(row, f.names); !headings[name] && !headsRow(name, s.Heading(f.cells[i])) {
			return false
		}
	}
	return !s.Unnamed() || f.count(s).gaps > 0 // since rows 1 to 3 of an edge list may be under V1 to V3
}

// headsRow tells whether a heading is a row's name, perhaps as R respells one: Ann.Lee, X1 or V1.
func headsRow(name, heading string) bool {
	return name == heading || cell.Heading(name) != "" && cell.Heading(name) == cell.Heading(heading) ||
		cell.IsDigits(name) && (heading == "X"+name || heading == "V"+name)
}

// openFrame returns the frame whose rows are named by the column that an option
// gives. With that option, other columns of words describe the rows, and are left out.
func openFrame(s *sheet.Sheet, role sheet.Role, option string) (frame, error) {
	names, err := chosenColumn(s, role, option)
	if err != nil {
		return frame{}, err
	}
	f := frameOf(s, names)
	switch {
	case option == "":
		f = likelyFrame(s)
	case names >= 0:
		f = f.withoutWords(s)
	}
	switch {
	case len(f.cells) == 0 || len(s.Sample) == 0:
		return f, errNoRows
	case option == "" && f.namesInDoubt(s) && !s.Strict:
		return f, askAboutNames(s, role, f.names)
	}
	return f, nil
}

// withoutWords leaves out the columns of words, unless the option keep will say which word marks a link.
func (f frame) withoutWords(s *sheet.Sheet) frame {
	if s.Keep == "" || s.Kind == data.KindCascades {
		f.cells = slices.DeleteFunc(f.cells, func(i int) bool { return slices.Contains(f.words, i) })
		s.NoteIgnored(f.words)
	}
	return f
}

func askAboutNames(s *sheet.Sheet, role sheet.Role, column int) error {
	with := func(option string) reading.Options {
		if role.Option == sheet.Node.Option {
			return reading.Options{Format: "matrix", Node: option}
		}
		return reading.Options{Format: "matrix", Source: option}
	}
	return reading.Ask(columnName(s, column)+" may name the rows, or be a column of the matrix",
		reading.Proposal{Meaning: "the rows have no names", With: with(reading.None)},
		reading.Proposal{Meaning: columnName(s, column) + " names the rows", With: with(s.Option(column))})
}

type cellVisitor func(row, column int32, text string) error

// each visits the cells of a matrix that are not empty, and returns the names of its rows and columns.
func (f frame) each(s *sheet.Sheet, visit cellVisitor) (rows, columns data.Nodes, err error) {
	var rowNames, columnNames ids.Set
	for j, column := range f.cells {
		name := s.Heading(column)
		if s.Headings == nil {
			name = strconv.Itoa(j + 1)
		}
		if name == "" || int(columnNames.Number(name)) != j {
			return rows, columns, fmt.Errorf("each column of a matrix needs a name of its own, unlike %s", spell.Quote(name))
		}
	}
	end := max(f.cells[len(f.cells)-1], f.names) + 1
	err = s.Rows(func(row []string) error {
		i := rowNames.Len()
		name := strconv.Itoa(i + 1)
		if f.names >= 0 {
			name = sheet.At(row, f.names)
		}
		if name == "" || int(rowNames.Number(name)) != i {
			return fmt.Errorf("each row of a matrix needs a name of its own, unlike %s", spell.Quote(name))
		}
		stopsAtDiagonal := len(row)-f.cells[0] == i || len(row)-f.cells[0] == i+1 // as a lower half may
		if len(row) < end && !stopsAtDiagonal || cell.Width(row) > cmp.Or(len(s.Headings), s.Widest()) {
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
	return rowNames.Nodes(), columnNames.Nodes(), err
}
