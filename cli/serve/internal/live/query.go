package live

import (
	"errors"
	"path/filepath"
	"slices"

	"github.com/reweave/reweave/cli/serve/internal/browse"
	"github.com/reweave/reweave/cli/serve/internal/starter"
	"github.com/reweave/reweave/pipelines"
)

// This file answers the page's questions from the last revision that compiled,
// so that they have answers while the notebook has a mistake.

// Results gives the step of the cell with a key, and a browser of its results.
func (n *Notebook) Results(key int) (*pipelines.Step, *browse.Browser, error) {
	n.mu.Lock()
	defer n.mu.Unlock()
	step := n.planned.stepOf(key)
	if step == nil || step.Count == 0 || n.planned.results == nil {
		return nil, nil, errors.New("this cell has no results")
	}
	return step, &n.planned.results.browser, nil
}

// Starter writes a new cell to follow the one whose key is after.
func (n *Notebook) Starter(name string, after int) (string, error) {
	return starter.Write(name, n.surroundings(after))
}

func (n *Notebook) surroundings(after int) starter.Surroundings {
	n.mu.Lock()
	defer n.mu.Unlock()
	around := starter.Surroundings{
		Stages: n.options.Compile.Stages,
		Folder: pipelines.Folder(filepath.Dir(n.options.Path)),
	}
	if n.planned.results != nil {
		around.Value = n.planned.results.Value
	}
	last := indexOf(n.current.cells, after)
	for i, c := range slices.Backward(n.current.cells) {
		around.Taken = append(around.Taken, c.ID)
		if step := n.planned.stepOf(c.key); step != nil && step.Count > 0 && i <= last {
			around.Above = append(around.Above, step.AllOutputs()...)
		}
	}
	return around
}
