package charts

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/plot/vg"

	"github.com/reweave/reweave/figure"
	"github.com/reweave/reweave/figure/canvas"
)

// Lines joins the points of each series in order of x, within a band of ±Err.
// A missing y breaks the line.
//
// Where curves coincide, they take turns: the stretch that they share is striped in their colours, and its
// points get their markers in rotation.
type Lines []Series

const (
	lineWidth    = 1.3
	sharedWidth  = 1.8 // of a stretch where curves coincide
	markerRadius = 2.3
)

// Prepare implements [figure.Plot].
func (l Lines) Prepare(panel figure.Panel, all *figure.Shared) (figure.Prepared, error) {
	c := newChart(panel)
	pens, err := c.add(l, all.Legend, lineKey)
	if err != nil {
		return figure.Prepared{}, err
	}
	return c.prepared(func(p plane) {
		p.gridLines()
		var curves []curve
		occupied := occupancy{}
		for k, series := range l {
			for _, segment := range c.segments(series) {
				paintBand(p, series, segment, pens[k])
				points := trace(p, series, segment, 0)
				curves = append(curves, curve{k, pens[k], points, occupied})
				occupied.add(k, points)
			}
		}
		for _, curve := range curves {
			curve.paintLine(p)
		}
		for _, curve := range curves {
			curve.paintMarkers(p)
		}
	}), c.fit()
}

// segments lists the indices of each unbroken part of a series.
func (c *chart) segments(s Series) (parts [][]int) {
	var order []int
	for i, x := range s.X {
		if c.x.Holds(x) {
			order = append(order, i)
		}
	}
	slices.SortStableFunc(order, func(i, j int) int { return cmp.Compare(s.X[i], s.X[j]) })
	for len(order) > 0 {
		n := slices.IndexFunc(order, func(i int) bool { return !c.y.Holds(s.Y[i]) })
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

// paintBand shades the errors along one segment of a series. A lone point gets an error bar instead.
func paintBand(p plane, series Series, segment []int, pen figure.Pen) {
	if !slices.ContainsFunc(segment, func(i int) bool { return series.errorAt(i) > 0 }) {
		return
	}
	if len(segment) == 1 {
		i := segment[0]
		p.Stroke(pen.Colour(), 0.8, p.errorBar(series.X[i], series.Y[i], series.errorAt(i), 0, 2))
		return
	}
	edge := func(side float64) []vg.Point { return trace(p, series, segment, side) }
	lower := edge(-1)
	slices.Reverse(lower)
	p.Fill(canvas.Translucent(pen.Colour(), 0.2), canvas.ClippedPolygon(p.area, append(edge(1), lower...)...))
}

// trace gives the points of the curve y + side × Err. Where several lie within a quarter of a typographic
// point along x, it keeps only the lowest and the highest, which looks the same.
func trace(p plane, series Series, segment []int, side float64) (points []vg.Point) {
	at := func(k int) vg.Point {
		i := segment[k]
		return p.at(series.X[i], series.Y[i]+side*series.errorAt(i))
	}
	for k := 0; k < len(segment); {
		lo, hi := k, k
		for end := at(k).X + 0.25; k < len(segment) && at(k).X < end; k++ {
			y := at(k).Y
			if y < at(lo).Y {
				lo = k
			} else if y > at(hi).Y {
				hi = k
			}
		}
		points = append(points, at(min(lo, hi)), at(max(lo, hi)))
	}
	return slices.Compact(points)
}

// A curve is one segment of a series, as it lies in the panel among the others.
type curve struct {
	series int
	pen    figure.Pen
	points []vg.Point
	others occupancy
}

func (c curve) turn(from, to int) turn { return c.others.turn(c.series, c.points[from], c.points[to]) }

// paintLine joins the points, a stretch at a time. A stretch ends where the series' turn changes.
func (c curve) paintLine(p plane) {
	points, pen := c.points, c.pen
	start := 0
	for end := 1; end < len(points); end++ {
		t := c.turn(end-1, end)
		if end+1 < len(points) && c.turn(end, end+1) == t {
			continue
		}
		stretch := canvas.ClippedLine(p.area, points[start:end+1]...)
		if t == (turn{}) {
			p.Stroke(pen.Colour(), lineWidth, stretch, pen.Dashes()...)
		} else {
			p.Stroke(pen.Colour(), sharedWidth, stretch, t.dashes()...)
		}
		start = end
	}
}

// paintMarkers marks the points.
func (c curve) paintMarkers(p plane) {
	points, pen := c.points, c.pen
	// Markers on every point of a dense line would hide it.
	spacing := vg.Length(0)
	if vg.Length(len(points))*6 > p.area.Size().X {
		spacing = 18
	}
	// A lone point has no others to take turns at, so it is drawn larger than those that will cover it.
	lone := len(points) == 1
	radius := vg.Length(markerRadius)
	if lone {
		radius *= vg.Length(math.Sqrt(float64(1 + 2*c.turn(0, 0).after)))
	}
	var markers vg.Path
	shape := pen.Marker()
	last := p.area.Min.Sub(canvas.Pt(spacing, 0))
	n := 0
	for i, at := range points {
		if canvas.Inside(p.area, at) && canvas.Distance(at, last) >= spacing {
			if lone || c.turn(i, i).marks(n) {
				markers = canvas.AppendScaled(markers, shape, at, radius)
			}
			last = at
			n++
		}
	}
	p.Fill(pen.Colour(), markers)
}

func lineKey(p figure.Pen, s *canvas.Surface, at vg.Point) {
	half := canvas.Pt(figure.KeyWidth/2, 0)
	s.Stroke(p.Colour(), lineWidth, canvas.Polyline(at.Sub(half), at.Add(half)), p.Dashes()...)
	s.Fill(p.Colour(), canvas.AppendScaled(nil, p.Marker(), at, markerRadius*1.15))
}
