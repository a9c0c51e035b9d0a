package reports

import (
	"cmp"
	"context"
	"crypto/sha256"
	"fmt"

	"github.com/reweave/reweave/pipelines"
	"github.com/reweave/reweave/reports/internal/typeset"
	"github.com/reweave/reweave/views"
)

// table renders a table in every format. Each published value in it is a claim too.
func (r *Renderer) table(ctx context.Context, cell *pipelines.Cell, view *views.Table, s *Section) error {
	e, captionErr := r.newExhibit(ctx, cell, view.Caption, s)
	summary, err := view.Evaluate(ctx, r.run)
	if err := cmp.Or(err, captionErr); err != nil {
		return err
	}
	shown, err := typeset.Arrange(view, summary, r.run.Labels)
	if err != nil {
		return err
	}
	shown.Quick = r.plan.Quick
	rows := summary.Tidy()
	e.Formats = []string{"csv", "parquet", "md", "tex"}
	err = r.addFiles(ctx, e, rows, summary.KeyNames, func(format string) ([]byte, error) {
		if format == "md" {
			return shown.Markdown(), nil
		}
		return shown.LaTeX(), nil
	})
	for _, outcome := range summary.Outcomes {
		err = cmp.Or(err, r.addClaim(ctx, outcome, cell, cell, s))
	}
	if content, _ := view.File(); content != nil {
		s.Sources = []Source{fileSource(view.Published, fmt.Sprintf("%x", sha256.Sum256(content)))}
	}
	excerpt := shown.Excerpt()
	e.Body, e.Notes = excerpt, summary.Notes
	code := "table = " + readCSV(e.Path, rows) + "\ntable"
	s.Jupyter = []JupyterCell{e.jupyterCaption(), {Code: code, HTML: string(excerpt.HTML), Text: s.Title}}
	return cmp.Or(err, s.render("table", e))
}
