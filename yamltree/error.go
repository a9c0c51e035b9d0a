package yamltree

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// maxErrors is how many mistakes are shown at once.
const maxErrors = 20

// An Error is a mistake at one place in a file.
type Error struct {
	Path         string // of the file
	Line, Column int    // from 1, in characters
	Width        int    // how many characters the caret marks
	SourceLine   string // the text of that line
	Message      string // without the place
	Err          error  // the message as an error, which may wrap a cause
}

// Error gives the place and the message, then the line with a caret under it.
func (e *Error) Error() string {
	// A long line is cut to this many characters on either side of the caret.
	const reach = 100
	line := []rune(strings.ReplaceAll(e.SourceLine, "\t", " "))
	at := min(max(e.Column-1, 0), len(line))
	if at > reach {
		line = append([]rune("…"), line[at-reach/2:]...)
		at = reach/2 + 1
	}
	line = line[:min(len(line), at+reach)]
	number := fmt.Sprintf("%5d", e.Line)
	caret := strings.Repeat(" ", at) + strings.Repeat("^", max(min(e.Width, len(line)-at), 1))
	return fmt.Sprintf("%s:%d:%d: %s\n%s | %s\n%s | %s", e.Path, e.Line, e.Column, e.Message,
		number, string(line), strings.Repeat(" ", len(number)), caret)
}

func (e *Error) Unwrap() error { return e.Err }

// Errors are the mistakes in a file, in order of place.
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

// Unwrap lets [errors.As] look at each of the mistakes.
func (errs Errors) Unwrap() []error {
	all := make([]error, len(errs))
	for i, e := range errs {
		all[i] = e
	}
	return all
}

// A Reader parses and decodes YAML. It gathers the mistakes that it and its
// callers find, so that one run shows them all. The zero Reader is ready to use.
type Reader struct {
	errors   Errors
	failures int
}

// Fail records a mistake at a node. Only the first at each place is shown.
func (r *Reader) Fail(at *Node, format string, args ...any) {
	r.failures++
	if r.Full() {
		return
	}
	e := &Error{Path: at.File.Path, Line: at.Line, Column: at.Column, Width: at.Width}
	e.Err = fmt.Errorf(format, args...)
	e.Message = e.Err.Error()
	if at.Line >= 1 && at.Line <= len(at.File.Lines) {
		e.SourceLine = at.File.Lines[at.Line-1]
	}
	samePlace := func(other *Error) bool {
		return other.Path == e.Path && other.Line == e.Line && other.Column == e.Column
	}
	if !slices.ContainsFunc(r.errors, samePlace) {
		r.errors = append(r.errors, e)
	}
}

// Failures counts the calls of Fail, so that a caller can tell whether its own part failed.
func (r *Reader) Failures() int { return r.failures }

// Err returns the mistakes as [Errors], or nil if there were none.
func (r *Reader) Err() error {
	if r.errors == nil {
		return nil
	}
	slices.SortStableFunc(r.errors, func(a, b *Error) int {
		return cmp.Or(cmp.Compare(a.Path, b.Path), a.Line-b.Line, a.Column-b.Column)
	})
	return r.errors
}

// Full says whether further mistakes would not be shown, so that looking for them is wasted.
func (r *Reader) Full() bool { return len(r.errors) > maxErrors }
