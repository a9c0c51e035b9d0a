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
	// ThirdIsWeight says that the format defines a third column as the weight.
	ThirdIsWeight bool
	// Ragged lets rows be longer than the first.
	Ragged bool

	parts         []Rows           // the rows again, cut into pieces for several threads, or nil
	separator     byte             // 0 unless the file is text
	columns       map[int][]string // what Cells has listed
	width, widest int              // the lengths of the first row that has several cells, and of the longest in the sample
	// These count what the latest pass over the rows has skipped.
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

// setRows makes these the sheet's rows, and measures them.
func (s *Sheet) setRows(rows Rows) {
	s.sample(rows)
	s.widest = 0
	for _, row := range s.Sample {
		s.widest = max(s.widest, len(row))
	}
	s.width = s.widest
	if i := slices.IndexFunc(s.Sample, func(row []string) bool { return cell.Width(row) > 1 }); i >= 0 {
		s.width = len(s.Sample[i])
	}
}

// sample takes the first of some rows. A fault in them is met again when they are read.
func (s *Sheet) sample(rows Rows) {
	s.Rows = rows
	s.Sample = nil
	s.columns = map[int][]string{}
	cells := 0
	_ = rows(func(row []string) error {
		s.Sample = append(s.Sample, slices.Clone(row))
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
		s.Tally("skipped %s among the rows", int(s.comments.Load()), "comment")
	}
}

// padded fills out short rows, unless a program wrote them, refuses long ones, and skips repeats of the header.
func (s *Sheet) padded(rows Rows) Rows {
	expected := s.Width()
	columns := cmp.Or(len(s.Headings), s.Widest())
	skipsHeaders := len(s.Headings) > 0 && s.Kind != data.KindTable
	holdsLinks := s.Kind == data.KindNetwork || s.Kind == data.KindTwoMode // among which a node may stand alone
	return func(visit func([]string) error) error {
		var padded []string
		padding := 0
		return rows(func(row []string) error {
			switch {
			case len(row) > expected && !s.Ragged && cell.Width(row) > expected:
				return fmt.Errorf("%d fields where %d are expected; quote any text that holds the separator",
					cell.Width(row), expected)
			case len(row) < len(s.Headings) && s.Strict && (len(row) > 1 || !holdsLinks):
				return fmt.Errorf("%s where the header has %d; was the output cut short?",
					spell.Count(len(row), "field"), len(s.Headings))
			case len(row) < columns:
				padding += columns - len(row)
				if padding > len(s.Text)+reading.MaxCells/10 {
					return fmt.Errorf("too many rows are shorter than the longest, of %d fields; fill them out", columns)
				}
				padded = append(append(padded[:0], row...), make([]string, columns-len(row))...)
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
	for i := range s.Widest() {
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
	s.sample(func(visit func([]string) error) error {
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

// At returns a cell of a row, which is empty if the row ends before it.
func At(row []string, column int) string {
	if column >= len(row) {
		return ""
	}
	return row[column]
}
