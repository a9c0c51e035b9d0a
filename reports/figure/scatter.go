package figure

import "gonum.org/v1/plot/vg"

// Scatter marks each point, with an error bar of ±Err.
type Scatter []Series

func (sc Scatter) prepare(x, y Axis, all *shared) (drawing, error) {
	c := newChart(x, y)
	pens, err := c.add(sc, &all.legend, markerKey)
	if err != nil {
		return drawing{}, err
	}
	radius := vg.Length(2.6)
	switch {
	case c.shown > 2000:
		radius = 1.2
	case c.shown > 100:
		radius = 1.9
	}
	return c.drawing(func(s *sheet, p plane) {
		p.gridLines(s)
		for k, series := range sc {
			shape, colour := pens[k].marker(), pens[k].colour()
			// A marker that another all but covers is skipped, which bounds the file.
			covered := map[[2]int]bool{}
			for i, y := range series.Y {
				if !c.holds(series.X[i], y) {
					continue
				}
				at := p.at(series.X[i], y)
				spot := [2]int{int(at.X / 1.2), int(at.Y / 1.2)}
				if inside(p.area, at) && !covered[spot] {
					covered[spot] = true
					s.stroke(colour, 0.7, p.errorBar(series.X[i], y, series.spread(i), 0, radius*0.7))
					s.fill(translucent(colour, 0.8), appendScaled(nil, shape, at, radius))
				}
			}
		}
	}), c.fit()
}

func markerKey(p pen, s *sheet, at vg.Point) {
	s.fill(p.colour(), appendScaled(nil, p.marker(), at.Add(pt(keyWidth/2-4, 0)), 3))
}
