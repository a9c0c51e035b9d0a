package table

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/internal/list"
)

// A Level is one value of a column or an axis, both as text and as a number. A notebook's 0.10 thus keeps
// its spelling, and still matches 0.1.
type Level struct {
	Text   string
	Number float64 // NaN unless it is a number
}

// NewLevel returns the level with that text, which is a number if it spells one.
func NewLevel(text string) Level {
	x, err := strconv.ParseFloat(text, 64)
	if err != nil || math.IsInf(x, 0) {
		x = math.NaN()
	}
	return Level{text, x}
}

// IsText says whether the level is no number.
func (l Level) IsText() bool { return math.IsNaN(l.Number) }

// Matches says whether two levels are the same key or the same number.
func (l Level) Matches(other Level) bool {
	return l.Number == other.Number || asKey(l.Text) == asKey(other.Text)
}

// asKey is the text by which cells are grouped, joined and looked up. That is the text as it was typed, so the
// code 1.10 is not 1.1. But programs disagree on how to write two things, so True is true and 7.0 is 7.
func asKey(text string) string {
	if strings.EqualFold(text, "true") || strings.EqualFold(text, "false") {
		return strings.ToLower(text)
	}
	if whole, cut := strings.CutSuffix(text, ".0"); cut && whole != "" && strings.Trim(whole, "-0123456789") == "" {
		return whole
	}
	return text
}

// Axis returns a column whose row r has the level texts[index[r]]. If index is nil, it has texts[r].
func Axis(name string, texts []string, index []int32) data.Column {
	return data.Column{Name: name, IsText: true, Domain: data.Levels, Texts: texts, Index: index}
}

// At is the value of a column in one row.
func At(c *data.Column, row int) Level {
	switch {
	case !c.IsText:
		return Level{c.Text(row), c.Numbers[row]}
	case c.Domain == data.Levels:
		return NewLevel(c.Text(row))
	}
	return Level{c.Text(row), math.NaN()}
}

// Distinct lists the values of a column once each, in the order of [GroupBy].
func Distinct(c *data.Column) []Level {
	return list.Map(number(c).firsts(), func(row int32) Level { return At(c, int(row)) })
}

// Texts lists the texts of some levels.
func Texts(levels []Level) []string { return list.Map(levels, func(l Level) string { return l.Text }) }

// Numbers lists the number in each row of a column, with NaN where there is none.
// The caller must not change the list.
func Numbers(c *data.Column) []float64 {
	if !c.IsText {
		return c.Numbers
	}
	return perText(c, func(row int) float64 { return At(c, row).Number })
}

// perText lists of(row) for each row of a column. If rows refer to the same text by its index, it calls of only once.
func perText[T any](c *data.Column, of func(row int) T) []T {
	results := make([]T, c.Len())
	if c.Index == nil || len(c.Texts) > len(c.Index) {
		for row := range results {
			results[row] = of(row)
		}
		return results
	}
	known := make([]bool, len(c.Texts))
	answers := make([]T, len(c.Texts))
	for row, i := range c.Index {
		if !known[i] {
			known[i] = true
			answers[i] = of(row)
		}
		results[row] = answers[i]
	}
	return results
}

// Plain returns t as it leaves the program. A column of levels becomes numbers, which keep
// their spelling, if all its levels are numbers. Otherwise it becomes plain text. A mark such as NA among
// numbers becomes an empty cell, which every program reads as missing.
func Plain(t *data.Table) *data.Table {
	return New(list.Map(t.Columns, func(c data.Column) data.Column {
		switch {
		case c.Spelling != nil && HasValue(&c):
			c.Spelling = slices.Clone(c.Spelling)
			for row := range c.Spelling {
				if c.Missing(row) {
					c.Spelling[row] = ""
				}
			}
		case c.Domain != data.Levels:
		case slices.ContainsFunc(Distinct(&c), Level.isName):
			c.Domain = data.Reals
		default:
			return spelledNumbers(c)
		}
		return c
	})...)
}

// spelledNumbers turns a column of levels into numbers. It reads each level once.
func spelledNumbers(levels data.Column) data.Column {
	index := levels.Index
	levels.Index = nil
	numbers := data.Numbers(levels.Name, Numbers(&levels)...)
	for i, text := range levels.Texts {
		numbers.Spell(i, text)
	}
	if index == nil {
		return numbers
	}
	return numbers.Pick(index)
}

// isName says whether a level is no number, or is an id whose digits a number would not keep, such as 007.
func (l Level) isName() bool {
	if strings.Trim(l.Text, "0123456789") == "" {
		return l.Text != string(data.AppendNumber(nil, l.Number))
	}
	return l.IsText()
}
