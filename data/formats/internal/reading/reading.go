// Package reading holds what the readers of all formats share: the options,
// the summary of what was done, the first error, and the question that asks the user to choose.
// Start with [Reading].
package reading

import (
	"cmp"
	"context"
	"fmt"
	"regexp"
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

// Pattern returns a function that compiles a regular expression on its first call,
// so that a command which reads no file does not pay for it at start-up.
func Pattern(expression string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expression) })
}
