package pipelines

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// Error is a mistake at one place in a notebook.
type Error struct {
	Path         string
	Line, Column int // from 1, in characters
	Width        int
	SourceLine   string
	Message      string
}

// Error gives the place and the message, then the line with a caret under it.
func (e *Error) Error() string {
	const reach = 100
	line := []rune(strings.ReplaceAll(e.SourceLine, "\t", " "))
	at := min(max(e.Column-1, 0), len(line))
	if at > reach {
		line, at = append([]rune("…"), line[at-reach/2:]...), reach/2+1
	}
	line = line[:min(len(line), at+reach)]
	number := fmt.Sprintf("%5d", e.Line)
	return fmt.Sprintf("%s:%d:%d: %s\n%s | %s\n%s | %s%s", e.Path, e.Line, e.Column, e.Message,
		number, string(line), strings.Repeat(" ", len(number)),
		strings.Repeat(" ", at), strings.Repeat("^", max(min(e.Width, len(line)-at), 1)))
}

// Errors are the mistakes in a notebook, in order of place.
type Errors []*Error

func (errs Errors) Error() string {
	var lines []string
	for _, e := range errs[:min(len(errs), maxErrors)] {
		lines = append(lines, e.Error())
	}
	if len(errs) > maxErrors {
		lines = append(lines, "… and more")
	}
	return strings.Join(lines, "\n")
}

// diagnostics gathers mistakes, so that one run shows them all.
type diagnostics struct {
	errors   Errors
	failures int // counts repeats too, so that a caller can tell whether its part failed
}

func (d *diagnostics) fail(at *node, format string, args ...any) {
	d.failures++
	if len(d.errors) > maxErrors {
		return
	}
	e := &Error{Path: at.file.path, Line: at.line, Column: at.column, Width: at.width, Message: fmt.Sprintf(format, args...)}
	if at.line >= 1 && at.line <= len(at.file.lines) {
		e.SourceLine = at.file.lines[at.line-1]
	}
	samePlace := func(other *Error) bool {
		return other.Path == e.Path && other.Line == e.Line && other.Column == e.Column
	}
	if !slices.ContainsFunc(d.errors, samePlace) {
		d.errors = append(d.errors, e)
	}
}

func (d *diagnostics) err() error {
	if d.errors == nil {
		return nil
	}
	slices.SortStableFunc(d.errors, func(a, b *Error) int {
		return cmp.Or(cmp.Compare(a.Path, b.Path), a.Line-b.Line, a.Column-b.Column)
	})
	return d.errors
}
