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

// Besides the axes and the results, the tidy table has these columns. No name that a user writes begins with \x00.
const (
	// Job numbers the jobs of the sources, one source after another.
	Job = "\x00job"
	// Why says why a job has no result: it holds the error that names the missing data set. It is blank for other jobs.
	Why = "\x00why"

	drawColumn   = "\x00draw" // the row's repeat, or 0 if it has none
	statusColumn = "\x00status"
	hiddenPrefix = "\x00=" // begins the name of a result's column that has the name of an axis
)

// The statuses of a row. Where two apply, the later one holds.
const (
	present  = iota // a result has the row
	missing         // it is a gap: a result might have had the row, but its values or its keys are unknown
	excluded        // it fails a condition on a column, and stays only so that its point still has a row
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

// Unfiltered is the tidy table of some sources, before any filter. All the views of those sources share it.
type Unfiltered struct {
	All *data.Table
	// DefaultColumns names the columns that a table shows if it names no measures.
	DefaultColumns []string
	// Irregular says that some result has several rows, or that none has any. A table then lists the rows.
	Irregular bool

	position  map[string]int    // of each column in All, and so in any choice of its rows
	names     []string          // of the results' columns
	columnsOf []map[string]bool // the same names, for each source; empty if none of its jobs has a result
	repeated  bool              // the rows come from several repeats
	err       error             // why the results could not be read, if so
}

// load reads every result of a selection's sources, and puts their rows and their gaps in one table.
func (r *Run) load(ctx context.Context, s *Selection) *Unfiltered {
	u := &Unfiltered{position: map[string]int{}}
	parts := s.pointsBySource()
	for i, source := range s.sources {
		results, why, err := r.resultsOf(ctx, source)
		if err != nil {
			return &Unfiltered{err: fmt.Errorf("%s: %w", source.ID, err)}
		}
		rows := stack(results)
		u.describe(source, results, table.Without(rows, Job, statusColumn).Names())
		parts[i] = s.besidePoints(rows, table.With(parts[i], why))
	}
	u.All = parts[0]
	if len(parts) > 1 {
		u.All = table.Concat(parts...)
	}
	u.All.Add(data.Numbers(drawColumn, u.draws(s.HasAxis(Repeat))...))
	for i, name := range u.All.Names() {
		u.position[name] = i
	}
	return u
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

// besidePoints puts each row of a source beside its point. If a column has the name of an axis, it is kept under a
// hidden name, where [Rows.Measure] finds it. If only other sources have that axis, the column also serves as the axis.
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
func (u *Unfiltered) describe(source *Source, results []*data.Table, columns []string) {
	has := map[string]bool{}
	u.columnsOf = append(u.columnsOf, has)
	isTable := source.Kind == data.KindTable
	for _, name := range slices.Concat(source.Columns, columns) {
		if !slices.ContainsFunc(u.columnsOf, func(has map[string]bool) bool { return has[name] }) {
			u.names = append(u.names, name)
			if isTable || slices.Contains(strings.Fields(columnsOfKind[source.Kind].plain), name) {
				u.DefaultColumns = append(u.DefaultColumns, name)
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
	u.Irregular = u.Irregular || !isTable || most == 0 || most > 1
}

// draws gives each row's repeat, or 0 if there are no repeats. A job that has gathered the repeats gives them as a
// column. That counts as the axis would, unless no result has more than one repeat, as when each job kept the best.
func (u *Unfiltered) draws(isAxis bool) []float64 {
	draws := make([]float64, u.All.Len())
	if column := u.All.Column(Repeat); column != nil {
		jobs := u.All.Column(Job).Numbers
		for row, repeat := range table.Numbers(column) {
			if !math.IsNaN(repeat) {
				draws[row] = repeat
			}
			u.repeated = u.repeated || isAxis || row > 0 && jobs[row] == jobs[row-1] && draws[row] != draws[row-1]
		}
	}
	if !u.repeated {
		clear(draws)
	}
	return draws
}
