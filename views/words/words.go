// Package words spells the numbers, names and places that a report shows, so that tables, figures and
// claims all spell them alike. Start at [Labels] and [WithError].
package words

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/dustin/go-humanize"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/data/table"
	"github.com/reweave/reweave/internal/list"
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
	return strings.Join(list.Map(names, l.Name), " and ")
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
	needsName := !level.IsText() || text == "true" || text == "false"
	if text == level.Text && needsName {
		return l.Name(axis) + " = " + text
	}
	return text
}

// Point shows some keys in one row of a table, as in "BA, β = 0.1".
func (l Labels) Point(t *data.Table, row int, keys []string) string {
	return Join(", ", list.Map(keys, func(key string) string { return l.Level(key, table.At(t.Column(key), row)) })...)
}

// If is a part of a sentence, or else empty, so that [Join] leaves it out.
func If(applies bool, part string) string {
	if applies {
		return part
	}
	return ""
}

// Join joins the parts that are not empty.
func Join(separator string, parts ...string) string {
	return strings.Join(list.Without(parts, func(part string) bool { return part == "" }), separator)
}

// Sentence gives text a capital and a full stop, unless it is empty.
func Sentence(text string) string {
	first, size := utf8.DecodeRuneInString(text)
	return If(size > 0, string(unicode.ToUpper(first))+strings.TrimSuffix(text[size:], ".")+".")
}

// Sentences makes a sentence of each distinct line of some errors, which have a line for each missing data set.
func Sentences(errors ...string) []string {
	var sentences []string
	for line := range strings.Lines(Join("\n", errors...)) {
		sentences = list.AddNew(sentences, Sentence(strings.TrimSpace(line)))
	}
	return sentences
}

// Count is [spell.Count] as a report prints it, in groups of digits: "12,000 jobs".
func Count(n int, noun string) string { return humanize.Comma(int64(n)) + " " + spell.Plural(n, noun) }
