package tidy

import (
	"slices"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/data/table"
	"github.com/reweave/reweave/internal/portable"
	"github.com/reweave/reweave/views/internal/list"
	"github.com/reweave/reweave/views/words"
)

// Groups are rows that have been divided by some keys, in the order of [table.GroupBy].
type Groups struct {
	*table.Groups
	rows Rows
	// results divides each group further, into the rows that one job gave in one repeat.
	results *table.Groups
	byAxes  bool
}

// Cases groups the rows for judging. Every planned point is in some group,
// and a row whose key is missing is a gap in each group that it might belong to.
func (r Rows) Cases(keys ...string) Groups {
	columns := r.Select(list.Without(keys, r.HasAxis)...)
	r = r.restate(func(row int) float64 {
		if table.Incomplete(columns, row) {
			return missing
		}
		return present
	})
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
	keyed := r.Select(append(slices.Clip(keys), drawColumn, Job)...)
	return Groups{
		Groups:  table.GroupBy(keyed, keys...),
		rows:    r,
		results: table.GroupBy(keyed, keyed.Names()...),
		byAxes:  len(r.axesAmong(keys)) == len(keys),
	}
}

// complete finds groups for the rows that columns cannot place: the gaps with a missing key, and the excluded rows.
// A result with such a gap gets a stand-in for it in every group at its point. If that point has no
// group at all, the stand-in is a gap whose keys are missing.
//
// Where some measure is a tally, every result gets stand-ins. They are excluded rows,
// which count as 0 in the groups in which their result has no other row.
func (r Rows) complete(keys []string) Rows {
	columns := list.Without(keys, r.isPlanned)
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

	planned := list.Without(keys, func(name string) bool { return !r.isPlanned(name) })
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
		looseRows = append(looseRows, slices.Repeat([]int32{int32(row)}, len(partners))...)
		caseRows = append(caseRows, partners...)
	}
	standIns := table.Pick(loose.Table, looseRows)
	for _, name := range columns {
		standIns = table.With(standIns, cases.Column(name).Pick(caseRows))
	}
	r.Table = table.Concat(placed.Table, standIns)
	return r
}

// isPlanned says whether the plan alone gives a key's values. So it does for an axis, and for gathered repeats.
func (r Rows) isPlanned(key string) bool { return r.HasAxis(key) || key == Repeat && r.repeated }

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
	shared := data.Texts(measure, make([]string, g.Len())...)
	column, statuses := g.rows.Measure(measure), g.rows.statuses()
	for i := range shared.Texts {
		rows := list.Without(g.Rows(i), func(row int32) bool { return statuses[row] != present })
		levels := table.Distinct(new(column.Pick(rows)))
		if len(levels) == 1 {
			shared.Texts[i] = levels[0].Text
		} else if len(levels) > 1 {
			shared.Texts[i] = "(" + words.Count(len(levels), "value") + ")"
		}
	}
	return shared
}
