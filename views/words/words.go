// Package words spells the numbers, names and places that a report shows, so that tables, figures and
// claims all spell them alike. Start at [Labels] and [WithError].
package words

import (
	"math"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/dustin/go-humanize"

	"github.com/reweave/reweave/data/table"
	"github.com/reweave/reweave/internal/spell"
)

// Unavailable stands in the place of a result that lacks its data set.
const Unavailable = "data unavailable"

// QuickRun marks the files of a run with --quick.
const QuickRun = "From a quick run, not the full experiment."

// Labels are a notebook's display names for axes, measures and values.
type Labels map[string]string

// Name shows an axis or a measure.
func (l Labels) Name(name string) string {
	if label, ok := l[name]; ok {
		return label
	}
	return strings.ReplaceAll(name, "_", " ")
}

// Names shows several axes or measures, as in "model and β".
func (l Labels) Names(names []string) string {
	shown := make([]string, len(names))
	for i, name := range names {
		shown[i] = l.Name(name)
	}
	return strings.Join(shown, " and ")
}

// Value shows a value, by its label under AXIS.VALUE or else under VALUE.
func (l Labels) Value(axis, text string) string {
	if label, ok := l[axis+"."+text]; ok {
		return label
	}
	if label, ok := l[text]; ok {
		return label
	}
	return text
}

// Level shows a value so that it can stand alone: "BA", but "β = 0.1".
func (l Labels) Level(axis string, level table.Level) string {
	text := l.Value(axis, level.Text)
	needsName := !math.IsNaN(level.Number) || text == "true" || text == "false"
	if text == level.Text && needsName {
		return l.Name(axis) + " = " + text
	}
	return text
}

// Point shows a place on some axes, as in "BA, β = 0.1".
func (l Labels) Point(axes []string, levels []table.Level) string {
	parts := make([]string, len(axes))
	for i, axis := range axes {
		parts[i] = l.Level(axis, levels[i])
	}
	return Join(", ", parts...)
}

// Join joins the parts that are not empty.
func Join(separator string, parts ...string) string {
	isEmpty := func(part string) bool { return part == "" }
	return strings.Join(slices.DeleteFunc(slices.Clone(parts), isEmpty), separator)
}

// Sentence gives text a capital and a full stop.
func Sentence(text string) string {
	first, size := utf8.DecodeRuneInString(text)
	return string(unicode.ToUpper(first)) + strings.TrimSuffix(text[size:], ".") + "."
}

// Count is [spell.Count] as a report prints it, in groups of digits: "12,000 jobs".
func Count(n int, noun string) string { return humanize.Comma(int64(n)) + " " + spell.Plural(n, noun) }
