// Package views declares the cells that read results and run no jobs: [Table], [Figure], [Value] and, in a
// package of its own, [claims.Claim].
//
// Each is one struct, whose fields are its keys in a notebook. Its Check method runs when the notebook is
// planned, and its Evaluate method once the results are there. Both work on the one table that the package
// [tidy] makes of the view's results. Start at [Table].
package views

import (
	"fmt"
	"runtime/debug"

	"github.com/reweave/reweave/views/claims"
	"github.com/reweave/reweave/views/tidy"
)

// Kinds are the keys that begin a view.
var Kinds = []string{"table", "figure", "claim", "value"}

// New returns an empty view of one of the [Kinds].
func New(kind string) tidy.View {
	return map[string]tidy.View{
		"table": new(Table), "figure": new(Figure), "claim": new(claims.Claim), "value": new(Value),
	}[kind]
}

// CatchPanic turns a panic into an error when it is deferred, so that one cell cannot end a run or a server.
func CatchPanic(err *error) {
	if cause := recover(); cause != nil {
		*err = fmt.Errorf("this is a fault in reweave: %v\n%s", cause, debug.Stack())
	}
}
