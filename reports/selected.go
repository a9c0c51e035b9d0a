package reports

import (
	"context"
	"math"
	"slices"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/pipelines"
	"github.com/reweave/reweave/reports/rows"
)

// selected is the rows of a view, with the names of their columns.
type selected struct {
	*rows.Set
	columns []string
	texts   []string // those of the columns that hold text
	axes    []string
	ragged  bool
}

// read selects a view's rows, and checks the names that the notebook could not.
func (r *Renderer) read(ctx context.Context, selection *pipelines.Selection) (*selected, error) {
	type loaded struct {
		frame *rows.Frame
		err   error
	}
	var frames []*rows.Frame
	s, complete := &selected{axes: selection.Axes()}, true
	for _, step := range selection.Steps() {
		l := data.Derive(&r.frames, step, func() (l loaded) {
			l.frame, l.err = rows.Load(ctx, step, r.options.Threads, r.results.Value)
			return l
		})
		if l.err != nil {
			return nil, l.err
		}
		frames, complete = append(frames, l.frame), complete && !l.frame.Blank()
		s.ragged = s.ragged || l.frame.Ragged || step.Output != data.KindTable
		s.columns = distinct(append(s.columns, l.frame.Names...))
		s.texts = append(s.texts, without(l.frame.Names, func(name string) bool { return !l.frame.IsText(name) })...)
	}
	s.Set = rows.Select(frames, selection.Axes(), selection.Where)
	if !complete {
		return s, nil
	}
	if err := selection.CheckColumns(without(s.columns, s.isText), s.texts); err != nil {
		return nil, err
	}
	return s, selection.CheckValues(func(column string) []pipelines.Level { return rows.Texts(frames, column) })
}

// hidden says whether a column of numbers has the name of an axis, and other values.
func (s *selected) hidden(name string) bool {
	if !slices.Contains(s.axes, name) || !slices.Contains(s.columns, name) || s.isText(name) {
		return false
	}
	axis := s.Column(name)
	return axis.IsText || !slices.EqualFunc(s.Numbers(name), axis.Numbers, func(x, level float64) bool { return x == level || math.IsNaN(x) })
}

func (s *selected) isText(name string) bool { return slices.Contains(s.texts, name) }
