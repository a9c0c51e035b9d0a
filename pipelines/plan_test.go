package pipelines_test

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/reweave/reweave/pipelines"
)

func TestScalarsMeanWhatWasTyped(t *testing.T) {
	plan := mustCompile(t, `
cells:
  - stage: draw
    with: &base {size: 010, rate: 1e-3, name: 1.10, flag: no, sizes: 4}
  - id: merged
    stage: draw
    with: {<<: *base, name: no, flag: Yes, size: 1_000}`)
	for id, want := range map[string]drawParams{
		"draw":   {Size: 10, Rate: 0.001, Name: "1.10", Shape: "ring", Sizes: []int{4}},
		"merged": {Size: 1000, Rate: 0.001, Name: "no", Flag: true, Shape: "ring", Sizes: []int{4}},
	} {
		if got := plan.Step(id).Settings[0].Params; !reflect.DeepEqual(got, want) {
			t.Errorf("%s: got %+v", id, got)
		}
	}
}

func TestQuotedTextComesBackWhole(t *testing.T) {
	rapid.Check(t, func(rt *rapid.T) {
		text := rapid.OneOf(rapid.String(), rapid.StringOf(rapid.RuneFrom([]rune("$a-. 1+nul\\\"'")))).Draw(rt, "text")
		plan, err := compile("cells:\n- {stage: draw, with: {name: "+pipelines.Literal(text).String()+"}}", pipelines.Options{})
		if err != nil || plan.Steps[0].Settings[0].Params.(drawParams).Name != text {
			rt.Fatalf("%s: %v", pipelines.Literal(text).String(), err)
		}
	})
}

func TestSetWinsOverQuick(t *testing.T) {
	const text = "params: {n: 3, sizes: [1]}\nquick: {n: 2}\ncells:\n- {stage: draw, repeat: $n, sweep: {size: $sizes}}"
	for want, options := range map[int]pipelines.Options{3: {}, 2: {Quick: true}, 8: {Quick: true, Set: map[string]string{"n": "4", "sizes": "[1, 2]"}}} {
		if plan, err := compile(text, options); err != nil || len(plan.Jobs) != want {
			t.Errorf("%+v: want %d jobs, got %v", options, want, err)
		}
	}
}

func TestGridsAreRounded(t *testing.T) {
	for grid, want := range map[string]string{
		"{from: 0, to: 0.4, step: 0.1}":              "0 0.1 0.2 0.3 0.4",
		"{from: 0.3, to: 0, step: -0.1}":             "0.3 0.2 0.1 0",
		"{from: 0.1, to: 0.7, count: 4}":             "0.1 0.3 0.5 0.7",
		"{from: 0.001, to: 1, count: 4, scale: log}": "0.001 0.01 0.1 1",
		"[0.05, {from: 0.1, to: 0.25, step: 0.1}]":   "0.05 0.1 0.2",
	} {
		var got []string
		step := mustCompile(t, "cells:\n- {stage: draw, sweep: {rate: "+grid+"}}").Steps[0]
		for job := range step.Count {
			got = append(got, step.Point(job)[0].Value)
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%s gives %v", grid, got)
		}
	}
}

func TestInputsJoinOnTheAxesTheyShare(t *testing.T) {
	plan := mustCompile(t, `
cells:
  - {stage: measure, from: {network: a, other: b}, where: {size: [2, 3]}, sweep: {size: {3: {power: 7}}}}
  - {id: a, stage: draw, sweep: {size: [1, 2, 3]}}
  - {id: b, stage: draw, sweep: {rate: [0.5], size: [3, 2, 4]}}`)
	if got, want := jobsOf(plan, "measure"), []string{"measure (size=2, rate=0.5)", "measure (size=3, rate=0.5)"}; !slices.Equal(got, want) {
		t.Fatalf("got %q", got)
	}
	last := len(plan.Jobs) - 1
	step, setting := plan.Lookup(last)
	inputs := step.Feeders(last)
	got := fmt.Sprint(plan.Describe(int(inputs[0])), " ", plan.Describe(int(inputs[1])), " ", setting.Params)
	if got != "a (size=3) b (rate=0.5, size=3) {7}" {
		t.Error(got)
	}
}

func TestAListOfCellsAndAFilter(t *testing.T) {
	plan := mustCompile(t, `
cells:
  - {id: a, stage: draw, sweep: {shape: [ring, star]}, repeat: 3}
  - {id: b, stage: draw, repeat: 3, sweep: {shape: {mine: {size: 9}}}}
  - {stage: measure, from: [a, b], where: {shape: [star, mine]}, repeat: 1}`)
	if got, want := jobsOf(plan, "measure"), []string{"measure (shape=star, repeat=1)", "measure (shape=mine, repeat=1)"}; !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestStreams(t *testing.T) {
	streams := func(text string) map[uint64]bool {
		plan, found := mustCompile(t, text), map[uint64]bool{}
		for _, job := range plan.Jobs {
			found[job.Stream] = true
		}
		if len(found) != len(plan.Jobs) {
			t.Errorf("jobs share a stream in %s", text)
		}
		return found
	}
	const measure = "\n- {stage: measure, from: draw}"
	base := streams("cells:\n- {stage: draw, sweep: {rate: [0.3]}}" + measure)
	for text, kept := range map[string]bool{
		"cells:\n- {stage: draw, with: {rate: 0.30, size: 5}}" + measure:                               true,
		"cells:\n- {stage: draw, sweep: {rate: {from: 0.1, to: 0.5, step: 0.1}}, repeat: 9}" + measure: true,
		"cells:\n- {stage: measure, from: x}\n- {id: x, stage: draw, with: {rate: 0.3}}":               true,
		"cells:\n- {stage: draw, with: {rate: 0.3, cut: 4}, needs: {threads: 2}}" + measure:            true,
		"cells:\n- {stage: draw, with: {rate: 0.3}, stream: other}" + measure:                          false,
		"cells:\n- {stage: draw, with: {rate: 0.3, size: 6}}" + measure:                                false,
		"seed: 2\ncells:\n- {stage: draw, with: {rate: 0.3}}" + measure:                                false,
	} {
		other := streams(text)
		for stream := range base {
			if other[stream] != kept {
				t.Errorf("kept should be %v for\n%s", kept, text)
			}
		}
	}
}

func TestOnlyKeepsWhatACellNeeds(t *testing.T) {
	plan := mustCompile(t, "cells:\n- {stage: draw}\n- {id: spare, stage: draw}\n- {stage: measure, from: draw}\n- {table: t, from: measure}")
	if err := plan.Only("t"); err != nil {
		t.Fatal(err)
	}
	for _, cell := range plan.Cells {
		if cell.Skipped != (cell.ID == "spare") {
			t.Errorf("%s: skipped is %v", cell.ID, cell.Skipped)
		}
	}
}

func TestCellsKnowTheirLines(t *testing.T) {
	plan := mustCompile(t, "cells:\n  - text: |\n      a\n\n      # heading\n\n  # about the next\n  -\n    stage: draw\n\ntitle: x\n")
	if got := fmt.Sprint(plan.Cells[0].Line, plan.Cells[0].EndLine, plan.Cells[1].Line, plan.Cells[1].EndLine); got != "2 5 8 9" {
		t.Error(got)
	}
}

func TestAJoinDropsOnlyWhatTheNotebookLeftOut(t *testing.T) {
	plan := mustCompile(t, `cells:
- {stage: draw, sweep: {size: [1, 2]}, repeat: 3}
- {id: fewer, stage: draw, sweep: {size: [1]}, repeat: 2}
- {stage: measure, from: {network: draw, other: fewer}, where: {size: 1}, repeat: 2}`)
	if got := plan.Step("measure").Count; got != 2 {
		t.Errorf("%d jobs", got)
	}
}

func TestAGatheredInputJoinsOneThatLacksTheAxis(t *testing.T) {
	plan := mustCompile(t, `cells:
- {id: all, stage: draw, sweep: {size: [1, 2]}, repeat: 3}
- {id: one.of.them, stage: draw, sweep: {size: [2, 1]}}
- {stage: fork, from: {runs: all, model: one.of.them}, gather: [repeat], where: {repeat: [1, 3]}}`)
	step := plan.Step("fork")
	var got []string
	for job := step.First; job < step.First+step.Count; job++ {
		got = append(got, plan.Describe(job))
		for _, feeder := range step.Feeders(job) {
			got = append(got, plan.Describe(int(feeder)))
		}
	}
	want := []string{
		"fork (size=1)", "all (size=1, repeat=1)", "all (size=1, repeat=3)", "one.of.them (size=1)",
		"fork (size=2)", "all (size=2, repeat=1)", "all (size=2, repeat=3)", "one.of.them (size=2)",
	}
	if !slices.Equal(got, want) || step.Inputs[0].Kind() != "table" || step.Inputs[1].Kind() != "network" {
		t.Errorf("got %q from %v", got, step.Inputs)
	}
}

func TestAGlobSweepsOverFilesAndKeysThem(t *testing.T) {
	plan := mustCompile(t, `cells:
- {stage: draw, sweep: {name: {glob: "in/**/*.csv"}}, needs: {memory: 1.5G}}`)
	step := plan.Step("draw")
	if got := fmt.Sprint(jobsOf(plan, "draw"), step.Settings[1].Files, plan.InputFiles(), step.Needs); got !=
		"[draw (name=in/b.csv) draw (name=in/deep/c.csv)] [in/deep/c.csv] [in/b.csv in/deep/c.csv] {0 1610612736}" {
		t.Error(got)
	}
}
