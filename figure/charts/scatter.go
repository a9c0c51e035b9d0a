package charts

import (
	"gonum.org/v1/plot/vg"

	"github.com/reweave/reweave/figure"
	"github.com/reweave/reweave/figure/canvas"
)

// Scatter marks each point, with an error bar of ±Err.
type Scatter []Series

// Prepare implements [figure.Plot].
func (sc Scatter) Prepare(panel figure.Panel, all *figure.Shared) (figure.Prepared, error) {
	c := newChart(panel)
	pens, err := c.add(sc, all.Legend, markerKey)
	if err != nil {
		return figure.Prepared{}, err
	}
	radius := vg.Length(2.6)
	switch {
	case c.shown > 2000:
		radius = 1.2
	case c.shown > 100:
		radius = 1.9
	}
	return c.prepared(func(p plane) {
		p.gridLines()
		for k, series := range sc {
			shape := pens[k].Marker()
			colour := pens[k].Colour()
			// A marker that another all but covers is skipped, which bounds the file.
			covered := map[[2]int]bool{}
			for i, y := range series.Y {
				if !c.holds(series.X[i], y) {
					continue
				}
				at := p.at(series.X[i], y)
				spot := [2]int{int(at.X / 1.2), int(at.Y / 1.2)}
				if canvas.Inside(p.area, at) && !covered[spot] {
					covered[spot] = true
					p.Stroke(colour, 0.7, p.errorBar(series.X[i], y, series.errorAt(i), 0, radius*0.7))
					p.Fill(canvas.Translucent(colour, 0.8), canvas.AppendScaled(nil, shape, at, radius))
				}
			}
		}
	}), c.fit()
}

func markerKey(p figure.Pen, s *canvas.Surface, at vg.Point) {
	s.Fill(p.Colour(), canvas.AppendScaled(nil, p.Marker(), at.Add(canvas.Pt(figure.KeyWidth/2-4, 0)), 3))
}
