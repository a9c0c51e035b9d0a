package reports

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"reflect"
	"sync"

	"github.com/reweave/reweave/figure"
	"github.com/reweave/reweave/internal/spell"
	"github.com/reweave/reweave/pipelines"
	"github.com/reweave/reweave/views"
	"github.com/reweave/reweave/views/words"
)

// figure draws a figure in every format, and offers its numbers as CSV.
func (r *Renderer) figure(ctx context.Context, cell *pipelines.Cell, view *views.Figure, s *Section) error {
	e, captionErr := r.newExhibit(ctx, cell, view.Caption, s)
	drawing, err := view.Evaluate(ctx, r.run)
	if err := cmp.Or(err, captionErr); err != nil {
		return err
	}
	e.Notes = drawing.Notes
	if view.Kind == "image" {
		return e.showImages(drawing.Images)
	}
	drawing.Size = view.Style.Over(r.plan.Style)
	drawing.Reflow = view.Columns == 0
	encode := r.encoder(drawing.Figure)
	e.Formats = []string{"svg", "pdf", "png", "csv"}
	if err := r.addFiles(ctx, e, drawing.Data, drawing.KeyNames, encode); err != nil {
		return err
	}
	var facts struct {
		MissingGlyphs []string
		Scenes        []json.RawMessage
	}
	stored, err := encode("facts")
	err = cmp.Or(err, json.Unmarshal(stored, &facts))
	if labels := facts.MissingGlyphs; len(labels) > 0 {
		const note = " The PDF and PNG lack the letters for %s, and draw boxes: %s. The SVG has them."
		e.FileNote += fmt.Sprintf(note, words.Count(len(labels), "label"), spell.List(labels, 20))
	}
	e.Body = facts.Scenes
	code := fmt.Sprintf("points = %s\nImage(%q)", readCSV(e.Path, drawing.Data), e.Path+".png")
	s.Jupyter = []JupyterCell{{Code: code, Picture: e.Path + ".png", Text: s.Title}, e.jupyterCaption()}
	return cmp.Or(err, s.render("figure", e))
}

// encoder gives a figure in any format, or as the "facts" that a page needs besides its files.
// It draws once for all of them, and only if the cache lacks one.
func (r *Renderer) encoder(f figure.Figure) func(format string) ([]byte, error) {
	key := sha256.Sum256(appendContents(nil, reflect.ValueOf(f)))
	draw := sync.OnceValues(func() (*figure.Picture, error) { return figure.Draw(f) })
	return func(format string) ([]byte, error) {
		return r.results.Memo(append([]byte(format), key[:]...), func() ([]byte, error) {
			picture, err := draw()
			switch {
			case err != nil:
				return nil, err
			case format == "facts":
				return json.Marshal(object{"MissingGlyphs": picture.MissingGlyphs(), "Scenes": picture.Scenes})
			}
			return picture.Encode(format)
		})
	}
}

// showImages shows the pictures that a stage drew. A page only ever links to them, so no script in an SVG can run.
func (e *exhibit) showImages(images []views.Image) error {
	var pictures []object
	for i, image := range images {
		path := e.Path + words.If(len(images) > 1, fmt.Sprint("/", i+1)) + "." + image.Format
		e.Files[path] = image.Content
		pictures = append(pictures, object{"Image": image, "Path": path})
		markdown := words.If(image.Format != "pdf", "!") + "[Picture](" + link(path) + ")"
		e.Jupyter = append(e.Jupyter, JupyterCell{Markdown: markdown})
	}
	e.Body = pictures
	e.Jupyter = append(e.Jupyter, e.jupyterCaption())
	return e.render("images", e)
}
