package reports

import (
	"context"
	"encoding/json"
	"fmt"
	"sync"

	"github.com/reweave/reweave/figure"
	"github.com/reweave/reweave/internal/spell"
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
	drawing.Size = view.Style.Over(r.plan.Style)
	drawing.Reflow = view.Columns == 0
	drawn := r.newFigureFiles(drawing.Figure)
	footer := r.footer(cell, "svg", "pdf", "png", "csv")
	s.Keys = map[string][]string{footer.Path + ".csv": drawing.KeyNames}
	err = r.addFiles(ctx, s, footer, func(format string) ([]byte, error) {
		if format == "csv" {
			return footer.encode(format, drawing.Data)
		}
		return drawn.file(format)
	})
	if err != nil {
		return err
	}
	facts, err := drawn.facts()
	if err != nil {
		return err
	}
	footer.Note = words.Join(" ", footer.Note, missingGlyphsNote(facts.MissingGlyphs))
	s.Jupyter = []JupyterCell{
		{Code: loadFigure(footer.Path, drawing.Data), Picture: footer.Path + ".png", Text: s.Title},
		jupyterCaption(s.Title, caption),
	}
	return render(s, "figure", map[string]any{
		"Title":    s.Title,
		"Caption":  caption,
		"Notes":    drawing.Notes,
		"Networks": facts.Scenes,
		"Footer":   footer,
	})
}

// figureFiles makes the files of a figure. It draws once for all of them, and only if the cache lacks one.
type figureFiles struct {
	results Results
	key     []byte
	draw    func() (*figure.Picture, error)
}

// figureFacts is what a page needs of a figure, besides its files.
type figureFacts struct {
	MissingGlyphs []string
	Scenes        []json.RawMessage
}

func (r *Renderer) newFigureFiles(f figure.Figure) figureFiles {
	draw := sync.OnceValues(func() (*figure.Picture, error) { return figure.Draw(f) })
	return figureFiles{results: r.results, key: fingerprint(f), draw: draw}
}

// memo gives what encode makes of the picture, or what it made under that name in an earlier run.
func (f figureFiles) memo(name string, encode func(*figure.Picture) ([]byte, error)) ([]byte, error) {
	return f.results.Memo(append([]byte(name), f.key...), func() ([]byte, error) {
		picture, err := f.draw()
		if err != nil {
			return nil, err
		}
		return encode(picture)
	})
}

func (f figureFiles) file(format string) ([]byte, error) {
	return f.memo(format, func(picture *figure.Picture) ([]byte, error) { return picture.Encode(format) })
}

func (f figureFiles) facts() (figureFacts, error) {
	var facts figureFacts
	stored, err := f.memo("facts", func(picture *figure.Picture) ([]byte, error) {
		return json.Marshal(map[string]any{"MissingGlyphs": picture.MissingGlyphs(), "Scenes": picture.Scenes})
	})
	if err == nil {
		err = json.Unmarshal(stored, &facts)
	}
	return facts, err
}

// missingGlyphsNote names the texts that are only boxes in the PDF and the PNG.
func missingGlyphsNote(texts []string) string {
	if len(texts) == 0 {
		return ""
	}
	const note = "The PDF and PNG lack the letters for %s, and draw boxes: %s. The SVG has them."
	return fmt.Sprintf(note, words.Count(len(texts), "label"), spell.List(texts, 20))
}
