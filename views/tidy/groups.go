package tidy

import (
	"slices"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/data/table"
	"github.com/reweave/reweave/internal/list"
	"github.com/reweave/reweave/views/words"
)

// Groups are rows that have been divided by some keys, in the order of [table.GroupBy].
type Groups struct {
	*table.Groups
	rows Rows
	// results divides each group further, into the rows that one job gave in one repeat.
	results *table.Groups
	byAxes  bool // every key is an axis, so each group is a part of the plan
}

// Cases groups the rows for judging. Every planned point is in some group,
// and a row whose key is missing is a gap in each group that it might belong to.
func (r Rows) Cases(keys ...string) Groups {
	columns := r.Select(list.Without(keys, r.HasAxis)...)
	r = r.mark(missing, func(row int) bool { return table.Incomplete(columns, row) })
	return r.complete(keys).group(keys)
}

// By groups the rows for showing. It leaves out a group that the filter has emptied. It also leaves out one that holds
// only gaps, unless the keys are all axes, since the group was then planned. Missing keys make a group of their own.
func (r Rows) By(keys ...string) Groups {
	g := r.complete(keys).group(keys)
	shown := make([]bool, g.Len())
	why := g.rows.Column(Why)
	for row, status := range g.rows.statuses() {
		if status == present || status == missing && g.byAxes || !why.Missing(row) {
			shown[g.Of[row]] = true
		}
	}
	if !slices.Contains(shown, false) {
		return g
	}
	return g.rows.only(func(row int) bool { return shown[g.Of[row]] }).group(keys)
}

func (r Rows) group(keys []string) Groups {
	keyed := r.Select(list.AddNew(keys, drawColumn, Job)...)
	byAxes := len(list.Without(keys, r.HasAxis)) == 0
	return Groups{table.GroupBy(keyed, keys...), r, table.GroupBy(keyed, keyed.Names()...), byAxes}
}

// complete makes sure that each result is accounted for in every group to which it might have given a row.
//
// Where a key is a column, only the results say which groups there are, and two kinds of row belong to none: a gap
// whose key is missing, and an excluded row. Such rows are replaced by placeholders, in each group at their point:
//
//   - A result with such a gap gets a gap in each of those groups.
//   - If some measure counts things (see [data.Column]), every result gets an excluded row in each. That counts
//     as 0 where the result has no other row.
//   - If the point has no group at all, the result gets one gap, whose keys are missing.
func (r Rows) complete(keys []string) Rows {
	// The plan alone gives the values of an axis, and of gathered repeats.
	isPlanned := func(key string) bool { return r.HasAxis(key) || key == Repeat && r.repeated }
	planned, columns := list.Only(keys, isPlanned), list.Without(keys, isPlanned)
	if len(columns) == 0 {
		return r
	}
	statuses, known := r.statuses(), r.Select(columns...)
	isPlaced := func(row int) bool {
		return statuses[row] == present || statuses[row] == missing && !table.Incomplete(known, row)
	}
	placed := r.only(isPlaced)
	cases := table.GroupBy(placed.Select(keys...), keys...).Keys()

	// This leaves each result one excluded row, and one gap if it has any that is not placed.
	spare := r.mark(excluded, isPlaced)
	spare.Table = table.Pick(spare.Table, table.GroupBy(spare.Table, Job, drawColumn, statusColumn).FirstRows())
	matching := table.Match(spare.Table, cases, planned...)
	needs := spare.statuses()
	for row := range needs {
		if len(matching.Partners(row)) == 0 {
			needs[row] = missing
		}
	}
	counts := slices.ContainsFunc(r.Columns, func(c data.Column) bool { return c.Tally })
	spare = spare.only(func(row int) bool { return counts || needs[row] == missing })
	placeholders := table.Match(table.Without(spare.Table, columns...), cases, planned...).Left()
	r.Table = table.Concat(placed.Table, placeholders)
	return r
}

// Why has a row for each group, with the error of one of its jobs that lacks its data set.
func (g Groups) Why() data.Column {
	why := g.rows.Column(Why)
	rows := g.FirstRows()
	for row, group := range g.Of {
		if !why.Missing(row) {
			rows[group] = int32(row)
		}
	}
	return why.Pick(rows)
}

// SharedText gives the text that each group's rows share or, if they differ, how many texts they have.
func (g Groups) SharedText(measure string) data.Column {
	column, statuses := g.rows.Measure(measure), g.rows.statuses()
	shared := func(rows []int32) string {
		own := column.Pick(list.Only(rows, func(row int32) bool { return statuses[row] == present }))
		texts := table.Texts(table.Distinct(&own))
		if len(texts) > 1 {
			return "(" + words.Count(len(texts), "value") + ")"
		}
		return words.Join("", texts...)
	}
	return data.Texts(measure, list.Map(g.All(), shared)...)
}
