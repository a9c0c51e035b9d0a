package stages

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
)

// Env is all that a job may use besides its parameters and inputs.
type Env struct {
	Context context.Context
	// Seed starts the job's random stream. It is 0 unless the job is Random.
	Seed uint64
	// Threads is how many threads are free. The result must not depend on it.
	Threads int
	Files   Files
	// Notes are remarks for the user. They are cached with the result.
	Notes []string
}

// Notef tells the user, in one line, of something that the job chose, merged or dropped.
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
