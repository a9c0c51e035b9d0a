package figure

import (
	"errors"
	"math"
	"slices"

	"gonum.org/v1/plot/vg"
)

// Bars stands the series side by side at each x, with error bars of ±Err. X
// usually indexes the axis's Categories. Bars rise from zero, or from the foot
// of a log axis.
type Bars []Series

func (b Bars) prepare(x, y Axis, all *shared) (drawing, error) {
	c := newChart(x, y)
	pens, err := c.add(b, &all.legend, areaKey)
	if err != nil {
		return drawing{}, err
	}
	slot := b.slot(c.x)
	if c.shown > 0 {
		c.x.cover(c.x.lo - slot/2)
		c.x.cover(c.x.hi + slot/2)
	}
	return c.drawing(func(s *sheet, p plane) {
		p.gridLines(s)
		width := 0.8 * p.area.Size().X * vg.Length(slot/(c.x.hi-c.x.lo)) / vg.Length(len(b))
		half := max(0.46*width, 0.2)
		for k, series := range b {
			shift := width * (vg.Length(k) - vg.Length(len(b)-1)/2)
			var bars, whiskers vg.Path
			for i, y := range series.Y {
				if x := series.X[i]; c.holds(x, y) {
					top := p.at(x, y).Add(pt(shift, 0))
					bars = append(bars, clippedBox(p.area, rect(top.X-half, p.at(x, 0).Y, top.X+half, top.Y))...)
					whiskers = append(whiskers, p.errorBar(x, y, series.spread(i), shift, min(half/2, 3))...)
				}
			}
			s.fill(pens[k].solid(), bars)
			s.stroke(ink, 0.7, whiskers)
		}
	}), errors.Join(c.x.fit(0.01, 0.01), c.y.fitFromZero())
}

// slot is the room for one group of bars: the least gap between two.
func (b Bars) slot(x *scale) float64 {
	var places []float64
	for _, series := range b {
		for _, v := range series.X {
			if x.holds(v) {
				places = append(places, x.transform(v))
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

// fitFromZero fits an axis along which lengths are compared.
func (s *scale) fitFromZero() error {
	if s.Log {
		if s.seen {
			s.cover(s.lo - 0.3)
		}
		return s.fit(0, pad)
	}
	if s.lo < 0 {
		s.cover(0)
		return s.fit(pad, pad)
	}
	if s.Min == nil && (s.Max == nil || *s.Max > 0) {
		s.Min = new(0.0)
	}
	return s.fit(0, pad)
}

func areaKey(p pen, s *sheet, at vg.Point) {
	s.fill(p.solid(), appendScaled(nil, square(), at.Add(pt(keyWidth/2-5, 0)), 5))
}
