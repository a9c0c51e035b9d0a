package reports

import (
	"cmp"
	"context"
	"net/url"
	"strings"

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
	if view.Shown() != nil {
		shown = r.plan.CellOf(view.Shown())
	}
	err = r.addClaim(ctx, outcome, cell, shown, s)
	c := s.Claims[0]
	text := words.Join(" ", c.Statement, words.If(c.Finding != "", "Found: "+c.Finding+"."), c.Reason)
	s.Jupyter = []JupyterCell{{Markdown: "> **" + verdictName(c.Verdict) + ".** " + markup.EscapeMarkdown(text)}}
	evidence := words.If(shown != cell, r.anchor(shown))
	return cmp.Or(err, s.render("claim", object{"Claim": c, "Source": r.source(cell), "Evidence": evidence}))
}

// addClaim gives a section the row of claims.json for an outcome.
// One cell states it, and another or the same shows it.
func (r *Renderer) addClaim(ctx context.Context, o claims.Outcome, cell, shown *pipelines.Cell, s *Section) error {
	var statementErr, reasonErr error
	o.Statement, statementErr = views.Quote(ctx, r.run, o.Statement, strings.Clone)
	o.Reason, reasonErr = views.Quote(ctx, r.run, o.Reason, strings.Clone)
	address := url.URL{Path: r.plan.Name() + "/index.html", Fragment: claimAnchor(o.ID)}
	s.Claims = append(s.Claims, Claim{
		Notebook: r.plan.Name(), Outcome: o, ShownIn: r.title(shown), Link: address.String(), Command: r.command(shown, cell),
	})
	return cmp.Or(statementErr, reasonErr)
}
