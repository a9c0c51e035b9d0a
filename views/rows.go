package views

import (
	"cmp"
	"iter"
	"math"
	"slices"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/data/table"
	"github.com/reweave/reweave/views/where"
)

// rows picks some rows of the results, without copying them.
type rows struct {
	*results
	index  []int32      // in order
	filter where.Filter // that they have passed
}

// where keeps the rows that pass a filter. The row of a job that lacks its data
// passes every condition on a column, since its values might have.
func (r rows) where(filter where.Filter) rows {
	for _, condition := range filter {
		var kept []int32
		if column := r.keys.Column(condition.Name); column != nil {
			kept = condition.Narrow(column, r.index)
		}
		if r.whyUnavailable != nil && !r.isAxis(condition.Name) {
			kept = append(kept, without(r.index, r.hasData)...)
			slices.Sort(kept)
			kept = slices.Compact(kept)
		}
		r.index = kept
	}
	r.filter = slices.Concat(r.filter, filter)
	return r
}

func (r rows) isAxis(name string) bool { return r.points.Column(name) != nil }

func (r rows) axesAmong(names []string) []string {
	return without(names, func(name string) bool { return !r.isAxis(name) })
}

func (r rows) hasData(row int32) bool {
	return r.whyUnavailable == nil || r.whyUnavailable[r.job[row]] == ""
}

// unavailable says why some of the rows have no values, with a sentence for each reason.
func (r rows) unavailable() []string {
	if r.whyUnavailable == nil {
		return nil
	}
	var causes, sentences []string
	for _, row := range r.index {
		causes = addNew(causes, r.whyUnavailable[r.job[row]])
	}
	for _, text := range causes {
		sentences = addNew(sentences, reasons(text)...)
	}
	return sentences
}

// repeat is the number of a row's repeat, or 0 if it has none.
func (all *results) repeat(row int32) float64 {
	if all.repeats == nil || math.IsNaN(all.repeats[row]) {
		return 0
	}
	return all.repeats[row]
}

// byResult yields the rows of each result in turn. A job that has gathered repeats holds a result for each.
func (r rows) byResult() iter.Seq[[]int32] {
	compare := func(a, b int32) int {
		return cmp.Or(cmp.Compare(r.job[a], r.job[b]), cmp.Compare(r.repeat(a), r.repeat(b)))
	}
	index := r.index
	if !slices.IsSortedFunc(index, compare) {
		index = slices.SortedFunc(slices.Values(index), compare)
	}
	return func(yield func([]int32) bool) {
		start := 0
		for end := 1; end <= len(index); end++ {
			if end < len(index) && compare(index[start], index[end]) == 0 {
				continue
			}
			if !yield(index[start:end]) {
				return
			}
			start = end
		}
	}
}

// multiRow says whether some result has several of the rows.
func (r rows) multiRow() bool {
	if !r.ragged {
		return false
	}
	for own := range r.byResult() {
		if len(own) > 1 {
			return true
		}
	}
	return false
}

// key gives the axis of that name, or else the column.
func (r rows) key(name string) *data.Column { return r.pick(r.keys, name) }

// column gives the column of that name, even if an axis has the name too.
func (r rows) column(name string) *data.Column { return r.pick(r.columns, name) }

// pick is empty where t lacks the column, as it does when no job has its data.
func (r rows) pick(t *data.Table, name string) *data.Column {
	column := t.Column(name)
	switch {
	case column == nil:
		return new(data.Numbers(name, slices.Repeat([]float64{math.NaN()}, len(r.index))...))
	case len(r.index) == column.Len():
		return column
	}
	return new(column.Pick(r.index))
}

// numbers gives the number in each row of a column. The caller must not change them.
func (r rows) numbers(name string) []float64 { return table.Numbers(r.column(name)) }

func (r rows) isText(name string) bool {
	column := r.columns.Column(name)
	return column != nil && column.IsText
}

// hides says whether an axis hides a column of numbers that has its name and other values.
func (r rows) hides(name string) bool {
	if !r.isAxis(name) || r.columns.Column(name) == nil || r.isText(name) {
		return false
	}
	agrees := func(x, level float64) bool { return x == level || math.IsNaN(x) }
	return !slices.EqualFunc(r.numbers(name), table.Numbers(r.key(name)), agrees)
}

// groups are rows that have been divided by some keys, in the order of [table.GroupBy].
type groups struct {
	all     rows
	keys    *data.Table // a row for each group
	members [][]int32   // the rows of each group
}

// by groups the rows by some axes or columns. With none, all rows are one group.
func (r rows) by(names ...string) groups {
	if len(names) == 0 {
		whole := groups{all: r, keys: new(data.Table)}
		if len(r.index) > 0 {
			whole.members = [][]int32{r.index}
		}
		return whole
	}
	keys := new(data.Table)
	for _, name := range names {
		keys.Add(*r.key(name))
	}
	grouped := table.GroupBy(keys, keys.Names()...)
	g := groups{all: r, keys: grouped.Keys(), members: make([][]int32, grouped.Len())}
	sorted := make([]int32, 0, len(r.index))
	for i := range g.members {
		start := len(sorted)
		for _, position := range grouped.Rows(i) {
			sorted = append(sorted, r.index[position])
		}
		g.members[i] = sorted[start:]
	}
	return g
}

func (g groups) len() int { return len(g.members) }

// isByAxes says whether every key of the groups is an axis, and none a column of the results.
func (g groups) isByAxes() bool { return len(g.all.axesAmong(g.keys.Names())) == len(g.keys.Columns) }

// key is what the rows of the ith group have in common.
func (g groups) key(i int) []table.Level { return table.Row(g.keys, i) }

// rows gives the rows of the ith group.
func (g groups) rows(i int) rows {
	r := g.all
	r.index = g.members[i]
	return r
}

// split gathers the groups that agree on some of their keys. With none, they stay together.
func (g groups) split(names ...string) []groups {
	if g.len() == 0 {
		return nil
	}
	if len(names) == 0 {
		return []groups{g}
	}
	outer := table.GroupBy(g.keys, names...)
	parts := make([]groups, outer.Len())
	for i := range parts {
		parts[i] = groups{all: g.all, keys: table.Pick(g.keys, outer.Rows(i))}
		for _, inner := range outer.Rows(i) {
			parts[i].members = append(parts[i].members, g.members[inner])
		}
	}
	return parts
}

// shared is the value of some keys on which the groups agree.
func (g groups) shared(names ...string) []table.Level {
	return table.Row(table.Select(g.keys, names...), 0)
}

// unavailable says why some of the groups lack values, with a sentence for each reason.
func (g groups) unavailable() []string {
	var sentences []string
	for i := range g.len() {
		sentences = addNew(sentences, g.rows(i).unavailable()...)
	}
	return sentences
}
