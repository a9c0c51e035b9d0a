package live

import (
	"errors"
	"slices"

	"github.com/reweave/reweave/cli/serve/internal/browse"
	"github.com/reweave/reweave/cli/serve/internal/starter"
)

// This file answers the page's questions from the last revision that compiled,
// so that they have answers while the notebook has a mistake.

// Select finds the job at a place in the results of the cell with a key.
func (n *Notebook) Select(key int, at browse.Place) (*browse.Selection, error) {
	n.mu.Lock()
	defer n.mu.Unlock()
	step := n.planned.plannedCell(key).Step
	if step == nil || step.Count == 0 || n.planned.results == nil {
		return nil, errors.New("this cell has no results")
	}
	return browse.Select(n.planned.results, step, at), nil
}

// Surroundings gives what a new cell can build on, below the cell with a key.
func (n *Notebook) Surroundings(above int) starter.Surroundings {
	n.mu.Lock()
	defer n.mu.Unlock()
	around := starter.Surroundings{Stages: n.options.Compile.Stages, Folder: n.current.files.Folder}
	if n.planned.results != nil {
		around.Value = n.planned.results.Value
	}
	last := indexOf(n.current.cells, above)
	for i, c := range slices.Backward(n.current.cells) {
		around.Taken = append(around.Taken, c.ID)
		if step := n.planned.plannedCell(c.key).Step; step != nil && step.Count > 0 && i <= last {
			around.Above = append(around.Above, step.AllOutputs()...)
		}
	}
	return around
}
