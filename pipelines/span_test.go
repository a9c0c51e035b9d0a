package pipelines_test

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/reweave/reweave/pipelines"
)

// The finder and the parser must agree on which lines are which cell's.
func TestSpansHoldTheCellsThatWereWritten(t *testing.T) {
	cells := []string{"- text: a", "- {text: a,\n   }", "-\n  text: a", "- text: |\n    - a\n\n    # b\n    title: c", "-   text: a # b"}
	rapid.Check(t, func(rt *rapid.T) {
		pick := func(among ...string) string { return rapid.SampledFrom(among).Draw(rt, "part") }
		text := pick("", "---\n", "params:\n  cells:\n    - 1\n") + pick("cells:\n", "'cells': # all\n")
		indent := pick("", "  ", "     ")
		var want []pipelines.Span
		for range rapid.IntRange(1, 5).Draw(rt, "cells") {
			text += pick("", "\n", "# - not a cell\n", "\n"+indent+"# about the next\n")
			first := strings.Count(text, "\n") + 1
			text += indent + strings.ReplaceAll(pick(cells...), "\n", "\n"+indent) + "\n"
			want = append(want, pipelines.Span{Line: first, EndLine: strings.Count(text, "\n")})
		}
		text += pick("", "\n# the end\n", "title: x\n")
		plan, err := compile(text, pipelines.Options{})
		if err != nil {
			rt.Fatal(err)
		}
		if !slices.EqualFunc(plan.Cells, want, func(c *pipelines.Cell, s pipelines.Span) bool { return c.Span == s }) {
			rt.Fatalf("the cells of %q are not at %v", text, want)
		}
	})
}

func TestCellsBetweenBracketsHaveNoLinesOfTheirOwn(t *testing.T) {
	for i, cell := range mustCompile(t, "cells: [{text: a},\n  {text: b}]\n").Cells {
		if cell.HasLines() || cell.Line != i+1 {
			t.Errorf("%s has the span %v", cell.Text, cell.Span)
		}
	}
}
