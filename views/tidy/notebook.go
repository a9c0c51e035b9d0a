// Package tidy gives a view the one table that it works on.
//
// A result is the table that one job gave. The tidy table of a view holds the results of all its jobs, each beside
// the job's axes, and has at least one row for every planned point. Each row has a status, which says whether its
// values are there. A key is an axis or a column that tells rows apart, and a measure is a column whose mean is wanted.
//
// Start at [Selection], which says what a view reads, and checks the view's names against the plan.
// [Run.Read] then gives its [Rows], [Rows.By] groups those, and [Groups.Evidence] samples a measure in each group.
// A mistake in the notebook stops all of these, as package [yamltree] describes.
package tidy

import (
	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/views/words"
	"github.com/reweave/reweave/yamltree"
)

// A View is a pointer to the declaration of a table, a figure, a claim or a value.
type View interface {
	// ID is the name that the notebook gives the view.
	ID() string
	// Check fails at the view's first mistake, as far as it shows before the run.
	Check(*Notebook)
}

// An Exhibit is a view with a caption: a table or a figure.
type Exhibit interface {
	View
	// Noun is "Table" or "Figure".
	Noun() string
}

// A Source is a stage cell, or one of its outputs, as a view sees it.
type Source struct {
	ID      string // as from writes it
	Kind    data.Kind
	Columns []string // of its tables, or nil if only the results can tell
	Random  bool     // each result comes from one random draw

	Jobs   int
	Points *data.Table // a row for each job, and a column for each axis
	// Value gives the result at one of the points.
	Value func(results Results, point int) (data.Value, error)
}

// Results gives the result of a job, by its number in the plan. It is safe for concurrent use.
type Results func(job int) (data.Value, error)

// A Notebook is what views may look at while they are checked.
type Notebook struct {
	Views []View // in reading order

	// Source finds the stage cell with that id.
	Source func(id *yamltree.Node) *Source
	// HasStage says whether a stage cell has that id.
	HasStage func(id string) bool
	// ReadFile gives a file's path as messages show it, and its content.
	ReadFile func(name *yamltree.Node) (path string, content []byte)

	points data.Memo
}

// A Run is what views may look at while they are evaluated. It reads each
// source's results once, and is safe for concurrent use.
type Run struct {
	Results Results
	Views   []View
	words.Labels
	Quick   bool // the run is a rehearsal, which may leave claims inconclusive
	Threads int

	Memo data.Memo // of what has been read and evaluated
}
