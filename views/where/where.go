// Package where reads and checks the filter that stage cells and views write
// under the key where. Start at [Filter].
package where

import (
	"math"
	"slices"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/data/table"
	"github.com/reweave/reweave/internal/spell"
	"github.com/reweave/reweave/yamltree"
)

// A Filter keeps the rows that meet all its conditions. A notebook writes
// {method: cn, model: [a, b], beta: {from: 0.1, to: 0.2}}.
type Filter []Condition

// A Condition is one entry of a filter, with the place where it was written.
type Condition struct {
	table.Condition
	Written yamltree.Entry
}

// Is returns the condition that name has the value written at a node.
func Is(name string, value *yamltree.Node) Condition {
	wanted := table.Condition{Name: name, Values: []table.Level{table.NewLevel(value.Text)}}
	return Condition{wanted, yamltree.Entry{Key: value, Value: value}}
}

// DecodeYAML reads a mapping from names to values, lists of values or ranges.
func (f *Filter) DecodeYAML(r *yamltree.Reader, n *yamltree.Node, name string) {
	for _, e := range r.Entries(n, name) {
		c := table.Condition{Name: e.Key.Text}
		switch {
		case e.Value.Shape == yamltree.Mapping:
			c.Low, c.High = readRange(r, e.Value)
		case len(e.Value.AsList()) == 0:
			r.Fail(e.Value, "%s needs a value", c.Name)
		default:
			for _, item := range e.Value.AsList() {
				r.Expect(item, yamltree.Scalar, c.Name)
				c.Values = append(c.Values, table.NewLevel(item.Text))
			}
		}
		*f = append(*f, Condition{c, e})
	}
}

func readRange(r *yamltree.Reader, n *yamltree.Node) (low, high float64) {
	var written struct{ From, To *float64 }
	r.Decode(n, "a range", &written)
	low, high = math.Inf(-1), math.Inf(1)
	if written.From != nil {
		low = *written.From
	}
	if written.To != nil {
		high = *written.To
	}
	return low, high
}

// Check says whether each value that the condition asks for is among the
// levels, or its range holds one of them. If not, it records the mistake.
func (c Condition) Check(r *yamltree.Reader, levels []table.Level) bool {
	for i, value := range c.Values {
		if !slices.ContainsFunc(levels, value.Matches) {
			r.Fail(c.Written.Value.AsList()[i], "%s is never %s; %s", c.Name, value.Text, hint(value.Text, levels))
			return false
		}
	}
	if !slices.ContainsFunc(levels, c.Admits) {
		r.Fail(c.Written.Value, "%s is never in this range; %s", c.Name, hint("", levels))
		return false
	}
	return true
}

func hint(text string, levels []table.Level) string {
	var known []string
	for _, level := range levels {
		if level.Text != "" {
			known = append(known, level.Text)
		}
	}
	return spell.Hint(text, known)
}

// Constrains says whether f has a condition on that name.
func (f Filter) Constrains(name string) bool {
	return slices.ContainsFunc(f, func(c Condition) bool { return c.Name == name })
}

// Only returns the conditions on the names that keep picks.
func (f Filter) Only(keep func(name string) bool) Filter {
	return slices.DeleteFunc(slices.Clone(f), func(c Condition) bool { return !keep(c.Name) })
}

// Override returns f with the conditions of other in place of those on the same names.
func (f Filter) Override(other Filter) Filter {
	return append(f.Only(func(name string) bool { return !other.Constrains(name) }), other...)
}

// Rows lists the rows of t that meet all the conditions.
func (f Filter) Rows(t *data.Table) []int32 {
	var conditions []table.Condition
	for _, c := range f {
		conditions = append(conditions, c.Condition)
	}
	return table.Where(t, conditions...)
}
