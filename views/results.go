package views

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/data/table"
	"github.com/reweave/reweave/internal/parallel"
	"github.com/reweave/reweave/stages"
	"github.com/reweave/reweave/views/words"
	"github.com/reweave/reweave/yamltree"
)

// jobs numbers the jobs of some sources, one source after another.
type jobs struct {
	sources []*Source
	firsts  []int32 // the first job of each source
	count   int
	points  *data.Table // a row for each job; an axis is empty for the sources that lack it
}

func newJobs(sources []*Source) *jobs {
	j := &jobs{sources: sources}
	var points []*data.Table
	for _, source := range sources {
		j.firsts = append(j.firsts, int32(j.count))
		j.count += source.Jobs
		own := source.Points
		if len(sources) > 1 && own.Column(cellAxis) == nil {
			own = table.With(own, table.Axis(cellAxis, []string{source.ID}, make([]int32, source.Jobs)))
		}
		points = append(points, own)
	}
	j.points = concat(points)
	return j
}

// concat spares a lone table the copying.
func concat(tables []*data.Table) *data.Table {
	if len(tables) == 1 {
		return tables[0]
	}
	return table.Concat(tables...)
}

// sourceOf gives the position of a job's source.
func (j *jobs) sourceOf(job int32) int {
	next, _ := slices.BinarySearch(j.firsts, job+1)
	return next - 1
}

// value gives a job's result.
func (j *jobs) value(results Results, job int32) (data.Value, error) {
	i := j.sourceOf(job)
	return j.sources[i].Value(results, int(job-j.firsts[i]))
}

// rows has a row for each job, with its axes alone.
func (j *jobs) rows() rows {
	all := table.Range(0, j.count)
	return rows{results: &results{jobs: j, job: all, keys: j.points, columns: new(data.Table)}, index: all}
}

// results holds the rows of every job of some sources. A job whose data is
// unavailable has one row with no values.
type results struct {
	*jobs
	job     []int32     // of each row
	repeats []float64   // of each row; nil if there are none
	columns *data.Table // as the jobs gave them
	keys    *data.Table // the axes, and the columns whose names no axis has taken

	own            [][]string // for each source, the names of its columns
	plain          []string   // the columns that a table shows by default
	whyUnavailable []string   // for each job, why its data is unavailable; nil if none is
	ragged         bool       // some job has more or fewer rows than one, or gives no table
	unknown        bool       // some source has no result at hand, so its columns are unknown
}

// read selects a view's rows, and finishes the checks that needed the results.
func (r *Run) read(ctx context.Context, s *Selection) (rows, error) {
	type outcome struct {
		results *results
		err     error
	}
	loaded := data.Derive(&r.loaded, strings.Join(s.From, ","), func() outcome {
		all, err := r.load(ctx, s.sources)
		return outcome{all, err}
	})
	if loaded.err != nil {
		return rows{}, loaded.err
	}
	all := rows{results: loaded.results, index: table.Range(0, len(loaded.results.job))}
	return all.where(s.Where), s.checkAgainst(all.results)
}

// checkAgainst returns [yamltree.Errors] for the names and values that the view uses, and the results do
// not have.
func (s *Selection) checkAgainst(all *results) error {
	if all.unknown {
		return nil
	}
	var numbers, texts []string
	for _, column := range all.columns.Columns {
		if column.IsText {
			texts = append(texts, column.Name)
		} else {
			numbers = append(numbers, column.Name)
		}
	}
	var mistakes yamltree.Reader
	for _, m := range s.mentions {
		s.checkMention(&mistakes, m, numbers, texts)
	}
	for _, condition := range s.Where {
		// A job that lacks its data might have had the value.
		if all.whyUnavailable == nil && !s.HasAxis(condition.Name) && slices.Contains(texts, condition.Name) {
			condition.Check(&mistakes, table.Distinct(all.columns.Column(condition.Name)))
		}
	}
	return mistakes.Err()
}

// load reads every result of some sources, and puts their rows in one table.
func (r *Run) load(ctx context.Context, sources []*Source) (*results, error) {
	const padding = "\x00" // the name of no real column
	all := &results{jobs: newJobs(sources)}
	var columns, keys []*data.Table
	for i, source := range sources {
		tables, errs, err := r.tablesOf(ctx, source)
		if err != nil {
			return nil, err
		}
		first := len(all.job)
		own := all.add(i, tables, errs)
		axes := table.Pick(all.points, all.job[first:])
		for _, column := range own.Columns {
			if source.Points.Column(column.Name) == nil {
				axes = table.With(axes, column)
			}
		}
		// A source with no result at hand may have no columns, and must keep its rows all the same.
		columns = append(columns, table.With(own, data.Numbers(padding, make([]float64, len(all.job)-first)...)))
		keys = append(keys, axes)
	}
	all.columns = table.Without(concat(columns), padding)
	all.keys = concat(keys)
	all.repeats = all.findRepeats()
	return all, nil
}

// findRepeats gives each row's repeat, or nil if there are none. Repeats that a job has
// gathered are a column of its result, and count as the axis does, unless it has kept just one.
func (all *results) findRepeats() []float64 {
	column := all.keys.Column(repeatAxis)
	if column == nil {
		return nil
	}
	repeats := table.Numbers(column)
	if all.points.Column(repeatAxis) != nil {
		return repeats
	}
	for row := 1; row < len(repeats); row++ {
		if all.job[row] == all.job[row-1] && repeats[row] != repeats[row-1] {
			return repeats
		}
	}
	return nil
}

// tablesOf gives each job's table, or else why its data is unavailable.
func (r *Run) tablesOf(ctx context.Context, source *Source) ([]*data.Table, []error, error) {
	const batch = 256
	tables := make([]*data.Table, source.Jobs)
	errs := make([]error, source.Jobs)
	err := parallel.For(ctx, r.Threads, (source.Jobs+batch-1)/batch, func(_, b int) {
		for i := b * batch; i < min((b+1)*batch, source.Jobs); i++ {
			var value data.Value
			value, errs[i] = source.Value(r.Results, i)
			if errs[i] == nil {
				tables[i] = data.Details(value)
			}
		}
	})
	for _, failure := range errs {
		if failure != nil && !errors.Is(failure, stages.ErrUnavailable) {
			return nil, nil, fmt.Errorf("%s: %w", source.ID, failure)
		}
	}
	return tables, errs, err
}

// add records the jobs of the ith source, and returns their rows as one table.
func (all *results) add(i int, tables []*data.Table, errs []error) *data.Table {
	source := all.sources[i]
	declared := new(data.Table)
	for _, name := range source.Columns {
		declared.Add(data.Numbers(name))
	}
	own := table.Concat(append([]*data.Table{declared}, tables...)...)

	var positions []int32 // of each row in own, or −1 for a job that has no table
	next := int32(0)
	for point, t := range tables {
		job := all.firsts[i] + int32(point)
		if t == nil {
			all.markUnavailable(job, errs[point])
			positions = append(positions, -1)
			continue
		}
		all.ragged = all.ragged || t.Len() != 1
		for range t.Len() {
			all.job = append(all.job, job)
			positions = append(positions, next)
			next++
		}
	}

	all.ragged = all.ragged || source.Kind != data.KindTable
	all.unknown = all.unknown || !slices.Contains(errs, nil)
	all.own = append(all.own, own.Names())
	for _, name := range own.Names() {
		if source.Kind == data.KindTable || slices.Contains(source.plainColumns(), name) {
			all.plain = addNew(all.plain, name)
		}
	}
	if len(positions) > int(next) {
		return table.Pick(own, positions)
	}
	return own
}

// markUnavailable gives a job that lacks its data its one empty row, and keeps the reason.
func (all *results) markUnavailable(job int32, why error) {
	if all.whyUnavailable == nil {
		all.whyUnavailable = make([]string, all.count)
	}
	all.whyUnavailable[job] = why.Error()
	all.job = append(all.job, job)
}

// reasons makes a sentence of each line of an error, which has one for each missing data set.
func reasons(errorText string) []string {
	var sentences []string
	for line := range strings.Lines(errorText) {
		sentences = append(sentences, words.Sentence(strings.TrimSpace(line)))
	}
	return sentences
}
