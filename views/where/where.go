// Package where reads and checks the filter that stage cells and views write
// under the key where. Start at [Filter].
package where

import (
	"math"
	"slices"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/data/table"
	"github.com/reweave/reweave/internal/list"
	"github.com/reweave/reweave/internal/spell"
	"github.com/reweave/reweave/yamltree"
)

// A Filter keeps the rows that meet all its conditions. A notebook writes
// {method: cn, model: [a, b], beta: {from: 0.1, to: 0.2}}.
type Filter []Condition

// A Condition is one entry of a filter, with the place where it was written.
type Condition struct {
	table.Condition
	yamltree.Entry
}

// DecodeYAML reads a mapping from names to values, lists of values or ranges.
func (f *Filter) DecodeYAML(n *yamltree.Node, name string) {
	for _, e := range n.AsMap(name) {
		c := table.Condition{Name: e.Key.Text}
		if e.Value.Shape == yamltree.Mapping {
			ends := struct{ From, To float64 }{math.Inf(-1), math.Inf(1)}
			e.Value.Decode("a range", &ends)
			c.Low, c.High = ends.From, ends.To
		} else {
			for _, item := range e.Value.AsList() {
				c.Values = append(c.Values, table.NewLevel(item.AsText(c.Name)))
			}
			if c.Values == nil {
				e.Value.Fail("%s needs a value", c.Name)
			}
		}
		*f = append(*f, Condition{c, e})
	}
}

// Check fails unless each value that the condition asks for is in a column, or its range holds one that is.
func (c Condition) Check(column *data.Column) {
	levels := table.Distinct(column)
	if c.Values != nil {
		for _, value := range c.Value.AsList() {
			Find(c.Name, value, levels)
		}
	} else if !slices.ContainsFunc(levels, c.Admits) {
		c.Value.Fail("%s is never in this range; %s", c.Name, spell.Hint("", table.Texts(levels)))
	}
}

// Find gives the level of an axis that a notebook means by a value, and fails if there is none.
// It prefers the same text to the same number.
func Find(axis string, value *yamltree.Node, levels []table.Level) string {
	texts := table.Texts(levels)
	if slices.Contains(texts, value.Text) {
		return value.Text
	}
	i := slices.IndexFunc(levels, table.NewLevel(value.Text).Matches)
	if i < 0 {
		value.Fail("%s is never %s; %s", axis, value.Text, spell.Hint(value.Text, texts))
	}
	return texts[i]
}

// Narrow keeps the points that meet the conditions, which must all name axes, and values that those have.
func (f Filter) Narrow(points *data.Table) *data.Table {
	for _, c := range f {
		c.Check(points.Column(c.Name))
		points = Filter{c}.Apply(points)
	}
	return points
}

// Apply keeps the rows of t that meet all the conditions.
func (f Filter) Apply(t *data.Table) *data.Table {
	if len(f) == 0 {
		return t
	}
	return table.Pick(t, table.Where(t, list.Map(f, func(c Condition) table.Condition { return c.Condition })...))
}

// Constrains says whether f has a condition on that name.
func (f Filter) Constrains(name string) bool {
	return slices.ContainsFunc(f, func(c Condition) bool { return c.Name == name })
}

// Only returns the conditions on the names that keep picks.
func (f Filter) Only(keep func(name string) bool) Filter {
	return list.Only(f, func(c Condition) bool { return keep(c.Name) })
}

// Override returns f with the conditions of other in place of those on the same names.
func (f Filter) Override(other Filter) Filter {
	return append(f.Only(func(name string) bool { return !other.Constrains(name) }), other...)
}
