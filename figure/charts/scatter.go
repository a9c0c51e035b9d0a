package charts

import (
	"cmp"

	"gonum.org/v1/plot/vg"

	"github.com/reweave/reweave/figure"
	"github.com/reweave/reweave/figure/canvas"
)

// Scatter marks each point, with an error bar of ±Err.
type Scatter []Series

// Prepare implements [figure.Plot].
func (sc Scatter) Prepare(panel figure.Panel, all *figure.Shared) (figure.Prepared, error) {
	c := newChart(panel)
	traces, err := c.add(sc, all.Legend, markerKey)
	radius := vg.Length(2.6)
	switch {
	case c.shown > 2000:
		radius = 1.2
	case c.shown > 100:
		radius = 1.9
	}
	return c.prepared(func(p plane) {
		for _, t := range traces {
			// A marker that another all but covers is skipped, which bounds the file.
			covered := map[[2]int]bool{}
			for _, point := range t.points {
				at := p.at(point.x, point.y)
				spot := [2]int{int(at.X / 1.2), int(at.Y / 1.2)}
				if canvas.Inside(p.area, at) && !covered[spot] { // a value that has no place is not inside
					covered[spot] = true
					p.Stroke(t.pen.Colour(), 0.7, p.errorBar(point, radius*0.7))
					p.Fill(canvas.Translucent(t.pen.Colour(), 0.8), canvas.AppendScaled(nil, t.pen.Marker(), at, radius))
				}
			}
		}
	}), cmp.Or(err, c.fit())
}

func markerKey(p figure.Pen, s *canvas.Surface, at vg.Point) {
	s.Fill(p.Colour(), canvas.AppendScaled(nil, p.Marker(), at.Add(canvas.Pt(figure.KeyWidth/2-4, 0)), 3))
}
