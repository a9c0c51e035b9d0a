package runner_test

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"pgregory.net/rapid"

	"github.com/reweave/reweave/runner"
	"github.com/reweave/reweave/stages"
)

func TestOnlyWhatChangedRuns(t *testing.T) {
	l := newLab(t)
	const text = `cells:
- {id: a, stage: sum, with: {random: true}, repeat: 2}
- {id: b, stage: sum, from: a, with: {transient: true}, sweep: {add: [1, 2]}}
- {id: c, stage: sum, from: b, with: {add: 10}}`
	cold := l.expect(10, text)
	warm := l.expect(0, "# a comment\n"+strings.NewReplacer("id: c", "id: d", "add: 10", "add: 1e1, spare: 0").Replace(text))
	if !slices.Equal(cold.totals, warm.totals) || !slices.Equal(cold.Notes(cold.plan.Step("b")), warm.Notes(warm.plan.Step("b"))) {
		t.Errorf("cold %v and warm %v differ, or their notes do", cold.totals, warm.totals)
	}
	l.expect(5, strings.Replace(text, "repeat: 2", "repeat: 3", 1))
	l.expect(8, strings.Replace(text, "add: 10", "add: 11", 1))
	l.expect(0, text)
	if other := l.expect(10, "seed: 2\n"+text); slices.Equal(other.totals, cold.totals) {
		t.Error("another seed gave the same draws")
	}
}

func TestEarlyCutoff(t *testing.T) {
	l := newLab(t)
	const text = "cells:\n- {id: a, stage: sum, with: {spare: %d}}\n- {id: b, stage: sum, from: a}"
	l.expect(2, fmt.Sprintf(text, 1))
	l.expect(1, fmt.Sprintf(text, 2))
}

func TestEqualJobsRunOnce(t *testing.T) {
	newLab(t).expect(1, "cells:\n- {stage: sum, repeat: 50}")
}

func TestATransientResultThatNothingReadsRunsOnce(t *testing.T) {
	l := newLab(t)
	const text = "cells:\n- {id: a, stage: sum, with: {transient: true}}\n- {id: b, stage: sum}"
	l.expect(2, text)
	l.expect(0, text)
}

func TestFilesAreKnownByContents(t *testing.T) {
	l := newLab(t)
	const text = "cells:\n- {stage: sum, with: {file: f}}"
	l.files["f"] = &fstest.MapFile{Data: []byte("1 and more")}
	l.during = func() { l.files["f"] = &fstest.MapFile{Data: []byte("2 and more")} }
	if r := l.run(text); !strings.Contains(fmt.Sprint(r.err), "f changed during the run") {
		t.Fatalf("got %v", r.err)
	}
	l.during = nil
	for _, step := range []struct{ digit, calls int }{{1, 1}, {2, 1}, {1, 0}} {
		l.files["f"] = &fstest.MapFile{Data: fmt.Append(nil, step.digit, " and more")}
		if r := l.expect(step.calls, text); r.totals[0] != float64(step.digit) {
			t.Errorf("read %v for %d", r.totals, step.digit)
		}
	}
}

func TestAFailureIsNotCachedAndSparesOtherJobs(t *testing.T) {
	for _, transient := range []bool{false, true} {
		l := newLab(t)
		text := fmt.Sprintf("cells:\n- {id: a, stage: sum, with: {transient: %v}, sweep: {fail: [true, false]}}\n- {id: b, stage: sum, from: a, with: {add: 1}}", transient)
		for _, calls := range []int{3, 1} {
			r := l.run(text)
			if fmt.Sprint(r.err) != "n.yaml:2: a (fail=true) failed: asked to fail" || r.calls != calls || len(r.totals) != 1 {
				t.Errorf("error %v, %d calls, totals %v", r.err, r.calls, r.totals)
			}
			if jobs := runner.Sum(r.Status()).Jobs; jobs[runner.Failed] != 1 || jobs[runner.Blocked] != 1 {
				t.Errorf("states %v", jobs)
			}
		}
	}
}

func TestInterruptionKeepsFinishedWork(t *testing.T) {
	l := newLab(t)
	l.options.Threads = 1
	const text = "cells:\n- {stage: sum, sweep: {add: {from: 1, to: 10, step: 1}}}"
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	l.during = func() {
		if l.calls.Load() == 5 {
			cancel()
		}
	}
	if r := l.runUntil(ctx, text); !errors.Is(r.err, context.Canceled) {
		t.Fatal(r.err)
	}
	l.expect(6, text)
}

func TestAMissingDatasetSkipsOnlyWhatNeedsIt(t *testing.T) {
	l, folder := newLab(t), t.TempDir()
	text := fmt.Sprintf(`datasets: {d: {file: d.txt, sha256: %x}}
cells:
- {id: a, stage: sum, sweep: {case: {with: {dataset: d}, without: {add: 1}}}}
- {id: b, stage: sum, from: a, with: {add: 5}}`, sha256.Sum256([]byte("pinned")))
	l.check(os.Mkdir(filepath.Join(folder, "below"), 0o777))
	for _, step := range []struct {
		content string
		missing int
	}{{"other", 1}, {"pinned", 0}} {
		l.check(os.WriteFile(filepath.Join(folder, "below", "d.txt"), []byte(step.content), 0o666))
		l.options.Data = runner.NewLibrary(folder, l.dir)
		r := l.run(text)
		_, err := r.Value(r.plan.Step("b").First)
		if r.err != nil || len(r.Progress().Missing) != step.missing || len(r.totals) != 2-step.missing || errors.Is(err, stages.ErrUnavailable) != (step.missing > 0) {
			t.Errorf("with the %s file: %v, %v, totals %v", step.content, r.err, err, r.totals)
		}
	}
}

func TestVerifyFindsAStageThatIsNotAFunction(t *testing.T) {
	l := newLab(t)
	const text = "cells:\n- {stage: sum, sweep: {unsteady: [false, true]}}"
	l.expect(2, text)
	l.options.Mode = runner.Verify
	r := l.run(text)
	if !strings.Contains(fmt.Sprint(r.err), "sum (unsteady=true) failed: the result differs") || r.State(0) != runner.Confirmed {
		t.Errorf("got %v", r.err)
	}
}

func TestADryRunRunsNothingAndSaysWhy(t *testing.T) {
	l := newLab(t)
	l.files["f"] = &fstest.MapFile{Data: []byte("1")}
	const text = `cells:
- {id: a, stage: sum, with: {file: f}}
- {id: b, stage: sum, from: a, with: {transient: true, random: true}}
- {id: c, stage: sum, from: b, with: {add: 1}}`
	l.expect(3, text)
	l.options.Mode = runner.DryRun
	explain := func(text, want string) {
		t.Helper()
		r := l.run(text)
		why := runner.Explain(r.Run, "n")
		if got := fmt.Sprint(why[r.plan.Step("a")], why[r.plan.Step("b")], why[r.plan.Step("c")]); got != want || r.calls > 0 {
			t.Errorf("%d calls, and %s", r.calls, got)
		}
	}
	explain(text, "[] [] []")
	explain(strings.Replace(text, "add: 1", "add: 2", 1), "[] [it is kept only in memory, and a later cell needs it] [parameter add changed from 1 to 2]")
	explain("seed: 7\n"+text, "[] [seed changed from 1 to 7] [it reads b]")
	l.files["f"].Data = []byte("2")
	explain(text, "[file f changed] [it reads a] [it reads b]")
}

// A damaged cache gives results that agree with one another, even from a stage that never gives the same twice.
func TestDamageIsRecomputed(t *testing.T) {
	const first = "cells:\n- {id: a, stage: sum, with: {unsteady: true}}\n"
	const both = first + "- {id: b, stage: sum, from: a, with: {add: 1}}"
	for at := 0; ; at += 5 {
		l := newLab(t)
		l.expect(1, first)
		packs, _ := filepath.Glob(filepath.Join(l.dir, "*", "*.rwpack"))
		if len(packs) != 1 {
			t.Fatalf("packs: %v", packs)
		}
		content, err := os.ReadFile(packs[0])
		if l.check(err); at >= len(content) {
			return
		}
		content[at] ^= 1
		l.check(errors.Join(os.Remove(packs[0]), os.WriteFile(packs[0], content, 0o666)))
		b := l.run(both)
		if a := l.expect(0, first); b.err != nil || b.totals[0] != a.totals[0]+1 {
			t.Fatalf("byte %d: a is %v, b is %v, error %v", at, a.totals, b.totals, b.err)
		}
	}
}

// Damage to a large value shows only when a reader asks for it, by which time other readers have been found cached.
func TestALostResultThatComesBackDifferentRerunsItsReaders(t *testing.T) {
	l := newLab(t)
	const first = `cells:
- {id: a, stage: sum, with: {unsteady: true, padding: 5000}}
- {id: b, stage: sum, from: a, with: {add: 1}}
`
	l.expect(2, first)
	packs, _ := filepath.Glob(filepath.Join(l.dir, "*", "*.rwpack"))
	for _, pack := range packs {
		content, err := os.ReadFile(pack)
		damaged := strings.Replace(string(content), "xxxx", "xyxx", 1)
		l.check(errors.Join(err, os.Remove(pack), os.WriteFile(pack, []byte(damaged), 0o666)))
	}
	c := l.run(first + "- {id: c, stage: sum, from: {a: a, b: b}}")
	const a = 300 // from the stage's third call
	if c.err != nil || !slices.Equal(c.totals, []float64{a + a + 1}) {
		t.Errorf("got %v, with the error %v", c.totals, c.err)
	}
}

func TestRandomGraphsAgainstDirectEvaluation(t *testing.T) {
	rapid.Check(t, func(rt *rapid.T) {
		l := newLab(t)
		l.options.Threads = rapid.IntRange(1, 4).Draw(rt, "threads")
		text := "cells:\n- {id: c0, stage: sum, sweep: {add: [1, 2, 3]}}\n"
		want := [][]float64{{1, 2, 3}}
		for i := range rapid.IntRange(1, 8).Draw(rt, "cells") {
			a, b := rapid.IntRange(0, i).Draw(rt, "a"), rapid.IntRange(0, i).Draw(rt, "b")
			text += fmt.Sprintf("- {id: c%d, stage: sum, from: {a: c%d, b: c%d}, with: {transient: %v}}\n", i+1, a, b, rapid.Bool().Draw(rt, "transient"))
			want = append(want, []float64{want[a][0] + want[b][0], want[a][1] + want[b][1], want[a][2] + want[b][2]})
		}
		for pass := range 2 {
			r := l.run(text)
			sum := runner.Sum(r.Status())
			if r.err != nil || !slices.Equal(r.totals, want[len(want)-1]) || r.calls > (1-pass)*sum.Total || sum.Ended() != sum.Total {
				rt.Fatalf("pass %d: %v, %d calls, totals %v, status %+v", pass, r.err, r.calls, r.totals, sum)
			}
		}
	})
}

// Whatever fails, transient or not, the run ends, blames only jobs that were
// asked to fail, and gives a result wherever there is one to give.
func TestRandomGraphsWithFailures(t *testing.T) {
	rapid.Check(t, func(rt *rapid.T) {
		l := newLab(t)
		l.options.Threads = rapid.IntRange(1, 4).Draw(rt, "threads")
		text, spoilt := "cells:\n- {id: c0, stage: sum, sweep: {add: [1, 2, 3]}}\n", []bool{false}
		for i := range rapid.IntRange(1, 8).Draw(rt, "cells") {
			a, b, fail := rapid.IntRange(0, i).Draw(rt, "a"), rapid.IntRange(0, i).Draw(rt, "b"), rapid.IntRange(0, 4).Draw(rt, "fail") == 4
			text += fmt.Sprintf("- {id: c%d, stage: sum, from: {a: c%d, b: c%d}, with: {transient: %v, fail: %v}}\n", i+1, a, b, rapid.Bool().Draw(rt, "transient"), fail)
			spoilt = append(spoilt, fail || spoilt[a] || spoilt[b])
		}
		for range 2 {
			r := l.run(text)
			sum := runner.Sum(r.Status())
			if (r.err != nil) != slices.Contains(spoilt, true) || (r.totals == nil) != spoilt[len(spoilt)-1] || sum.Ended() != sum.Total {
				rt.Fatalf("%v, totals %v, status %+v", r.err, r.totals, sum)
			}
			for _, failure := range r.Progress().Failures {
				if !failure.Step.Settings[0].Params.(sumParams).Fail {
					rt.Fatalf("blamed %v", failure)
				}
			}
		}
	})
}

func TestNotesOutliveTheViewThatShowedThem(t *testing.T) {
	l := newLab(t)
	const cells = "- {id: a, stage: sum, with: {transient: true, add: 4}}\n- {id: b, stage: sum, from: a}\n"
	l.expect(2, "cells:\n- {table: t, from: a}\n"+cells)
	r := l.expect(0, "cells:\n"+cells)
	if got := r.Notes(r.plan.Step("a")); !slices.Equal(got, []string{"added 4"}) {
		t.Errorf("got %q", got)
	}
}
