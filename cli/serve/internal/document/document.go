// Package document edits the text of a notebook, cell by cell and param by
// param, and keeps its comments and layout. Start at [New].
package document

import (
	"cmp"
	"errors"
	"regexp"
	"slices"
	"strings"

	"github.com/reweave/reweave/pipelines"
	"github.com/reweave/reweave/yamltree"
)

// A Document is the UTF-8 text of a notebook, which need not be valid. Its edits
// return a new text, in which the lines that they did not touch keep their bytes.
// A last line without an ending gets one.
type Document struct {
	// Cells are those that have lines of their own. They survive a syntax error.
	Cells []Cell

	original []byte
	bom      string   // the mark that may begin a UTF-8 file
	lines    []string // without their endings
	written  []string // the same with them
	newline  string   // the ending of the first line, which new lines get too
	cellsKey int      // the line of "cells:", or 0
}

var (
	lineEnding = regexp.MustCompile(`\r\n|\r|\n`)
	// wholeLine matches a line, and captures its ending.
	wholeLine = regexp.MustCompile(`[^\r\n]*(\r\n|\r|\n)|.+`)
)

// ErrConflict is the error for an edit of a text that is no longer in the file.
var ErrConflict = errors.New("this has changed on disk since you began to edit it")

// New reads a notebook for editing.
func New(text []byte) *Document {
	body := strings.TrimPrefix(string(text), "\ufeff")
	d := &Document{
		original: text,
		bom:      strings.TrimSuffix(string(text), body),
		newline:  cmp.Or(lineEnding.FindString(body), "\n"),
	}
	for _, match := range wholeLine.FindAllStringSubmatch(body, -1) {
		line := strings.TrimRight(match[0], "\r\n")
		d.lines = append(d.lines, line)
		d.written = append(d.written, line+cmp.Or(match[1], d.newline))
	}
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
	return d.splice(0, len(d.lines), lineEnding.Split(strings.TrimSuffix(text, "\n"), -1)...)
}

// Compilable is the notebook's text. If it has no cells yet, their empty list is spelt out, so that this is no mistake.
func (d *Document) Compilable() []byte { return d.replaceEmptyList("cells: []") }

// emptyList matches a key "cells" with nothing in it. It captures the indentation and any comment.
var emptyList = regexp.MustCompile(`^( *)cells *:\s*(?:\[\s*\]|null|~)?(\s+#.*)?\s*$`)

// replaceEmptyList writes a line in place of a list of cells that is empty or absent. It leaves any other text alone.
func (d *Document) replaceEmptyList(line string) []byte {
	top := parse(string(d.original))
	if top == nil || top.Shape == yamltree.Scalar || top.Shape == yamltree.List {
		return d.original
	}
	cells := top.Entry("cells")
	if cells.Key == nil {
		return d.splice(len(d.lines), len(d.lines), line)
	}
	if len(cells.Value.AsList()) > 0 {
		return d.original
	}
	at := cells.Key.Line - 1
	return d.splice(at, at+1, emptyList.ReplaceAllString(d.lines[at], "${1}"+line+"$2"))
}

// parse returns nil if the text has a syntax error.
func parse(text string) *yamltree.Node {
	top, _ := yamltree.Parse("", []byte(text))
	return top
}

// splice puts lines in place of d.lines[from:to].
func (d *Document) splice(from, to int, lines ...string) []byte {
	parts := slices.Concat([]string{d.bom}, d.written[:from])
	for _, line := range lines {
		parts = append(parts, line, d.newline)
	}
	return []byte(strings.Join(append(parts, d.written[to:]...), ""))
}

func indentOf(line string) int { return len(line) - len(strings.TrimLeft(line, " ")) }

// outdent takes up to some spaces from the start of a line.
func outdent(line string, spaces int) string { return line[min(indentOf(line), spaces):] }

func isBlank(line string) bool { return strings.TrimSpace(line) == "" }

func isComment(line string) bool { return strings.HasPrefix(strings.TrimSpace(line), "#") }
