package reports

import (
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/reweave/reweave/internal/list"
	"github.com/reweave/reweave/pipelines"
	"github.com/reweave/reweave/reports/internal/markup"
	"github.com/reweave/reweave/views"
	"github.com/reweave/reweave/views/claims"
	"github.com/reweave/reweave/views/tidy"
)

// A Renderer renders the cells of one run. It reads each step's results once,
// and is safe for concurrent use.
type Renderer struct {
	plan         *pipelines.Plan
	results      Results
	options      Options
	run          *tidy.Run
	lines        []string // of the notebook
	notebookHash string   // tells runs apart whose notebook, params or seed differ
}

// NewRenderer returns a renderer, which asks for results only as cells need them.
func NewRenderer(plan *pipelines.Plan, results Results, options Options) *Renderer {
	r := &Renderer{
		plan:         plan,
		results:      results,
		options:      options,
		run:          &tidy.Run{Views: plan.Views(), Labels: plan.Labels, Quick: plan.Quick, Threads: options.Threads},
		lines:        strings.Split(strings.ReplaceAll(string(plan.Text), "\r\n", "\n"), "\n"),
		notebookHash: fmt.Sprintf("%.8x", sha256.Sum256(fmt.Append(slices.Clip(plan.Text), plan.Params, plan.Seed))),
	}
	if results != nil {
		r.run.Results = results.Value
	}
	return r
}

// Cell renders a cell. Its own step, or else the steps that it reads, must have finished.
func (r *Renderer) Cell(ctx context.Context, cell *pipelines.Cell) (*Section, error) {
	if cell.Kind() == "text" && cell.Reads == nil {
		return r.Outline(cell)
	}
	s := &Section{Anchor: r.anchor(cell), Files: map[string][]byte{}, NotebookHash: r.notebookHash}
	err := r.fill(ctx, cell, s)
	_, hasPlace := errors.AsType[pipelines.Errors](err)
	if err != nil && !hasPlace {
		err = fmt.Errorf("%s:%d: %s %s: %w", r.plan.Path, cell.Line, cell.Kind(), cell.ID, err)
	}
	return s, err
}

// fill renders a cell into a section, according to its kind.
func (r *Renderer) fill(ctx context.Context, cell *pipelines.Cell, s *Section) (err error) {
	defer views.CatchPanic(&err)
	switch view := cell.View.(type) {
	case *views.Table:
		return r.reuseTable(ctx, cell, view, s)
	case *views.Figure:
		return r.figure(ctx, cell, view, s)
	case *claims.Claim:
		return r.claim(ctx, cell, view, s)
	case *views.Value:
		return r.value(ctx, cell, view, s)
	}
	if cell.Step == nil {
		text, err := r.markdown(ctx, cell.Text, s)
		return cmp.Or(err, prose(text, s))
	}
	return r.stage(cell, s)
}

// Outline renders what a cell shows before it has results.
func (r *Renderer) Outline(cell *pipelines.Cell) (_ *Section, err error) {
	defer views.CatchPanic(&err)
	s := &Section{Anchor: r.anchor(cell), Files: map[string][]byte{}}
	switch cell.Kind() {
	case "stage":
		return s, r.stage(cell, s)
	case "text":
		return s, prose(markup.CopyImages(cell.Text, r.plan.Files, s.Files), s)
	}
	return s, s.render("pending", object{"Title": r.title(cell), "Command": r.command(cell)})
}

// anchor is the id of a cell's element.
func (r *Renderer) anchor(cell *pipelines.Cell) string {
	if cell.Kind() == "text" {
		return fmt.Sprint("text-", slices.Index(r.plan.Cells, cell)+1)
	}
	return cell.Kind() + "-" + cell.ID
}

// title names a figure or a table by its number, and any other view by its id.
func (r *Renderer) title(cell *pipelines.Cell) string {
	if exhibit, ok := cell.View.(tidy.Exhibit); ok {
		return views.Title(r.run.Views, exhibit)
	}
	return capitalised(cell.Kind()) + " " + cell.ID
}

// markdown fills in the values that prose or a caption quotes, and gives the section copies of its pictures.
func (r *Renderer) markdown(ctx context.Context, text string, s *Section) (string, error) {
	text = markup.CopyImages(strings.TrimRight(text, " \n"), r.plan.Files, s.Files)
	return views.Quote(ctx, r.run, text, markup.EscapeMarkdown)
}

func prose(text string, s *Section) error {
	s.Headings = markup.Headings(text)
	s.Jupyter = []JupyterCell{{Markdown: text}}
	return s.render("prose", text)
}

// source is a cell's YAML without its indentation.
func (r *Renderer) source(cell *pipelines.Cell) string {
	if !cell.HasLines() {
		return "- " + cell.Node().String()
	}
	lines := r.lines[cell.Line-1 : cell.EndLine]
	indent := strings.TrimSuffix(lines[0], strings.TrimLeft(lines[0], " "))
	return strings.ReplaceAll("\n"+strings.Join(lines, "\n"), "\n"+indent, "\n")[1:]
}

// command gives the shell command that makes only these cells again. Ids need no quoting.
func (r *Renderer) command(cells ...*pipelines.Cell) string {
	only := list.Map(slices.Compact(cells), func(cell *pipelines.Cell) string { return " --only " + cell.ID })
	return r.options.Command + strings.Join(only, "")
}
