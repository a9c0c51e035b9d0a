package pipelines

import (
	"cmp"
	"slices"
	"strings"

	"github.com/reweave/reweave/internal/spell"
	"github.com/reweave/reweave/stages"
)

type textCell struct {
	Text string `required:"true" doc:"Prose, in Markdown."`
}

type stageCell struct {
	ID     string `doc:"The name by which other cells read this one. The default is the stage's name."`
	Stage  string `required:"true" doc:"The stage to run."`
	From   raw    `doc:"The cell to read, or a mapping from the stage's inputs to cells. A list of cells stands for all their results."`
	Where  Filter `doc:"Keeps only the inputs that have these values on their axes."`
	With   raw    `doc:"The stage's parameters."`
	Sweep  raw    `doc:"New axes. Each is a list, a grid {from, to, step or count}, or named cases that set several parameters."`
	Repeat int    `min:"1" doc:"How many independent draws to make."`
	Stream string `doc:"A label that makes these draws independent of an otherwise equal cell's."`
	located
}

var cellKinds = []string{"text", "stage", "table", "figure", "claim"}

func (c *compiler) readCell(n *node) *Cell {
	cell := &Cell{located: located{n}}
	if !c.expect(n, mapping, "a cell") {
		return cell
	}
	first := slices.IndexFunc(n.entries, func(e entry) bool { return slices.Contains(cellKinds, e.key.text) })
	if first < 0 {
		c.failUnknownCell(n)
		return cell
	}
	before := c.failures
	switch n.entries[first].key.text {
	case "text":
		var prose textCell
		c.decode(n, "a text cell", &prose)
		cell.Text = prose.Text
	case "stage":
		cell.Step = c.readStep(n)
		cell.ID, cell.Step.cell = cell.Step.ID, cell
	case "table":
		cell.Table = new(Table)
		c.decode(n, "a table", cell.Table)
		cell.ID = cell.Table.Table
	case "figure":
		cell.Figure = new(Figure)
		c.decode(n, "a figure", cell.Figure)
		cell.ID = cell.Figure.Figure
	case "claim":
		cell.Claim = new(Claim)
		c.decode(n, "a claim", cell.Claim)
		cell.ID = cell.Claim.Claim
	}
	cell.malformed = c.failures > before
	return cell
}

func (c *compiler) failUnknownCell(n *node) {
	for _, e := range n.entries {
		if hint := spell.Hint(e.key.text, cellKinds); strings.HasSuffix(hint, "?") {
			c.fail(e.key, "unknown key %q; %s", e.key.text, hint)
			return
		}
	}
	c.fail(n, "a cell needs one of the keys %s", strings.Join(cellKinds, ", "))
}

func (c *compiler) readStep(n *node) *Step {
	s := new(Step)
	c.decode(n, "a stage cell", &s.written)
	name := s.written.Stage
	s.ID, s.Repeat, s.Stream = cmp.Or(s.written.ID, name), s.written.Repeat, s.written.Stream
	known := names(c.options.Stages, func(s *stages.Stage) string { return s.Name })
	if i := slices.Index(known, name); i >= 0 {
		s.Stage = c.options.Stages[i]
	} else if name != "" {
		c.fail(n.get("stage"), "unknown stage %q; %s", name, spell.Hint(name, known))
	}
	c.steps[s.ID] = s
	return s
}

// An id becomes a file name, so it holds nothing that could lead out of the report's folder.
func validID(id string) bool {
	return isWord(id, "_.-") && id[0] != '.' && id[0] != '-' && len(id) <= 100
}

// checkIDs ignores case, as some file systems do. Cells of different kinds may share an id.
func (c *compiler) checkIDs() {
	seen := map[string]*Cell{}
	for _, cell := range c.plan.Cells {
		if cell.Kind() == "text" || cell.malformed {
			continue
		}
		at, key := cmp.Or(cell.node.get("id"), cell.at(cell.Kind())), cell.Kind()+" "+strings.ToLower(cell.ID)
		if !validID(cell.ID) {
			c.fail(at, "an id holds up to 100 bytes of letters, digits, '_', '-' and '.', and begins with a letter or a digit")
		} else if other := seen[key]; other != nil {
			c.fail(at, "the %s at line %d has the id %q too; give each its own", cell.Kind(), other.Line, other.ID)
		}
		seen[key] = cell
	}
}

// markLines finds each cell's lines. Comments and blank lines between cells belong to neither.
func (c *compiler) markLines(top *node) {
	cells, lines := top.get("cells"), top.file.lines
	end := len(lines)
	for _, e := range top.entries {
		if e.key.line > cells.line {
			end = min(end, e.key.line-1)
		}
	}
	for i, start := range slices.Backward(cells.starts) {
		between := func(line string) bool {
			rest := strings.TrimLeft(line, " \t")
			return rest == "" || rest[0] == '#' && len(line)-len(rest) <= cells.column
		}
		for end > start && between(lines[end-1]) {
			end--
		}
		c.plan.Cells[i].Line, c.plan.Cells[i].EndLine = start, max(start, end)
		end = start - 1
	}
}
