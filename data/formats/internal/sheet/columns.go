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
)

// Width is the number of columns: those of the header, or else of the longest row in the sample.
func (s *Sheet) Width() int { return cmp.Or(len(s.Headings), s.width) }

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

// IsIndex tells whether a column has no heading and numbers the rows, as a data frame's index does.
// If its first number also heads a column, as in a matrix, it holds names. But pandas starts both from 0.
func (s *Sheet) IsIndex(column int) bool {
	first := cmp.Or(s.Cells(column)...)
	return len(s.Headings) > 2 && s.IsCorner(column) && cell.IsDigits(first) &&
		(first == "0" || !slices.Contains(s.Headings, first))
}

// Columns lists the columns that have a heading or a cell.
func (s *Sheet) Columns() []int {
	var columns []int
	for i := range s.Width() {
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

// Name is what a message calls a column.
func (s *Sheet) Name(column int) string {
	if s.Heading(column) == "" {
		return "column " + strconv.Itoa(column+1)
	}
	return "column " + spell.Quote(s.Heading(column))
}

// Find returns the column of each role: the one that its option names, or else
// a free one with one of its known headings, or else -1.
func (s *Sheet) Find(roles ...Role) ([]int, error) {
	columns := make([]int, len(roles))
	for i, role := range roles {
		column, err := s.Chosen(role)
		if err != nil {
			return nil, err
		}
		if column >= 0 && slices.Contains(columns[:i], column) {
			return nil, fmt.Errorf("`%s` (--%[1]s): %s already has another role", role, s.Name(column))
		}
		columns[i] = column
	}
	for i, role := range roles {
		if column := role.In(s.Headings...); s.Given(role) == "" && !slices.Contains(columns, column) {
			columns[i] = column
		}
		if columns[i] >= 0 && !cell.IsNumber(s.Given(role)) && s.sharesHeading(columns[i]) {
			return nil, fmt.Errorf("two columns are called %s; give `%s` (--%[2]s) the number of one",
				spell.Quote(s.Heading(columns[i])), role)
		}
	}
	return columns, nil
}

// Chosen returns the column that a role's option names, by its heading or its number, or -1 if that names none.
func (s *Sheet) Chosen(role Role) (int, error) {
	option := s.Given(role)
	if !reading.Names(option) {
		return -1, nil
	}
	if column := s.Named(option); column >= 0 {
		return column, nil
	}
	if n, err := strconv.Atoi(option); err == nil && n >= 1 && n <= s.Width() {
		return n - 1, nil
	}
	have := "the columns are " + spell.List(s.Headings, len(s.Headings))
	if s.Headings == nil {
		have = "the file has " + spell.Count(s.Width(), "column") + " and no header"
	}
	return -1, fmt.Errorf("`%s` (--%[1]s): there is no column %q; %s", role, option, have)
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
			said = append(said, fmt.Sprintf("%s in column %d", roles[i], column+1))
		case cell.Heading(s.Heading(column)) != string(roles[i]):
			said = append(said, fmt.Sprintf("%s is the %s", spell.Quote(s.Heading(column)), roles[i]))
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
