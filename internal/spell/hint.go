// Package spell puts names, counts and users' text into messages and commands, and
// finds what a misspelt name was meant to be. Start at [Count] and [Hint].
package spell

import (
	"fmt"
	"strings"
)

// Closest gives the known name that is most like a name, if any is close.
func Closest(name string, known []string) (string, bool) {
	best := ""
	bestDistance := len(name)/3 + 2
	for _, candidate := range known {
		d := distance(strings.ToLower(name), strings.ToLower(candidate), bestDistance)
		if d < bestDistance {
			best = candidate
			bestDistance = d
		}
	}
	return best, best != "" && bestDistance < max(len(name), len(best))
}

// Hint suggests the closest of the known names, or lists them if none is close.
func Hint(name string, known []string) string {
	const mostListed = 24
	closest, found := Closest(name, known)
	switch {
	case found:
		return fmt.Sprintf("did you mean %q?", closest)
	case len(known) == 0:
		return "there are none to choose from"
	case len(known) > mostListed:
		return "choose from " + strings.Join(known[:mostListed], ", ") + ", …"
	}
	return "choose from " + strings.Join(known, ", ")
}

// distance counts the insertions, deletions, changes and swaps of neighbours that turn a into b. This is
// the optimal string alignment distance, of whose table only the last three rows are kept. It may return
// limit in place of anything larger.
func distance(a, b string, limit int) int {
	if len(a) > len(b)+limit || len(b) > len(a)+limit || len(a) > 200 {
		return limit
	}
	before, previous, row := make([]int, len(b)+1), make([]int, len(b)+1), make([]int, len(b)+1)
	for j := range row {
		row[j] = j
	}
	for i := range len(a) {
		before, previous, row = previous, row, before
		row[0] = i + 1
		for j := range len(b) {
			change := previous[j]
			if a[i] != b[j] {
				change++
			}
			row[j+1] = min(change, row[j]+1, previous[j+1]+1)
			if i > 0 && j > 0 && a[i] == b[j-1] && a[i-1] == b[j] {
				row[j+1] = min(row[j+1], before[j-1]+1)
			}
		}
	}
	return row[len(b)]
}
