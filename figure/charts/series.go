// Package charts holds the plots that have axes: [Lines], [Scatter], [Bars], [Histogram] and
// [HeatMap]. Put one in a [figure.Panel], and draw it with [figure.Draw]. Start at [Lines].
//
// Values that cannot be placed (NaN, infinities, zero on a log axis) are left out.
package charts

import (
	"errors"
	"fmt"
	"math"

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

// errorAt is the ith point's error, or 0 if it has none.
func (s Series) errorAt(i int) float64 {
	if s.Err == nil || !figure.Finite(s.Err[i]) {
		return 0
	}
	return math.Abs(s.Err[i])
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

func (c *chart) holds(x, y float64) bool { return c.x.Holds(x) && c.y.Holds(y) }

// count adds a point to the counts, and says whether it can be shown.
func (c *chart) count(x, y float64) bool {
	if c.holds(x, y) {
		c.shown++
		return true
	}
	if figure.Finite(x) && figure.Finite(y) {
		c.nonPositive++
	}
	return false
}

// add widens the scales to hold the series, and takes their pens from the legend.
func (c *chart) add(series []Series, l *figure.Legend, key figure.Key) ([]figure.Pen, error) {
	pens := make([]figure.Pen, len(series))
	for k, s := range series {
		if len(s.X) != len(s.Y) || s.Err != nil && len(s.Err) != len(s.Y) {
			return nil, fmt.Errorf("series %q has %d x values, %d y values and %d errors",
				s.Name, len(s.X), len(s.Y), len(s.Err))
		}
		pens[k] = l.Pen(s.Name, key)
		for i, y := range s.Y {
			if c.count(s.X[i], y) {
				c.x.Include(s.X[i])
				c.y.Include(y, y-s.errorAt(i), y+s.errorAt(i))
			}
		}
	}
	return pens, nil
}

// pad is the fraction of an axis that is left free beyond the data.
const pad = 0.05

func (c *chart) fit() error { return errors.Join(c.x.Fit(pad, pad), c.y.Fit(pad, pad)) }

// fitFromZero fits the scale of bars so that it includes zero, since readers compare their lengths.
// A log axis, which has no zero, starts at about half of the least value.
func fitFromZero(s *figure.Scale) error {
	if s.Log {
		if s.Seen {
			s.Cover(s.Lo - 0.3)
		}
		return s.Fit(0, pad)
	}
	if s.Lo < 0 {
		s.Cover(0)
		return s.Fit(pad, pad)
	}
	if s.Min == nil && (s.Max == nil || *s.Max > 0) {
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
		d.Paint = func(s *canvas.Surface, area vg.Rectangle) { paint(plane{s, c.x, c.y, area}) }
	}
	return d
}

// A plane is an area of a surface, with the scales that turn values into points there.
type plane struct {
	*canvas.Surface
	x, y *figure.Scale
	area vg.Rectangle
}

func (p plane) at(x, y float64) vg.Point { return p.place(p.x.Transform(x), p.y.Transform(y)) }

// place is like at, for values that are already transformed.
func (p plane) place(x, y float64) vg.Point {
	size := p.area.Size()
	return p.area.Min.Add(canvas.Pt(size.X*vg.Length(p.x.Fraction(x)), size.Y*vg.Length(p.y.Fraction(y))))
}

// gridLines draws faint rules behind the data, at the labelled heights.
func (p plane) gridLines() {
	var path vg.Path
	for _, fraction := range p.y.MajorTicks(p.area.Size().Y) {
		y := p.area.Min.Y + fraction*p.area.Size().Y
		path = append(path, canvas.Polyline(canvas.Pt(p.area.Min.X, y), canvas.Pt(p.area.Max.X, y))...)
	}
	p.Stroke(canvas.Faint, 0.5, path)
}

// errorBar spans y ± spread, shifted sideways from x.
func (p plane) errorBar(x, y, spread float64, shift, halfCap vg.Length) (path vg.Path) {
	if spread == 0 {
		return nil
	}
	lo := p.at(x, y-spread).Add(canvas.Pt(shift, 0))
	hi := p.at(x, y+spread).Add(canvas.Pt(shift, 0))
	for _, end := range []vg.Point{lo, hi} {
		if canvas.Inside(p.area, end) {
			path = append(path, canvas.Polyline(end.Sub(canvas.Pt(halfCap, 0)), end.Add(canvas.Pt(halfCap, 0)))...)
		}
	}
	return append(path, canvas.ClippedLine(p.area, lo, hi)...)
}
