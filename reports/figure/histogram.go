package figure

import (
	"errors"
	"fmt"
	"math"

	"gonum.org/v1/plot/vg"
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

func (h Histogram) prepare(x, y Axis, all *shared) (drawing, error) {
	if h.Bins < 0 || h.Bins > maxBins {
		return drawing{}, fmt.Errorf("a histogram has 1 to %d bins, not %d", maxBins, h.Bins)
	}
	if y.Label == "" {
		y.Label = "count"
	}
	c := newChart(x, y)
	for _, sample := range h.Samples {
		for _, v := range sample.Values {
			if c.admit(v, 1) {
				c.x.include(v)
			}
		}
	}
	extent := *c.x
	if err := extent.fit(0, 0); err != nil {
		return drawing{}, err
	}
	b := chooseBins(&extent, h.Bins, c.shown/max(1, len(h.Samples)))
	c.x.cover(b.edge(0))
	c.x.cover(b.edge(b.n))
	pens, counts := make([]pen, len(h.Samples)), make([][]float64, len(h.Samples))
	for k, sample := range h.Samples {
		pens[k], counts[k] = all.legend.pen(sample.Name, stepKey), b.count(&extent, sample.Values)
		c.y.include(counts[k]...)
	}
	return c.drawing(func(s *sheet, p plane) {
		p.gridLines(s)
		for k, pen := range pens {
			corner := func(edge int, count float64) vg.Point { return p.place(b.edge(edge), c.y.transform(count)) }
			steps := []vg.Point{corner(0, 0)}
			for i, n := range counts[k] {
				steps = append(steps, corner(i, n), corner(i+1, n))
			}
			steps = append(steps, corner(b.n, 0))
			s.fill(translucent(pen.colour(), 0.45/float64(len(pens))), clippedPolygon(p.area, steps...))
			var dashes []vg.Length
			if h.Samples[k].Name != "" {
				dashes = pen.dashes()
			}
			s.stroke(pen.colour(), 1.1, clippedLine(p.area, steps...), dashes...)
		}
	}), errors.Join(c.x.fit(0.02, 0.02), c.y.fitFromZero())
}

// bins cut transformed values into n equal intervals.
type bins struct {
	start, width float64
	n            int
}

// chooseBins covers the scale with n bins, or by default with about 2∛size
// (the Rice rule) of a round width.
func chooseBins(s *scale, n, size int) bins {
	span := s.hi - s.lo
	if n > 0 {
		return bins{s.lo, span / float64(n), n}
	}
	n = min(max(int(2*math.Cbrt(float64(size))), 8), 60)
	if s.Log {
		return bins{s.lo, span / float64(n), n}
	}
	width, _ := roundStep(span / float64(n) / 1.5)
	if s.fractional {
		start := math.Floor(s.lo/width) * width
		return bins{start, width, max(1, int(math.Ceil((s.hi-start)/width-1e-9)))}
	}
	if span <= 30 || len(s.Categories) > 0 {
		width = 1
	}
	start := math.Ceil(s.lo) - 0.5
	return bins{start, width, max(0, int((math.Floor(s.hi)-start)/width)) + 1}
}

func (b bins) edge(i int) float64 { return b.start + float64(i)*b.width }

// count tallies the values within the scale. One on an edge goes in the bin
// above, if there is one.
func (b bins) count(s *scale, values []float64) []float64 {
	counts := make([]float64, b.n)
	for _, v := range values {
		if t := s.transform(v); s.holds(v) && s.lo <= t && t <= s.hi {
			counts[min(max(int((t-b.start)/b.width+1e-9), 0), b.n-1)]++
		}
	}
	return counts
}

func stepKey(p pen, s *sheet, at vg.Point) {
	box := rect(at.X-5, at.Y-4, at.X+keyWidth/2, at.Y+4).Path()
	s.fill(translucent(p.colour(), 0.25), box)
	s.stroke(p.colour(), 1.1, box, p.dashes()...)
}
