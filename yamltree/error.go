package yamltree

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/reweave/reweave/internal/list"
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
	caret := strings.Repeat(" ", at) + strings.Repeat("^", max(min(e.Width, len(line)-at), 1))
	return fmt.Sprintf("%s:%d:%d: %s\n%5[2]d | %[5]s\n      | %s",
		e.Path, e.Line, e.Column, e.Message, string(line), caret)
}

func (e *Error) Unwrap() error { return e.Err }

// Errors are the mistakes in a file, in order of place.
type Errors []*Error

func (errs Errors) Error() string {
	lines := list.Map(errs, (*Error).Error)
	if len(lines) > maxErrors {
		lines = append(lines[:maxErrors], "… and more")
	}
	return strings.Join(lines, "\n")
}

// Unwrap lets [errors.As] look at each of the mistakes.
func (errs Errors) Unwrap() []error { return list.Map(errs, func(e *Error) error { return e }) }

// Fail stops the reading with a mistake at this node. It does not return: the mistake goes
// to the nearest [Try], [Each] or [Catch].
func (n *Node) Fail(format string, args ...any) {
	err := fmt.Errorf(format, args...)
	e := &Error{Path: n.File.Path, Line: n.Line, Column: n.Column, Width: n.Width, Message: err.Error(), Err: err}
	if n.Line >= 1 && n.Line <= len(n.File.Lines) {
		e.SourceLine = n.File.Lines[n.Line-1]
	}
	panic(Errors{e})
}

// Blame fails with an error at this node, unless the error is nil.
func (n *Node) Blame(err error) {
	if err != nil {
		n.Fail("%w", err)
	}
}

// Catch turns the mistakes that stop a function into its error, of the type [Errors]. It must be deferred.
func Catch(err *error) {
	switch cause := recover().(type) {
	case nil:
	case Errors:
		*err = cause
	default:
		panic(cause)
	}
}

// Try does some work, and returns the mistakes that stopped it as [Errors], or nil.
func Try(work func()) (err error) {
	defer Catch(&err)
	work()
	return nil
}

// Raise stops the reading with the mistakes that [Try] returned, if there were any.
func Raise(mistakes error) {
	if mistakes != nil {
		panic(mistakes)
	}
}

// Each reads every item, even if some have mistakes, so that one run shows them all.
// It then stops with those mistakes, of which it keeps the first at each place.
func Each[T any](items []T, read func(T)) {
	var all Errors
	for _, item := range items {
		mistakes, _ := Try(func() { read(item) }).(Errors) //nolint:errorlint // Try wraps nothing
		for _, e := range mistakes {
			if i, known := slices.BinarySearchFunc(all, e, byPlace); !known {
				all = slices.Insert(all, i, e)
			}
		}
		if len(all) > maxErrors {
			break
		}
	}
	if all != nil {
		panic(all)
	}
}

func byPlace(a, b *Error) int {
	return cmp.Or(cmp.Compare(a.Path, b.Path), a.Line-b.Line, a.Column-b.Column)
}
