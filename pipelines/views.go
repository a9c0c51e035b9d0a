package pipelines

import (
	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/internal/list"
	"github.com/reweave/reweave/views"
	"github.com/reweave/reweave/views/tidy"
	"github.com/reweave/reweave/yamltree"
)

// checkViews lets each view check itself against the planned steps, and records which steps it reads.
func (c *compiler) checkViews() {
	notebook := &tidy.Notebook{
		Views:    c.Views(),
		HasStage: func(id string) bool { return c.Step(id) != nil },
		ReadFile: c.readFile,
	}
	for _, cell := range c.Cells {
		if cell.View != nil {
			notebook.Source = func(id *yamltree.Node) *tidy.Source { return viewSource(c.output(cell, id)) }
			cell.try(func() { cell.View.Check(notebook) })
		}
	}
	for _, cell := range c.Cells {
		cell.try(func() {
			for _, value := range views.Quoted(notebook.Views, cell.Located) {
				cell.Reads = list.AddNew(cell.Reads, c.CellOf(value).Reads...)
			}
		})
	}
}

// viewSource describes an output that a view reads.
func viewSource(output Output) *tidy.Source {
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
