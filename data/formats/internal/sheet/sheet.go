// Package sheet finds the table in a file of rows: its separator, its header,
// and the titles and remarks around it. Package layout then says what the rows
// mean. Start with [Sheet], which [FromText] and [FromTable] make.
package sheet

import (
	"cmp"
	"errors"
	"fmt"
	"go/token"
	"runtime"
	"slices"
	"strconv"
	"sync/atomic"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/data/formats/internal/cell"
	"github.com/reweave/reweave/data/formats/internal/reading"
	"github.com/reweave/reweave/internal/parallel"
	"github.com/reweave/reweave/internal/progress"
	"github.com/reweave/reweave/internal/spell"
)

// Rows visits each row in turn, and says in which one an error arose. It can be called again.
type Rows func(visit func(row []string) error) error

// Sheet is a table of cells, before its columns are given a meaning.
type Sheet struct {
	*reading.Reading
	// Headings name the columns. They are nil if the file has no header.
	Headings []string
	// Sample holds the first rows, on which a layout is judged, and Rows visits them all.
	Sample [][]string
	Rows   Rows
	// Capacity is about how many rows there are.
	Capacity int
	// Declared is what the file says that its rows are: "sym", "asym" or "bip", as KONECT has it.
	Declared string
	// Ordered says that the format defines the first three columns as source, target and weight.
	Ordered bool
	// HeaderInDoubt says that the headings may be a row of data. They can be shown in a question, but settle nothing.
	HeaderInDoubt bool
	// Ragged says that rows may have any length. They are then not padded.
	Ragged bool

	parts     []Rows           // the rows again, cut into pieces for several threads, or nil
	separator byte             // 0 unless the file is text
	columns   map[int][]string // what Cells has listed
	width     int              // the length of the longest row in the sample
	start     int              // where the table starts in the text
	// These count the comments above the rows, and what the latest pass over the rows has skipped.
	commentsAbove     int
	comments, headers atomic.Int64
}

// A sample has at most so many rows and, past its first few rows, so many cells.
const (
	sampleRows    = 2000
	sampleCells   = 40_000
	minSampleRows = 30
)

// errEnough stops a pass over the rows.
var errEnough = errors.New("enough")

// setRows makes these the sheet's rows, and takes a sample. A fault in them is met again when they are read.
func (s *Sheet) setRows(rows Rows) {
	s.Rows = rows
	s.Sample = nil
	s.columns = map[int][]string{}
	cells := 0
	_ = rows(func(row []string) error {
		s.Sample = append(s.Sample, slices.Clone(row))
		s.width = max(s.width, len(row))
		cells += len(row)
		if len(s.Sample) == sampleRows || len(s.Sample) >= minSampleRows && cells > sampleCells {
			return errEnough
		}
		return nil
	})
}

// FromTable returns the sheet of a table whose columns already have names.
func FromTable(r *reading.Reading, t *data.Table) *Sheet {
	s := &Sheet{Reading: r, Headings: t.Names(), Capacity: t.Len()}
	between := func(start, end int) Rows {
		return func(visit func([]string) error) error {
			row := make([]string, len(t.Columns))
			for i := start; i < end; i++ {
				for j := range row {
					row[j] = t.Columns[j].Text(i)
				}
				if err := visit(row); err != nil {
					return fmt.Errorf("row %d: %w", i+1, err)
				}
			}
			return nil
		}
	}
	s.setRows(between(0, t.Len()))
	if n := countParts(t.Len()); n > 1 {
		for i := range n {
			s.parts = append(s.parts, between(i*t.Len()/n, (i+1)*t.Len()/n))
		}
	}
	return s
}

// countParts says how many threads should read so many rows. Each must number
// the ids again, and one thread then merges them all, so more than a few gain nothing.
func countParts(rows int) int {
	const leastRows, mostParts = 1 << 15, 4
	return min(rows/leastRows, mostParts, runtime.GOMAXPROCS(0))
}

// HasRows tells whether there are exactly n rows.
func (s *Sheet) HasRows(n int) bool {
	seen := 0
	err := s.Rows(func([]string) error {
		seen++
		if seen > n {
			return errEnough
		}
		return nil
	})
	return err == nil && seen == n
}

// Each visits the rows, padded to the full width.
func (s *Sheet) Each(visit func(row []string) error) error {
	defer s.countSkipped()()
	return s.padded(s.Rows)(visit)
}

// ReadParts cuts the rows into one or more parts, and reads them on as many threads.
// It gives read the rows of a part, padded to the full width, and about how many they are.
func ReadParts[T any](s *Sheet, read func(rows Rows, capacity int) (T, error)) ([]T, error) {
	note := s.countSkipped()
	results := make([]T, len(s.parts))
	errs := make([]error, len(s.parts))
	var done atomic.Int64
	err := parallel.For(s.Context, len(s.parts), len(s.parts), func(_, i int) {
		capacity := s.Capacity // since the first part will take in the others
		if i > 0 {
			capacity = s.Capacity/len(s.parts) + s.Capacity/16
		}
		results[i], errs[i] = read(s.reporting(s.padded(s.parts[i]), &done), capacity)
	})
	if err = cmp.Or(err, s.Context.Err()); err != nil {
		return nil, err
	}
	if len(s.parts) > 0 && errors.Join(errs...) == nil {
		note()
		return results, nil
	}
	// A cut inside quotes makes a part fail. One thread then reads the file, or finds its first fault.
	whole, err := read(s.reporting(s.Each, new(atomic.Int64)), s.Capacity)
	return []T{whole}, err
}

// reporting adds the rows that it visits to those that are done, a batch at a time, and reports the progress.
func (s *Sheet) reporting(rows Rows, done *atomic.Int64) Rows {
	const batch = 1 << 14
	return func(visit func([]string) error) error {
		seen := 0
		return rows(func(row []string) error {
			seen++
			if seen%batch == 0 {
				progress.Report(s.Context, min(1, float64(done.Add(batch))/float64(max(1, s.Capacity))))
				if err := s.Context.Err(); err != nil {
					return err
				}
			}
			return visit(row)
		})
	}
}

// countSkipped starts to count what a pass over the rows skips, and returns the function that notes it.
func (s *Sheet) countSkipped() (note func()) {
	s.comments.Store(0)
	s.headers.Store(0)
	return func() {
		s.Tally("skipped %s", int(s.headers.Load()), "repeated header")
		s.Tally("skipped %s", s.commentsAbove+int(s.comments.Load()), "comment")
	}
}

// padded fills out short rows, refuses long ones, and skips repeats of the header. A program's rows must be whole.
func (s *Sheet) padded(rows Rows) Rows {
	width := s.Width()
	skipsHeaders := len(s.Headings) > 0 && s.Kind != data.KindTable && !s.Strict
	holdsLinks := s.Kind == data.KindNetwork || s.Kind == data.KindTwoMode // among which a node may stand alone
	return func(visit func([]string) error) error {
		var padded []string
		padding := 0
		return rows(func(row []string) error {
			switch {
			case len(row) == width || s.Ragged:
			case cell.Width(row) > width:
				return fmt.Errorf("%d fields where %d are expected; quote any text that holds the separator",
					cell.Width(row), width)
			case len(row) < len(s.Headings) && s.Strict && (len(row) > 1 || !holdsLinks):
				return fmt.Errorf("%s where the header has %d; was the output cut short?", spell.Count(len(row), "field"), width)
			case len(row) < width:
				padding += width - len(row)
				if padding > len(s.Text)+reading.MaxCells/10 {
					return fmt.Errorf("too many rows are shorter than the longest, of %d fields; fill them out", width)
				}
				padded = append(append(padded[:0], row...), make([]string, width-len(row))...)
				row = padded
			}
			if skipsHeaders && row[0] == s.Headings[0] && slices.Equal(row, s.Headings) {
				s.headers.Add(1)
				return nil
			}
			return visit(row)
		})
	}
}

// Uneven returns an error for the first row of the sample that is longer or shorter than the rows before it.
// Empty cells at the end of a row make no difference, and neither does a row of one cell, which is a node alone.
func (s *Sheet) Uneven() error {
	var first []string
	seen := 0
	err := s.Rows(func(row []string) error {
		seen++
		switch {
		case seen > len(s.Sample):
			return errEnough
		case cell.Width(row) < 2:
		case first == nil:
			first = slices.Clone(row)
		case cell.Width(row) > len(first) || len(row) < cell.Width(first):
			return fmt.Errorf("%d fields where %d are expected; quote any text that holds the separator",
				cell.Width(row), cell.Width(first))
		}
		return nil
	})
	if errors.Is(err, errEnough) {
		return nil
	}
	return err
}

// Blame adds to an error the line on which the table starts, if the file has lines.
func (s *Sheet) Blame(err error) error {
	if s.separator == 0 {
		return err
	}
	return s.ErrorAt(s.start, err)
}

// Filter applies the option keep. Its expression calls a column by its heading, or column1, column2, ….
func (s *Sheet) Filter() error {
	if !s.MustFilter() {
		return nil
	}
	rows := 0
	if err := s.Rows(func([]string) error { rows++; return nil }); err != nil {
		return err
	}
	names := slices.Clone(s.Headings)
	for i := range s.Width() {
		names = append(names, "column"+strconv.Itoa(i+1))
	}
	kept, err := s.Reading.Filter(rows, names, func(i int) (data.Column, error) {
		if i >= len(s.Headings) {
			i -= len(s.Headings)
		}
		return s.typedColumn(i)
	})
	if err != nil {
		return err
	}
	all := s.Rows
	s.parts = nil
	s.setRows(func(visit func([]string) error) error {
		next := 0
		return all(func(row []string) error {
			next++
			if !kept[next-1] {
				return nil
			}
			return visit(row)
		})
	})
	return nil
}

func (s *Sheet) typedColumn(column int) (data.Column, error) {
	var cells []string
	err := s.Rows(func(row []string) error {
		cells = append(cells, At(row, column))
		return nil
	})
	if err != nil {
		return data.Column{}, err
	}
	mark, err := s.ColumnMark(column, cells)
	return cell.Typed("", cells, mark), err
}

// Variable is what the option keep calls a column.
func (s *Sheet) Variable(column int) string {
	if s.Headings != nil && token.IsIdentifier(s.Headings[column]) {
		return s.Headings[column]
	}
	return "column" + strconv.Itoa(column+1)
}

// At returns a cell of a row, which is empty if the row ends before it, or if the column is -1.
func At(row []string, column int) string {
	if column < 0 || column >= len(row) {
		return ""
	}
	return row[column]
}
