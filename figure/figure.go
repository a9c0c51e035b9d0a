// Package figure draws plots in a grid of panels, with their axes and one legend, as SVG, PDF or PNG.
// Start at [Draw].
//
// A [Figure] is plain data. Ticks and colours are chosen for it, and so is its size unless it has a [Size].
// Its text is drawn as given, never read as markup. Package charts has the plots with axes, and package
// diagram the plot of a network.
//
// A new kind of plot implements [Plot]. It maps its data through a [Scale], takes a [Pen] for each series
// from the [Legend], and paints with package canvas.
package figure

import (
	"fmt"

	"gonum.org/v1/plot/vg"

	"github.com/reweave/reweave/figure/canvas"
	"github.com/reweave/reweave/internal/list"
)

// A Figure is a grid of panels above one legend. A series or group has the
// same pen in every panel that names it.
type Figure struct {
	Panels  []Panel // row by row; lettered (a), (b), … if there are several
	Columns int     // 0 chooses
	Legend  string  // the legend's heading, such as "method"

	Size   Size
	Reflow bool // Columns may give way to a number that suits the Size

	// Pens names the series that get the first pens, whether or not the figure shows them.
	// Figures that list the same names draw each of them alike.
	Pens []string
}

// A Panel is one plot with its title and axes.
type Panel struct {
	Title string
	X, Y  Axis // a network ignores them
	Plot  Plot // nil says "no data"
}

// A Plot is what a panel shows.
type Plot interface {
	// Prepare fits the plot's scales to its data, and takes its pens from the legend.
	Prepare(panel Panel, all *Shared) (Prepared, error)
}

// Shared is what the panels of a figure have in common.
type Shared struct {
	Panels   int // how many there are
	Legend   *Legend
	Scenes   []Scene      // of the panels so far
	NoteText canvas.Style // the style of a remark on a plot
}

// A Scene is what the script of a web page needs to let a reader explore a plot. It encodes as JSON.
type Scene any

// A Picture is a figure that has been drawn. Its Encode method gives the files.
type Picture struct {
	*canvas.Surface
	Scenes []Scene // of those plots that have one
}

// Prepared is a plot that is ready to be measured and painted.
type Prepared struct {
	X, Y    *Scale                                     // nil if the plot has no axes
	Colour  *Scale                                     // nil if it has no colour bar
	Tallest vg.Length                                  // the most height that a plot without axes can use
	Note    string                                     // is written below it
	Paint   func(s *canvas.Surface, area vg.Rectangle) // nil if there is no data
}

// MaxPanels is the most panels that a figure holds.
const MaxPanels = 100

// Draw gives the figure's picture, which is always the same for the same figure.
// It does not change f, and is safe for concurrent use.
//
// A figure with a given width or height is never squeezed: if a panel would be too small to read, or a title,
// label or name would be cut short, the error says so.
func Draw(f Figure) (*Picture, error) {
	if len(f.Panels) > MaxPanels {
		const tooMany = "%d panels are more than the %d that a figure holds: split the figure"
		return nil, fmt.Errorf(tooMany, len(f.Panels), MaxPanels)
	}
	all := &Shared{
		Panels:   len(f.Panels),
		Legend:   &Legend{Heading: f.Legend, names: list.AddNew(nil, f.Pens...)},
		NoteText: newTypography(f.Size).note,
	}
	tiles := make([]tile, max(len(f.Panels), 1))
	for i, panel := range f.Panels {
		tiles[i].title = panel.Title
		if len(tiles) > 1 {
			tiles[i].letter = Letter(i)
		}
		if panel.Plot == nil {
			continue
		}
		prepared, err := panel.Plot.Prepare(panel, all)
		if err != nil {
			return nil, fmt.Errorf("panel %s: %w", Letter(i), err)
		}
		tiles[i].Prepared = prepared
	}
	g, err := f.arrange(tiles, all.Legend)
	if err != nil {
		return nil, err
	}
	return &Picture{g.draw(), all.Scenes}, nil
}

// Letter names the ith panel: (a), (b), …, (z), (aa), (ab), ….
func Letter(i int) string {
	name := string(rune('a' + i%26))
	if i >= 26 {
		name = string(rune('a'+i/26-1)) + name
	}
	return "(" + name + ")"
}
