package pipelines

import (
	"maps"
	"slices"
	"strings"

	"github.com/reweave/reweave/internal/spell"
)

// ParamNames lists the params of a notebook, without checking the rest of it.
func ParamNames(source Source) []string {
	var d diagnostics
	top := d.parseYAML(source.Path, source.Text)
	if top == nil {
		return nil
	}
	return names(d.entries(top.get("params"), "params"), func(e entry) string { return e.key.text })
}

// readParams applies the quick overrides, if asked, and then those that were set.
func (c *compiler) readParams(params, quick *node) {
	c.params = map[string]*node{}
	var declared []string
	for _, e := range c.entries(params, "params") {
		c.params[e.key.text] = e.value
		declared = append(declared, e.key.text)
	}
	known := func(key *node) bool {
		if c.params[key.text] == nil {
			c.fail(key, "the notebook has no param %q; %s", key.text, spell.Hint(key.text, declared))
		}
		return c.params[key.text] != nil
	}
	for _, e := range c.entries(quick, "quick") {
		if known(e.key) && c.options.Quick {
			c.params[e.key.text] = e.value
		}
	}
	for _, name := range slices.Sorted(maps.Keys(c.options.Set)) {
		key := &node{text: name, file: &file{"--set", []string{name + "=" + c.options.Set[name]}}, line: 1, column: 1, width: len(name)}
		if value := c.parseYAML("--set "+name, []byte(c.options.Set[name])); known(key) && value != nil {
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
	return name != text && isWord(name, "_-") && !strings.ContainsAny(name[:1], "0123456789-")
}

// substitute returns n with a param in place of each value that is $name, and
// $name in place of $$name.
func (c *compiler) substitute(n *node, depth int) *node {
	if c.substituted++; c.substituted > maxNodes || depth > 2*maxDepth {
		if c.failures == 0 {
			c.fail(n, "params expand this past the limit of %d values or %d levels; does a param refer to itself?", maxNodes, maxDepth)
		}
		return n
	}
	result := *n
	switch {
	case n.shape == scalar && isReference(n.text):
		result.text = n.text[1:]
		if value := c.params[result.text]; value != nil {
			return c.substitute(value, depth+1)
		}
		if !strings.HasPrefix(result.text, "$") {
			c.fail(n, "the notebook has no param %q; %s", result.text, spell.Hint(result.text, slices.Sorted(maps.Keys(c.params))))
		}
	case n.shape == list:
		result.items = slices.Clone(n.items)
		for i, item := range n.items {
			result.items[i] = c.substitute(item, depth+1)
		}
	case n.shape == mapping:
		result.entries = slices.Clone(n.entries)
		for i, e := range n.entries {
			result.entries[i].value = c.substitute(e.value, depth+1)
		}
	}
	return &result
}

// Quote spells text as a YAML value that a notebook takes literally.
func Quote(text string) string {
	if isReference(text) {
		text = "$" + text
	}
	return (&node{shape: scalar, text: text}).String()
}
