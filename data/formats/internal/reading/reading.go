// Package reading holds what the readers of all formats share: the options,
// the summary of what was done, and the error that asks the user to choose.
// Start with [Reading].
package reading

import (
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

	kept bool // whether the option keep has been applied
}

// ErrorAt blames the line that holds a byte of the text.
func (r *Reading) ErrorAt(offset int, err error) error {
	return fmt.Errorf("line %d: %w", LineAt(r.Text, offset), err)
}

// LineAt returns the number, from 1, of the line that holds a byte.
func LineAt(text string, offset int) int {
	before := text[:offset]
	return 1 + strings.Count(before, "\n") + strings.Count(before, "\r") - strings.Count(before, "\r\n")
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
			return r.ErrorAt(at, err)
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
