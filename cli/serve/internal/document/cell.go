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
	Node            *yamltree.Node
	Kind, ID, Prose string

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
	c.Node = parse(c.Text + "\n")
	if c.Node == nil {
		return c
	}
	entry, found := pipelines.KindEntry(c.Node)
	if !found {
		return c
	}
	c.Kind = entry.Key.Text
	if c.Kind == "text" {
		c.Prose = entry.Value.Text
	} else {
		c.ID = cmp.Or(c.Node.Get("id"), entry.Value).Text
	}
	return c
}
