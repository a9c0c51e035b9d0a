package document

import (
	"cmp"
	"regexp"
	"strings"

	"github.com/reweave/reweave/pipelines"
	"github.com/reweave/reweave/yamltree"
)

// A Cell is a cell as it is written.
type Cell struct {
	pipelines.Span
	Text string // without its dash and indentation

	// These are empty unless the cell parses on its own.
	Kind, ID, Prose string
	node            *yamltree.Node

	lead string // what comes before Text on its first line
}

var itemLead = regexp.MustCompile(`^ *-( +|$)`)

// margin is the indentation of the lines after the cell's first.
func (c *Cell) margin() int { return max(len(c.lead), indentOf(c.lead)+2) }

// readCell reads the cell that is written on some lines.
func (d *Document) readCell(span pipelines.Span) Cell {
	first := d.lines[span.Line-1]
	c := Cell{Span: span, lead: itemLead.FindString(first)}
	lines := []string{first[len(c.lead):]}
	for _, line := range d.lines[c.Line:c.EndLine] {
		lines = append(lines, outdent(line, c.margin()))
	}
	c.Text = strings.Join(lines, "\n")
	c.node = cmp.Or(parse(c.Text+"\n"), new(yamltree.Node))
	if entry, found := pipelines.KindEntry(c.node); found {
		c.Kind = entry.Key.Text
		c.Prose = c.Lookup("text")
	}
	if c.Kind != "text" {
		c.ID = cmp.Or(c.Lookup("id"), c.Lookup(c.Kind))
	}
	return c
}

// Lookup gives the text of the scalar under a path of keys, or is empty.
func (c *Cell) Lookup(keys ...string) string { return lookup(c.node, keys...).Text }

// lookup follows a path of keys. The node that it gives is empty if one of them is absent.
func lookup(n *yamltree.Node, keys ...string) *yamltree.Node {
	for _, key := range keys {
		n = cmp.Or(n.Get(key), new(yamltree.Node))
	}
	return n
}
