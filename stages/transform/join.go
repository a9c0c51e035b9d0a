package transform

import (
	"slices"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/data/table"
	"github.com/reweave/reweave/internal/spell"
	"github.com/reweave/reweave/stages"
)

// maxJoinedCells is as many numbers as the largest result that the cache takes.
const maxJoinedCells = 250_000_000

// join adds the columns of other to the rows that agree with it in the columns on. No row is lost:
// one without a partner gets missing values, and one with several is repeated for each.
func (w *work) join() error {
	if w.other == nil {
		return nil
	}
	other, on := data.Details(w.other), w.On
	shared := table.Shared(w.rows, other)
	if len(on) == 0 && other.Len() > 1 {
		return stages.Blame("on", "other has %d rows, so name the columns to join by; the two tables share %q",
			other.Len(), shared)
	}
	for _, key := range on {
		if !slices.Contains(shared, key) {
			return stages.Blame("on", "the two tables share no column %q; %s", key, spell.Hint(key, shared))
		}
	}
	matching := table.Match(w.rows, other, on...)
	lone := matching.Unmatched()
	rows := matching.Pairs() + lone
	columns := len(w.rows.Columns) + len(other.Columns) - len(on)
	if rows*columns > maxJoinedCells {
		return stages.Blame("on",
			"the join would have %d rows of %d columns, past the limit of %d cells; join by more columns",
			rows, columns, maxJoinedCells)
	}
	if lone > 0 {
		w.Notef("%d of %d rows have no partner in other, and get missing values; keys match as they were typed",
			lone, w.rows.Len())
	}
	if rows > w.rows.Len() {
		w.Notef("some rows have several partners in other, so %d rows became %d", w.rows.Len(), rows)
	}
	if taken := table.Shared(w.rows, table.Without(other, on...)); len(taken) > 0 {
		w.Notef("the columns of other whose names were taken get a _ at their end: %s", spell.List(taken, 5))
	}
	w.rows = matching.Left()

	// A row that other lacks, or whose key is missing, might have been a partner of any row.
	lacking := table.Gaps(other).Len() + len(incomplete(other, on))
	w.gaps = table.Concat(table.Blank(w.rows, lacking), w.gaps)
	return nil
}

// incomplete lists the rows of t that have a missing value in any of some columns.
func incomplete(t *data.Table, names []string) []int32 {
	columns := table.Select(t, names...)
	return table.Find(t.Len(), func(row int) bool { return table.Incomplete(columns, row) })
}
