package document

import (
	"errors"
	"fmt"
	"slices"
	"strings"
)

var (
	errBlank  = errors.New("the cell is empty")
	errNoList = errors.New(`the notebook has no line "cells:" with a list below it; edit the whole file`)
)

// ReplaceCell gives the ith cell another text.
func (d *Document) ReplaceCell(i int, text string) ([]byte, error) {
	if isBlank(text) {
		return nil, errBlank
	}
	c := &d.Cells[i]
	return d.splice(c.Line-1, c.EndLine, c.indent(text)...), nil
}

// InsertCell adds a cell, which becomes the ith.
func (d *Document) InsertCell(i int, text string) ([]byte, error) {
	if isBlank(text) {
		return nil, errBlank
	}
	d, err := d.withList()
	if err != nil {
		return nil, err
	}
	depth := indentOf(d.lines[d.cellsKey-1]) + 2
	if len(d.Cells) > 0 {
		depth = indentOf(d.Cells[0].lead)
	}
	like := Cell{lead: strings.Repeat(" ", depth) + "- "}
	lines := like.indent(text)
	switch {
	case !d.spacesCells():
	case i == 0:
		lines = append(lines, "")
	default:
		lines = slices.Insert(lines, 0, "")
	}
	return d.splice(d.endBefore(i), d.endBefore(i), lines...), nil
}

// A Removal is what it takes to put a removed cell back.
type Removal struct {
	// Lines are those of the cell, of the comment on top of it and of one blank line, as they were.
	Lines []string
	// Offset is how many lines lay between those and the cell before.
	Offset     int
	HasComment bool
}

// RemoveCell takes out the ith cell, with the comment that stands right on top of it.
func (d *Document) RemoveCell(i int) ([]byte, Removal) {
	from := d.commentStart(i)
	to := d.Cells[i].EndLine
	removal := Removal{HasComment: from < d.Cells[i].Line-1}
	switch {
	case to < len(d.lines) && isBlank(d.lines[to]) && (i == 0 || isBlank(d.lines[from-1])):
		to++
	case to == len(d.lines) && isBlank(d.lines[from-1]):
		from--
	}
	removal.Lines = d.lines[from:to]
	removal.Offset = from - d.endBefore(i)
	return d.splice(from, to), removal
}

// RestoreCell undoes a removal, and makes its cell the ith.
func (d *Document) RestoreCell(i int, removal Removal) ([]byte, error) {
	d, err := d.withList()
	if err != nil {
		return nil, err
	}
	limit := len(d.lines)
	if i < len(d.Cells) {
		limit = d.commentStart(i)
	}
	at := d.endBefore(i)
	limit = min(limit, at+removal.Offset)
	for at < limit && (isBlank(d.lines[at]) || isComment(d.lines[at])) {
		at++
	}
	return d.splice(at, at, removal.Lines...), nil
}

// withList returns the document with a line "cells:" that cells can be written below.
func (d *Document) withList() (*Document, error) {
	d = New(d.replaceEmptyList("cells:"))
	if !d.HasList() {
		return nil, errNoList
	}
	return d, nil
}

// endBefore is the last line of what precedes the ith cell: the cell before, or else "cells:".
func (d *Document) endBefore(i int) int {
	if i == 0 {
		return d.cellsKey
	}
	return d.Cells[i-1].EndLine
}

// commentStart is the index in d.lines at which the ith cell begins, counting the comment on top of it.
func (d *Document) commentStart(i int) int {
	start := d.Cells[i].Line - 1
	for start > d.endBefore(i) && isComment(d.lines[start-1]) {
		start--
	}
	return start
}

// spacesCells says whether a new cell needs a blank line between it and its neighbour.
func (d *Document) spacesCells() bool {
	if len(d.Cells) < 2 {
		return len(d.Cells) == 1
	}
	return slices.ContainsFunc(d.lines[d.Cells[0].EndLine:d.Cells[1].Line], isBlank)
}

// indent writes a text as a cell in the place of c.
func (c *Cell) indent(text string) []string {
	lines := lineEnding.Split(strings.TrimRight(text, "\r\n"), -1)
	for isBlank(lines[0]) {
		lines = lines[1:]
	}
	surplus := indentOf(lines[0])
	lead := c.lead
	for i, line := range lines {
		lines[i] = outdent(line, surplus)
		if lines[i] != "" {
			lines[i] = fmt.Sprintf("%-*s%s", c.margin(), lead, lines[i])
		}
		lead = ""
	}
	return lines
}
