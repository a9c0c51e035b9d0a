package views

import (
	"math"
	"slices"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/data/table"
	"github.com/reweave/reweave/views/verdict"
	"github.com/reweave/reweave/views/where"
	"github.com/reweave/reweave/views/words"
)

// samples gives each group's mean of a measure within each repeat. It leaves out NaNs. The rows of one
// repeat share their random draws, so only these means are independent.
func (g groups) samples(measure string) []verdict.Sample {
	samples := make([]verdict.Sample, g.len())
	column := g.all.columns.Column(measure)
	if column == nil || column.IsText {
		return samples
	}
	var group, repeats, values []float64
	add := func(i int, repeat, value float64) {
		group = append(group, float64(i))
		repeats = append(repeats, repeat)
		values = append(values, value)
	}
	for i, members := range g.members {
		for _, row := range members {
			if !math.IsNaN(column.Numbers[row]) {
				add(i, g.all.repeat(row), column.Numbers[row])
			}
		}
	}
	if g.all.countsAbsentAsZero(column) {
		g.eachAbsentResult(measure, func(i int, repeat float64) { add(i, repeat, 0) })
	}

	draws := table.New(
		data.Numbers("group", group...), data.Numbers(repeatAxis, repeats...), data.Numbers("value", values...))
	mean := table.Summary{Name: "mean", Of: "value", Statistic: table.Mean}
	means := table.Summarise(draws, []string{"group", repeatAxis}, mean)
	group = means.Column("group").Numbers
	repeats = means.Column(repeatAxis).Numbers
	values = means.Column("mean").Numbers
	for start, end := 0, 0; start < len(group); start = end {
		for end < len(group) && group[end] == group[start] {
			end++
		}
		samples[int(group[start])] = verdict.Sample{Repeats: repeats[start:end], Values: values[start:end]}
	}
	return samples
}

// countsAbsentAsZero says whether a result that has no row for a group counts as 0 there. That is so for a
// tally, which lists only what it found. It is not so if the filter chose rows by their counts, since
// those that it left out were not 0.
func (r rows) countsAbsentAsZero(column *data.Column) bool {
	return column.Tally && !slices.ContainsFunc(r.filter, func(condition where.Condition) bool {
		filtered := r.keys.Column(condition.Name)
		return filtered != nil && filtered.Tally
	})
}

// shouldHave says whether a job has its data, and is of a source that has the measure.
func (all *results) shouldHave(job int32, measure string) bool {
	hasData := all.whyUnavailable == nil || all.whyUnavailable[job] == ""
	return hasData && slices.Contains(all.own[all.sourceOf(job)], measure)
}

// eachAbsentResult visits the repeat of each result that might have given a group a row, but did not.
func (g groups) eachAbsentResult(measure string, visit func(group int, repeat float64)) {
	held := g.all.repeatsByJob()
	g.eachAbsentJob(measure, func(i int, job int32) {
		for _, repeat := range held[job] {
			visit(i, repeat)
		}
	})
	if g.all.isAxis(repeatAxis) || g.keys.Column(repeatAxis) != nil {
		return
	}
	// A job that has gathered repeats may have given the group rows of only some.
	for i, members := range g.members {
		present := g.rows(i).repeatsPresent()
		for k, row := range members {
			job := g.all.job[row]
			if k > 0 && job == g.all.job[members[k-1]] {
				continue
			}
			for _, repeat := range held[job] {
				if _, found := slices.BinarySearch(present[job], repeat); !found {
					visit(i, repeat)
				}
			}
		}
	}
}

// repeatsByJob gives each job's own repeat, or else those that it has gathered and the filter admits.
func (r rows) repeatsByJob() map[int32][]float64 {
	if r.repeats != nil && !r.isAxis(repeatAxis) {
		all := rows{results: r.results, index: table.Range(0, len(r.job))}
		return all.where(r.filter.Only(func(name string) bool { return name == repeatAxis })).repeatsPresent()
	}
	held := map[int32][]float64{}
	axis := r.points.Column(repeatAxis)
	for job := range r.count {
		held[int32(job)] = []float64{0}
		if axis != nil && axis.Text(job) != "" {
			held[int32(job)][0] = table.At(axis, job).Number
		}
	}
	return held
}

// repeatsPresent lists in order, for each job, the repeats that its rows have.
func (r rows) repeatsPresent() map[int32][]float64 {
	present := map[int32][]float64{}
	for own := range r.byResult() {
		job := r.job[own[0]]
		present[job] = append(present[job], r.repeat(own[0]))
	}
	return present
}

// eachAbsentJob visits the jobs that stand at a group's point and have the measure, but gave the group no row.
func (g groups) eachAbsentJob(measure string, visit func(group int, job int32)) {
	r := g.all
	onAxes := r.filter.Only(r.isAxis)
	if !r.ragged && len(onAxes) == len(r.filter) && g.isByAxes() {
		return // each job has its one row
	}
	admitted := r.jobs.rows().where(onAxes).index
	selected := without(admitted, func(job int32) bool { return !r.shouldHave(job, measure) })
	axes := r.axesAmong(g.keys.Names())
	var matching *table.Matching
	if len(axes) > 0 {
		matching = table.Match(g.keys, table.Pick(r.points, selected), axes...)
	}
	positions := table.Range(0, len(selected))
	for i, members := range g.members {
		if matching != nil {
			positions = matching.Partners(i)
		}
		for _, position := range positions {
			byJob := func(row, job int32) int { return int(r.job[row] - job) }
			_, present := slices.BinarySearchFunc(members, selected[position], byJob)
			if !present {
				visit(i, selected[position])
			}
		}
	}
}

// An averaging takes the means that a table or a figure shows, and remembers what they were over.
type averaging struct {
	fewest, most int  // repeats in a mean
	multiRow     bool // some mean is over several rows of one result
	blank        bool // some mean leaves out results that gave no number
}

// means gives the columns MEASURE and MEASURE_se, with a row for each group.
func (a *averaging) means(g groups, measure string) (mean, standardError data.Column) {
	mean = data.Numbers(measure)
	standardError = data.Numbers(measure + "_se")
	for _, evidence := range g.evidence(measure, false) {
		e := evidence.sample.Estimate()
		a.multiRow = a.multiRow || evidence.multiRow
		a.blank = a.blank || evidence.blank > 0 && e.N > 0
		mean.Numbers = append(mean.Numbers, e.Mean)
		standardError.Numbers = append(standardError.Numbers, e.Error)
		if e.N > 0 && (a.fewest == 0 || e.N < a.fewest) {
			a.fewest = e.N
		}
		a.most = max(a.most, e.N)
	}
	return mean, standardError
}

// note says what the means are over, if anything. axes names those that the
// view averages, and spread says how it shows the errors.
func (a *averaging) note(axes, spread string) string {
	var over []string
	if a.multiRow {
		over = append(over, "several rows of a result")
	}
	over = append(over, axes)
	if a.most > 1 {
		repeats := words.Count(a.most, "repeat") + ", " + spread
		if a.fewest < a.most {
			repeats = "up to " + repeats
		}
		over = append(over, repeats)
	}
	text := words.Join(" and over ", over...)
	if text != "" {
		text = "Values are means over " + text + "."
	}
	if a.blank {
		return words.Join(" ", text, "Results that gave no number are left out.")
	}
	return text
}
