package charts

import (
	"errors"
	"image/color"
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
	pens, err := c.add(b, all.Legend, areaKey)
	if err != nil {
		return figure.Prepared{}, err
	}
	slot := b.slot(c.x)
	missing := make([][]float64, len(b))
	for k, series := range b {
		missing[k] = c.missingBars(series)
		c.x.Include(missing[k]...)
	}
	if c.shown > 0 {
		c.x.Cover(c.x.Lo - slot/2)
		c.x.Cover(c.x.Hi + slot/2)
	}
	d := c.prepared(func(p plane) {
		p.gridLines()
		width := 0.8 * p.area.Size().X * vg.Length(slot/(c.x.Hi-c.x.Lo)) / vg.Length(len(b))
		for k, series := range b {
			shift := width * (vg.Length(k) - vg.Length(len(b)-1)/2)
			bars := barPainter{plane: p, colour: pens[k].Colour(), shift: shift, half: max(0.46*width, 0.2)}
			bars.paint(series)
			bars.cross(missing[k])
		}
	})
	if c.shown > 0 && len(slices.Concat(missing...)) > 0 {
		d.Note += " × marks a missing value, not a zero."
	}
	return d, errors.Join(c.x.Fit(0.01, 0.01), fitFromZero(c.y))
}

// missingBars lists where a series has no number: the x of each NaN, and each category that it lacks.
func (c *chart) missingBars(series Series) []float64 {
	var missing []float64
	listed := map[float64]bool{}
	for i, x := range series.X {
		listed[x] = true
		if c.x.Holds(x) && !figure.Finite(series.Y[i]) {
			missing = append(missing, x)
		}
	}
	for category := range c.x.Categories {
		if !listed[float64(category)] {
			missing = append(missing, float64(category))
		}
	}
	return missing
}

// A barPainter draws the bars of one series.
type barPainter struct {
	plane
	colour color.NRGBA
	shift  vg.Length // from each x to the middle of its bar
	half   vg.Length // of a bar's width
}

func (p barPainter) paint(series Series) {
	const leastHeight = 1.2
	var bars, whiskers vg.Path
	for i, y := range series.Y {
		x := series.X[i]
		if !p.x.Holds(x) || !p.y.Holds(y) {
			continue
		}
		top := p.at(x, y).Add(canvas.Pt(p.shift, 0))
		bar := canvas.Rect(top.X-p.half, p.at(x, 0).Y, top.X+p.half, top.Y)
		bar.Max.Y = max(bar.Max.Y, bar.Min.Y+leastHeight)
		bars = append(bars, canvas.ClippedBox(p.area, bar)...)
		whiskers = append(whiskers, p.errorBar(x, y, series.errorAt(i), p.shift, min(p.half/2, 3))...)
	}
	p.Fill(p.colour, bars)
	p.Stroke(canvas.Ink, 0.7, whiskers)
}

// cross marks the foot of the bars that would stand at these x.
func (p barPainter) cross(xs []float64) {
	arm := min(max(0.8*p.half, 1.2), 3)
	var path vg.Path
	for _, x := range xs {
		at := p.at(x, 0).Add(canvas.Pt(p.shift, 0))
		at.Y = min(max(at.Y, p.area.Min.Y)+6, p.area.Max.Y-6)
		for _, way := range []vg.Point{{X: arm, Y: arm}, {X: arm, Y: -arm}} {
			path = append(path, canvas.ClippedLine(p.area, at.Sub(way), at.Add(way))...)
		}
	}
	p.Stroke(p.colour, 1, path)
}

// slot is the room for one group of bars: the least gap between two.
func (b Bars) slot(x *figure.Scale) float64 {
	var places []float64
	for _, series := range b {
		for _, v := range series.X {
			if x.Holds(v) {
				places = append(places, x.Transform(v))
			}
		}
	}
	slices.Sort(places)
	places = slices.Compact(places)
	if len(places) < 2 || len(x.Categories) > 0 {
		return 1
	}
	gap := math.Inf(1)
	for i, v := range places[1:] {
		gap = min(gap, v-places[i])
	}
	return gap
}

func areaKey(p figure.Pen, s *canvas.Surface, at vg.Point) {
	s.Fill(p.Colour(), canvas.AppendScaled(nil, canvas.Square(), at.Add(canvas.Pt(figure.KeyWidth/2-5, 0)), 5))
}
