package views

import (
	"cmp"
	"context"
	"regexp"
	"slices"
	"strings"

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

func findValue(all []tidy.View, name string) *Value {
	for _, view := range all {
		if v, ok := view.(*Value); ok && v.Value == name {
			return v
		}
	}
	return nil
}

// Quoted lists the values that a cell quotes in its text, and reports any name that is not one.
func Quoted(n *tidy.Notebook, cell *yamltree.Node) []*Value {
	var quoted []*Value
	for _, e := range cell.Entries {
		if slices.Contains([]string{"text", "caption", "says", "because"}, e.Key.Text) {
			quoted = append(quoted, quotedIn(n, e.Value)...)
		} else if e.Key.Text == "exceptions" {
			for _, exception := range e.Value.AsList() {
				quoted = append(quoted, Quoted(n, exception)...)
			}
		}
	}
	return quoted
}

// quotedIn lists the values that a text quotes. Outside formulas, a name that is no value is a mistake.
func quotedIn(n *tidy.Notebook, text *yamltree.Node) []*Value {
	if !strings.Contains(text.Text, "{{") {
		return nil
	}
	var names []string
	for _, view := range n.Views {
		if v, ok := view.(*Value); ok {
			names = append(names, v.Value)
		}
	}
	if names == nil {
		return nil // in a notebook without values, double braces can only be text
	}
	formulas := formula.FindAllStringIndex(text.Text, -1)
	var quoted []*Value
	for _, match := range quotation.FindAllStringSubmatchIndex(text.Text, -1) {
		start, end := match[2], match[3] // of the name
		if start < 0 {
			continue // a code span
		}
		name := text.Text[start:end]
		inFormula := slices.ContainsFunc(formulas, func(span []int) bool { return span[0] < start && end < span[1] })
		value := findValue(n.Views, name)
		switch {
		case value != nil:
			quoted = append(quoted, value)
		case inFormula: // LaTeX has double braces of its own, as in $a_{{i}}$
		default:
			n.Fail(text, "this quotes {{%s}}, but no value has that name; %s", name, spell.Hint(name, names))
		}
	}
	return quoted
}

// Quote puts the values in the place of their names. escape spells a value for the kind of text.
func Quote(ctx context.Context, r *tidy.Run, text string, escape func(string) string) (string, error) {
	var failure error
	text = quotation.ReplaceAllStringFunc(text, func(written string) string {
		match := quotation.FindStringSubmatch(written)
		v := findValue(r.Views, match[1])
		if v == nil {
			return written
		}
		number, err := v.Evaluate(ctx, r)
		failure = cmp.Or(failure, err)
		if match[2] != "" {
			return escape(number.ErrorText)
		}
		return escape(number.Text)
	})
	return text, failure
}
