package delimited

import (
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/data/formats/internal/cell"
	"github.com/reweave/reweave/data/table"
	"github.com/reweave/reweave/internal/list"
)

// GuardFormulas puts an apostrophe before each heading and cell that a
// spreadsheet would run, and counts them. It leaves t as it was.
func GuardFormulas(t *data.Table) (*data.Table, int) {
	cells := 0
	guard := func(text string) string {
		if !isFormula(text) {
			return text
		}
		cells++
		return "'" + text
	}
	guarded := list.Map(t.Columns, func(c data.Column) data.Column {
		c.Name = guard(c.Name)
		if slices.ContainsFunc(c.Texts, isFormula) {
			return data.Texts(c.Name, list.Map(cell.Texts(&c), guard)...)
		}
		return c
	})
	return table.New(guarded...), cells
}

// isFormula tells whether a spreadsheet would compute something from a cell.
// It takes a cell that starts with = + - or @ for a formula, but has nothing to
// compute in a number such as -1, a handle such as @ann, or a bare dash.
func isFormula(text string) bool {
	text = strings.TrimSpace(text)
	if len(text) < 2 {
		return false
	}
	switch text[0] {
	case '=':
		return true
	case '@':
		return strings.ContainsAny(text, "(|!=+*/&^<>")
	case '+', '-':
		_, err := strconv.ParseFloat(text, 64)
		return err != nil && strings.ContainsFunc(text, isLetterOrDigit)
	}
	return false
}

func isLetterOrDigit(c rune) bool { return unicode.IsLetter(c) || unicode.IsDigit(c) }
