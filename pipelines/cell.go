package pipelines

import (
	"cmp"
	"slices"
	"strings"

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

	kind      string
	malformed bool
	yamltree.Located
}

// Kind is the key that begins the cell: text, stage, table, figure, claim or value.
func (c *Cell) Kind() string { return cmp.Or(c.kind, "text") }

// addReads adds steps to those that the cell reads, each once.
func (c *Cell) addReads(steps ...*Step) {
	for _, step := range steps {
		if !slices.Contains(c.Reads, step) {
			c.Reads = append(c.Reads, step)
		}
	}
}

// Views lists the notebook's views, in reading order.
func (n *Notebook) Views() []tidy.View {
	var all []tidy.View
	for _, cell := range n.Cells {
		if cell.View != nil {
			all = append(all, cell.View)
		}
	}
	return all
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

// readCell decodes a cell by the first of its keys that names a kind. A malformed cell is still returned,
// so that those which refer to it report no second mistake.
func (c *compiler) readCell(n *yamltree.Node) *Cell {
	cell := &Cell{Span: Span{Line: n.Line}, Located: yamltree.Locate(n)}
	if !c.Expect(n, yamltree.Mapping, "a cell") {
		return cell
	}
	entry, found := KindEntry(n)
	if !found {
		c.failUnknownCell(n)
		return cell
	}
	before := c.Failures()
	cell.kind = entry.Key.Text
	switch cell.kind {
	case "text":
		var prose textCell
		c.Decode(n, "a text cell", &prose)
		cell.Text = prose.Text
	case "stage":
		cell.Step = c.readStep(n)
		cell.Step.cell = cell
		cell.ID = cell.Step.ID
	default:
		cell.View = views.New(cell.kind)
		c.Decode(n, "a "+cell.kind, cell.View)
		cell.ID = cell.View.ID()
	}
	cell.malformed = c.Failures() > before
	return cell
}

// failUnknownCell reports a cell of no kind, at the key that looks like a misspelt one if it has any.
func (c *compiler) failUnknownCell(n *yamltree.Node) {
	for _, e := range n.Entries {
		if hint := spell.Hint(e.Key.Text, cellKinds); strings.HasSuffix(hint, "?") {
			c.Fail(e.Key, "unknown key %q; %s", e.Key.Text, hint)
			return
		}
	}
	c.Fail(n, "a cell needs one of the keys %s", strings.Join(cellKinds, ", "))
}

// An id becomes a file name, so it holds nothing that could lead out of the report's folder.
func validID(id string) bool {
	return yamltree.IsWord(id, "_.-") && id[0] != '.' && id[0] != '-' && len(id) <= 100
}

// checkIDs ignores case, as some file systems do. Cells of different kinds may share an id.
func (c *compiler) checkIDs() {
	seen := map[string]*Cell{}
	for _, cell := range c.plan.Cells {
		if cell.Kind() == "text" || cell.malformed {
			continue
		}
		at := cmp.Or(cell.Node().Get("id"), cell.At(cell.Kind()))
		key := cell.Kind() + " " + strings.ToLower(cell.ID)
		if !validID(cell.ID) {
			c.Fail(at, "an id holds up to 100 bytes of letters, digits, '_', '-' and '.', "+
				"and begins with a letter or a digit")
		} else if other := seen[key]; other != nil {
			c.Fail(at, "the %s at line %d has the id %q too; give each its own", cell.Kind(), other.Line, other.ID)
		}
		seen[key] = cell
	}
}
