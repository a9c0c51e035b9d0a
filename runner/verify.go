package runner

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/data/diff"
)

// verify computes a job again, and fails it if the result is not the cached one, to within rounding.
// If the cache has not kept the value, there is nothing to compare, and the job only counts as run.
func (r *Run) verify(job int, cached outcome, kept bool) outcome {
	result := r.compute(r.ctx, job, r.shared)
	if result.err != nil || !kept {
		return result
	}
	step, setting := r.plan.Lookup(job)
	encoded, err := r.encode(step, result.value)
	if err != nil {
		return failed(job, err)
	}
	if sha256.Sum256(encoded) != cached.hash {
		old, err := r.read(step, cached.hash)
		if err != nil {
			return failed(job, fmt.Errorf("the result differs from the one in the cache: %w", err))
		}
		if words := r.difference(old, result.value, "", setting.Traits.Unverified); words != "" {
			return failed(job, errors.New("the result differs from the one in the cache: "+words))
		}
		result.value = old // its readers are checked against what they read before
	}
	if !slices.Contains(setting.Traits.Unverified, "") {
		result.state = Confirmed
	}
	result.hash = cached.hash
	result.outputs = cached.outputs
	return result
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
		return tableDifference(before, after, r.options.Within)
	}
	r.rounded.Add(int64(d.Rounded))
	return ""
}

// tableDifference describes the first row that differs, and counts the others.
func tableDifference(old, now *data.Table, within float64) string {
	var words []string
	if old.Len() != now.Len() {
		words = append(words, fmt.Sprintf("it had %d rows, and now has %d", old.Len(), now.Len()))
	}
	differing := 0
	largest := 0.0
	for row := range min(old.Len(), now.Len()) {
		first, gap := rowDifference(old, now, row, within)
		if first == "" {
			continue
		}
		if differing == 0 {
			words = append(words, fmt.Sprintf("in row %d, %s", row+1, first))
		}
		differing++
		largest = max(largest, gap)
	}
	switch {
	case words == nil:
		return "its rows are the same, but not its nodes or its types"
	case differing > 1 && largest > 0:
		words = append(words, fmt.Sprintf("%d rows differ, by up to %.3g", differing, largest))
	case differing > 1:
		words = append(words, fmt.Sprintf("%d rows differ", differing))
	}
	return strings.Join(words, "; ")
}

// rowDifference describes the first cell of a row that differs, and gives the largest gap between its numbers.
func rowDifference(old, now *data.Table, row int, within float64) (first string, largest float64) {
	for i := range old.Columns {
		a, b := &old.Columns[i], &now.Columns[i]
		if a.Text(row) == b.Text(row) {
			continue
		}
		words := fmt.Sprintf("%s was %q, and now is %q", a.Name, a.Text(row), b.Text(row))
		if !a.IsText && !b.IsText && !math.IsNaN(b.Numbers[row]-a.Numbers[row]) {
			gap := b.Numbers[row] - a.Numbers[row]
			if gap != 0 && math.Abs(gap/a.Numbers[row]) <= within {
				continue
			}
			words = fmt.Sprintf("%s was %s, and now is %s (%+.3g)", a.Name, a.Text(row), b.Text(row), gap)
			largest = max(largest, math.Abs(gap))
		}
		if first == "" {
			first = words
		}
	}
	return first, largest
}
