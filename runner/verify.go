package runner

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/reweave/reweave/data"
)

// verify computes a job again, and fails it if the result is not the cached one.
// If the cache has not kept the value, there is nothing to compare, and the job only counts as run.
func (r *Run) verify(job int, cached outcome, kept bool) outcome {
	result := r.compute(r.ctx, job, r.shared)
	if result.err != nil || !kept {
		return result
	}
	step, _ := r.plan.Lookup(job)
	encoded, err := r.encode(step, result.value)
	if err != nil {
		return failed(job, err)
	}
	if sha256.Sum256(encoded) != cached.hash {
		message := "the result differs from the one in the cache"
		if old, err := r.read(step, cached.hash); err == nil {
			message += ": " + difference(old, result.value)
		}
		return failed(job, errors.New(message))
	}
	result.state = Confirmed
	result.hash = cached.hash
	result.outputs = cached.outputs
	return result
}

// difference says how two values of one kind differ.
func difference(old, now data.Value) string {
	switch old := old.(type) {
	case data.Bundle:
		var parts []string
		for name, output := range old {
			other := now.(data.Bundle)[name]
			if !slices.Equal(data.Encode(output), data.Encode(other)) {
				parts = append(parts, "in the output "+name+", "+difference(output, other))
			}
		}
		slices.Sort(parts)
		return strings.Join(parts, "; ")
	case *data.File:
		return fmt.Sprintf("%s had %d bytes, and now has %d other ones", old.Name, old.Size, now.(*data.File).Size)
	}
	return tableDifference(data.Details(old), data.Details(now))
}

// tableDifference describes the first row that differs, and counts the others.
func tableDifference(old, now *data.Table) string {
	if !slices.Equal(old.Names(), now.Names()) {
		return fmt.Sprintf("the columns were %v, and now are %v", old.Names(), now.Names())
	}
	var words []string
	if old.Len() != now.Len() {
		words = append(words, fmt.Sprintf("it had %d rows, and now has %d", old.Len(), now.Len()))
	}
	differing := 0
	largest := 0.0
	for row := range min(old.Len(), now.Len()) {
		first, gap := rowDifference(old, now, row)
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
func rowDifference(old, now *data.Table, row int) (first string, largest float64) {
	for i := range old.Columns {
		a, b := &old.Columns[i], &now.Columns[i]
		if a.Text(row) == b.Text(row) {
			continue
		}
		words := fmt.Sprintf("%s was %q, and now is %q", a.Name, a.Text(row), b.Text(row))
		if !a.IsText && !b.IsText && !math.IsNaN(b.Numbers[row]-a.Numbers[row]) {
			gap := b.Numbers[row] - a.Numbers[row]
			words = fmt.Sprintf("%s was %s, and now is %s (%+.3g)", a.Name, a.Text(row), b.Text(row), gap)
			largest = max(largest, math.Abs(gap))
		}
		if first == "" {
			first = words
		}
	}
	return first, largest
}
