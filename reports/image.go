package reports

import (
	"fmt"

	"github.com/reweave/reweave/pipelines"
	"github.com/reweave/reweave/views"
)

// images shows the pictures that a stage drew. A page only ever links to them, so no script in an SVG can run.
func (r *Renderer) images(cell *pipelines.Cell, drawing *views.Drawing, caption string, s *Section) error {
	type picture struct{ Title, Path, Format string }
	var pictures []picture
	for i, image := range drawing.Images {
		path := "figures/" + cell.ID + "." + image.Format
		if len(drawing.Images) > 1 {
			path = fmt.Sprintf("figures/%s/%d.%s", cell.ID, i+1, image.Format)
		}
		s.Files[path] = image.Content
		pictures = append(pictures, picture{image.Title, path, image.Format})
		markdown := "[Picture](" + link(path) + ")"
		if image.Format != "pdf" {
			markdown = "!" + markdown
		}
		s.Jupyter = append(s.Jupyter, JupyterCell{Markdown: markdown})
	}
	s.Jupyter = append(s.Jupyter, jupyterCaption(s.Title, caption))
	return render(s, "images", map[string]any{
		"Title":    s.Title,
		"Caption":  caption,
		"Pictures": pictures,
		"Notes":    drawing.Notes,
		"Footer":   r.footer(cell),
	})
}
