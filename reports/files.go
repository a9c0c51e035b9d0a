package reports

import (
	"bytes"
	"cmp"
	"context"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/data/formats"
	"github.com/reweave/reweave/internal/parallel"
	"github.com/reweave/reweave/pipelines"
)

// A footer offers the files of a figure or a table, and the means to make them again.
type footer struct {
	Path            string // without an extension
	Formats         []string
	Command, Source string
}

func (r *Renderer) footer(cell *pipelines.Cell, formats ...string) footer {
	return footer{cell.Kind() + "s/" + cell.ID, formats, r.command(cell), r.source(cell)}
}

// produce gives a section the files that its footer offers.
func (r *Renderer) produce(ctx context.Context, s *Section, f footer, content func(format string) ([]byte, error)) error {
	files, errs := make([][]byte, len(f.Formats)), make([]error, len(f.Formats))
	err := parallel.For(ctx, r.options.Threads, len(files), func(_, i int) { files[i], errs[i] = content(f.Formats[i]) })
	for i, format := range f.Formats {
		s.Files[f.Path+"."+format] = files[i]
	}
	return cmp.Or(err, cmp.Or(errs...))
}

func encode(format string, t *data.Table) ([]byte, error) {
	var out bytes.Buffer
	err := formats.Write(&out, format, t)
	return out.Bytes(), err
}
