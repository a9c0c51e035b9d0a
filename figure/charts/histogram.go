package charts

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/plot/vg"

	"github.com/reweave/reweave/figure"
	"github.com/reweave/reweave/figure/canvas"
	"github.com/reweave/reweave/internal/list"
)

// A Histogram counts the values of each sample in the same bins, which are
// equally wide on the x axis, whether it is linear or logarithmic.
type Histogram struct {
	Samples []Sample
	Bins    int // 0 chooses, and keeps whole numbers in the middle of bins
}

// A Sample is a named list of values.
type Sample struct {
	Name   string // for the legend; may be empty
	Values []float64
}

const maxBins = 1000

// Prepare implements [figure.Plot].
func (h Histogram) Prepare(panel figure.Panel, all *figure.Shared) (figure.Prepared, error) {
	if h.Bins < 0 || h.Bins > maxBins {
		return figure.Prepared{}, fmt.Errorf("a histogram has 1 to %d bins, not %d", maxBins, h.Bins)
	}
	panel.Y.Label = cmp.Or(panel.Y.Label, "count")
	c := newChart(panel)
	for _, sample := range h.Samples {
		for _, v := range sample.Values {
			if c.count(v, 1) {
				c.x.Include(v)
			}
		}
	}
	extent := *c.x
	if err := extent.Fit(0, 0); err != nil {
		return figure.Prepared{}, err
	}
	edges := chooseBins(&extent, h.Bins, c.shown/max(1, len(h.Samples)))
	var traces []trace // of each sample's steps, whose x is transformed
	for _, sample := range h.Samples {
		counts := edges.count(&extent, sample.Values)
		c.y.Include(counts...)
		heights := slices.Concat([]float64{0}, counts, []float64{0})
		var corners []point
		for i, edge := range edges {
			c.x.Cover(edge)
			corners = append(corners, point{x: edge, y: heights[i]}, point{x: edge, y: heights[i+1]})
		}
		traces = append(traces, trace{all.Legend.Pen(sample.Name, stepKey), corners})
	}
	return c.prepared(func(p plane) {
		for _, t := range traces {
			steps := list.Map(t.points, func(at point) vg.Point { return p.place(at.x, c.y.Transform(at.y)) })
			p.Fill(canvas.Translucent(t.pen.Colour(), 0.45/float64(len(traces))), canvas.ClippedPolygon(p.area, steps...))
			p.Stroke(t.pen.Colour(), 1.1, canvas.ClippedLine(p.area, steps...), t.pen.Dashes()...)
		}
	}), errors.Join(c.x.Fit(0.02, 0.02), fitFromZero(c.y))
}

// equalBins has n bins of one width.
func equalBins(start, width float64, n int) (edges bins) {
	for i := range n + 1 {
		edges = append(edges, start+float64(i)*width)
	}
	return edges
}

// chooseBins covers the scale with n bins, or by default with about 2∛size
// (the Rice rule) of a round width.
func chooseBins(s *figure.Scale, n, size int) bins {
	span := s.Hi - s.Lo
	isRound := n == 0 && !s.Log
	n = cmp.Or(n, min(max(int(2*math.Cbrt(float64(size))), 8), 60))
	if !isRound {
		return equalBins(s.Lo, span/float64(n), n)
	}
	width, _ := figure.RoundStep(span / float64(n) / 1.5)
	if s.Fractional {
		start := math.Floor(s.Lo/width) * width
		return equalBins(start, width, max(1, int(math.Ceil((s.Hi-start)/width-1e-9))))
	}
	if span <= 30 || len(s.Categories) > 0 {
		width = 1
	}
	start := math.Ceil(s.Lo) - 0.5
	return equalBins(start, width, max(0, int((math.Floor(s.Hi)-start)/width))+1)
}

// count tallies the values within the scale.
func (edges bins) count(s *figure.Scale, values []float64) []float64 {
	counts := make([]float64, len(edges)-1)
	rounding := 1e-9 * (edges[1] - edges[0]) // by which a value on an edge may seem to lie below it
	for _, v := range values {
		t := s.Transform(v)
		if s.Holds(v) && s.Lo <= t && t <= s.Hi {
			counts[edges.of(t+rounding)]++
		}
	}
	return counts
}

func stepKey(p figure.Pen, s *canvas.Surface, at vg.Point) {
	box := canvas.Rect(at.X-5, at.Y-4, at.X+figure.KeyWidth/2, at.Y+4).Path()
	s.Fill(canvas.Translucent(p.Colour(), 0.25), box)
	s.Stroke(p.Colour(), 1.1, box, p.Dashes()...)
}
