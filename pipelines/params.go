package pipelines

import (
	"maps"
	"slices"
	"strings"

	"github.com/reweave/reweave/internal/list"
	"github.com/reweave/reweave/yamltree"
)

// ParamNames lists the params of a notebook, without checking the rest of it.
func ParamNames(source Source) []string {
	top, _ := yamltree.Parse(source.Path, source.Text)
	params := top.Get("params")
	if params == nil {
		return nil
	}
	return list.Map(params.Entries, func(e yamltree.Entry) string { return e.Key.Text })
}

// readParams applies the quick overrides, if asked, and then those that were set.
func (c *compiler) readParams(params, quick *yamltree.Node) {
	c.params = map[string]*yamltree.Node{}
	var declared []string
	for _, e := range params.AsMap("params") {
		c.params[e.Key.Text] = e.Value
		declared = append(declared, e.Key.Text)
	}
	for _, e := range quick.AsMap("quick") {
		e.Key.Among(declared, noParam)
		if c.Quick {
			c.params[e.Key.Text] = e.Value
		}
	}
	for _, name := range slices.Sorted(maps.Keys(c.options.Set)) {
		value := c.options.Set[name]
		flag := &yamltree.File{Path: "--set", Lines: []string{name + "=" + value}}
		key := &yamltree.Node{Text: name, File: flag, Line: 1, Column: 1, Width: len(name)}
		key.Among(declared, noParam)
		c.params[name] = yamltree.Read("--set "+name, []byte(value))
	}
	for _, name := range declared {
		_, set := c.options.Set[name]
		c.Params = append(c.Params, Param{name, c.params[name].String(), set})
	}
}

const noParam = "the notebook has no param"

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
		n.Fail("params expand this past the limit of %d values or %d levels; does a param refer to itself?",
			yamltree.MaxNodes, yamltree.MaxDepth)
	}
	result := *n
	if isReference(n.Text) {
		result.Text = n.Text[1:]
		if value := c.params[result.Text]; value != nil {
			return c.substitute(value, depth+1)
		}
		if result.Text[0] != '$' {
			result.Among(slices.Sorted(maps.Keys(c.params)), noParam)
		}
	}
	result.Items = list.Map(n.Items, func(item *yamltree.Node) *yamltree.Node { return c.substitute(item, depth+1) })
	result.Entries = slices.Clone(n.Entries)
	for i, e := range n.Entries {
		result.Entries[i].Value = c.substitute(e.Value, depth+1)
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
