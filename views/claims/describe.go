package claims

import (
	"math"
	"strings"

	"github.com/reweave/reweave/data/table"
	"github.com/reweave/reweave/internal/list"
	"github.com/reweave/reweave/views/where"
	"github.com/reweave/reweave/views/words"
)

// describe puts the claim's test in words.
func (c *Claim) describe(labels words.Labels) string {
	over := labels.Name(c.Over)

	var tests []string
	bound := func(relation string, value *float64) {
		if value != nil {
			tests = append(tests, relation+" "+words.Exact(*value))
		}
	}
	bound("=", c.Equals)
	bound("≥", c.AtLeast)
	bound("≤", c.AtMost)
	bound("peaks at "+over+" =", c.Peak)
	for _, r := range c.rivals {
		tests = append(tests, strings.ReplaceAll(r.relation, "_", " ")+" "+c.rivalName(labels, r, ""))
	}
	tests = append(tests, words.If(c.Trend != "", c.Trend+" along "+over))

	text := words.Join(", ",
		c.subject(labels)+" "+words.Join(" and ", tests...),
		words.If(c.Margin > 0, "by more than "+words.Exact(c.Margin)),
		words.If(c.Within > 0, "within "+words.Exact(c.Within)),
		words.If(c.Average != nil, "on average over "+labels.Names(c.Average)),
		words.If(c.DropNaN, "without the results that give no number"),
		words.If(len(c.Each) > 0, "for each "+labels.Names(c.Each)))
	return words.Join(": ", describeFilter(labels, c.Where), text)
}

// subject names the quantity that the claim tests, as in "AUC" or "the highest AUC over β".
func (c *Claim) subject(labels words.Labels) string {
	measure, over := labels.Name(c.Measure), labels.Name(c.Over)
	extreme := map[string]string{"max": "the highest ", "min": "the lowest "}[strings.TrimPrefix(c.Take, "arg")]
	if c.takesPosition() {
		return "the " + over + " of " + extreme + measure
	}
	return extreme + measure + words.If(c.Take != "", " over "+over)
}

func describeFilter(labels words.Labels, filter where.Filter) string {
	return words.Join(", ", list.Map(filter, func(c where.Condition) string {
		if c.Values != nil {
			return words.Join(" / ", list.Map(c.Values, func(l table.Level) string { return labels.Level(c.Name, l) })...)
		}
		return words.Join(" ≤ ",
			words.If(!math.IsInf(c.Low, 0), words.Exact(c.Low)),
			labels.Name(c.Name),
			words.If(!math.IsInf(c.High, 0), words.Exact(c.High)))
	})...)
}
