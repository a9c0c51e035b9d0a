package views

import (
	"context"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/reweave/reweave/internal/list"
	"github.com/reweave/reweave/internal/spell"
	"github.com/reweave/reweave/views/tidy"
	"github.com/reweave/reweave/views/words"
	"github.com/reweave/reweave/yamltree"
)

// codeSpan matches code in Markdown, in which neither braces nor dollar signs mean anything.
const codeSpan = "(?s:```.*?```)|`[^`\n]*`"

// quotation matches {{NAME}} and {{NAME.error}}. It also matches a code span, so as to pass over any in there.
var quotation = regexp.MustCompile(codeSpan + `|\{\{([\pL\pN_][\pL\pN_-]*)(\.error)?\}\}`)

// formula matches a formula. It also matches a code span and an escaped dollar sign, which begin none.
var formula = regexp.MustCompile(codeSpan + `|\\.|` + words.Formula)

// valuesOf finds the values among some views, by name.
func valuesOf(all []tidy.View) map[string]*Value {
	values := map[string]*Value{}
	for _, view := range all {
		if v, ok := view.(*Value); ok {
			values[v.Value] = v
		}
	}
	return values
}

// Quoted lists the values that a cell quotes as {{NAME}}, and fails at a name that no value has. In two places the
// braces are just text, and may hold any name: in a formula, where LaTeX uses them, and in a notebook without values.
func Quoted(all []tidy.View, cell yamltree.Located) []*Value {
	texts := cell.Written("text", "caption", "says", "because")
	for _, exception := range cell.Written("exceptions") {
		texts = append(texts, exception.Get("because").AsList()...)
	}
	var quoted []*Value
	values := valuesOf(all)
	for _, text := range texts {
		for _, match := range quotation.FindAllStringSubmatch(text.Text, -1) {
			name := match[1]
			quoted = list.AddNew(quoted, values[name])
			isStray := name != "" && values[name] == nil && len(values) > 0
			// A formula's match takes the character after it, which may be the first brace.
			if isStray && strings.Contains(formula.ReplaceAllString(text.Text, " "), match[0][1:]) {
				hint := spell.Hint(name, slices.Sorted(maps.Keys(values)))
				text.Fail("this quotes {{%s}}, but no value has that name; %s", name, hint)
			}
		}
	}
	return quoted
}

// Quote puts the values in the place of their names. escape spells a value for the kind of text.
func Quote(ctx context.Context, r *tidy.Run, text string, escape func(string) string) (quoted string, err error) {
	defer yamltree.Catch(&err)
	return quotation.ReplaceAllStringFunc(text, func(written string) string {
		match := quotation.FindStringSubmatch(written)
		v := valuesOf(r.Views)[match[1]]
		if v == nil {
			return written
		}
		number, err := v.Evaluate(ctx, r)
		yamltree.Raise(err)
		if match[2] != "" {
			return escape(number.ErrorText)
		}
		return escape(number.Text)
	}), nil
}
