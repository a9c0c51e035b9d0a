package figure

import (
	"errors"
	"fmt"
	"math"

	"gonum.org/v1/plot/vg"
)

// A Series is a named list of points, in any order.
type Series struct {
	Name string // for the legend; may be empty
	X, Y []float64
	Err  []float64 // nil, or the half-width of each Y's band or error bar
}

// spread is the ith point's error, or 0 if it has none.
func (s Series) spread(i int) float64 {
	if s.Err == nil || !finite(s.Err[i]) {
		return 0
	}
	return math.Abs(s.Err[i])
}

// A chart is a pair of scales, and a count of the points that they lose.
type chart struct {
	x, y        *scale
	shown       int
	nonPositive int
}

func newChart(x, y Axis) *chart { return &chart{x: newScale(x), y: newScale(y)} }

func (c *chart) holds(x, y float64) bool { return c.x.holds(x) && c.y.holds(y) }

// admit counts a point as shown or lost, and reports which.
func (c *chart) admit(x, y float64) bool {
	if c.holds(x, y) {
		c.shown++
		return true
	}
	if finite(x) && finite(y) {
		c.nonPositive++
	}
	return false
}

// add shows the series to the scales, and finds their pens.
func (c *chart) add(series []Series, l *legend, key func(pen, *sheet, vg.Point)) ([]pen, error) {
	pens := make([]pen, len(series))
	for k, s := range series {
		if len(s.X) != len(s.Y) || s.Err != nil && len(s.Err) != len(s.Y) {
			return nil, fmt.Errorf("series %q has %d x values, %d y values and %d errors", s.Name, len(s.X), len(s.Y), len(s.Err))
		}
		pens[k] = l.pen(s.Name, key)
		for i, y := range s.Y {
			if c.admit(s.X[i], y) {
				c.x.include(s.X[i])
				c.y.include(y, y-s.spread(i), y+s.spread(i))
			}
		}
	}
	return pens, nil
}

// pad is the share of an axis that is left free beyond the data.
const pad = 0.05

func (c *chart) fit() error { return errors.Join(c.x.fit(pad, pad), c.y.fit(pad, pad)) }

func (c *chart) drawing(paint func(*sheet, plane)) drawing {
	d := drawing{x: c.x, y: c.y}
	if c.nonPositive > 0 {
		d.note = fmt.Sprintf("Values ≤ 0 not shown: %d.", c.nonPositive)
	}
	if c.shown > 0 {
		d.paint = func(s *sheet, area vg.Rectangle) { paint(s, plane{c.x, c.y, area}) }
	}
	return d
}

// gridLines draws faint rules behind the data, at the labelled heights.
func (p plane) gridLines(s *sheet) {
	var path vg.Path
	for _, t := range p.y.ticks(p.area.Size().Y, false) {
		if y := p.area.Min.Y + t.share*p.area.Size().Y; t.label != "" {
			path = append(path, polyline(pt(p.area.Min.X, y), pt(p.area.Max.X, y))...)
		}
	}
	s.stroke(faint, 0.5, path)
}

// errorBar spans y ± spread, shifted sideways from x.
func (p plane) errorBar(x, y, spread float64, shift, halfCap vg.Length) (path vg.Path) {
	if spread == 0 {
		return nil
	}
	lo, hi := p.at(x, y-spread).Add(pt(shift, 0)), p.at(x, y+spread).Add(pt(shift, 0))
	for _, end := range []vg.Point{lo, hi} {
		if inside(p.area, end) {
			path = append(path, polyline(end.Sub(pt(halfCap, 0)), end.Add(pt(halfCap, 0)))...)
		}
	}
	return append(path, clippedLine(p.area, lo, hi)...)
}
