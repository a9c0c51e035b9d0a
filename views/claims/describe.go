package claims

import (
	"math"
	"slices"
	"strings"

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
		name := c.rivalName(labels, r, describeFilter(labels, r.apart))
		tests = append(tests, strings.ReplaceAll(r.relation, "_", " ")+" "+name)
	}
	if c.Trend != "" {
		tests = append(tests, c.Trend+" along "+over)
	}

	text := words.Join(", ",
		c.subject(labels)+" "+strings.Join(tests, " and "),
		words.If(c.Margin > 0, "by more than "+words.Exact(c.Margin)),
		words.If(c.Within > 0, "within "+words.Exact(c.Within)),
		words.If(c.Average != nil, "on average over "+labels.Names(c.Average)),
		words.If(c.DropNaN, "without the results that give no number"),
		words.If(c.Each != nil, "for each "+labels.Names(c.Each)))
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

// ownName gives the claim's own values of what sets a rival apart.
func (c *Claim) ownName(labels words.Labels, r *rival) string {
	return describeFilter(labels, c.Where.Only(r.apart.Constrains))
}

// rivalName adds a rival's measure and cells to its name, where they are not the claim's.
func (c *Claim) rivalName(labels words.Labels, r *rival, name string) string {
	if r.measure != c.Measure {
		name = words.Join(" of ", labels.Name(r.measure), name)
	}
	if !slices.Equal(r.From, c.From) {
		name = words.Join(" in ", name, strings.Join(r.From, ", "))
	}
	return name
}

func describeFilter(labels words.Labels, filter where.Filter) string {
	var parts []string
	for _, condition := range filter {
		parts = append(parts, describeCondition(labels, condition))
	}
	return words.Join(", ", parts...)
}

func describeCondition(labels words.Labels, c where.Condition) string {
	if c.Values != nil {
		var values []string
		for _, value := range c.Values {
			values = append(values, labels.Level(c.Name, value))
		}
		return words.Join(" / ", values...)
	}
	return words.Join(" ≤ ",
		words.If(!math.IsInf(c.Low, 0), words.Exact(c.Low)),
		labels.Name(c.Name),
		words.If(!math.IsInf(c.High, 0), words.Exact(c.High)))
}
