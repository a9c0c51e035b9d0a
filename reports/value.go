package reports

import (
	"context"

	"github.com/reweave/reweave/pipelines"
	"github.com/reweave/reweave/views"
)

// value renders a named number, and keeps it for values.json and values.tex.
func (r *Renderer) value(ctx context.Context, cell *pipelines.Cell, view *views.Value, s *Section) error {
	number, err := view.Evaluate(ctx, r.run)
	if err != nil {
		return err
	}
	s.Values = []Value{{
		Name: cell.ID, Text: number.Text, ErrorText: number.ErrorText, Mean: number.Mean, Error: number.Error,
	}}
	return render(s, "value", map[string]any{"Name": cell.ID, "Number": number, "Source": r.source(cell)})
}
