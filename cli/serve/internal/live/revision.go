package live

import (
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
	document   *document.Document
	files      *watchedFiles
	cells      []*cell
	controls   []control

	// These are nil if there is a mistake.
	plan     *pipelines.Plan
	library  *runner.Library
	renderer *reports.Renderer // of what needs no results

	// Its run changes these.
	results  *results  // nil until the dry run has ended
	mistakes []mistake // that belong to no cell
	hasEnded bool
}

// A cell is one of a revision's cells. It hands its key and its last good output on to the next revision's.
type cell struct {
	document.Cell
	key     int
	above   int              // the key of the cell above, or 0
	removal document.Removal // how the page last removed it
	planned *pipelines.Cell  // nil if the notebook has a mistake

	output   *output
	fresh    bool // the output is this revision's
	hasRun   bool // a stage ran new jobs for it, or a view's differs from the one before
	mistakes []mistake
	took     time.Duration // when it last ran
}

// A mistake is an error as the page shows it.
type mistake struct {
	Text string `json:"text"`
	Line int    `json:"line"` // in the notebook; 0 if it has none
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
		files:      &watchedFiles{Folder: pipelines.Folder(filepath.Dir(n.options.Path))},
		controls:   last.controls,
	}
	if err == nil {
		if params, err := r.document.Params(n.options.Compile.Quick); err == nil {
			r.controls = controlsOf(params, r.document.Cells, n.options.Compile)
		}
		err = n.compile(r)
	}
	r.listCells(last)
	r.report(err, nil)
	return r
}

// compile gives a revision its plan, and what goes with one.
func (n *Notebook) compile(r *revision) (err error) {
	defer views.CatchPanic(&err)
	source := pipelines.Source{Path: r.path, Text: r.document.Compilable(), Files: r.files}
	r.plan, err = pipelines.Compile(source, n.options.Compile)
	if err != nil {
		return err
	}
	r.renderer = reports.NewRenderer(r.plan, nil, reports.Options{Command: n.options.Command(r.plan)})
	r.library = n.newLibrary()
	for _, path := range datasetFiles(r.library, r.plan) {
		r.files.watch(path)
	}
	return nil
}

// listCells takes the cells from the plan, or else from the text, or else from the last revision.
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
			written := c.Cell
			written.Span = pipelines.Span{}
			r.cells = append(r.cells, &cell{Cell: written})
		}
	}
}

// plannedCell is what the plan says of the cell with a key. It is empty if there is no plan, or no such cell.
func (r *revision) plannedCell(key int) *pipelines.Cell {
	if i := indexOf(r.cells, key); i >= 0 && r.plan != nil {
		return r.cells[i].planned
	}
	return new(pipelines.Cell)
}

// report shows each of an error's mistakes at the cell that holds its line. One that has no such line goes to
// the suspect, which is the cell that was being worked on, or to the top of the page if that is nil.
func (r *revision) report(err error, suspect *cell) {
	add := func(err error, line int) {
		list := &r.mistakes
		if suspect != nil {
			list = &suspect.mistakes
		}
		for _, c := range r.cells {
			if c.HasLines() && c.Line <= line && line <= c.EndLine {
				list = &c.mistakes
			}
		}
		*list = append(*list, mistake{err.Error(), line})
	}
	all, hasPlaces := errors.AsType[pipelines.Errors](err)
	if err != nil && !hasPlaces {
		add(err, 0)
	}
	for _, one := range all {
		if one.Path == r.path {
			add(one, one.Line)
		} else {
			add(one, 0)
		}
	}
}
