package pipelines

import (
	"cmp"
	"slices"
	"strings"

	"github.com/reweave/reweave/internal/list"
	"github.com/reweave/reweave/internal/spell"
	"github.com/reweave/reweave/views"
	"github.com/reweave/reweave/views/tidy"
	"github.com/reweave/reweave/yamltree"
)

// A Cell is one entry of a notebook: a step, a view, or else prose.
type Cell struct {
	ID   string // empty for prose
	Text string // prose, in Markdown
	Step *Step
	View tidy.View

	Span            // where it is written
	Reads   []*Step // the steps that it reads, itself or through the values that it quotes
	Skipped bool    // left out by Plan.Only

	kind     string
	mistakes error // that stopped its reading or its planning
	yamltree.Located
}

// Kind is the key that begins the cell: text, stage, table, figure, claim or value.
// A cell that was not read from a notebook is prose.
func (c *Cell) Kind() string { return cmp.Or(c.kind, "text") }

// try does the next part of the work on a cell, unless an earlier one has found a mistake.
func (c *Cell) try(work func()) {
	if c.mistakes == nil {
		c.mistakes = yamltree.Try(work)
	}
}

// Views lists the notebook's views, in reading order.
func (n *Notebook) Views() []tidy.View {
	views := list.Map(n.Cells, func(c *Cell) tidy.View { return c.View })
	return list.Without(views, func(view tidy.View) bool { return view == nil })
}

// CellOf is the cell that declares one of the notebook's views.
func (n *Notebook) CellOf(view tidy.View) *Cell {
	return n.Cells[slices.IndexFunc(n.Cells, func(c *Cell) bool { return c.View == view })]
}

var cellKinds = append([]string{"text", "stage"}, views.Kinds...)

// KindEntry finds the entry that gives a cell its kind: the first whose key is text, stage or a kind of view.
func KindEntry(cell *yamltree.Node) (entry yamltree.Entry, found bool) {
	for _, e := range cell.Entries {
		if slices.Contains(cellKinds, e.Key.Text) {
			return e, true
		}
	}
	return entry, false
}

type textCell struct {
	Text string `required:"true" doc:"Prose, in Markdown."`
}

// readCell decodes a cell by the first of its keys that names a kind. It notes the cell's id before
// all else, so that those which refer to a malformed cell report no second mistake.
func (c *compiler) readCell(cell *Cell) {
	n := cell.Node()
	n.Expect(yamltree.Mapping, "a cell")
	entry, found := KindEntry(n)
	if !found {
		failUnknownCell(n)
	}
	cell.kind = entry.Key.Text
	id := cmp.Or(n.Get("id"), entry.Value)
	switch cell.kind {
	case "text":
		n.Decode("a text cell", new(textCell))
		cell.Text = entry.Value.Text
		return
	case "stage":
		cell.ID = cmp.Or(id.Text, entry.Value.Text)
		c.readStep(cell)
	default:
		cell.ID = id.Text
		cell.View = views.New(cell.kind)
		n.Decode("a "+cell.kind, cell.View)
	}
	c.checkID(cell, id)
}

// failUnknownCell fails at the key that looks like a misspelt kind, if the cell has any.
func failUnknownCell(n *yamltree.Node) {
	for _, e := range n.Entries {
		if _, found := spell.Closest(e.Key.Text, cellKinds); found {
			e.Key.Among(cellKinds, "unknown key")
		}
	}
	n.Fail("a cell needs one of the keys %s", strings.Join(cellKinds, ", "))
}

// checkID makes sure that an id can name a file, and that the file is the cell's own and inside the report's folder.
// It ignores case, as some file systems do. Cells of different kinds may share an id.
func (c *compiler) checkID(cell *Cell, at *yamltree.Node) {
	if id := cell.ID; !yamltree.IsWord(id, "_.-") || id[0] == '.' || id[0] == '-' || len(id) > 100 {
		at.Fail("an id holds up to 100 bytes of letters, digits, '_', '-' and '.', and begins with a letter or a digit")
	}
	key := cell.kind + " " + strings.ToLower(cell.ID)
	if other := c.ids[key]; other != nil {
		at.Fail("the %s at line %d has the id %q too; give each its own", cell.kind, other.Line, other.ID)
	}
	c.ids[key] = cell
}
