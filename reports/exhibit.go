package reports

import (
	"bytes"
	"context"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/data/formats"
	"github.com/reweave/reweave/pipelines"
	"github.com/reweave/reweave/reports/internal/markup"
	"github.com/reweave/reweave/views/words"
)

// An exhibit is the section of a figure or a table while it is rendered, with what its template shows.
type exhibit struct {
	*Section
	Caption string   // in Markdown
	Notes   []string // follow the caption
	Body    any      // the table, the pictures or the networks

	Path            string // of its files, without an extension
	Formats         []string
	FileNote        string // on what those files lack or add
	Command, Source string // the means to make them again
}

func (r *Renderer) newExhibit(ctx context.Context, cell *pipelines.Cell, caption string, s *Section) (*exhibit, error) {
	s.Title = r.title(cell)
	caption, err := r.markdown(ctx, caption, s)
	return &exhibit{
		Section: s, Caption: caption,
		Path: cell.Kind() + "s/" + cell.ID, Command: r.command(cell), Source: r.source(cell),
	}, err
}

// addFiles gives an exhibit a file in each format. CSV and Parquet hold its rows, which keys tell apart, and
// other gives the rest.
func (r *Renderer) addFiles(
	ctx context.Context, e *exhibit, rows *data.Table, keys []string, other func(format string) ([]byte, error),
) error {
	e.Keys = map[string][]string{e.Path + ".csv": keys}
	files, err := inParallel(ctx, r.options.Threads, e.Formats, func(format string) ([]byte, error) {
		if format != "csv" && format != "parquet" {
			return other(format)
		}
		var out bytes.Buffer
		guarded, err := formats.Output{Format: format}.Write(&out, rows)
		if guarded > 0 {
			e.FileNote = words.Sentence("in the CSV file, reweave " + formats.GuardNote(guarded))
		}
		return out.Bytes(), err
	})
	for i, format := range e.Formats {
		e.Files[e.Path+"."+format] = files[i]
	}
	return err
}

func (e *exhibit) jupyterCaption() JupyterCell {
	return JupyterCell{Markdown: "**" + markup.EscapeMarkdown(e.Title) + ".** " + e.Caption}
}
