package shortcut

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/reweave/reweave/pipelines"
	"github.com/reweave/reweave/yamltree"
)

// reread prints a notebook, and parses what was printed.
func reread(t rapid.TB, n *Notebook) *yamltree.Node {
	tree, err := n.tree(true)
	if err != nil {
		t.Fatal(err)
	}
	top, err := yamltree.Parse("printed", []byte(tree.String()+"\n"))
	if err != nil {
		t.Fatal(err)
	}
	return top
}

func TestAnyTextSurvivesInTheHeader(t *testing.T) {
	awkward := rapid.StringOf(rapid.SampledFrom([]rune("a1 .$#:,-?{}[]&*!|>%@`'\"\\\n\t~é")))
	words := rapid.SampledFrom([]string{"null", "true", "010", "1e3", "0x1F", ".inf", "1_000", "---", "...", "-", "$x"})
	rapid.Check(t, func(rt *rapid.T) {
		text := rapid.OneOf(rapid.String(), awkward, words).Draw(rt, "text")
		top := reread(rt, &Notebook{
			title:    text,
			Choices:  Settings{"choice": text},
			Settings: map[string]Settings{"load": {"file": text}},
			template: []byte("cells:\n  - {id: a}\n"),
		})
		params := top.Get("params")
		for _, got := range []*yamltree.Node{top.Get("title"), params.Get("choice"), params.Get("load").Get("file")} {
			if want := pipelines.Literal(text); got.String() != want.String() {
				rt.Fatalf("%s became %s", want, got)
			}
		}
	})
}

func TestOmittingACellChangesNoOther(t *testing.T) {
	for _, name := range []string{"cluster", "communities", "infer", "project"} {
		template, err := os.ReadFile(filepath.Join("..", "..", name+".yaml"))
		if err != nil {
			t.Fatal(err)
		}
		cells := yamltree.Read(name, template).Get("cells").Items
		for i, cell := range cells {
			first := cell.Entries[0]
			if first.Key.Text == "text" {
				continue
			}
			n := &Notebook{template: template}
			n.Omit(first.Key.Text + ": " + first.Value.Text)
			want := &yamltree.Node{Shape: yamltree.List, Items: slices.Delete(slices.Clone(cells), i, i+1)}
			if got := reread(t, n).Get("cells"); got.String() != want.String() {
				t.Fatalf("%s without its cell %d is\n%s\nwant\n%s", name, i, got, want)
			}
		}
	}
}
