package tidy

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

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

// sourceOf gives the position of a job's source, and that of the job within the source.
func (s *Selection) sourceOf(job float64) (source, point int) {
	for point = int(job); point >= s.sources[source].Jobs; source++ {
		point -= s.sources[source].Jobs
	}
	return source, point
}

// Result gives the value of a [Job] or else, if the job lacks its data set, why.
func (s *Selection) Result(run *Run, job float64) (value data.Value, why string) {
	source, point := s.sourceOf(job)
	value, err := s.sources[source].Value(run.Results, point)
	if errors.Is(err, stages.ErrUnavailable) {
		return nil, err.Error()
	}
	s.At("from").Blame(err)
	return value, ""
}

// A Whole is the tidy table of some sources, before any filter.
type Whole struct {
	All *data.Table
	// Plain names the columns that a table shows by default.
	Plain []string
	// Ragged says that the results are not one row each, gaps aside.
	Ragged bool

	position  map[string]int    // of each column, here and in every table that is picked from this one
	names     []string          // of the results' columns
	columnsOf []map[string]bool // for each source; empty if it has no result at hand
	repeated  bool              // the rows come from several repeats
	err       error             // why the results could not be read, if so
}

// load reads every result of a selection's sources, and puts their rows and their gaps in one table.
func (r *Run) load(ctx context.Context, s *Selection) *Whole {
	w := &Whole{position: map[string]int{}}
	parts := s.pointsBySource()
	for i, source := range s.sources {
		results, why, err := r.resultsOf(ctx, source)
		if err != nil {
			return &Whole{err: fmt.Errorf("%s: %w", source.ID, err)}
		}
		rows := stack(results)
		w.describe(source, results, table.Without(rows, Job, statusColumn).Names())
		parts[i] = s.besidePoints(rows, table.With(parts[i], why))
	}
	w.All = parts[0]
	if len(parts) > 1 {
		w.All = table.Concat(parts...)
	}
	w.All.Add(data.Numbers(drawColumn, w.draws(s.HasAxis(Repeat))...))
	for i, name := range w.All.Names() {
		w.position[name] = i
	}
	return w
}

// resultsOf gives the table of each of a source's jobs, and the column [Why].
func (r *Run) resultsOf(ctx context.Context, source *Source) ([]*data.Table, data.Column, error) {
	const batch = 256
	tables := make([]*data.Table, source.Jobs)
	errs := make([]error, source.Jobs)
	err := parallel.For(ctx, r.Threads, (source.Jobs+batch-1)/batch, func(_, b int) {
		for job := b * batch; job < min((b+1)*batch, source.Jobs); job++ {
			var value data.Value
			if value, errs[job] = source.Value(r.Results, job); errs[job] == nil {
				tables[job] = data.Details(value)
			}
		}
	})
	why := data.Texts(Why, make([]string, source.Jobs)...)
	why.Index = table.Range(0, source.Jobs) // so that rows share these texts
	for job, failure := range errs {
		if errors.Is(failure, stages.ErrUnavailable) {
			why.Texts[job] = failure.Error()
		} else {
			err = cmp.Or(err, failure)
		}
	}
	return tables, why, err
}

// stack gives the rows and the gaps of some results, in order, each with its status and its result's position as Job.
func stack(results []*data.Table) *data.Table {
	stacked := table.Stack(table.New(table.Ints(Job, table.Range(0, len(results)))), results)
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
func (s *Selection) besidePoints(rows, points *data.Table) *data.Table {
	both := table.Pick(points, table.AsInts(rows.Column(Job)))
	for _, column := range table.Without(rows, Job).Columns {
		if points.Column(column.Name) == nil {
			both.Columns = append(both.Columns, column)
		}
		if s.HasAxis(column.Name) {
			column.Name = hiddenPrefix + column.Name
			both.Add(column)
		}
	}
	return both
}

// describe records the shape of a source's results, which have these columns.
func (w *Whole) describe(source *Source, results []*data.Table, columns []string) {
	has := map[string]bool{}
	w.columnsOf = append(w.columnsOf, has)
	isTable := source.Kind == data.KindTable
	for _, name := range slices.Concat(source.Columns, columns) {
		if !slices.ContainsFunc(w.columnsOf, func(has map[string]bool) bool { return has[name] }) {
			w.names = append(w.names, name)
			if isTable || slices.Contains(strings.Fields(shapes[source.Kind].plain), name) {
				w.Plain = append(w.Plain, name)
			}
		}
		has[name] = true
	}
	most := -1 // rows in a result
	for _, result := range results {
		if result != nil {
			most = max(most, result.Len())
		}
	}
	w.Ragged = w.Ragged || !isTable || most == 0 || most > 1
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
