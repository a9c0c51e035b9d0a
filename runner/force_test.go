package runner_test

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"testing"

	"pgregory.net/rapid"
)

func TestAForcedResultStaysWhateverItsHash(t *testing.T) {
	l := newLab(t)
	const text = "cells:\n- {id: a, stage: sum, with: {unsteady: true}}\n- {id: b, stage: sum, from: a}"
	l.expect(2, text)
	for range 6 {
		l.force = "a"
		forced := l.expect(2, text)
		l.force = ""
		if again := l.expect(0, text); !slices.Equal(again.totals, forced.totals) {
			t.Fatalf("forcing gave %v, but the cache has %v", forced.totals, again.totals)
		}
	}
}

// In a chain whose results always come out the same, exactly these cells run: the forced ones, the readers
// of a forced transient one, one that was edited, and the transient cells that any of those read.
func TestForceRunsTheForcedCellsOnceAndKeepsEarlyCutoff(t *testing.T) {
	rapid.Check(t, func(rt *rapid.T) {
		const cells = 5
		l := newLab(t)
		edited := rapid.Bool().Draw(rt, "edited")
		text := "cells:\n- {id: c0, stage: sum, with: {spare: %d}}\n"
		var transient, runs [cells]bool
		force := ""
		for i := range cells {
			if i > 0 {
				transient[i] = i < cells-1 && rapid.Bool().Draw(rt, "transient")
				text += fmt.Sprintf("- {id: c%d, stage: sum, from: c%d, with: {add: 1, transient: %v}}\n", i, i-1, transient[i])
				runs[i] = runs[i-1] && transient[i-1]
			}
			if rapid.Bool().Draw(rt, "forced") {
				force += fmt.Sprint(" c", i)
				runs[i] = true
			}
		}
		runs[0] = runs[0] || edited
		calls := 0
		for i := cells - 1; i >= 0; i-- {
			runs[i] = runs[i] || transient[i] && runs[i+1]
			if runs[i] {
				calls++
			}
		}
		l.expect(cells, fmt.Sprintf(text, 0))
		spare := map[bool]int{true: 1}[edited]
		l.force = force
		l.expect(calls, fmt.Sprintf(text, spare))
		l.force = ""
		l.expect(0, fmt.Sprintf(text, spare))
	})
}

func TestAnInterruptedForceLeavesNoOldResult(t *testing.T) {
	l := newLab(t)
	l.options.Threads = 1
	const text = "cells:\n- {id: a, stage: sum, with: {unsteady: true}, sweep: {add: [1, 2, 3, 4]}}"
	old := l.expect(4, text)
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	l.during = func() {
		if l.calls.Load() == 4+2 {
			cancel()
		}
	}
	l.force = "a"
	if r := l.runUntil(ctx, text); !errors.Is(r.err, context.Canceled) {
		t.Fatal(r.err)
	}
	l.force = ""
	for _, total := range l.expect(3, text).totals {
		if slices.Contains(old.totals, total) {
			t.Errorf("%v is left from before the force", total)
		}
	}
}
