package reports

import (
	"context"
	"encoding/json"
	"fmt"
	"strings"
	"sync"

	"github.com/reweave/reweave/figure"
	"github.com/reweave/reweave/figure/canvas"
	"github.com/reweave/reweave/pipelines"
	"github.com/reweave/reweave/views"
	"github.com/reweave/reweave/views/words"
)

// figure draws a figure in every format, and offers its numbers as CSV.
func (r *Renderer) figure(ctx context.Context, cell *pipelines.Cell, view *views.Figure, s *Section) error {
	drawing, err := view.Evaluate(ctx, r.run)
	if err != nil {
		return err
	}
	caption, err := r.markdown(ctx, view.Caption, s)
	if err != nil {
		return err
	}
	if view.Kind == "image" {
		return r.images(cell, drawing, caption, s)
	}
	pictures := r.newPictures(drawing.Figure)
	files := r.footer(cell, "svg", "pdf", "png", "csv")
	err = r.produce(ctx, s, files, func(format string) ([]byte, error) {
		if format == "csv" {
			return files.encode(format, drawing.Data)
		}
		return pictures.file(format)
	})
	if err != nil {
		return err
	}
	facts, err := pictures.facts()
	if err != nil {
		return err
	}
	files.Note = words.Join(" ", files.Note, unwritableNote(facts.Unwritable))
	s.Jupyter = []JupyterCell{
		{Code: loadFigure(files.Path, drawing.Data), Picture: files.Path + ".png", Text: s.Title},
		jupyterCaption(s.Title, caption),
	}
	return render(s, "figure", map[string]any{
		"Title":    s.Title,
		"Caption":  caption,
		"Notes":    drawing.Notes,
		"Networks": facts.Scenes,
		"Footer":   files,
	})
}

// pictures makes the files of a figure. It draws once for all of them, and only if the cache lacks one.
type pictures struct {
	results Results
	key     []byte
	draw    func() (drawn, error)
}

// drawn is what [figure.Draw] gives.
type drawn struct {
	surface *canvas.Surface
	scenes  []any
}

// figureFacts is what a page needs of a figure, besides its files.
type figureFacts struct {
	Unwritable []string
	Scenes     []json.RawMessage
}

func (r *Renderer) newPictures(f figure.Figure) pictures {
	draw := sync.OnceValues(func() (drawn, error) {
		surface, scenes, err := figure.Draw(f)
		return drawn{surface, scenes}, err
	})
	return pictures{results: r.results, key: fingerprint(f), draw: draw}
}

// memo gives what encode makes of the drawing, or what it made under that name in an earlier run.
func (p pictures) memo(name string, encode func(drawn) ([]byte, error)) ([]byte, error) {
	return p.results.Memo(append([]byte(name), p.key...), func() ([]byte, error) {
		d, err := p.draw()
		if err != nil {
			return nil, err
		}
		return encode(d)
	})
}

func (p pictures) file(format string) ([]byte, error) {
	return p.memo(format, func(d drawn) ([]byte, error) { return d.surface.Encode(format) })
}

func (p pictures) facts() (figureFacts, error) {
	var facts figureFacts
	stored, err := p.memo("facts", func(d drawn) ([]byte, error) {
		return json.Marshal(map[string]any{"Unwritable": d.surface.Unwritable(), "Scenes": d.scenes})
	})
	if err == nil {
		err = json.Unmarshal(stored, &facts)
	}
	return facts, err
}

// unwritableNote names the texts that are only boxes in the PDF and the PNG.
func unwritableNote(texts []string) string {
	const mostNamed = 20
	if len(texts) == 0 {
		return ""
	}
	list := strings.Join(texts[:min(len(texts), mostNamed)], "; ")
	if len(texts) > mostNamed {
		list += fmt.Sprintf("; and %d more", len(texts)-mostNamed)
	}
	return "The PDF and PNG lack the letters for these, and draw boxes: " + list + ". The SVG has them."
}
