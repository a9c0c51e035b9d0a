package pipelines

import (
	"reflect"
	"regexp"
	"slices"
	"strings"

	"github.com/reweave/reweave/stages"
	"github.com/reweave/reweave/yamltree"
)

// A Span is the first and the last line of a cell, counted from 1.
// The comments and blank lines between two cells belong to neither.
type Span struct{ Line, EndLine int }

// HasLines is false for a cell with no lines of its own, such as one in a list between brackets.
// Its Line says where it begins, and its EndLine is 0.
func (s Span) HasLines() bool { return s.EndLine > 0 }

var (
	cellsKey = regexp.MustCompile(`^ *["']?cells["']? *:\s*(\s#.*)?$`)
	listItem = regexp.MustCompile(`^ *-( |$)`)
)

// FindCells finds the line "cells:" of a notebook, and the cells that are listed below it.
// A cell begins at a dash that is indented no further than the first cell's, and the list ends at the next
// top-level key. Only indentation counts, so the cells are found even if there is a syntax error.
//
// keyLine is 0 if there is no such list, as when the cells stand between brackets.
func FindCells(lines []string) (keyLine int, cells []Span) {
	top := -1  // the indentation of the top-level keys
	dash := -1 // and that of the first cell
	for i, line := range lines {
		depth := len(line) - len(strings.TrimLeft(line, " "))
		content := strings.TrimSpace(line)
		switch {
		case content == "":
		case content[0] == '#' && (cells == nil || depth <= dash):
		case keyLine == 0:
			if top < 0 && !strings.HasPrefix(line, "---") && line[0] != '%' {
				top = depth
			}
			if depth == top && cellsKey.MatchString(line) {
				keyLine = i + 1
			}
		case listItem.MatchString(line) && (cells == nil || depth <= dash):
			if cells == nil {
				dash = depth
			}
			cells = append(cells, Span{i + 1, i + 1})
		case cells == nil && depth > top: // something other than a list of dashes follows
			return 0, nil
		case cells == nil || depth <= top && endsCells(content):
			return keyLine, cells
		default:
			cells[len(cells)-1].EndLine = i + 1
		}
	}
	return keyLine, cells
}

// endsCells tells the next part of the notebook from a line of a cell that has lost its indentation.
func endsCells(line string) bool {
	key, _, _ := strings.Cut(line, ":")
	key = strings.Trim(key, ` "'`)
	topLevelKeys := yamltree.FieldNames(stages.Fields(reflect.TypeFor[header]()))
	return strings.HasPrefix(key, "...") || strings.HasPrefix(key, "---") || slices.Contains(topLevelKeys, key)
}
