package tidy

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/data/table"
	"github.com/reweave/reweave/internal/parallel"
	"github.com/reweave/reweave/stages"
)

// The tidy table keeps its books in these columns, whose names no real column can have.
const (
	// Job numbers the jobs of the sources, one source after another.
	Job = "\x00job"
	// Why holds the error of a job that lacks its data set, and is missing for any other.
	Why = "\x00why"

	drawColumn   = "\x00draw" // the row's repeat, or 0 if it has none
	statusColumn = "\x00status"
	hiddenPrefix = "\x00=" // begins the name of a result's column that has the name of an axis
)

// The statuses of a row. A filter can only raise them.
const (
	present   = iota // a result has the row
	missing          // it is a gap: a result might have had it, but its values or its place are unknown
	excluded         // a condition on a column has failed; the row stays, since its point was planned
	unplanned        // its repeat is not wanted, so it goes
)

// points has a row for each job of the sources, with its axes and its [Job]. An axis is "" where a source lacks it.
func (s *Selection) points() *data.Table {
	var parts []*data.Table
	first := 0
	for _, source := range s.sources {
		own := table.With(source.Points, numbered(Job, first, source.Jobs))
		if len(s.sources) > 1 && own.Column(cellAxis) == nil {
			own.Add(table.Axis(cellAxis, []string{source.ID}, make([]int32, source.Jobs)))
		}
		parts = append(parts, own)
		first += source.Jobs
	}
	return concat(parts)
}

// concat spares a lone table the copying.
func concat(tables []*data.Table) *data.Table {
	if len(tables) == 1 {
		return tables[0]
	}
	return table.Concat(tables...)
}

// numbered is a column of the n numbers from first up.
func numbered(name string, first, n int) data.Column {
	column := data.Numbers(name, make([]float64, n)...)
	for i := range n {
		column.Numbers[i] = float64(first + i)
	}
	return column
}

// Jobs has a row for each job that passes the conditions on axes, with its axes and its [Job].
func (s *Selection) Jobs() *data.Table { return s.onAxes(s.points()) }

func (s *Selection) onAxes(t *data.Table) *data.Table {
	if rows := s.Where.Only(s.HasAxis).Rows(t); len(rows) < t.Len() {
		return table.Pick(t, rows)
	}
	return t
}

// sourceOf gives the position of a job's source, and that of the job within the source.
func (s *Selection) sourceOf(job float64) (source, point int) {
	for point = int(job); point >= s.sources[source].Jobs; source++ {
		point -= s.sources[source].Jobs
	}
	return source, point
}

// Result gives the value of a [Job].
func (s *Selection) Result(run *Run, job float64) (data.Value, error) {
	source, point := s.sourceOf(job)
	return s.sources[source].Value(run.Results, point)
}

// A Whole is the tidy table of some sources, before any filter.
type Whole struct {
	All *data.Table
	// Plain names the columns that a table shows by default.
	Plain []string
	// Ragged says that the results are not one row each, gaps aside.
	Ragged bool

	position  map[string]int    // of each column, here and in every table that is picked from this one
	columns   []string          // of the results
	columnsOf []map[string]bool // for each source; empty if it has no result at hand
	repeated  bool              // the rows come from several repeats
}

// load reads every result of a selection's sources, and puts their rows and their gaps in one table.
func (r *Run) load(ctx context.Context, s *Selection) (*Whole, error) {
	points := s.points()
	results, why, err := r.resultsOf(ctx, s, points.Len())
	if err != nil {
		return nil, err
	}
	points = table.With(points, data.Column{Name: Why, IsText: true, Texts: why, Index: table.Range(0, len(why))})
	w := &Whole{position: map[string]int{}}
	var parts []*data.Table
	first := 0
	for _, source := range s.sources {
		own := results[first : first+source.Jobs]
		rows := stack(first, own)
		parts = append(parts, s.besidePoints(rows, points, source))
		w.describe(source, own, table.Without(rows, Job, statusColumn).Names())
		first += source.Jobs
	}
	w.All = concat(parts)
	w.All.Add(data.Numbers(drawColumn, w.draws(s.HasAxis(Repeat))...))
	for i, name := range w.All.Names() {
		w.position[name] = i
	}
	return w, nil
}

// resultsOf gives each job's table, or else why its data is unavailable.
func (r *Run) resultsOf(ctx context.Context, s *Selection, jobs int) ([]*data.Table, []string, error) {
	const batch = 256
	tables := make([]*data.Table, jobs)
	errs := make([]error, jobs)
	err := parallel.For(ctx, r.Threads, (jobs+batch-1)/batch, func(_, b int) {
		for job := b * batch; job < min((b+1)*batch, jobs); job++ {
			var value data.Value
			value, errs[job] = s.Result(r, float64(job))
			if errs[job] == nil {
				tables[job] = data.Details(value)
			}
		}
	})
	why := make([]string, jobs)
	for job, failure := range errs {
		if errors.Is(failure, stages.ErrUnavailable) {
			why[job] = failure.Error()
		} else if failure != nil {
			source, _ := s.sourceOf(float64(job))
			return nil, nil, fmt.Errorf("%s: %w", s.From[source], failure)
		}
	}
	return tables, why, err
}

// stack gives the rows and the gaps of some results, in the order of their jobs, each with its job and its status.
func stack(firstJob int, results []*data.Table) *data.Table {
	stacked := table.Stack(table.New(numbered(Job, firstJob, len(results))), results)
	rows := withStatus(stacked, present)
	if !stacked.HasGaps() {
		return rows
	}
	return table.Sort(table.Concat(rows, withStatus(stacked.Gaps, missing)), table.Order{Name: Job})
}

func withStatus(t *data.Table, status float64) *data.Table {
	return table.With(t, data.Numbers(statusColumn, slices.Repeat([]float64{status}, t.Len())...))
}

// besidePoints puts each row of a source beside its point. A column with the name of an axis is kept under a hidden
// name. It stands in for that axis too, if only other sources have the axis.
func (s *Selection) besidePoints(rows, points *data.Table, source *Source) *data.Table {
	jobs := make([]int32, rows.Len())
	for row, job := range rows.Column(Job).Numbers {
		jobs[row] = int32(job)
	}
	both := table.Pick(table.Without(points, Job), jobs)
	for _, column := range rows.Columns {
		if s.HasAxis(column.Name) {
			if source.Points.Column(column.Name) == nil {
				both = table.With(both, column)
			}
			column.Name = hiddenPrefix + column.Name
		}
		both.Columns = append(both.Columns, column)
	}
	return both
}

// describe records the shape of a source's results, which have these columns.
func (w *Whole) describe(source *Source, results []*data.Table, columns []string) {
	has := map[string]bool{}
	for _, name := range slices.Concat(source.Columns, columns) {
		known := func(earlier map[string]bool) bool { return earlier[name] }
		if !has[name] && !slices.ContainsFunc(w.columnsOf, known) {
			w.columns = append(w.columns, name)
			if source.Kind == data.KindTable || slices.Contains(source.plainColumns(), name) {
				w.Plain = append(w.Plain, name)
			}
		}
		has[name] = true
	}
	w.columnsOf = append(w.columnsOf, has)
	most := -1 // rows in a result
	for _, result := range results {
		if result != nil {
			most = max(most, result.Len())
		}
	}
	w.Ragged = w.Ragged || source.Kind != data.KindTable || most == 0 || most > 1
}

// draws gives each row's repeat. Repeats that a job has gathered are a column
// of its result, and count as the axis does, unless each job has kept just one.
func (w *Whole) draws(isAxis bool) []float64 {
	draws := make([]float64, w.All.Len())
	if column := w.All.Column(Repeat); column != nil {
		jobs := w.All.Column(Job).Numbers
		for row, repeat := range table.Numbers(column) {
			if !math.IsNaN(repeat) {
				draws[row] = repeat
			}
			w.repeated = w.repeated || isAxis || row > 0 && jobs[row] == jobs[row-1] && draws[row] != draws[row-1]
		}
	}
	if !w.repeated {
		clear(draws)
	}
	return draws
}
