package pipelines

import (
	"math"
	"slices"

	"github.com/reweave/reweave/internal/spell"
)

// Filter keeps the rows that meet all its conditions. A notebook writes
// {method: cn, model: [a, b], beta: {from: 0.1, to: 0.2}}.
type Filter []Condition

// Condition asks an axis or a column for one of some values, or else for a range.
type Condition struct {
	Name      string
	Values    []Level
	Low, High float64 // inclusive, and used only if Values is nil
	source    entry
}

// Admits says whether a value meets the condition. Numbers match however they are spelt.
func (c Condition) Admits(value Level) bool {
	if c.Values == nil {
		return value.Number >= c.Low && value.Number <= c.High
	}
	return slices.ContainsFunc(c.Values, value.Matches)
}

type interval struct {
	From *float64 `doc:"The least value."`
	To   *float64 `doc:"The greatest value."`
}

func (d *diagnostics) decodeFilter(n *node, name string) Filter {
	var filter Filter
	for _, e := range d.entries(n, name) {
		c := Condition{Name: e.key.text, Low: math.Inf(-1), High: math.Inf(1), source: e}
		switch {
		case e.value.shape == mapping:
			bounds := interval{}
			d.decode(e.value, "a range", &bounds)
			if bounds.From != nil {
				c.Low = *bounds.From
			}
			if bounds.To != nil {
				c.High = *bounds.To
			}
		case len(e.value.asList()) == 0:
			d.fail(e.value, "%s needs a value", c.Name)
		default:
			for _, item := range e.value.asList() {
				d.expect(item, scalar, c.Name)
				c.Values = append(c.Values, NewLevel(item.text))
			}
		}
		filter = append(filter, c)
	}
	return filter
}

// checkCondition makes sure that each value asked for is among the levels.
func (d *diagnostics) checkCondition(condition Condition, levels []Level) bool {
	texts := slices.DeleteFunc(names(levels, func(l Level) string { return l.Text }), func(text string) bool { return text == "" })
	for i, value := range condition.Values {
		if !slices.ContainsFunc(levels, value.Matches) {
			d.fail(condition.source.value.asList()[i], "%s is never %s; %s", condition.Name, value.Text, spell.Hint(value.Text, texts))
			return false
		}
	}
	if !slices.ContainsFunc(levels, condition.Admits) {
		d.fail(condition.source.value, "%s is never in this range; %s", condition.Name, spell.Hint("", texts))
		return false
	}
	return true
}
