package runner

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/data/diff"
	"github.com/reweave/reweave/data/table"
)

// verify computes a job again, and fails it if the result is not the cached one, to within rounding.
// If the cache has not kept the value, there is nothing to compare, and the job only counts as run.
func (r *Run) verify(job int, cached outcome, kept bool) outcome {
	result := r.compute(r.ctx, job, r.shared)
	if result.err != nil || !kept {
		return result
	}
	_, setting := r.plan.Lookup(job)
	old, err := r.read(job, cached.key, cached.hash)
	if err != nil {
		return outcome{err: err}
	}
	if words := r.difference(old, result.value, "", setting.Traits.Unverified); words != "" {
		return outcome{err: errors.New("the result differs from the one in the cache: " + words)}
	}
	cached.state = Confirmed
	if slices.Contains(setting.Traits.Unverified, "") {
		cached.state = Ran
	}
	cached.value = old // its readers are checked against what they read before
	cached.took = result.took
	return cached
}

// difference says how two versions of an output differ. It is empty if they count as the same.
func (r *Run) difference(old, now data.Value, output string, unverified []string) string {
	if bundle, several := old.(data.Bundle); several {
		var parts []string
		for _, name := range slices.Sorted(maps.Keys(bundle)) {
			if words := r.difference(bundle[name], now.(data.Bundle)[name], name, unverified); words != "" {
				parts = append(parts, "in the output "+name+", "+words)
			}
		}
		return strings.Join(parts, "; ")
	}
	if slices.Contains(unverified, output) || slices.Equal(data.Encode(old), data.Encode(now)) {
		return ""
	}
	if file, isFile := old.(*data.File); isFile {
		return fmt.Sprintf("%s had %d bytes, and now has %d other ones", file.Name, file.Size, now.(*data.File).Size)
	}
	before, after := data.Details(old), data.Details(now)
	if !slices.Equal(before.Names(), after.Names()) {
		return fmt.Sprintf("the columns were %v, and now are %v", before.Names(), after.Names())
	}
	d := diff.Tables(before, after, nil, r.options.Within)
	if d.Rounded == 0 || len(d.Moves)+d.Changed+d.Gained+d.Lost > 0 {
		return firstDifference(before, after, r.options.Within)
	}
	r.rounded.Add(int64(d.Rounded))
	return ""
}

// firstDifference describes the first cell in which two tables with the same columns differ by more than rounding.
func firstDifference(old, now *data.Table, within float64) string {
	if old.Len() != now.Len() {
		return fmt.Sprintf("it had %d rows, and now has %d", old.Len(), now.Len())
	}
	for row := range old.Len() {
		for i := range old.Columns {
			a, b := &old.Columns[i], &now.Columns[i]
			isRounding := math.Abs(table.At(b, row).Number/table.At(a, row).Number-1) < within
			if a.Text(row) != b.Text(row) && !isRounding {
				return fmt.Sprintf("in row %d, %s was %s, and now is %s", row+1, a.Name, a.Text(row), b.Text(row))
			}
		}
	}
	return "its rows are the same, but not all that goes with them, such as its nodes"
}
