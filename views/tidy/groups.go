package tidy

import (
	"slices"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/data/table"
	"github.com/reweave/reweave/internal/list"
	"github.com/reweave/reweave/internal/portable"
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
	r = r.restate(func(row int) float64 { return missing * float64(portable.OneIf(table.Incomplete(columns, row))) })
	return r.complete(keys).group(keys)
}

// By groups the rows for showing. It leaves out the groups that the filter has emptied. So it does those
// that hold only gaps, unless they are points of the plan. Missing keys make a group of their own.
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

// complete finds groups for the rows that columns cannot place: the gaps with a missing key, and the excluded rows.
// A result with such a gap gets a stand-in for it in every group at its point. If that point has no
// group at all, the stand-in is a gap whose keys are missing.
//
// Where some measure is a tally, every result gets stand-ins. They are excluded rows,
// which count as 0 in the groups in which their result has no other row.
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
	loose := r.restate(func(row int) float64 { return excluded * float64(portable.OneIf(isPlaced(row))) })
	loose.Table = table.Pick(loose.Table, table.GroupBy(loose.Table, Job, drawColumn, statusColumn).FirstRows())

	matching := table.Match(loose.Select(append(planned, Job)...), cases, planned...)
	tallies := slices.ContainsFunc(r.Columns, func(c data.Column) bool { return c.Tally })
	var looseRows, caseRows []int32
	for row, status := range loose.statuses() {
		partners := matching.Partners(row)
		if len(partners) == 0 {
			partners = []int32{-1}
			loose.statuses()[row] = missing
		} else if status == excluded && !tallies {
			continue
		}
		for _, partner := range partners {
			looseRows = append(looseRows, int32(row))
			caseRows = append(caseRows, partner)
		}
	}
	standIns := table.Pick(loose.Table, looseRows)
	for _, name := range columns {
		standIns = table.With(standIns, cases.Column(name).Pick(caseRows))
	}
	r.Table = table.Concat(placed.Table, standIns)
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
