// Package reports turns the results of a notebook into tables, figures and verdicts, and publishes them as
// a folder of static pages.
//
// Start at [Build], which makes the whole report of a notebook in memory, and [Write], which puts reports
// in a folder:
//
//	index.html, claims.json    the claims of every notebook in the folder
//	NAME/index.html            a notebook's page, beside its figures, tables and values
//	NAME/.cells.json           its record, from which later runs make the index and keep skipped cells
//
// [Compare] compares two such folders. A [Renderer] makes a page one cell at a time, as the live notebook
// does. The numbers and verdicts themselves come from package views.
package reports

import (
	"context"
	"slices"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/internal/list"
	"github.com/reweave/reweave/pipelines"
	"github.com/reweave/reweave/stages"
)

// Results is what a run leaves behind. It must be safe for concurrent use.
type Results interface {
	// Value is a job's result. If the job lacks a data set, the error wraps
	// [stages.ErrUnavailable] and says how to supply the file.
	Value(job int) (data.Value, error)
	// Notes are the distinct remarks of a step's jobs.
	Notes(step *pipelines.Step) []string
	// Log is what a job printed.
	Log(job int) stages.Log
	// Digest is the same in any run in which some steps have the same results. It is nil if that is not known.
	Digest(steps []*pipelines.Step) []byte
	// Hash is the SHA-256 of an input file, in hexadecimal.
	Hash(file stages.File) string
	// DatasetHash is the same for a data set, or empty if it is unavailable.
	DatasetHash(stages.Dataset) string
	// Memo returns compute(), or what it gave for that key in an earlier run of the same code.
	Memo(key []byte, compute func() ([]byte, error)) ([]byte, error)
}

// Options says how to make a report.
type Options struct {
	Threads int // the most cells, or files of a cell, to render at once
	// Command is the shell command that made the results, without --only.
	Command string
}

// A Report is the page and the files of one notebook.
type Report struct {
	Claims []Claim // of the cells that were not skipped

	// Origin and Part say where the report belongs in a folder that holds others.
	Origin Origin
	Part   Part
	// Forced says that the run replaced cached results. The cells that it skipped may show the old ones, so
	// they are marked as coming from an earlier run.
	Forced bool

	renderer *Renderer
	plan     *pipelines.Plan
	sections []*Section
	extras   map[string][]byte
}

// Build renders every cell of a notebook.
func Build(ctx context.Context, plan *pipelines.Plan, results Results, options Options) (*Report, error) {
	renderer := NewRenderer(plan, results, options)
	sections, err := inParallel(ctx, options.Threads, plan.Cells, func(cell *pipelines.Cell) (*Section, error) {
		if isLeftOut(cell) {
			return renderer.Outline(cell)
		}
		return renderer.Cell(ctx, cell)
	})
	if err != nil {
		return nil, err
	}
	return &Report{
		Claims: claimsOf(sections), renderer: renderer, plan: plan, sections: sections, extras: map[string][]byte{},
	}, nil
}

// isLeftOut says whether a partial run leaves a cell as it was. Prose is left if a value that it quotes is.
func isLeftOut(cell *pipelines.Cell) bool {
	if cell.Kind() == "text" {
		return slices.ContainsFunc(cell.Reads, func(step *pipelines.Step) bool { return step.Cell().Skipped })
	}
	return cell.Skipped
}

// Unexpected lists the claims whose verdict the notebook does not accept. A
// claim that went unchecked for lack of a data set is never among them.
func (r *Report) Unexpected() []Claim {
	return list.Without(r.Claims, func(c Claim) bool { return c.Accepted })
}

// Add puts another file in the notebook's folder, and links to it from the
// page. The path uses slashes. Such files stay until a later report adds others.
func (r *Report) Add(path string, content []byte) { r.extras[path] = content }
