package live

import (
	"cmp"
	"context"
	"errors"
	"path/filepath"
	"time"

	"github.com/reweave/reweave/cli/serve/internal/document"
	"github.com/reweave/reweave/pipelines"
	"github.com/reweave/reweave/reports"
	"github.com/reweave/reweave/runner"
	"github.com/reweave/reweave/views"
)

// A revision is the notebook as it was read once, and the run of it.
type revision struct {
	number     int
	path       string
	text       []byte
	isReadable bool
	isRecalled bool // the text is from the cache's history, and no job may run
	document   *document.Document
	files      *watchedFiles
	datasets   snapshot
	library    *runner.Library
	plan       *pipelines.Plan // nil if there is a mistake
	cells      []*cell
	controls   []control

	// These are of the last plan that compiled.
	graph graph
	shell *reports.Renderer

	cancel context.CancelFunc // ends its dry run and its rendering
	done   chan struct{}      // closed once they have ended

	// Its run changes these.
	results  *results
	mistakes []mistake // that belong to no cell
	hasEnded bool
	frame    []byte // the page without its cells; nil once it is out of date
}

// A cell keeps its key and its last good output from one revision to the next.
type cell struct {
	document.Cell
	key     int
	above   int              // the key of the cell above, or 0
	removal document.Removal // how the page last removed it
	planned *pipelines.Cell  // nil if the notebook has a mistake

	quotesValues bool // it is prose that waits for results, or was when the notebook last compiled

	output   *output
	fresh    bool // the output is this revision's
	hasRun   bool // and came from new jobs or, for a view, differs from the one before
	mistakes []mistake
	took     time.Duration // when it last ran
}

// A mistake is an error as the page shows it.
type mistake struct {
	Text string `json:"text"`
	Line int    `json:"line"` // in the notebook; 0 if it has none
}

// blankRevision stands before the first.
func blankRevision(title string) *revision {
	plan := &pipelines.Plan{Notebook: pipelines.Notebook{Title: title}}
	r := &revision{
		shell:    reports.NewRenderer(plan, nil, reports.Options{}),
		cancel:   func() {},
		done:     make(chan struct{}),
		hasEnded: true,
	}
	close(r.done)
	return r
}

// read compiles a text, unless there was an error in reading it. The caller has the turn.
func (n *Notebook) read(text []byte, err error) *revision {
	last := n.current
	r := &revision{
		number:     last.number + 1,
		path:       n.options.Path,
		text:       text,
		isReadable: err == nil,
		document:   document.New(text),
		files:      watch(filepath.Dir(n.options.Path)),
		library:    n.newLibrary(),
		controls:   last.controls,
		graph:      last.graph,
		shell:      last.shell,
		done:       make(chan struct{}),
	}
	if err == nil {
		err = r.compile(n.options.Compile)
	}
	r.datasets = datasetFiles(r.library, r.plan)
	if params, parses := r.document.Params(n.options.Compile.Quick); parses && r.isReadable {
		r.controls = controlsOf(params, r.document.Cells, n.options.Compile)
	}
	r.listCells(last)
	r.report(err, nil)
	return r
}

func (r *revision) compile(options pipelines.Options) (err error) {
	defer views.CatchPanic(&err)
	source := pipelines.Source{Path: r.path, Text: r.text, Files: r.files}
	if text, isEmpty := r.document.WithNoCells(); isEmpty {
		source.Text = text // a notebook that has only been begun has no mistake
	}
	r.plan, err = pipelines.Compile(source, options)
	return err
}

func (r *revision) listCells(last *revision) {
	switch {
	case r.plan != nil:
		for i, planned := range r.plan.Cells {
			c := &cell{planned: planned}
			if planned.HasLines() && i < len(r.document.Cells) {
				c.Cell = r.document.Cells[i]
			}
			c.Kind = planned.Kind()
			c.ID = planned.ID
			c.Prose = planned.Text
			r.cells = append(r.cells, c)
		}
	case r.document.HasList():
		for _, written := range r.document.Cells {
			r.cells = append(r.cells, &cell{Cell: written})
		}
	default: // the file is gone, or its cells cannot be told apart
		for _, c := range last.cells {
			r.cells = append(r.cells, &cell{Cell: document.Cell{Text: c.Text, Kind: c.Kind, ID: c.ID, Prose: c.Prose}})
		}
	}
}

// stepOf is the step of the cell with that key, or nil.
func (r *revision) stepOf(key int) *pipelines.Step {
	i := indexOf(r.cells, key)
	if i < 0 || r.plan == nil {
		return nil
	}
	return r.cells[i].planned.Step
}

// report puts each mistake at the cell that holds its line, or else at the
// suspect, or else at the top of the page.
func (r *revision) report(err error, suspect *cell) {
	add := func(at *cell, m mistake) {
		if at != nil {
			at.mistakes = append(at.mistakes, m)
		} else {
			r.mistakes = append(r.mistakes, m)
		}
	}
	all, hasPlaces := errors.AsType[pipelines.Errors](err)
	if err != nil && !hasPlaces {
		add(suspect, mistake{Text: err.Error()})
	}
	for _, one := range all {
		if one.Path == r.path {
			add(cmp.Or(r.cellAt(one.Line), suspect), mistake{one.Error(), one.Line})
		} else {
			add(suspect, mistake{Text: one.Error()})
		}
	}
}

// cellAt is the cell that holds a line, or nil.
func (r *revision) cellAt(line int) *cell {
	for _, c := range r.cells {
		if c.HasLines() && c.Line <= line && line <= c.EndLine {
			return c
		}
	}
	return nil
}
