// Package figure draws grids of charts and networks as SVG, PDF and PNG.
//
// A [Figure] is plain data. Sizes, ticks, colours and the legend are chosen
// for it. Text is drawn as given, never read as markup. Values that cannot be
// placed (NaN, infinities, zero on a log axis) are left out.
package figure

import (
	"fmt"

	"gonum.org/v1/plot/vg"
)

// A Figure is a grid of panels above one legend. A series or group has the
// same style in every panel that names it.
type Figure struct {
	Panels  []Panel // row by row; lettered (a), (b), … if there are several
	Columns int     // 0 chooses
	Legend  string  // the legend's heading, such as "method"
}

// A Panel is one plot with its title and axes. A [Network] ignores the axes.
type Panel struct {
	Title string
	X, Y  Axis
	Plot  Plot
}

// An Axis says how values map to positions or colours.
type Axis struct {
	Label    string
	Log      bool
	Min, Max *float64 // nil fits the data

	// Categories, if any, name the values 0, 1, 2, …, and override Log, Min
	// and Max.
	Categories []string
}

// A Plot is one of [Lines], [Scatter], [Bars], [Histogram], [HeatMap] and
// [Network].
type Plot interface {
	prepare(x, y Axis, all *shared) (drawing, error)
}

// shared is what the panels of a figure have in common.
type shared struct {
	legend  legend
	layouts []layout
}

// A drawing is a plot that is ready to be measured and painted.
type drawing struct {
	x, y    *scale    // nil if the plot has no axes
	colour  *scale    // nil if it has no colour bar
	tallest vg.Length // the most height that a plot without axes can use
	note    string    // what was left out
	paint   func(s *sheet, area vg.Rectangle)
}

// MaxPanels is the most that a figure holds.
const MaxPanels = 100

var formats = map[string]func(page) ([]byte, error){"svg": encodeSVG, "pdf": encodePDF, "png": encodePNG}

// Render draws f as "svg", "pdf" or "png". The same figure always gives the
// same bytes. Render does not change f, and is safe for concurrent use.
func Render(f Figure, format string) ([]byte, error) {
	encode, ok := formats[format]
	if !ok {
		return nil, fmt.Errorf("unknown figure format %q: use svg, pdf or png", format)
	}
	if len(f.Panels) > MaxPanels {
		return nil, fmt.Errorf("%d panels are more than the %d that a figure holds: split the figure", len(f.Panels), MaxPanels)
	}
	panels := f.Panels
	if len(panels) == 0 {
		panels = []Panel{{}}
	}
	all := &shared{legend: legend{heading: f.Legend}}
	cells := make([]cell, len(panels))
	for i, p := range panels {
		if p.Plot == nil {
			p.Plot = Lines{}
		}
		d, err := p.Plot.prepare(p.X, p.Y, all)
		if err != nil {
			return nil, fmt.Errorf("panel %s: %w", letter(i), err)
		}
		cells[i] = cell{drawing: d, title: p.Title}
		if len(panels) > 1 {
			cells[i].letter = letter(i)
		}
	}
	return encode(arrange(cells, f.Columns, &all.legend))
}

// letter counts (a), (b), …, (z), (aa), (ab), ….
func letter(i int) string {
	name := string(rune('a' + i%26))
	if i >= 26 {
		name = string(rune('a'+i/26-1)) + name
	}
	return "(" + name + ")"
}
