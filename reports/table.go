package reports

import (
	"context"
	"crypto/sha256"
	"fmt"

	"github.com/reweave/reweave/pipelines"
	"github.com/reweave/reweave/reports/internal/typeset"
	"github.com/reweave/reweave/views"
)

// table renders a table in every format. Each published value in it is a claim too.
func (r *Renderer) table(ctx context.Context, cell *pipelines.Cell, view *views.Table, s *Section) error {
	summary, err := view.Evaluate(ctx, r.run)
	if err != nil {
		return err
	}
	shown, err := typeset.Arrange(view, summary, r.run.Labels)
	if err != nil {
		return err
	}
	shown.Quick = r.plan.Quick
	tidy := summary.Tidy()
	footer := r.footer(cell, "csv", "parquet", "md", "tex")
	s.Keys = map[string][]string{footer.Path + ".csv": summary.KeyNames}
	err = r.addFiles(ctx, s, footer, func(format string) ([]byte, error) {
		switch format {
		case "md":
			return shown.Markdown(), nil
		case "tex":
			return shown.LaTeX(), nil
		}
		return footer.encode(format, tidy)
	})
	if err != nil {
		return err
	}

	for _, outcome := range summary.Outcomes {
		claim, err := r.claimRow(ctx, outcome, cell, cell)
		if err != nil {
			return err
		}
		s.Claims = append(s.Claims, claim)
	}
	if content, _ := view.File(); content != nil {
		s.Sources = []Source{fileSource(view.Published, fmt.Sprintf("%x", sha256.Sum256(content)))}
	}
	caption, err := r.markdown(ctx, view.Caption, s)
	if err != nil {
		return err
	}
	excerpt := shown.Excerpt()
	s.Jupyter = []JupyterCell{
		jupyterCaption(s.Title, caption),
		{Code: loadTable(footer.Path+".csv", tidy), HTML: string(excerpt.HTML), Text: s.Title},
	}
	return render(s, "table", map[string]any{
		"Title":   s.Title,
		"Caption": caption,
		"Table":   excerpt,
		"Notes":   summary.Notes,
		"Tally":   tallyOf(s.Claims),
		"Reasons": groupClaims(s.Claims),
		"Footer":  footer,
	})
}
