// Package charts holds the plots that have axes: [Lines], [Scatter], [Bars], [Histogram] and
// [HeatMap]. Put one in a [figure.Panel], and draw it with [figure.Draw]. Start at [Lines].
//
// Values that cannot be placed (NaN, infinities, zero on a log axis) are left out.
package charts

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/plot/vg"

	"github.com/reweave/reweave/figure"
	"github.com/reweave/reweave/figure/canvas"
)

// A Series is a named list of points, in any order.
type Series struct {
	Name string // for the legend; may be empty
	X, Y []float64
	Err  []float64 // nil, or the half-width of each Y's band or error bar
}

// A point is one of a series. Its err is 0 if it has none.
type point struct{ x, y, err float64 }

// A trace is a series as it is drawn, with its pen and those of its points whose x has a place.
type trace struct {
	pen    figure.Pen
	points []point
}

// A chart is a pair of scales, with counts of the points that they can place and of those that a log axis cannot.
type chart struct {
	x, y        *figure.Scale
	shown       int
	nonPositive int
}

func newChart(panel figure.Panel) *chart {
	return &chart{x: figure.NewScale(panel.X), y: figure.NewScale(panel.Y)}
}

// count adds a point to the counts, and says whether it can be shown.
func (c *chart) count(x, y float64) bool {
	if c.x.Holds(x) && c.y.Holds(y) {
		c.shown++
		return true
	}
	if figure.Finite(x) && figure.Finite(y) {
		c.nonPositive++
	}
	return false
}

// add widens the scales to hold the series, and takes their pens from the legend.
func (c *chart) add(series []Series, l *figure.Legend, key figure.Key) (traces []trace, err error) {
	for _, s := range series {
		if len(s.X) != len(s.Y) || s.Err != nil && len(s.Err) != len(s.Y) {
			return nil, fmt.Errorf("series %q has %d x values, %d y values and %d errors",
				s.Name, len(s.X), len(s.Y), len(s.Err))
		}
		var points []point
		for i, x := range s.X {
			p := point{x: x, y: s.Y[i]}
			if s.Err != nil && figure.Finite(s.Err[i]) {
				p.err = math.Abs(s.Err[i])
			}
			if c.count(x, p.y) {
				c.x.Include(x)
				c.y.Include(p.y, p.y-p.err, p.y+p.err)
			}
			if c.x.Holds(x) {
				points = append(points, p)
			}
		}
		traces = append(traces, trace{l.Pen(s.Name, key), points})
	}
	return traces, nil
}

// pad is the fraction of an axis that is left free beyond the data.
const pad = 0.05

func (c *chart) fit() error { return errors.Join(c.x.Fit(pad, pad), c.y.Fit(pad, pad)) }

// fitFromZero fits the scale of bars so that it includes zero, since readers compare their lengths.
// A log axis, which has no zero, starts at about half of the least value.
func fitFromZero(s *figure.Scale) error {
	switch {
	case s.Log:
		s.Lo -= 0.3
	case s.Lo < 0:
		s.Cover(0)
		return s.Fit(pad, pad)
	case s.Min == nil && (s.Max == nil || *s.Max > 0):
		s.Min = new(0.0)
	}
	return s.Fit(0, pad)
}

// prepared gives the chart to the figure, which calls paint only if some point can be shown.
func (c *chart) prepared(paint func(plane)) figure.Prepared {
	d := figure.Prepared{X: c.x, Y: c.y}
	if c.nonPositive > 0 {
		d.Note = fmt.Sprintf("Values ≤ 0 not shown: %d.", c.nonPositive)
	}
	if c.shown > 0 {
		d.Paint = func(s *canvas.Surface, area vg.Rectangle) { paint(plane{s, c, area, 0}) }
	}
	return d
}

// A plane is an area of a surface, with the scales that turn values into points there.
type plane struct {
	*canvas.Surface
	*chart
	area  vg.Rectangle
	shift vg.Length // moves every point sideways
}

func (p plane) at(x, y float64) vg.Point { return p.place(p.x.Transform(x), p.y.Transform(y)) }

// place is like at, for values that are already transformed.
func (p plane) place(x, y float64) vg.Point {
	size := p.area.Size()
	return p.area.Min.Add(canvas.Pt(size.X*vg.Length(p.x.Fraction(x))+p.shift, size.Y*vg.Length(p.y.Fraction(y))))
}

// errorBar spans a point's error.
func (p plane) errorBar(at point, halfCap vg.Length) vg.Path {
	if at.err == 0 {
		return nil
	}
	lo, hi := p.at(at.x, at.y-at.err), p.at(at.x, at.y+at.err)
	half := canvas.Pt(halfCap, 0)
	return slices.Concat(p.dash(lo, half), p.dash(hi, half), canvas.ClippedLine(p.area, lo, hi))
}

// dash is the line that reaches so far to each side of a point.
func (p plane) dash(middle, reach vg.Point) vg.Path {
	return canvas.ClippedLine(p.area, middle.Sub(reach), middle.Add(reach))
}
