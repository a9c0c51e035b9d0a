// Package figure sets plots in a grid of panels, with their axes and one legend. Start at [Draw].
//
// A [Figure] is plain data. Sizes, ticks and colours are chosen for it, and its text is
// drawn as given, never read as markup. The packages below this one have a job each:
//
//   - charts has the plots with axes, and diagram has the plot of a network;
//   - canvas records a drawing, and writes it as SVG, PDF or PNG.
package figure

import (
	"fmt"

	"gonum.org/v1/plot/vg"

	"github.com/reweave/reweave/figure/canvas"
)

// A Figure is a grid of panels above one legend. A series or group has the
// same pen in every panel that names it.
type Figure struct {
	Panels  []Panel // row by row; lettered (a), (b), … if there are several
	Columns int     // 0 chooses
	Legend  string  // the legend's heading, such as "method"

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
	Panels int // how many there are
	Legend *Legend
	// Scenes are what plots tell a web page, so that it can let a reader explore them.
	Scenes []any
}

// Prepared is a plot that is ready to be measured and painted.
type Prepared struct {
	X, Y    *Scale                                     // nil if the plot has no axes
	Colour  *Scale                                     // nil if it has no colour bar
	Tallest vg.Length                                  // the most height that a plot without axes can use
	Note    string                                     // is written below it
	Paint   func(s *canvas.Surface, area vg.Rectangle) // nil if there is no data
}

// MaxPanels is the most that a figure holds.
const MaxPanels = 100

// Draw gives the figure's picture, and the scenes of those plots that have one. The same
// figure always gives the same picture. Draw does not change f, and is safe for concurrent use.
func Draw(f Figure) (surface *canvas.Surface, scenes []any, err error) {
	if len(f.Panels) > MaxPanels {
		const tooMany = "%d panels are more than the %d that a figure holds: split the figure"
		return nil, nil, fmt.Errorf(tooMany, len(f.Panels), MaxPanels)
	}
	all := &Shared{Panels: len(f.Panels), Legend: newLegend(f.Legend, f.Pens)}
	tiles := make([]tile, max(len(f.Panels), 1))
	for i, panel := range f.Panels {
		tiles[i].title = panel.Title
		if len(tiles) > 1 {
			tiles[i].letter = letter(i)
		}
		if panel.Plot == nil {
			continue
		}
		tiles[i].Prepared, err = panel.Plot.Prepare(panel, all)
		if err != nil {
			return nil, nil, fmt.Errorf("panel %s: %w", letter(i), err)
		}
	}
	return arrange(tiles, f.Columns, all.Legend), all.Scenes, nil
}

// letter counts (a), (b), …, (z), (aa), (ab), ….
func letter(i int) string {
	name := string(rune('a' + i%26))
	if i >= 26 {
		name = string(rune('a'+i/26-1)) + name
	}
	return "(" + name + ")"
}
