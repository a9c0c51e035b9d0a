// Package sheet finds the table in a file of rows: its separator, its header,
// and the titles and remarks around it. Package layout then says what the rows
// mean. Start with [Sheet], which [FromText] and [FromTable] make.
package sheet

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/data/formats/internal/cell"
	"github.com/reweave/reweave/data/formats/internal/delimited"
	"github.com/reweave/reweave/data/formats/internal/reading"
)

// Sheet is a table of cells, before its columns are given a meaning.
type Sheet struct {
	*reading.Reading
	// Headings are the cells of the header, which is the row that names the columns. They are nil if there is none.
	Headings []string
	// HeaderInDoubt says that the header may be a row of data. A question can show it, but it settles nothing.
	HeaderInDoubt bool
	// Sample holds the first rows below the header. The rules and most checks look no further.
	Sample [][]string
	// Columns has one for each heading or, with no header, for each cell of the longest row in the sample.
	Columns []*Column
	// Uneven is the error for the first row of the sample that is longer or shorter than those above.
	// It is nil if there is no such row, or if there is a header.
	Uneven error
	// Capacity is about how many rows there are.
	Capacity int
	// Declared is what the file says that its links are, in KONECT's words: sym for undirected, asym for directed
	// and bip for two-mode. Most files say nothing.
	Declared string
	// HasFixedOrder says that the format defines the first three columns as source, target and weight.
	HasFixedOrder bool
	// AllowsLongRows lets [Sheet.Each] visit rows that have more cells than there are Columns.
	AllowsLongRows bool

	// The rows come from a table or, if that is nil, from the text. A row's position is its number in a table,
	// and the offset of its first byte in text.
	table      *data.Table
	dialect    delimited.Dialect
	top        int    // the position of the header, or else of the first row
	start, end int    // the rows of data lie between these positions
	dropped    []bool // whether the option keep has dropped the row at each position
	comments   int    // how many stand above the first row
}

// FromTable returns the sheet of a table whose columns already have names.
func FromTable(r *reading.Reading, t *data.Table) *Sheet {
	s := &Sheet{Reading: r, Headings: t.Names(), Capacity: t.Len(), table: t, end: t.Len()}
	s.takeSample()
	return s
}

// A sample has at most so many rows and, past its first few rows, so many cells.
const (
	sampleRows    = 2000
	sampleCells   = 40_000
	minSampleRows = 30
)

// takeSample reads the first rows into Sample and Columns, and notes whether they are uneven.
func (s *Sheet) takeSample() {
	s.Sample, s.Columns, s.Uneven = nil, nil, nil
	s.widen(len(s.Headings))
	var first []string // the first row that is more than a node alone
	for at, row := range s.Rows {
		row = slices.Clone(row)
		s.Sample = append(s.Sample, row)
		if s.Headings == nil {
			s.widen(len(row))
		}
		for i, text := range row {
			if text != "" && i < len(s.Columns) {
				s.Columns[i].Add(text)
			}
		}
		switch width := cell.Width(row); {
		case width < 2 || s.Uneven != nil || s.Headings != nil:
		case first == nil:
			first = row
		case width > len(first) || len(row) < cell.Width(first): // so empty cells at the end make no difference
			s.Uneven = s.errorAt(at, wrongWidth(width, cell.Width(first)))
		}
		if n := len(s.Sample); n == sampleRows || n >= minSampleRows && n*len(s.Columns) > sampleCells {
			break
		}
	}
}

// widen adds columns until there are at least so many.
func (s *Sheet) widen(width int) {
	for i := len(s.Columns); i < width; i++ {
		s.Columns = append(s.Columns, &Column{Index: i, Heading: strings.Clone(At(s.Headings, i)), sheet: s})
	}
}

func wrongWidth(got, want int) error {
	return fmt.Errorf("%d fields where %d are expected; quote any text that holds the separator", got, want)
}

// scan visits the rows between two positions, and counts the comments among them. An error gains its line.
func (s *Sheet) scan(start, end int, visit func(at int, row []string) error) (comments int, err error) {
	if s.table != nil {
		row := make([]string, len(s.Headings))
		for at := start; at < end; at++ {
			for i := range row {
				row[i] = s.table.Columns[i].Text(at)
			}
			if err := visit(at, row); err != nil {
				return 0, s.errorAt(at, err)
			}
		}
		return 0, nil
	}
	scanner := s.dialect.Scan(s.Text[:end], start)
	for scanner.Next() { // which stops at an error
		scanner.Err = visit(scanner.Start, scanner.Row)
	}
	return scanner.Comments, s.errorAt(scanner.Start, scanner.Err)
}

// errEnough stops a scan.
var errEnough = errors.New("enough")

// Rows yields each row with its position, for a look ahead. It stops at a fault, which [Sheet.Each] will report.
// The next row overwrites the last.
func (s *Sheet) Rows(yield func(at int, row []string) bool) {
	_, _ = s.scan(s.start, s.end, func(at int, row []string) error {
		if yield(at, row) {
			return nil
		}
		return errEnough
	})
}

// HasRows tells whether there are exactly n rows.
func (s *Sheet) HasRows(n int) bool {
	for range s.Rows {
		n--
		if n < 0 {
			break
		}
	}
	return n == 0
}

// errorAt puts before an error the line or the row at a position. It leaves nil as it is.
func (s *Sheet) errorAt(at int, err error) error {
	if s.table != nil && err != nil {
		return fmt.Errorf("row %d: %w", at+1, err)
	}
	return reading.ErrorAt(s.Text, at, err)
}

// Failf is like [reading.Reading.Failf], but blames the line on which the table starts.
func (s *Sheet) Failf(format string, args ...any) {
	s.Fail(s.errorAt(s.top, fmt.Errorf(format, args...)))
}

// At returns a cell of a row, which is empty if the row ends before it.
func At(row []string, i int) string {
	if i >= len(row) {
		return ""
	}
	return row[i]
}
