package charts

import (
	"cmp"
	"errors"
	"fmt"
	"math"

	"gonum.org/v1/plot/vg"

	"github.com/reweave/reweave/figure"
	"github.com/reweave/reweave/figure/canvas"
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
	b := chooseBins(&extent, h.Bins, c.shown/max(1, len(h.Samples)))
	c.x.Cover(b.edge(0))
	c.x.Cover(b.edge(b.n))
	pens := make([]figure.Pen, len(h.Samples))
	counts := make([][]float64, len(h.Samples))
	for k, sample := range h.Samples {
		pens[k] = all.Legend.Pen(sample.Name, stepKey)
		counts[k] = b.count(&extent, sample.Values)
		c.y.Include(counts[k]...)
	}
	return c.prepared(func(p plane) {
		for k, pen := range pens {
			corner := func(edge int, count float64) vg.Point { return p.place(b.edge(edge), c.y.Transform(count)) }
			steps := []vg.Point{corner(0, 0)}
			for i, n := range counts[k] {
				steps = append(steps, corner(i, n), corner(i+1, n))
			}
			steps = append(steps, corner(b.n, 0))
			p.Fill(canvas.Translucent(pen.Colour(), 0.45/float64(len(pens))), canvas.ClippedPolygon(p.area, steps...))
			p.Stroke(pen.Colour(), 1.1, canvas.ClippedLine(p.area, steps...), pen.Dashes()...)
		}
	}), errors.Join(c.x.Fit(0.02, 0.02), fitFromZero(c.y))
}

// bins cut transformed values into n equal intervals.
type bins struct {
	start, width float64
	n            int
}

// chooseBins covers the scale with n bins, or by default with about 2∛size
// (the Rice rule) of a round width.
func chooseBins(s *figure.Scale, n, size int) bins {
	span := s.Hi - s.Lo
	isRound := n == 0 && !s.Log
	n = cmp.Or(n, min(max(int(2*math.Cbrt(float64(size))), 8), 60))
	if !isRound {
		return bins{s.Lo, span / float64(n), n}
	}
	width, _ := figure.RoundStep(span / float64(n) / 1.5)
	if s.Fractional {
		start := math.Floor(s.Lo/width) * width
		return bins{start, width, max(1, int(math.Ceil((s.Hi-start)/width-1e-9)))}
	}
	if span <= 30 || len(s.Categories) > 0 {
		width = 1
	}
	start := math.Ceil(s.Lo) - 0.5
	return bins{start, width, max(0, int((math.Floor(s.Hi)-start)/width)) + 1}
}

func (b bins) edge(i int) float64 { return b.start + float64(i)*b.width }

// count tallies the values within the scale. One on an edge goes in the bin
// above, if there is one.
func (b bins) count(s *figure.Scale, values []float64) []float64 {
	counts := make([]float64, b.n)
	for _, v := range values {
		t := s.Transform(v)
		if s.Holds(v) && s.Lo <= t && t <= s.Hi {
			counts[min(max(int((t-b.start)/b.width+1e-9), 0), b.n-1)]++
		}
	}
	return counts
}

func stepKey(p figure.Pen, s *canvas.Surface, at vg.Point) {
	box := canvas.Rect(at.X-5, at.Y-4, at.X+figure.KeyWidth/2, at.Y+4).Path()
	s.Fill(canvas.Translucent(p.Colour(), 0.25), box)
	s.Stroke(p.Colour(), 1.1, box, p.Dashes()...)
}
