// Package views declares the cells that read results and run no jobs: [Table],
// [Figure], [Claim] and [Value].
//
// Each is one struct, whose fields are its keys in a notebook. Its Check method
// runs when the notebook is planned, and its Evaluate method once the results
// are there. Both go through the view's [Selection], which filters and groups
// the points of jobs in the first case, and their rows in the second. Start at [Table].
//
// A result is the table that one job gave. A key is an axis or a column that tells rows apart, and a
// measure is a column whose mean is wanted. Rows are selected in rows.go, and averaged in mean.go. The
// path of a claim leads from claim.go through judge.go to outcome.go.
package views

import (
	"fmt"
	"runtime/debug"
	"slices"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/views/words"
	"github.com/reweave/reweave/yamltree"
)

// A View is a pointer to one of the declarations of this package.
type View interface {
	// ID is the name that the notebook gives the view.
	ID() string
	// Check reports the view's mistakes, as far as they show before the run.
	Check(*Notebook)
}

// Kinds are the keys that begin a view.
var Kinds = []string{"table", "figure", "claim", "value"}

// New returns an empty view of one of the [Kinds].
func New(kind string) View {
	switch kind {
	case "table":
		return new(Table)
	case "figure":
		return new(Figure)
	case "claim":
		return new(Claim)
	default:
		return new(Value)
	}
}

// A Source is a stage cell, or one of its outputs, as a view sees it.
type Source struct {
	ID      string // as from writes it
	Kind    data.Kind
	Columns []string // of its tables, or nil if only the results can tell

	Jobs   int
	Points *data.Table // a row for each job, and a column for each axis
	// Value gives the result at one of the points.
	Value func(results Results, point int) (data.Value, error)
}

// Results gives the result of a job, by its number in the plan. It is safe for concurrent use.
type Results func(job int) (data.Value, error)

// A Notebook is what views may look at while they are checked.
type Notebook struct {
	*yamltree.Reader
	Views []View // in reading order

	// Source finds the stage cell with that id. It returns nil after a mistake.
	Source func(id *yamltree.Node) *Source
	// HasStage says whether a stage cell has that id.
	HasStage func(id string) bool
	// ReadFile gives a file's content, and its path as messages show it. The content is nil after a mistake.
	ReadFile func(name *yamltree.Node) (content []byte, path string)

	points data.Memo
}

// A Run is what views may look at while they are evaluated. It reads each
// source's results once, and is safe for concurrent use.
type Run struct {
	Results Results
	Views   []View
	Labels  words.Labels
	Quick   bool // the run is a rehearsal, which may leave claims inconclusive
	Threads int

	loaded data.Memo
}

// CatchPanic turns a panic into an error when it is deferred, so that one cell cannot end a run or a server.
func CatchPanic(err *error) {
	if cause := recover(); cause != nil {
		*err = fmt.Errorf("this is a fault in reweave: %v\n%s", cause, debug.Stack())
	}
}

// written lists the values under some keys, except those that are empty, since "" clears a key.
func written(l yamltree.Located, keys ...string) []*yamltree.Node {
	var all []*yamltree.Node
	for _, key := range keys {
		if l.Has(key) {
			all = append(all, l.At(key).AsList()...)
		}
	}
	return slices.DeleteFunc(all, func(n *yamltree.Node) bool { return n.Shape == yamltree.Scalar && n.Text == "" })
}

// forbid reports each of the keys that was written.
func (n *Notebook) forbid(l yamltree.Located, reason string, keys ...string) {
	for _, key := range keys {
		if l.Has(key) {
			n.Fail(l.Node().Entry(key).Key, "%s %s", key, reason)
		}
	}
}

func texts(nodes []*yamltree.Node) []string {
	var all []string
	for _, n := range nodes {
		all = append(all, n.Text)
	}
	return all
}

// without returns a copy that lacks the items that drop picks.
func without[T any](items []T, drop func(T) bool) []T {
	return slices.DeleteFunc(slices.Clone(items), drop)
}

// addNew appends those of the texts that are not empty and not yet in a short list.
func addNew(list []string, texts ...string) []string {
	for _, text := range texts {
		if text != "" && !slices.Contains(list, text) {
			list = append(list, text)
		}
	}
	return list
}
