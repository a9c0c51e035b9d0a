// Package diff compares two versions of a table, and allows for rounding. Start at [Tables].
package diff

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/data/table"
	"github.com/reweave/reweave/internal/list"
	"github.com/reweave/reweave/internal/portable"
)

// Rounding is the usual tolerance. Another processor or library changes a result by far less.
const Rounding = 1e-9

// A Difference says how two versions of a table differ in the columns that both have.
type Difference struct {
	Moves        []Move
	Rounded      int // how many more numbers moved, but within the tolerance
	Changed      int // how many cells differ in another way: in their text, or in having no finite number
	Gained, Lost int // rows
}

// A Move is a number that has changed.
type Move struct {
	Place    string // the keys of its row and the name of its column, as in "beta 0.1, auc"
	Old, New float64
	// Size is the change as a share of the larger number, so that numbers in any unit can be ranked together.
	// For the standard error X_se it is a share of X, if that is larger still, since X sets its rounding.
	Size float64
}

// Tables compares the rows that have the same keys, wherever they stand. A move whose size is at most within counts
// as rounding. If rows share their keys, the next columns become keys too, as long as they hold text or whole
// numbers. The last column never does. Rows that still share their keys are paired in order.
func Tables(old, now *data.Table, keys []string, within float64) Difference {
	shared := table.Shared(now, old)
	both := table.Concat(table.Select(old, shared...), table.Select(now, shared...))
	keys = list.Only(keys, func(name string) bool { return both.Column(name) != nil })
	pairs, tied := pair(both, old.Len(), keys)
	for _, c := range both.Columns[:max(len(shared)-1, 0)] {
		if slices.Contains(keys, c.Name) {
			continue
		}
		if !tied || !c.IsText && c.Domain != data.Integers {
			break
		}
		keys = append(keys, c.Name)
		pairs, tied = pair(both, old.Len(), keys)
	}

	d := Difference{Gained: now.Len() - len(pairs), Lost: old.Len() - len(pairs)}
	named := table.Named(both)
	for _, c := range both.Columns {
		for _, p := range pairs {
			a, b := table.At(&c, p.old), table.At(&c, p.now)
			if a.Matches(b) || c.Missing(p.old) && c.Missing(p.now) {
				continue
			}
			scale := max(math.Abs(a.Number), math.Abs(b.Number))
			if mean := named[strings.TrimSuffix(c.Name, "_se")]; mean != nil && !mean.Missing(p.now) {
				scale = max(scale, math.Abs(table.At(mean, p.now).Number))
			}
			switch size := math.Abs(b.Number-a.Number) / scale; {
			case math.IsNaN(size) || c.Domain == data.Booleans:
				d.Changed++
			case size <= within:
				d.Rounded++
			default:
				d.Moves = append(d.Moves, Move{p.place(both, keys) + c.Name, a.Number, b.Number, size})
			}
		}
	}
	return d
}

// A rowPair is the old and the new version of a row.
type rowPair struct {
	old, now int
	position int // among the rows that share its keys, from 1; 0 if no other does
}

// pair pairs the first n rows of a table with the rest, and says whether any on one side share their keys.
func pair(both *data.Table, n int, keys []string) (pairs []rowPair, tied bool) {
	for _, rows := range table.GroupBy(both, keys...).All() {
		cut, _ := slices.BinarySearch(rows, int32(n))
		several := cut > 1 || len(rows)-cut > 1
		tied = tied || several
		for i := range min(cut, len(rows)-cut) {
			pairs = append(pairs, rowPair{int(rows[i]), int(rows[cut+i]), (i + 1) * portable.OneIf(several)})
		}
	}
	return pairs, tied
}

func (p rowPair) place(both *data.Table, keys []string) (place string) {
	for _, name := range keys {
		place += name + " " + both.Column(name).Text(p.now) + ", "
	}
	if p.position > 0 {
		place += "row " + strconv.Itoa(p.position) + ", "
	}
	return place
}
