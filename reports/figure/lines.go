package figure

import (
	"cmp"
	"slices"

	"gonum.org/v1/plot/vg"
)

// Lines joins the points of each series in order of x, within a band of ±Err.
// A missing y breaks the line.
type Lines []Series

const (
	lineWidth    = 1.3
	markerRadius = 2.3
)

func (l Lines) prepare(x, y Axis, all *shared) (drawing, error) {
	c := newChart(x, y)
	pens, err := c.add(l, &all.legend, lineKey)
	if err != nil {
		return drawing{}, err
	}
	return c.drawing(func(s *sheet, p plane) {
		p.gridLines(s)
		stretches := make([][][]int, len(l))
		for k, series := range l {
			stretches[k] = c.stretches(series)
			for _, stretch := range stretches[k] {
				paintBand(s, p, series, stretch, pens[k])
			}
		}
		for k, series := range l {
			for _, stretch := range stretches[k] {
				paintLine(s, p, series, stretch, pens[k])
			}
		}
	}), c.fit()
}

// stretches lists the indices of each unbroken part of a series.
func (c *chart) stretches(s Series) (parts [][]int) {
	var order []int
	for i, x := range s.X {
		if c.x.holds(x) {
			order = append(order, i)
		}
	}
	slices.SortStableFunc(order, func(i, j int) int { return cmp.Compare(s.X[i], s.X[j]) })
	for len(order) > 0 {
		n := slices.IndexFunc(order, func(i int) bool { return !c.y.holds(s.Y[i]) })
		if n < 0 {
			return append(parts, order)
		}
		if n > 0 {
			parts = append(parts, order[:n])
		}
		order = order[n+1:]
	}
	return parts
}

func paintBand(s *sheet, p plane, series Series, stretch []int, pen pen) {
	if !slices.ContainsFunc(stretch, func(i int) bool { return series.spread(i) > 0 }) {
		return
	}
	if i := stretch[0]; len(stretch) == 1 {
		s.stroke(pen.colour(), 0.8, p.errorBar(series.X[i], series.Y[i], series.spread(i), 0, 2))
		return
	}
	edge := func(side float64) []vg.Point { return trace(p, series, stretch, side) }
	lower := edge(-1)
	slices.Reverse(lower)
	s.fill(translucent(pen.colour(), 0.2), clippedPolygon(p.area, append(edge(1), lower...)...))
}

// trace follows y + side × Err. Of the points within a quarter of a point
// across, it keeps the lowest and the highest, which look the same as all.
func trace(p plane, series Series, stretch []int, side float64) (points []vg.Point) {
	at := func(k int) vg.Point {
		i := stretch[k]
		return p.at(series.X[i], series.Y[i]+side*series.spread(i))
	}
	for k := 0; k < len(stretch); {
		lo, hi := k, k
		for end := at(k).X + 0.25; k < len(stretch) && at(k).X < end; k++ {
			if y := at(k).Y; y < at(lo).Y {
				lo = k
			} else if y > at(hi).Y {
				hi = k
			}
		}
		points = append(points, at(min(lo, hi)), at(max(lo, hi)))
	}
	return slices.Compact(points)
}

func paintLine(s *sheet, p plane, series Series, stretch []int, pen pen) {
	points := trace(p, series, stretch, 0)
	s.stroke(pen.colour(), lineWidth, clippedLine(p.area, points...), pen.dashes()...)

	// Markers on every point of a dense line would hide it.
	spacing := vg.Length(0)
	if vg.Length(len(points))*6 > p.area.Size().X {
		spacing = 18
	}
	var markers vg.Path
	shape, last := pen.marker(), p.area.Min.Sub(pt(spacing, 0))
	for _, at := range points {
		if inside(p.area, at) && distance(at, last) >= spacing {
			markers, last = appendScaled(markers, shape, at, markerRadius), at
		}
	}
	s.fill(pen.colour(), markers)
}

func lineKey(p pen, s *sheet, at vg.Point) {
	s.stroke(p.colour(), lineWidth, polyline(at.Sub(pt(keyWidth/2, 0)), at.Add(pt(keyWidth/2, 0))), p.dashes()...)
	s.fill(p.colour(), appendScaled(nil, p.marker(), at, markerRadius*1.15))
}
