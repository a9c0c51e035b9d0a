package pipelines

import (
	"maps"
	"slices"
	"strings"

	"github.com/reweave/reweave/internal/spell"
	"github.com/reweave/reweave/yamltree"
)

// ParamNames lists the params of a notebook, without checking the rest of it.
func ParamNames(source Source) []string {
	var d yamltree.Reader
	top := d.Parse(source.Path, source.Text)
	if top == nil {
		return nil
	}
	return names(d.Entries(top.Get("params"), "params"), func(e yamltree.Entry) string { return e.Key.Text })
}

// readParams applies the quick overrides, if asked, and then those that were set.
func (c *compiler) readParams(params, quick *yamltree.Node) {
	c.params = map[string]*yamltree.Node{}
	var declared []string
	for _, e := range c.Entries(params, "params") {
		c.params[e.Key.Text] = e.Value
		declared = append(declared, e.Key.Text)
	}
	known := func(key *yamltree.Node) bool {
		if c.params[key.Text] == nil {
			c.Fail(key, "the notebook has no param %q; %s", key.Text, spell.Hint(key.Text, declared))
		}
		return c.params[key.Text] != nil
	}
	for _, e := range c.Entries(quick, "quick") {
		if known(e.Key) && c.options.Quick {
			c.params[e.Key.Text] = e.Value
		}
	}
	for _, name := range slices.Sorted(maps.Keys(c.options.Set)) {
		flag := &yamltree.File{Path: "--set", Lines: []string{name + "=" + c.options.Set[name]}}
		key := &yamltree.Node{Text: name, File: flag, Line: 1, Column: 1, Width: len(name)}
		value := c.Parse("--set "+name, []byte(c.options.Set[name]))
		if known(key) && value != nil {
			c.params[name] = value
		}
	}
	for _, name := range declared {
		_, set := c.options.Set[name]
		c.plan.Params = append(c.plan.Params, Param{Name: name, Value: c.params[name].String(), Overridden: set})
	}
}

// isReference says whether text is $name, or that with more dollar signs.
func isReference(text string) bool {
	name := strings.TrimLeft(text, "$")
	return name != text && yamltree.IsWord(name, "_-") && !strings.ContainsAny(name[:1], "0123456789-")
}

// substitute returns n with a param in place of each value that is $name, and
// $name in place of $$name.
func (c *compiler) substitute(n *yamltree.Node, depth int) *yamltree.Node {
	c.substituted++
	if c.substituted > yamltree.MaxNodes || depth > 2*yamltree.MaxDepth {
		if c.Failures() == 0 {
			c.Fail(n, "params expand this past the limit of %d values or %d levels; does a param refer to itself?",
				yamltree.MaxNodes, yamltree.MaxDepth)
		}
		return n
	}
	result := *n
	switch {
	case n.Shape == yamltree.Scalar && isReference(n.Text):
		result.Text = n.Text[1:]
		if value := c.params[result.Text]; value != nil {
			return c.substitute(value, depth+1)
		}
		if !strings.HasPrefix(result.Text, "$") {
			hint := spell.Hint(result.Text, slices.Sorted(maps.Keys(c.params)))
			c.Fail(n, "the notebook has no param %q; %s", result.Text, hint)
		}
	case n.Shape == yamltree.List:
		result.Items = slices.Clone(n.Items)
		for i, item := range n.Items {
			result.Items[i] = c.substitute(item, depth+1)
		}
	case n.Shape == yamltree.Mapping:
		result.Entries = slices.Clone(n.Entries)
		for i, e := range n.Entries {
			result.Entries[i].Value = c.substitute(e.Value, depth+1)
		}
	}
	return &result
}

// Literal is the value that a notebook takes for this very text, even if it looks like $name.
func Literal(text string) *yamltree.Node {
	if isReference(text) {
		text = "$" + text
	}
	return &yamltree.Node{Shape: yamltree.Scalar, Text: text}
}
