package charts

import (
	"errors"
	"math"
	"slices"

	"gonum.org/v1/plot/vg"

	"github.com/reweave/reweave/figure"
	"github.com/reweave/reweave/figure/canvas"
)

// Bars draws the series side by side at each x, with error bars of ±Err. X
// usually indexes the axis's Categories. Bars rise from zero, or from the foot
// of a log axis. A cross stands where a value is missing, and a thin line where it is zero.
type Bars []Series

// Prepare implements [figure.Plot].
func (b Bars) Prepare(panel figure.Panel, all *figure.Shared) (figure.Prepared, error) {
	c := newChart(panel)
	traces, err := c.add(b, all.Legend, areaKey)
	var places []float64 // of the groups of bars, transformed
	hasMissing := false
	for k := range traces {
		t := &traces[k]
		listed := slices.Sorted(slices.Values(b[k].X))
		for category := range c.x.Categories {
			if _, found := slices.BinarySearch(listed, float64(category)); !found {
				t.points = append(t.points, point{x: float64(category), y: math.NaN()})
			}
		}
		for _, at := range t.points {
			c.x.Include(at.x)
			places = append(places, c.x.Transform(at.x))
			hasMissing = hasMissing || !figure.Finite(at.y)
		}
	}
	slot := leastGap(places)
	c.x.Lo -= slot / 2
	c.x.Hi += slot / 2
	prepared := c.prepared(func(p plane) {
		width := 0.8 * p.area.Size().X * vg.Length(slot/(c.x.Hi-c.x.Lo)) / vg.Length(len(b))
		for k, t := range traces {
			p.shift = width * (vg.Length(k) - vg.Length(len(b)-1)/2)
			paintBars(p, t, max(0.46*width, 0.2))
		}
	})
	if c.shown > 0 && hasMissing {
		prepared.Note += " × marks a missing value, not a zero."
	}
	return prepared, errors.Join(err, c.x.Fit(0.01, 0.01), fitFromZero(c.y))
}

// leastGap is the least distance between two different places, or 1 if there are not two.
func leastGap(places []float64) float64 {
	slices.Sort(places)
	places = slices.Compact(places)
	least := 1.0
	for i := 1; i < len(places); i++ {
		if gap := places[i] - places[i-1]; i == 1 || gap < least {
			least = gap
		}
	}
	return least
}

// paintBars draws the bars of one series, which reach half a width to each side.
func paintBars(p plane, t trace, half vg.Length) {
	const leastHeight = 1.2
	var bars, whiskers, crosses vg.Path
	for _, at := range t.points {
		foot := p.at(at.x, 0)
		if p.y.Holds(at.y) {
			bar := canvas.Rect(foot.X-half, foot.Y, foot.X+half, p.at(at.x, at.y).Y)
			bar.Max.Y = max(bar.Max.Y, bar.Min.Y+leastHeight)
			bars = append(bars, canvas.ClippedBox(p.area, bar)...)
			whiskers = append(whiskers, p.errorBar(at, min(half/2, 3))...)
		} else if !figure.Finite(at.y) {
			foot.Y = min(max(foot.Y, p.area.Min.Y)+6, p.area.Max.Y-6)
			arm := canvas.Pt(1, 1).Scale(min(max(0.8*half, 1.2), 3))
			crosses = append(crosses, p.dash(foot, arm)...)
			crosses = append(crosses, p.dash(foot, canvas.Perpendicular(arm))...)
		}
	}
	p.Fill(t.pen.Colour(), bars)
	p.Stroke(canvas.Ink, 0.7, whiskers)
	p.Stroke(t.pen.Colour(), 1, crosses)
}

func areaKey(p figure.Pen, s *canvas.Surface, at vg.Point) {
	s.Fill(p.Colour(), canvas.AppendScaled(nil, canvas.Square(), at.Add(canvas.Pt(figure.KeyWidth/2-5, 0)), 5))
}
