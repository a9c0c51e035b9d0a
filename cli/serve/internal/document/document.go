// Package document edits the text of a notebook, cell by cell and param by
// param, and keeps its comments and layout. Start at [New].
package document

import (
	"regexp"
	"slices"
	"strings"

	"github.com/reweave/reweave/pipelines"
	"github.com/reweave/reweave/yamltree"
)

// A Document is the UTF-8 text of a notebook, which need not be valid. Its edits
// return a new text, in which all that they did not touch keeps its bytes.
type Document struct {
	// Cells are those that have lines of their own. They survive a syntax error.
	Cells []Cell

	bom      string
	lines    []string // without their endings
	endings  []string
	unended  bool // the last line has no ending in the file
	cellsKey int  // the line of "cells:", or 0
}

var lineEnding = regexp.MustCompile(`\r\n|\r|\n`)

// New reads a notebook for editing.
func New(text []byte) *Document {
	body := strings.TrimPrefix(string(text), "\ufeff")
	d := &Document{
		bom:     string(text[:len(text)-len(body)]),
		lines:   lineEnding.Split(body, -1),
		endings: lineEnding.FindAllString(body, -1),
	}
	d.unended = d.lines[len(d.lines)-1] != ""
	if d.unended {
		d.endings = append(d.endings, d.newline())
	}
	d.lines = d.lines[:len(d.endings)]
	var spans []pipelines.Span
	d.cellsKey, spans = pipelines.FindCells(d.lines)
	for _, span := range spans {
		d.Cells = append(d.Cells, d.readCell(span))
	}
	return d
}

// HasList says whether there is a line "cells:" that cells are, or can be, written below.
func (d *Document) HasList() bool { return d.cellsKey > 0 }

// Text is the whole notebook, with "\n" at the end of each line.
func (d *Document) Text() string { return strings.Join(d.lines, "\n") + "\n" }

// Replace puts another text in place of the whole notebook.
func (d *Document) Replace(text string) []byte {
	return d.splice(0, len(d.lines), lineEnding.Split(strings.TrimSuffix(text, "\n"), -1))
}

// WithNoCells spells out the empty list of a notebook that has no cells yet, so
// that it compiles. It is false for any other notebook.
func (d *Document) WithNoCells() ([]byte, bool) { return d.replaceEmptyList("cells: []") }

// emptyList matches a key "cells" with nothing in it. It captures the indentation and any comment.
var emptyList = regexp.MustCompile(`^( *)cells *:\s*(?:\[\s*\]|null|~)?(\s+#.*)?\s*$`)

// replaceEmptyList writes a line in place of a list of cells that is empty or absent.
func (d *Document) replaceEmptyList(line string) ([]byte, bool) {
	if len(d.Cells) > 0 {
		return nil, false
	}
	top := parse(d.Text())
	if top == nil || top.Shape != yamltree.Mapping && top.Shape != yamltree.Empty {
		return nil, false
	}
	cells := top.Entry("cells")
	if cells.Key == nil {
		return d.splice(len(d.lines), len(d.lines), []string{line}), true
	}
	at := cells.Key.Line - 1
	around := emptyList.FindStringSubmatch(d.lines[at])
	if around == nil || len(cells.Value.AsList()) > 0 {
		return nil, false
	}
	return d.splice(at, at+1, []string{around[1] + line + around[2]}), true
}

// parse returns nil if the text has a syntax error.
func parse(text string) *yamltree.Node {
	top, _ := yamltree.Parse("", []byte(text))
	return top
}

// newline is the file's own line ending.
func (d *Document) newline() string {
	if len(d.endings) == 0 {
		return "\n"
	}
	return d.endings[0]
}

// splice puts lines in place of d.lines[from:to]. Those that stay the same keep their endings.
func (d *Document) splice(from, to int, lines []string) []byte {
	endings := slices.Repeat([]string{d.newline()}, len(lines))
	common := min(len(lines), to-from)
	copy(endings, d.endings[from:from+common])
	for k := 1; k <= common && lines[len(lines)-k] == d.lines[to-k]; k++ {
		endings[len(lines)-k] = d.endings[to-k]
	}
	lines = slices.Concat(d.lines[:from], lines, d.lines[to:])
	endings = slices.Concat(d.endings[:from], endings, d.endings[to:])
	text := []byte(d.bom)
	for i, line := range lines {
		text = append(text, line...)
		if i < len(lines)-1 || !d.unended {
			text = append(text, endings[i]...)
		}
	}
	return text
}

func indentOf(line string) int { return len(line) - len(strings.TrimLeft(line, " ")) }

// outdent takes up to some spaces from the start of a line.
func outdent(line string, spaces int) string { return line[min(indentOf(line), spaces):] }

func isBlank(line string) bool { return strings.TrimSpace(line) == "" }

func isComment(line string) bool { return strings.HasPrefix(strings.TrimSpace(line), "#") }
