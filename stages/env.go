package stages

import (
	"context"
	"errors"
	"fmt"
	"io/fs"

	"github.com/reweave/reweave/data"
)

// Env is all that a job may use besides its parameters and inputs.
type Env struct {
	Context context.Context
	// Seed starts the job's random stream. It is 0 unless the job is Random.
	Seed uint64
	// Threads is how many threads are free. The result must not depend on it.
	Threads int
	// Needs is what the cell says that one job takes.
	Needs Needs
	// Point gives the job's value on each of its axes, if its traits say SeesPoint.
	Point []Fact

	// Files opens any of KeyedFiles, and the data sets that the parameters name.
	Files Files
	// KeyedFiles are the notebook's files whose contents are in the job's key.
	KeyedFiles []File
	// Project is the notebook's folder and its environment.
	Project *Project
	// Chunks keeps the bytes of the files that the job returns; see [data.NewFile].
	Chunks data.Chunks
	// Interactive, if set, is a program with its arguments, as for reweave shell. A stage that starts a process starts
	// this one instead, on the user's terminal, and returns its error or else [ErrInteractive].
	Interactive []string

	// Notes are remarks for the user. They are cached with the result.
	Notes []string
	// Log is what the job printed. It is kept even if the job fails.
	Log Log
}

// Needs is what one job takes of a machine. Zero means that the cell does not say.
type Needs struct {
	Threads int
	Memory  int64 // in bytes
}

// Log is the end of what a job wrote to its two streams.
type Log struct{ Stdout, Stderr string }

// Notef tells the user, in one line, of something that the job chose, merged or dropped.
// A note is cached, and shown both in notebooks and on the command line. So if a parameter
// is also a flag, a note or an error names it both ways, as in "`min_weight` (--min-weight)".
func (e *Env) Notef(format string, args ...any) {
	e.Notes = append(e.Notes, fmt.Sprintf(format, args...))
}

// File is a parameter that names a file, relative to the notebook. The name
// and the contents are part of the key.
type File string

// Dataset is a parameter that names one of the notebook's pinned data sets.
type Dataset string

// Files opens what a job's parameters name. Reading a file to its end fails
// if the contents are no longer those in the key.
type Files interface {
	Open(File) (fs.File, error)
	// Fetch finds or downloads a data set. Stat gives its file name.
	Fetch(context.Context, Dataset) (fs.File, error)
}

// ErrUnavailable is wrapped by the error for a data set that is not at hand.
// The jobs that need it are skipped, and the run goes on.
var ErrUnavailable = errors.New("data unavailable")

// ErrInteractive says that a job has no result because [Env.Interactive] ran in its place.
var ErrInteractive = errors.New("another program ran in the job's place")
