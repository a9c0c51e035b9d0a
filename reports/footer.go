package reports

import (
	"bytes"
	"cmp"
	"context"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/data/formats"
	"github.com/reweave/reweave/internal/parallel"
	"github.com/reweave/reweave/pipelines"
	"github.com/reweave/reweave/views/words"
)

// A footer offers the files of a figure or a table, and the means to make them again.
type footer struct {
	Path            string // without an extension
	Formats         []string
	Note            string // on the CSV file
	Command, Source string
}

func (r *Renderer) footer(cell *pipelines.Cell, formats ...string) *footer {
	return &footer{
		Path:    cell.Kind() + "s/" + cell.ID,
		Formats: formats,
		Command: r.command(cell),
		Source:  r.source(cell),
	}
}

// addFiles gives a section the files that its footer offers. It calls content for each format, in parallel.
func (r *Renderer) addFiles(ctx context.Context, s *Section, f *footer, content func(string) ([]byte, error)) error {
	files := make([][]byte, len(f.Formats))
	errs := make([]error, len(f.Formats))
	err := parallel.For(ctx, r.options.Threads, len(files), func(_, i int) {
		files[i], errs[i] = content(f.Formats[i])
	})
	for i, format := range f.Formats {
		s.Files[f.Path+"."+format] = files[i]
	}
	return cmp.Or(err, cmp.Or(errs...))
}

// encode writes a table for people, and notes any cells that it had to guard from a spreadsheet.
func (f *footer) encode(format string, t *data.Table) ([]byte, error) {
	var out bytes.Buffer
	guarded, err := formats.Output{Format: format}.Write(&out, t)
	if guarded > 0 {
		f.Note = words.Sentence("in the CSV file, reweave " + formats.GuardNote(guarded))
	}
	return out.Bytes(), err
}
