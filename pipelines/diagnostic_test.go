package pipelines_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/reweave/reweave/pipelines"
)

func TestAMistakeShowsItsLineACaretAndASuggestion(t *testing.T) {
	want := `n.yaml:3:12: stage draw has no parameter "szie"; did you mean "size"?
    3 |     with: {szie: 3}
      |            ^^^^`
	for _, start := range []string{"", "\ufeff"} {
		for _, newline := range []string{"\n", "\r\n"} {
			_, err := compile(start+strings.ReplaceAll("cells:\n  - stage: draw\n    with: {szie: 3}\n", "\n", newline), pipelines.Options{})
			if fmt.Sprint(err) != want {
				t.Errorf("with %q and %q:\n%v", start, newline, err)
			}
		}
	}
}

func TestMistakes(t *testing.T) {
	const draw, both = "cells:\n- stage: draw\n", "- {stage: measure, from: {network: draw, other: b}}"
	bomb := "params:\n  a0: &a0 [1, 1, 1, 1, 1, 1, 1, 1, 1]\n"
	for i := 1; i < 12; i++ {
		bomb += fmt.Sprintf("  a%d: &a%[1]d [%s]\n", i, strings.Repeat(fmt.Sprintf("*a%d, ", i-1), 9))
	}
	for _, c := range []struct {
		text string
		line int
		want string
	}{
		{"", 1, "needs a mapping"},
		{"titel: x\ncells: []", 1, `did you mean "title"`},
		{"version: 2\nnews: 1", 1, "upgrade"},
		{"cells:\n- stage: drwa", 2, `did you mean "draw"`},
		{"cells:\n- stgae: draw", 2, `did you mean "stage"`},
		{draw + "  wiht: {}", 3, `did you mean "with"`},
		{draw + "  with: {size: 0.5}", 3, "whole number, not 0.5"},
		{draw + "  with: {rate: 2}", 3, "at most 1"},
		{draw + "  with: {rate: .nan}", 3, "needs a number"},
		{draw + "  with: {rate: [1]}", 3, "a single value, not a list"},
		{draw + "  with: {shape: rnig}", 3, `did you mean "ring"`},
		{draw + "  with: {file: b.csv}", 3, "no file b.csv"},
		{draw + "  with:\n    shape: star\n    size: 2", 5, "a star needs 3"},
		{draw + "  with: {size: 1, size: 2}", 3, "size"},
		{draw + "  with: {sizes: !foo 1}", 3, "no YAML tags"},
		{draw + "  with: {size: $sise}\nparams: {size: 1}", 3, `did you mean "size"`},
		{draw + "  with: {size: $a}\nparams: {a: $a}", 4, "refer to itself"},
		{draw + "quick: {a: 1}", 3, `no param "a"`},
		{draw + "  id: ../x", 3, "an id holds"},
		{draw + "- {stage: draw, id: DRAW}", 3, "line 2 has the id"},
		{draw + "---\ncells: []", 3, "second YAML document"},
		{draw + "  sweep: {file: {glob: '*.gml'}}", 3, "no file matches *.gml"},
		{draw + "  needs: {memory: 8}", 3, "with its unit"},
		{draw + "environment: {files: [pixi.lock]}", 3, "no file matches pixi.lock"},
		{draw + "  repeat: 2\n- {stage: fork, from: draw, gather: [repaet]}", 4, `did you mean "repeat"`},
		{draw + "  repeat: 2\n- {stage: measure, from: draw, gather: [repeat]}", 4, "draw is gathered into a table, but"},
		{draw + "- {stage: fork, from: {../x: draw}}", 3, "an input's name"},
		{draw + "- {stage: measure, from: draw.net}", 3, "no output of draw; write draw"},
		{"cells:\n- {stage: fork}\n- {stage: measure, from: fork}", 3, "write fork.net or fork.plot"},
		{"cells:\n- {stage: fork}\n- {stage: measure, from: fork.nte}", 3, "write fork.net or fork.plot"},
		{"cells:\n- {stage: fork}\n- {stage: measure, from: fork.plot}", 3, "fork.plot gives file"},
		{"cells:\n- {id: a, stage: fork, repeat: 2}\n- {stage: fork, from: a.plot, gather: repeat}", 3, "no rows to gather"},
		{draw + "  sweep: {size: []}", 3, "at least one value"},
		{draw + "  sweep: {rate: [0.1, 0.10]}", 3, "0.1 twice"},
		{draw + "  sweep: {size: {from: 1, to: 2, count: 3}}", 3, "whole number, not 1.5"},
		{draw + "  sweep: {size: {from: 5, to: 2, step: 1}}", 3, "leads away"},
		{draw + "  with: {size: 1}\n  sweep: {size: [2]}", 4, "set in with too"},
		{draw + "  sweep: {size: {from: 1, to: 2}}", 3, "a step other than 0 or a count"},
		{draw + "  sweep: {rate: {from: 0, to: 1, count: 3, scale: log}}", 3, "ends above 0"},
		{draw + "  sweep: {repeat: [1, 2]}", 3, "write repeat: N beside sweep"},
		{draw + "  sweep: {size: [1], other: {big: {size: 9}}}", 3, "size and other both set size"},
		{draw + "  sweep: {size: [1]}\n- {stage: measure, from: draw, sweep: {power: [1]}}\n- {stage: fork, from: [draw, measure]}", 5, "a list needs one kind"},
		{draw + "  sweep: {size: [1]}\n- {id: b, stage: draw}\n- {stage: measure, from: [draw, b]}", 5, "need the same axes"},
		{draw + "  sweep: {size: [1]}\n- {id: b, stage: draw, sweep: {size: [2]}}\n" + both, 5, "no point in common"},
		{draw + "  with: {file: in}", 3, "not a plain file"},
		{draw + "  with: {flag: maybe}", 3, "true or false"},
		{draw + "  with: *none", 3, "no anchor &none"},
		{draw + "- {stage: measure, from: []}", 3, "needs the id of a stage cell"},
		{"datasets: {a: {file: a.csv, sha256: abc}}\ncells: []", 1, "64 hexadecimal digits"},
		{"datasets: {a: {file: ../a.csv, optional: true}}\ncells: []", 1, "a bare file name"},
		{draw + "- stage: measure", 3, "needs its input network"},
		{draw + "- {stage: measure, from: darw}", 3, `did you mean "draw"`},
		{draw + "- {stage: measure, from: {netwrok: draw}}", 3, `did you mean "network"`},
		{draw + "- {stage: measure, from: draw}\n- {id: again, stage: measure, from: measure}", 4, "gives table, but stage measure takes network"},
		{"cells:\n- {id: a, stage: measure, from: b}\n- {id: b, stage: measure, from: a}", 3, "a → b → a"},
		{draw + "  repeat: 2\n- {stage: measure, from: draw, repeat: 3}", 4, "inherits 2 repeats"},
		{draw + "  sweep: {size: [1, 2]}\n- {stage: measure, from: draw, where: {size: 3}}", 4, "never 3"},
		{draw + "- {id: b, stage: draw}\n- {stage: measure, from: [draw, b]}", 4, "the same point"},
		{draw + "  sweep: {size: [1, 2]}\n- {id: b, stage: draw, sweep: {size: [1]}}\n" + both, 5, "draw has results for size=2, but b has none"},
		{draw + "  repeat: 2\n- {id: b, stage: draw, repeat: 3}\n" + both, 5, "b has results for repeat=3, but draw has none"},
		{draw + "  repeat: 1e9", 2, "limit of 5000000 jobs"},
		{draw + "  repeat: 1e5\n  sweep: {size: {from: 1, to: 1e5, step: 1}}", 2, "limit of 5000000 jobs"},
		{draw + "  sweep: {size: {from: 1, to: 1e15, step: 1}}", 3, "parameter combinations"},
		{"cells: " + strings.Repeat("[", 100_000), 1, "nested deeper"},
		{"cells:\n" + strings.Repeat("- ", 100_000), 2, "nested deeper"},
		{strings.Repeat("a:\n", 40_000), 30_001, "keys, values and marks"},
		{bomb, 8, "aliases expand"},
		{strings.Repeat("# a comment\n", 100_000), 1, "larger than the limit"},
		{"datasets: {a: {file: a.csv}}\ncells: []", 1, "needs a sha256"},
	} {
		_, err := compile(c.text, pipelines.Options{})
		mistakes, _ := errors.AsType[pipelines.Errors](err)
		if len(mistakes) == 0 || mistakes[0].Line != c.line || !strings.Contains(mistakes[0].Message, c.want) {
			t.Errorf("%.80q: want %q at line %d, got\n%.600v", c.text, c.want, c.line, err)
		}
	}
}

func TestIndependentMistakesShowTogetherAndCauseNoOthers(t *testing.T) {
	_, err := compile("cells:\n- {stage: draw, with: {size: x}}\n- {stage: measure, from: draw}\n- {id: b, stage: nope}", pipelines.Options{})
	if mistakes, _ := errors.AsType[pipelines.Errors](err); len(mistakes) != 2 {
		t.Errorf("want 2 mistakes, got\n%v", err)
	}
}

func FuzzCompile(f *testing.F) {
	f.Add("params: {n: 2}\ncells:\n- text: hi\n- &d {stage: draw, repeat: $n, sweep: {size: {from: 1, to: 3, step: 1}}}\n- {<<: *d, id: e}\n- stage: measure\n  from: {network: draw, other: e}\n  sweep: {size: {1: {power: 2}}}\n- table: t\n  from: measure\n")
	f.Fuzz(func(t *testing.T, text string) {
		plan, err := compile(text, pipelines.Options{})
		if (plan == nil) == (err == nil) || err != nil && err.Error() == "" {
			t.Errorf("plan %v, error %v", plan, err)
		}
	})
}
