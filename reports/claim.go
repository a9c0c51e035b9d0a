package reports

import (
	"cmp"
	"context"
	"net/url"

	"github.com/reweave/reweave/pipelines"
	"github.com/reweave/reweave/reports/internal/markup"
	"github.com/reweave/reweave/views"
	"github.com/reweave/reweave/views/claims"
	"github.com/reweave/reweave/views/words"
)

// claim judges a claim, and renders its verdict with a link to the figure or table that shows it.
func (r *Renderer) claim(ctx context.Context, cell *pipelines.Cell, view *claims.Claim, s *Section) error {
	outcome, err := view.Evaluate(ctx, r.run)
	if err != nil {
		return err
	}
	shown := cell
	shownAnchor := ""
	if view.Shown() != nil {
		shown = r.plan.CellOf(view.Shown())
		shownAnchor = r.anchor(shown)
	}
	c, err := r.claimRow(ctx, outcome, cell, shown)
	if err != nil {
		return err
	}
	s.Claims = []Claim{c}
	finding := ""
	if c.Finding != "" {
		finding = "Found: " + c.Finding + "."
	}
	text := markup.EscapeMarkdown(words.Join(" ", c.Statement, finding, c.Reason))
	s.Jupyter = []JupyterCell{{Markdown: "> **" + verdictName(c.Verdict) + ".** " + text}}
	return render(s, "claim", map[string]any{"Claim": c, "Source": r.source(cell), "Shown": shownAnchor})
}

// claimRow makes the row of claims.json for an outcome, which one cell states and another, or the same, shows.
func (r *Renderer) claimRow(ctx context.Context, o claims.Outcome, cell, shown *pipelines.Cell) (Claim, error) {
	unescaped := func(text string) string { return text }
	statement, statementErr := views.Quote(ctx, r.run, o.Statement, unescaped)
	reason, reasonErr := views.Quote(ctx, r.run, o.Reason, unescaped)
	address := url.URL{Path: r.plan.Name() + "/index.html", Fragment: claimAnchor(o.ID)}
	return Claim{
		Notebook:      r.plan.Name(),
		ID:            o.ID,
		Statement:     statement,
		Expected:      o.Expected,
		Published:     o.Published,
		Measured:      o.Measured,
		StandardError: o.StandardError,
		Finding:       o.Finding,
		RepeatsNeeded: o.RepeatsNeeded,
		NaNResults:    o.NaNResults,
		Verdict:       o.Verdict,
		Accepted:      o.Accepted,
		LacksData:     o.LacksData,
		Reason:        reason,
		ShownIn:       r.title(shown),
		Link:          address.String(),
		Command:       r.command(shown, cell),
	}, cmp.Or(statementErr, reasonErr)
}
