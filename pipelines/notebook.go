// Package pipelines is the notebook language. [Compile] checks a whole YAML notebook and expands its
// sweeps into a [Plan] of jobs. It runs nothing.
//
// A notebook is a list of cells. A cell that runs a stage is planned as a [Step]. An axis is something
// that varies within a step, such as a swept parameter or the repeat, and a level is one of its values. A
// point has a level on each axis, and a step has one [Job] at each of its points. The jobs whose results a
// job reads are its feeders.
//
// Start at [Compile], and then read step.go. It calls on input.go to connect a cell to those that it
// reads, on sweep.go and points.go to find its points, and on setting.go to give each its parameters.
package pipelines

import (
	"io/fs"
	"path/filepath"
	"strings"

	"github.com/reweave/reweave/stages"
	"github.com/reweave/reweave/views"
	"github.com/reweave/reweave/yamltree"
)

// Version is the newest notebook format that this package reads.
const Version = 1

// Notebook is a checked notebook, with its params filled in.
type Notebook struct {
	Source
	Title    string
	Seed     int
	Quick    bool
	Params   []Param
	Labels   map[string]string // how reports show the names of axes, values and measures
	Style    views.Style       // of the figures, unless they have their own
	Datasets map[stages.Dataset]*Dataset
	Cells    []*Cell
}

// Source is the text of a notebook, and the files around it.
type Source struct {
	Path  string // as messages show it
	Text  []byte
	Files fs.FS // opens the paths that the notebook names
}

// Name is the notebook's file name without its extension.
func (s Source) Name() string {
	base := filepath.Base(s.Path)
	if name := strings.TrimSuffix(base, filepath.Ext(base)); strings.Trim(name, ".") != "" {
		return name
	}
	return "notebook"
}

// Param is an entry of params after overrides. Value is YAML on one line.
type Param struct {
	Name, Value string
	Overridden  bool // by Options.Set
}

// Options says how to read a notebook.
type Options struct {
	Stages []*stages.Stage
	Quick  bool              // apply the notebook's quick overrides
	Set    map[string]string // params to override, as YAML; they win over Quick
	Seed   *int              // overrides the notebook's seed
}

// Error is a mistake at one place in a notebook. It prints the line, with a caret under the place.
// Its fields are those of [yamltree.Error]: Path, Line, Column, Width, SourceLine, Message and Err.
type Error = yamltree.Error

// Errors is a []*[Error]: the mistakes in a notebook, in order of place. See [yamltree.Errors].
type Errors = yamltree.Errors
