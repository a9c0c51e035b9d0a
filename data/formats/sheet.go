package formats

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/reweave/reweave/data"
)

// sheet is a file of rows and columns, before they are given a meaning.
type sheet struct {
	*reader
	header    []string   // nil if there is none
	sample    [][]string // the first rows
	capacity  int        // about how many rows there are
	separator byte       // 0 unless the file is text
	// rows visits each row, and says in which one an error arose.
	rows func(visit func(row []string) error) error

	used    []int    // the columns that have a role
	reading []string // and how the summary puts it
}

func (s *sheet) read() (data.Value, error) {
	kind := s.kind
	has := func(r role, option string) bool { return option != "" || r.in(s.header) >= 0 }
	switch {
	case kind != "" || s.Source != "" || has(sourceRole, "") && has(targetRole, ""):
	case has(cascadeRole, s.Cascade) && has(timeRole, s.Time):
		kind = data.KindCascades
	case has(nodeRole, s.Node) && (s.Community != "" || s.named("community") >= 0):
		kind = data.KindPartition
	}
	switch kind {
	case data.KindTable:
		return s.table()
	case data.KindCascades:
		return s.cascades()
	case data.KindPartition:
		return s.partition()
	}
	return s.edgeList()
}

// width is the number of columns.
func (s *sheet) width() int {
	if s.header != nil {
		return len(s.header)
	}
	widest := 0
	for _, row := range s.sample {
		if width(row) > 1 {
			return len(row)
		}
		widest = max(widest, len(row))
	}
	return widest
}

// named returns the column with a heading, or -1.
func (s *sheet) named(name string) int {
	if i := slices.Index(s.header, name); i >= 0 || heading(name) == "" {
		return i
	}
	return slices.IndexFunc(s.header, func(h string) bool { return heading(h) == heading(name) })
}

// optional takes the column with a heading, if there is one.
func (s *sheet) optional(name string) int {
	i := s.named(name)
	if i < 0 || slices.Contains(s.used, i) {
		return -1
	}
	s.used = append(s.used, i)
	return i
}

// find takes the column that an option or a heading gives a role, or returns -1.
func (s *sheet) find(r role, option string) (int, error) {
	i := r.in(s.header)
	if option != "" {
		if i = s.named(option); i < 0 {
			n, err := strconv.Atoi(option)
			if err != nil || n < 1 || n > s.width() {
				return -1, fmt.Errorf("`%s`: there is no column %q; %s", r.option, option, s.choices())
			}
			i = n - 1
		}
	}
	switch {
	case i < 0 || option == "" && slices.Contains(s.used, i):
		return -1, nil
	case slices.Contains(s.used, i):
		return -1, fmt.Errorf("`%s`: column %q already has another role", r.option, option)
	case s.header != nil && !isNumber(option) && howMany(s.header, func(h string) bool { return h == s.header[i] }) > 1:
		return -1, fmt.Errorf("two columns are called %s; give `%s` the number of one", quote(s.header[i]), r.option)
	}
	s.take(r, i)
	return i, nil
}

func (s *sheet) take(r role, i int) {
	s.used = append(s.used, i)
	if s.header == nil {
		s.reading = append(s.reading, fmt.Sprintf("%s in column %d", r.option, i+1))
	} else if heading(s.header[i]) != r.option {
		s.reading = append(s.reading, fmt.Sprintf("%s is the %s", quote(s.header[i]), r.option))
	}
}

func (s *sheet) choices() string {
	if s.header == nil {
		return "the file has " + count(s.width(), "column") + " and no header"
	}
	return "the columns are " + list(s.header)
}

// free lists the columns with no role, but not an empty margin or a data frame's index.
func (s *sheet) free() (columns []int) {
	for i := range s.width() {
		if !slices.Contains(s.used, i) && (s.header == nil && (i > 1 || len(s.cells(i)) > 0 || s.width() < 3) || s.header != nil && !s.isIndex(i)) {
			columns = append(columns, i)
		}
	}
	return columns
}

// require finds a column for each role. For those that neither an option nor a
// heading settles, guess chooses among the free columns, or returns nil.
func (s *sheet) require(roles []role, options []string, guess func(missing []role, free []int) []int) ([]int, error) {
	columns := slices.Repeat([]int{-1}, len(roles))
	for _, explicit := range []bool{true, false} {
		for i, r := range roles {
			if explicit == (options[i] != "") {
				var err error
				if columns[i], err = s.find(r, options[i]); err != nil {
					return nil, err
				}
			}
		}
	}
	var missing []role
	for i, r := range roles {
		if columns[i] < 0 {
			missing = append(missing, r)
		}
	}
	var guessed []int
	if free := s.free(); len(missing) > 0 {
		if len(free) >= len(missing) {
			guessed = guess(missing, free)
		}
		if guessed == nil {
			return nil, s.undecided(missing, free)
		}
	}
	for i, r := range roles {
		if columns[i] < 0 {
			columns[i], guessed = guessed[0], guessed[1:]
			s.take(r, columns[i])
		}
	}
	return columns, nil
}

// undecided asks for the missing roles and, if just as many columns are free, spells out one answer.
func (s *sheet) undecided(missing []role, free []int) error {
	var options, answer []string
	for i, r := range missing {
		options = append(options, "`"+r.option+"`")
		if len(free) == len(missing) && s.header != nil {
			name := s.header[free[i]]
			if strings.ContainsFunc(name, func(c rune) bool { return !unicode.IsLetter(c) && !unicode.IsDigit(c) && c != '_' }) {
				name = strconv.Itoa(free[i] + 1)
			}
			answer = append(answer, "`"+r.option+": "+name+"`")
		}
	}
	if answer != nil {
		return fmt.Errorf("cannot tell which column is which; say %s, or swap them (%s)", strings.Join(answer, " "), s.choices())
	}
	return fmt.Errorf("cannot tell which columns to read; name them with %s (%s)", strings.Join(options, " and "), s.choices())
}

// cells lists what the first rows have in a column.
func (s *sheet) cells(column int) (cells []string) {
	for _, row := range s.sample {
		if column < len(row) && row[column] != "" {
			cells = append(cells, row[column])
		}
	}
	return cells
}

// holds tells whether the first rows have something in a column, and all of it passes a test.
func (s *sheet) holds(column int, test func(string) bool) bool {
	cells := slices.DeleteFunc(s.cells(column), isUnknown)
	return len(cells) > 0 && howMany(cells, test) == len(cells)
}

// each visits the rows, padded to the full width, and then notes how they were read.
func (s *sheet) each(visit func(row []string) error) error {
	columns, headers, padding := s.width(), 0, 0
	var padded []string
	err := s.rows(func(row []string) error {
		if len(row) > columns && width(row) > columns {
			return fmt.Errorf("%d fields where %d are expected; quote any text that holds the separator, or give `separator`", width(row), columns)
		}
		if len(row) < columns {
			if padding += columns - len(row); padding > len(s.text)+maxCells/10 {
				return fmt.Errorf("too many rows are shorter than the first, which has %d fields; fill them out", columns)
			}
			padded = append(append(padded[:0], row...), make([]string, columns-len(row))...)
			row = padded
		}
		if s.header != nil && s.kind != data.KindTable && row[0] == s.header[0] && slices.Equal(row, s.header) {
			headers++
			return nil
		}
		return visit(row)
	})
	if s.header == nil {
		s.reading = append([]string{"no header"}, s.reading...)
	}
	if s.reading != nil {
		s.summary.notef("%s", strings.Join(s.reading, ", "))
	}
	var ignored []string
	for _, i := range s.free() {
		if ignored = append(ignored, strconv.Itoa(i+1)); s.header != nil {
			ignored[len(ignored)-1] = s.header[i]
		}
	}
	if ignored != nil && s.kind != data.KindTable {
		s.summary.notef("ignored %s (%s)", count(len(ignored), "column"), list(ignored))
	}
	s.summary.tally("skipped %s", headers, "repeated header")
	s.summary.tally("skipped %s among the rows", s.comments, "comment")
	return err
}

// holdsNames tells whether the first rows have mostly words in a column.
func (s *sheet) holdsNames(column int) bool {
	cells := s.cells(column)
	return 2*howMany(cells, func(cell string) bool { return isUnknown(cell) || isQuantity(cell) }) < len(cells)
}
