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
	traces, err := c.add(l, all.Legend, lineKey)
	return c.prepared(func(p plane) {
		var curves []curve
		heights := make([]map[vg.Length]vg.Length, len(traces))
		for k, t := range traces {
			heights[k] = map[vg.Length]vg.Length{}
			for _, segment := range c.segments(t.points) {
				paintBand(p, segment, t.pen)
				points := placeCurve(p, segment, 0)
				curves = append(curves, curve{k, t.pen, points, heights})
				for _, at := range points {
					heights[k][at.X] = at.Y
				}
			}
		}
		for _, curve := range curves {
			curve.paintLine(p)
		}
		for _, curve := range curves {
			curve.paintMarkers(p)
		}
	}), cmp.Or(err, c.fit())
}

// segments sorts points by x, and lists their unbroken parts.
func (c *chart) segments(points []point) (parts [][]point) {
	slices.SortStableFunc(points, func(a, b point) int { return cmp.Compare(a.x, b.x) })
	start := 0
	for end := 0; end <= len(points); end++ {
		if end == len(points) || !c.y.Holds(points[end].y) {
			if end > start {
				parts = append(parts, points[start:end])
			}
			start = end + 1
		}
	}
	return parts
}

// paintBand shades the errors along one segment of a series. A lone point gets an error bar instead.
func paintBand(p plane, segment []point, pen figure.Pen) {
	if len(segment) == 1 {
		p.Stroke(pen.Colour(), 0.8, p.errorBar(segment[0], 2))
	} else if slices.ContainsFunc(segment, func(at point) bool { return at.err > 0 }) {
		lower := placeCurve(p, segment, -1)
		slices.Reverse(lower)
		band := append(placeCurve(p, segment, 1), lower...)
		p.Fill(canvas.Translucent(pen.Colour(), 0.2), canvas.ClippedPolygon(p.area, band...))
	}
}

// placeCurve places the curve y + side × err. Where several points lie within a quarter of a typographic
// point along x, it keeps only the lowest and the highest, which looks the same.
func placeCurve(p plane, segment []point, side float64) (points []vg.Point) {
	at := func(k int) vg.Point { return p.at(segment[k].x, segment[k].y+side*segment[k].err) }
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
	// heights gives, for each series of the panel, the y of its point at each x.
	heights []map[vg.Length]vg.Length
}

// paintLine joins the points, a stretch at a time. A stretch ends where the series' turn changes.
func (c curve) paintLine(p plane) {
	start := 0
	for end := 1; end < len(c.points); end++ {
		t := c.turn(c.points[end-1], c.points[end])
		if end+1 < len(c.points) && c.turn(c.points[end], c.points[end+1]) == t {
			continue
		}
		stretch := canvas.ClippedLine(p.area, c.points[start:end+1]...)
		if t == (turn{}) {
			p.Stroke(c.pen.Colour(), lineWidth, stretch, c.pen.Dashes()...)
		} else {
			p.Stroke(c.pen.Colour(), sharedWidth, stretch, t.dashes()...)
		}
		start = end
	}
}

// paintMarkers marks the points.
func (c curve) paintMarkers(p plane) {
	// Markers on every point of a dense line would hide it.
	spacing := vg.Length(0)
	if vg.Length(len(c.points))*6 > p.area.Size().X {
		spacing = 18
	}
	var markers vg.Path
	var last vg.Point // at first the page's corner, which is far from any frame
	n := 0
	for _, at := range c.points {
		if canvas.Inside(p.area, at) && canvas.Distance(at, last) >= spacing {
			t := c.turn(at, at)
			radius := markerRadius
			if len(c.points) == 1 { // it has no others to take turns at, so it is larger than those that will cover it
				radius *= math.Sqrt(float64(1 + 2*t.after))
			}
			if len(c.points) == 1 || t.marks(n) {
				markers = canvas.AppendScaled(markers, c.pen.Marker(), at, vg.Length(radius))
			}
			last = at
			n++
		}
	}
	p.Fill(c.pen.Colour(), markers)
}

func lineKey(p figure.Pen, s *canvas.Surface, at vg.Point) {
	half := canvas.Pt(figure.KeyWidth/2, 0)
	s.Stroke(p.Colour(), lineWidth, canvas.Polyline(at.Sub(half), at.Add(half)), p.Dashes()...)
	s.Fill(p.Colour(), canvas.AppendScaled(nil, p.Marker(), at, markerRadius*1.15))
}
