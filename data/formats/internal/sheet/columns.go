package sheet

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/reweave/reweave/data/formats/internal/cell"
	"github.com/reweave/reweave/data/formats/internal/reading"
	"github.com/reweave/reweave/internal/spell"
)

var (
	// placeholder matches the headings that R, pandas and Excel make up.
	placeholder = reading.Pattern(`^(V|X|X\.|Column ?|col_?)?\d+$`)
	// frameIndex matches the headings of a data frame's index.
	frameIndex = reading.Pattern(`^(|Unnamed: \d+|__index_level_\d+__|\.\.\.\d+)$`)
	// counter matches the headings that people give to row numbers.
	counter = reading.Pattern(`(?i)^(#|id|index|row|no|nr|key)\.?$`)
)

// Width is the number of columns: those of the header, or else of the first row that has several cells.
func (s *Sheet) Width() int { return cmp.Or(len(s.Headings), s.width) }

// Widest is the length of the longest row in the sample, or of the header.
func (s *Sheet) Widest() int { return max(len(s.Headings), s.widest) }

// Heading returns the heading of a column, or nothing.
func (s *Sheet) Heading(column int) string { return At(s.Headings, column) }

// Cells lists the cells of a column in the sample, but for empty ones. The caller must not change the list.
func (s *Sheet) Cells(column int) []string {
	cells, listed := s.columns[column]
	if !listed {
		for _, row := range s.Sample {
			if text := At(row, column); text != "" {
				cells = append(cells, text)
			}
		}
		s.columns[column] = cells
	}
	return cells
}

// Holds tells whether the sample has something known in a column, and all of that passes a test.
func (s *Sheet) Holds(column int, test func(string) bool) bool {
	cells := s.Cells(column)
	passes := func(text string) bool { return cell.IsUnknown(text) || test(text) }
	return cell.All(cells, passes) && !cell.All(cells, cell.IsUnknown)
}

// Mostly tells whether more than half of a column's known cells pass a test, among the first few.
func (s *Sheet) Mostly(column int, test func(string) bool) bool {
	cells := s.Cells(column)
	cells = slices.DeleteFunc(slices.Clone(cells[:min(len(cells), 100)]), cell.IsUnknown)
	return 2*cell.HowMany(cells, test) > len(cells)
}

// Unnamed tells whether the columns have no headings, or only made-up ones.
func (s *Sheet) Unnamed() bool {
	return cell.All(s.Headings, func(name string) bool {
		return placeholder().MatchString(name) || frameIndex().MatchString(name)
	})
}

// IsCorner tells whether a column has no heading of its own, as a data frame's index has none.
func (s *Sheet) IsCorner(column int) bool {
	return s.Headings != nil && frameIndex().MatchString(s.Heading(column))
}

// IsIndex tells whether a column merely numbers the rows.
func (s *Sheet) IsIndex(column int) bool {
	cells := s.Cells(column)
	switch {
	case len(s.Headings) < 3:
		return false
	case s.IsCorner(column):
		return cell.All(cells, cell.IsDigits)
	case column > 0 || !counter().MatchString(s.Heading(column)):
		return false
	}
	notByChance := len(cells) >= 20 || len(cells) > 1 && s.Mostly(2, cell.IsWord)
	return notByChance && (IsSequence(cells, "", 0) || IsSequence(cells, "", 1))
}

// Columns lists the columns that have a heading or a cell.
func (s *Sheet) Columns() []int {
	var columns []int
	for i := range cmp.Or(len(s.Headings), s.Widest()) {
		if s.Heading(i) != "" || len(s.Cells(i)) > 0 {
			columns = append(columns, i)
		}
	}
	return columns
}

// Besides lists the Columns other than these and an index.
func (s *Sheet) Besides(used ...int) []int {
	return slices.DeleteFunc(s.Columns(), func(i int) bool { return slices.Contains(used, i) || s.IsIndex(i) })
}

// Named returns the column with a heading, in any letter case and punctuation, or -1.
func (s *Sheet) Named(name string) int {
	if i := slices.Index(s.Headings, name); i >= 0 || cell.Heading(name) == "" {
		return i
	}
	return slices.IndexFunc(s.Headings, func(heading string) bool { return cell.Heading(heading) == cell.Heading(name) })
}

// Option is what an option should call a column: its heading if that is short and its own, or else its number.
func (s *Sheet) Option(column int) string {
	name := s.Heading(column)
	if name == "" || len(name) > 30 || cell.IsNumber(name) || name == reading.None || s.sharesHeading(column) {
		return strconv.Itoa(column + 1)
	}
	return name
}

func (s *Sheet) sharesHeading(column int) bool {
	return cell.HowMany(s.Headings, func(other string) bool { return other == s.Heading(column) }) > 1
}

// Choice is a role, and the option that may name its column.
type Choice struct {
	Role   Role
	Option string
}

// Find returns the column of each role: the one that its option names, or else
// a free one with one of its headings, or else -1.
func (s *Sheet) Find(choices ...Choice) ([]int, error) {
	columns := slices.Repeat([]int{-1}, len(choices))
	for i, choice := range choices {
		if !reading.Names(choice.Option) {
			continue
		}
		column, err := s.chosen(choice)
		if err != nil {
			return nil, err
		}
		if slices.Contains(columns, column) {
			return nil, fmt.Errorf("`%s` (--%[1]s): column %q already has another role",
				choice.Role.Option, choice.Option)
		}
		columns[i] = column
	}
	for i, choice := range choices {
		if column := choice.Role.In(s.Headings); choice.Option == "" && !slices.Contains(columns, column) {
			columns[i] = column
		}
	}
	for i, column := range columns {
		if column >= 0 && !cell.IsNumber(choices[i].Option) && s.sharesHeading(column) {
			return nil, fmt.Errorf("two columns are called %s; give `%s` (--%[2]s) the number of one",
				spell.Quote(s.Heading(column)), choices[i].Role.Option)
		}
	}
	return columns, nil
}

func (s *Sheet) chosen(choice Choice) (int, error) {
	if column := s.Named(choice.Option); column >= 0 {
		return column, nil
	}
	if n, err := strconv.Atoi(choice.Option); err == nil && n >= 1 && n <= cmp.Or(len(s.Headings), s.Widest()) {
		return n - 1, nil
	}
	have := "the columns are " + spell.List(s.Headings, 12)
	if s.Headings == nil {
		have = "the file has " + spell.Count(s.Widest(), "column") + " and no header"
	}
	return -1, fmt.Errorf("`%s` (--%[1]s): there is no column %q; %s", choice.Role.Option, choice.Option, have)
}

// NoteRoles notes which column has each role, where its heading does not say so. The column -1 has none.
func (s *Sheet) NoteRoles(columns []int, roles ...Role) {
	var said []string
	if s.Headings == nil {
		said = append(said, "no header")
	}
	for i, column := range columns {
		switch {
		case column < 0:
		case s.Heading(column) == "":
			said = append(said, fmt.Sprintf("%s in column %d", roles[i].Option, column+1))
		case cell.Heading(s.Heading(column)) != roles[i].Option:
			said = append(said, fmt.Sprintf("%s is the %s", spell.Quote(s.Heading(column)), roles[i].Option))
		}
	}
	if said != nil {
		s.Notef("%s", strings.Join(said, ", "))
	}
}

// NoteIgnored notes the columns that were not read.
func (s *Sheet) NoteIgnored(columns []int) {
	var names []string
	for _, column := range columns {
		names = append(names, s.Option(column))
	}
	if names != nil {
		s.Notef("ignored %s (%s)", spell.Count(len(names), "column"), spell.List(names, 4))
	}
}
