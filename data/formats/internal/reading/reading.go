// Package reading holds what the readers of all formats share: the options,
// the summary of what was done, the first error, and the question that asks the user to choose.
// Start with [Reading].
package reading

import (
	"cmp"
	"context"
	"fmt"
	"regexp"
	"strings"
	"sync"

	"github.com/reweave/reweave/data"
)

// Limits on what a small file may make us allocate.
const (
	MaxDeclaredNodes = 10_000_000
	MaxUnpackedBytes = 512 << 20
	MaxCells         = 100_000_000
	MaxNesting       = 100
)

// ErrTooDeep is the error for lists or elements nested past [MaxNesting].
var ErrTooDeep = fmt.Errorf("nesting is past the limit of %d levels; save the links as an edge list", MaxNesting)

// Reading is one attempt to read one file with one set of options.
//
// Like a bufio.Scanner, it keeps its first error. A function that works on a Reading reports a fault or a
// question by [Reading.Fail], and whatever it returns after that is to be thrown away.
type Reading struct {
	Options
	// Context hears how far a long list has been read, and may cancel the reading.
	Context context.Context
	// Kind is the kind of value that was asked for. If it is empty, the file decides.
	Kind data.Kind
	// Strict says that a program wrote the file, so it is taken as written: no line is skipped, and no check asks.
	Strict bool
	// Text is the file's text, if it has any. It may share the memory of the
	// caller's bytes, so a value must clone any piece of it that it keeps.
	Text    string
	Summary Summary
	// TimeUnit is "second" or "month" if times were dates or times of day, and empty if they were numbers.
	TimeUnit string
	// Err is the first fault or question. Once there is one, no more of the file is read.
	Err error

	kept bool // whether the option keep has been applied
}

// Fail makes an error the reading's Err, unless it has one already or the error is nil.
func (r *Reading) Fail(err error) { r.Err = cmp.Or(r.Err, err) }

// Failf fails with a formatted error.
func (r *Reading) Failf(format string, args ...any) { r.Fail(fmt.Errorf(format, args...)) }

// ErrorAt puts before an error the number of the line that holds a byte of a text. It leaves nil as it is.
func ErrorAt(text string, offset int, err error) error {
	if err == nil {
		return nil
	}
	before := text[:offset]
	line := 1 + strings.Count(before, "\n") + strings.Count(before, "\r") - strings.Count(before, "\r\n")
	return fmt.Errorf("line %d: %w", line, err)
}

// FirstLine returns the text up to its first line break.
func FirstLine(text string) string {
	for i := range len(text) {
		if text[i] == '\n' || text[i] == '\r' {
			return text[:i]
		}
	}
	return text
}

// FirstLines returns the first n lines that are not blank.
func FirstLines(text string, n int) []string {
	var lines []string
	for line := range strings.FieldsFuncSeq(text, func(c rune) bool { return c == '\n' || c == '\r' }) {
		if len(lines) == n {
			break
		}
		if strings.TrimSpace(line) != "" {
			lines = append(lines, line)
		}
	}
	return lines
}

// EachLine visits each line, trimmed, and says in which one an error arose.
func (r *Reading) EachLine(visit func(line string) error) error {
	for at := 0; at < len(r.Text); at++ {
		line := FirstLine(r.Text[at:])
		if err := visit(strings.TrimSpace(line)); err != nil {
			return ErrorAt(r.Text, at, err)
		}
		at += len(line)
		if strings.HasPrefix(r.Text[at:], "\r\n") {
			at++
		}
	}
	return nil
}

// Pattern returns a function that compiles a regular expression on its first call,
// so that a command which reads no file does not pay for it at start-up.
func Pattern(expression string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expression) })
}
