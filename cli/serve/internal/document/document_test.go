package document_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/reweave/reweave/cli/serve/internal/document"
)

const notebook = `# About the notebook.
params:
  n: 10   # how many
  name: &name "a # b"
  grid: {from: 1, to: 3}
  same: *name
  block:
    - 1 # one
quick: {βeta: 1, n: 10, grid: [1, 2]}
cells:
  # About the prose.
  - text: |
      # Heading

      - not a cell

  - id: first # why
# left of the margin
    stage: toy

  # About the table.
  -   table: means
      from: first
labels: {a: b}
`

func ExampleDocument() {
	d := document.New([]byte("params: {n: 1} # kept\ncells:\n  - text: Hello\n"))
	text, _ := d.SetParam("n", false, "1", "2")
	text, _ = document.New(text).ReplaceCell(0, "table: means\nfrom: accuracy")
	fmt.Print(string(text))
	// Output:
	// params: {n: 2} # kept
	// cells:
	//   - table: means
	//     from: accuracy
}

func TestFindingCells(t *testing.T) {
	for text, want := range map[string]string{
		notebook: "12-15 text , 17-19 stage first, 22-23 table means",
		strings.Replace(notebook, "id: first", "id: [first", 1):   "12-15 text , 17-19  , 22-23 table means",
		"---\ncells: # all\n- stage: toy\n-\n  claim: c\nseed: 2": "3-3 stage toy, 4-5 claim c",
		"params:\n  cells:\n    - 1\ncells: [{text: a}]\n":        "",
		"cells:\n  - id: a\nstage: toy\n  - text: b\n":            "2-3 stage a, 4-4 text ",
		"": "",
	} {
		var got []string
		for _, c := range document.New([]byte(text)).Cells {
			got = append(got, fmt.Sprintf("%d-%d %s %s", c.Line, c.EndLine, c.Kind, c.ID))
		}
		if strings.Join(got, ", ") != want {
			t.Errorf("%q has the cells %q, want %q", text, got, want)
		}
	}
}

// inEveryEncoding checks that an edit changes old to replacement, and nothing else.
func inEveryEncoding(t *testing.T, old, replacement string, edit func(*document.Document) ([]byte, error)) {
	t.Helper()
	for _, encode := range []func(string) string{
		func(s string) string { return s },
		func(s string) string { return "\ufeff" + strings.ReplaceAll(s, "\n", "\r\n") },
		func(s string) string { return strings.Replace(s, "b}\n", "b}\r\n", 1) },
	} {
		got, err := edit(document.New([]byte(encode(notebook))))
		if want := encode(strings.Replace(notebook, old, replacement, 1)); err != nil || string(got) != want {
			t.Fatalf("got %q, %v\nwant %q", got, err, want)
		}
	}
}

func TestReplaceCell(t *testing.T) {
	const second = "  - id: first # why\n# left of the margin\n    stage: toy\n"
	for i, cell := range document.New([]byte(notebook)).Cells {
		old, replacement := "", ""
		if i == 1 {
			old, replacement = "# left", "    # left"
		}
		inEveryEncoding(t, old, replacement, func(d *document.Document) ([]byte, error) { return d.ReplaceCell(i, cell.Text) })
	}
	for text, want := range map[string]string{
		"id: first # why\n# left of the margin\nstage: toy\nrepeat: 2\n": strings.Replace(second, "# left", "    # left", 1) + "    repeat: 2\n\n",
		"# new\nstage: toy": "  - # new\n    stage: toy\n\n",
	} {
		inEveryEncoding(t, second+"\n", want, func(d *document.Document) ([]byte, error) { return d.ReplaceCell(1, text) })
	}
	for _, text := range []string{notebook, "\ufeff" + strings.ReplaceAll(notebook, "\n", "\r\n")} {
		if d := document.New([]byte(text)); string(d.Replace(d.Text())) != text {
			t.Errorf("%q became %q", text, d.Replace(d.Text()))
		}
	}
}

func TestInsertCell(t *testing.T) {
	for i, change := range map[int][2]string{
		0: {"cells:\n", "cells:\n  - text: new\n\n"},
		2: {"stage: toy\n", "stage: toy\n\n  - text: new\n"},
		3: {"from: first\n", "from: first\n\n  - text: new\n"},
	} {
		inEveryEncoding(t, change[0], change[1], func(d *document.Document) ([]byte, error) { return d.InsertCell(i, "text: new") })
	}
	if got, _ := document.New([]byte("cells:\nseed: 1\n")).InsertCell(0, "text: a"); string(got) != "cells:\n  - text: a\nseed: 1\n" {
		t.Errorf("the first cell gave %q", got)
	}
	if got, err := document.New([]byte("cells:\n  [{text: a}]\n")).InsertCell(0, "text: b"); err == nil {
		t.Errorf("a list in brackets became %q", got)
	}
}

func TestSetParam(t *testing.T) {
	set := func(quick bool, name, value string) func(*document.Document) ([]byte, error) {
		return func(d *document.Document) ([]byte, error) {
			params, _ := d.Params(quick)
			return d.SetParam(name, quick, params[slices.IndexFunc(params, func(p document.Param) bool { return p.Name == name })].Text, value)
		}
	}
	inEveryEncoding(t, "n: 10   #", "n: 1e-3   #", set(false, "n", "1e-3"))
	inEveryEncoding(t, `"a # b"`, "'c'", set(true, "name", "'c'"))
	inEveryEncoding(t, "{from: 1, to: 3}", "[a, b]", set(false, "grid", "- a\n- b"))
	inEveryEncoding(t, "n: 10,", `n: "a, b",`, set(true, "n", "a, b"))
	inEveryEncoding(t, "n: 10   #", "n: null   #", set(false, "n", "# none"))
	inEveryEncoding(t, "[1, 2]", "7", set(true, "grid", "7"))
	for name, value := range map[string]string{"same": "1", "block": "1", "n": "[1"} {
		if got, err := set(false, name, value)(document.New([]byte(notebook))); err == nil {
			t.Errorf("setting %s to %s gave %q", name, value, got)
		}
	}
}

func TestASyntaxErrorInACellLeavesParamsAlone(t *testing.T) {
	broken := strings.Replace(notebook, "id: first", "id: [first", 1)
	d := document.New([]byte(broken))
	got, err := d.SetParam("n", false, "10", "11")
	if want := strings.Replace(broken, "10", "11", 1); err != nil || string(got) != want {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestTheFirstCellOfAnEmptyNotebook(t *testing.T) {
	for text, want := range map[string]string{
		"":                            "cells:\n  - text: a\n",
		"# Mine.\ntitle: x":           "# Mine.\ntitle: x\ncells:\n  - text: a\n",
		"cells: [] # none\nseed: 2\n": "cells: # none\n  - text: a\nseed: 2\n",
		"cells: ~\r\n":                "cells:\r\n  - text: a\r\n",
	} {
		got, err := document.New([]byte(text)).InsertCell(0, "text: a")
		if err != nil || string(got) != want {
			t.Errorf("%q became %q, %v", text, got, err)
		}
	}
}

func TestRestoringUndoesRemoving(t *testing.T) {
	headed := strings.Replace(notebook, "  # About the table.", "  # Results\n\n  # About\n  # the table.", 1)
	for _, text := range []string{notebook, headed, "cells:\n- text: a\n\n# b\n- text: b\n", "cells:\n  - text: a\n"} {
		d := document.New([]byte(text))
		for i := range d.Cells {
			rest, removal := d.RemoveCell(i)
			got, err := document.New(rest).RestoreCell(i, removal)
			if err != nil || string(got) != text {
				t.Errorf("cell %d came back as %q, %v", i, got, err)
			}
		}
	}
	rest, _ := document.New([]byte(headed)).RemoveCell(2)
	if strings.Contains(string(rest), "the table") || !strings.Contains(string(rest), "# Results") {
		t.Errorf("the wrong comments are left in %q", rest)
	}
}
