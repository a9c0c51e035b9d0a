package document

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/reweave/reweave/pipelines"
	"github.com/reweave/reweave/yamltree"
)

// A Cell is a cell as it is written.
type Cell struct {
	Line, EndLine int
	Text          string // without its dash and indentation

	// These are empty unless the cell parses on its own.
	Node            *yamltree.Node
	Kind, ID, Prose string

	lead string // what comes before Text on its first line
}

var (
	cellsKey = regexp.MustCompile(`^ *cells *:\s*(\s#.*)?$`)
	itemLead = regexp.MustCompile(`^ *-( +|$)`)
)

func (d *Document) findCells() {
	top := -1 // the indentation of the top-level keys
	for i, line := range d.lines {
		lead := itemLead.FindString(line)
		depth := indentOf(line)
		switch {
		case isBlank(line) || isComment(line) && len(d.Cells) == 0:
		case d.cellsKey == 0:
			if top < 0 && !strings.HasPrefix(line, "---") && line[0] != '%' {
				top = depth
			}
			if depth == top && cellsKey.MatchString(line) {
				d.cellsKey = i + 1
				d.Cells = []Cell{}
			}
		case lead != "" && (len(d.Cells) == 0 || depth <= indentOf(d.Cells[0].lead)):
			d.Cells = append(d.Cells, Cell{Line: i + 1, EndLine: i + 1, lead: lead})
		case len(d.Cells) == 0:
			if depth > top { // something other than a block list follows
				d.cellsKey = 0
				d.Cells = nil
			}
			return
		case isComment(line) && depth <= indentOf(d.Cells[0].lead):
		case depth <= top && endsCells(line):
			return
		default:
			d.Cells[len(d.Cells)-1].EndLine = i + 1
		}
	}
}

// endsCells tells the next part of the notebook from a line that has lost its indentation.
func endsCells(line string) bool {
	key, _, _ := strings.Cut(line, ":")
	key = strings.Trim(key, ` "'`)
	return strings.HasPrefix(key, "...") || strings.HasPrefix(key, "---") || pipelines.IsTopLevelKey(key)
}

// margin is the indentation of the lines after the cell's first.
func (c *Cell) margin() int { return max(len(c.lead), indentOf(c.lead)+2) }

// describe fills in what a cell's lines say.
func (d *Document) describe(c *Cell) {
	lines := []string{d.lines[c.Line-1][len(c.lead):]}
	for _, line := range d.lines[c.Line:c.EndLine] {
		lines = append(lines, outdent(line, c.margin()))
	}
	c.Text = strings.Join(lines, "\n")
	c.Node = parse(c.Text + "\n")
	if c.Node == nil {
		return
	}
	i := slices.IndexFunc(c.Node.Entries, func(e yamltree.Entry) bool { return pipelines.IsCellKind(e.Key.Text) })
	if i < 0 {
		return
	}
	entry := c.Node.Entries[i]
	c.Kind = entry.Key.Text
	if c.Kind == "text" {
		c.Prose = entry.Value.Text
	} else {
		c.ID = cmp.Or(c.Node.Get("id"), entry.Value).Text
	}
}
