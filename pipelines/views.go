package pipelines

import (
	"errors"
	"path/filepath"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/views"
	"github.com/reweave/reweave/views/tidy"
	"github.com/reweave/reweave/yamltree"
)

// checkViews lets each view check itself against the planned steps, and records which steps it reads.
func (c *compiler) checkViews() {
	notebook := &tidy.Notebook{
		Reader:   &c.Reader,
		Views:    c.plan.Views(),
		HasStage: func(id string) bool { return c.steps[id] != nil },
		ReadFile: c.readFile,
	}
	for _, cell := range c.plan.Cells {
		if cell.View != nil && !cell.malformed {
			notebook.Source = func(id *yamltree.Node) *tidy.Source { return c.viewSource(cell, id) }
			cell.View.Check(notebook)
		}
	}
	for _, cell := range c.plan.Cells {
		for _, value := range views.Quoted(notebook, cell.Node()) {
			quoted := c.plan.CellOf(value)
			cell.addReads(quoted.Reads...)
		}
	}
}

// viewSource describes the output that a view names. It returns nil after a mistake.
func (c *compiler) viewSource(reader *Cell, id *yamltree.Node) *tidy.Source {
	output, ok := c.output(reader, id, nil)
	if !ok {
		return nil
	}
	step := output.Step
	step.Shown = true
	return &tidy.Source{
		ID:      output.ID(),
		Kind:    output.Kind(),
		Columns: output.Columns(),
		Random:  step.random,
		Jobs:    step.Count,
		Points:  step.Points,
		Value: func(results tidy.Results, point int) (data.Value, error) {
			result, err := results(step.First + point)
			if err != nil {
				return nil, err
			}
			return output.Pick(result), nil
		},
	}
}

// readFile reads a small file that a view names, and gives its path as messages show it.
func (c *compiler) readFile(name *yamltree.Node) ([]byte, string) {
	c.checkFile(name)
	content, err := readText(c.plan.Files, name.Text)
	if err == nil && len(content) > yamltree.MaxBytes {
		err = errors.New("this file is past the limit of 1 MiB; split the table")
	}
	if err != nil {
		c.Fail(name, "%v", err)
		content = nil
	}
	return content, filepath.Join(filepath.Dir(c.plan.Path), name.Text)
}
