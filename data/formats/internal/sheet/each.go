package sheet

import (
	"cmp"
	"fmt"
	"slices"
	"sync/atomic"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/data/formats/internal/cell"
	"github.com/reweave/reweave/data/formats/internal/reading"
	"github.com/reweave/reweave/internal/parallel"
	"github.com/reweave/reweave/internal/progress"
	"github.com/reweave/reweave/internal/spell"
)

// Each reads the rows of data, and notes the lines that it skips among them. Given several visitors,
// it cuts the rows into as many parts, and reads each part on a thread of its own.
func (s *Sheet) Each(visitors ...func(row []string) error) error {
	const rowsBetweenReports = 1 << 14
	if s.Err != nil {
		return s.Err
	}
	var comments, headers atomic.Int64
	n := len(visitors)
	errs := make([]error, n)
	err := parallel.For(s.Context, n, n, func(_, part int) {
		start, end := s.cut(part, n), s.cut(part+1, n)
		seen := 0
		found, err := s.scan(start, end, func(at int, row []string) error {
			seen++
			if seen%rowsBetweenReports == 0 {
				if part == 0 { // the other parts are about as far
					progress.Report(s.Context, float64(at-start)/float64(end-start))
				}
				if err := s.Context.Err(); err != nil {
					return err
				}
			}
			switch {
			case s.dropped != nil && s.dropped[at]:
				return nil
			case len(row) != len(s.Columns):
				if err := s.checkWidth(row); err != nil {
					return err
				}
			case !s.Strict && s.Kind != data.KindTable && slices.Equal(row, s.Headings):
				headers.Add(1)
				return nil
			}
			return visitors[part](row)
		})
		comments.Add(int64(found))
		errs[part] = err
	})
	if err = cmp.Or(err, cmp.Or(errs...)); err != nil {
		return err
	}
	s.NoteCount("skipped %s", int(headers.Load()), "repeated header")
	s.NoteCount("skipped %s", s.comments+int(comments.Load()), "comment")
	return nil
}

// cut returns the position at which one of n parts starts. In text it is moved on to the end of a line.
func (s *Sheet) cut(part, n int) int {
	at := s.start + part*(s.end-s.start)/n
	if part > 0 && s.table == nil {
		at += len(reading.FirstLine(s.Text[at:s.end]))
	}
	return at
}

// checkWidth refuses a row that is too long. A short row is allowed, since people leave out empty cells at its end.
// A program does so only for a node with no links, so any other short row of a program's is refused too.
func (s *Sheet) checkWidth(row []string) error {
	isNode := len(row) == 1 && (s.Kind == data.KindNetwork || s.Kind == data.KindTwoMode)
	switch {
	case s.AllowsLongRows:
	case cell.Width(row) > len(s.Columns):
		return wrongWidth(cell.Width(row), len(s.Columns))
	case s.Strict && len(row) < len(s.Headings) && !isNode:
		return fmt.Errorf("%s where the header has %d; was the output cut short?",
			spell.Count(len(row), "field"), len(s.Headings))
	}
	return nil
}

// Filter applies the option keep, so that [Sheet.Each] passes over the rows for which it is not true.
func (s *Sheet) Filter() {
	if !s.MustFilter() {
		return
	}
	var positions []int
	for at := range s.Rows {
		positions = append(positions, at)
	}
	names := slices.Clone(s.Headings) // a column goes by its heading, and also by its number
	for _, c := range s.Columns {
		names = append(names, "column"+c.Number())
	}
	kept := s.Reading.Filter(len(positions), names, func(i int) data.Column {
		c := s.Columns[i%len(s.Columns)]
		var cells []string
		for _, row := range s.Rows {
			cells = append(cells, c.In(row))
		}
		return c.Typed("", cells)
	})
	s.dropped = make([]bool, s.end)
	for i, keep := range kept {
		s.dropped[positions[i]] = !keep
	}
}
