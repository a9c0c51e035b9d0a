package figure

import (
	"math"
	"slices"

	"gonum.org/v1/plot/vg"
)

const (
	frameWidth = 0.6
	tickRoom   = 6 // from the frame to a tick's label
	labelGap   = 4 // from there to the axis's label
)

// A ruler is a scale set out along one side of a panel.
type ruler struct {
	ticks   []tick
	label   []string
	slanted bool      // whether the ticks' labels are too wide to lie flat
	reach   vg.Length // how far the ticks' labels extend from the frame
}

func newRuler(s *scale, length vg.Length, horizontal bool) ruler {
	if s == nil {
		return ruler{}
	}
	r := ruler{ticks: s.ticks(length, horizontal), label: labelText.wrap(s.Label, length, 2)}
	var widest vg.Length
	for _, t := range r.ticks {
		widest = max(widest, t.width())
	}
	r.slanted = horizontal && len(s.Categories) > 0 && widest+4 > length/vg.Length(len(r.ticks))
	switch {
	case r.slanted:
		r.reach = tickRoom + (widest+tickText.size)*math.Sqrt2/2
	case horizontal:
		r.reach = tickRoom + tickText.size
	default:
		r.reach = tickRoom + widest
	}
	return r
}

// depth is the room that the ruler takes beside the frame.
func (r ruler) depth() vg.Length {
	if len(r.label) == 0 {
		return r.reach
	}
	return r.reach + labelGap + labelText.height(r.label)
}

// overhang is how far the labels of a horizontal ruler pass its two ends.
func (r ruler) overhang(length vg.Length) (before, after vg.Length) {
	for _, t := range r.ticks {
		if r.slanted {
			before = max(before, t.width()*math.Sqrt2/2-t.share*length)
		} else {
			before, after = max(before, t.width()/2-t.share*length), max(after, t.width()/2-(1-t.share)*length)
		}
	}
	return before, after
}

// marks draws the ticks along the side from a to b, pointing outwards.
func (r ruler) marks(s *sheet, a, b, outwards vg.Point) {
	var path vg.Path
	for _, t := range r.ticks {
		at, length := between(a, b, t.share), vg.Length(3.5)
		if t.label == "" {
			length = 1.8
		}
		path = slices.Concat(path, polyline(at, at.Add(outwards.Scale(length))))
	}
	s.stroke(ink, frameWidth, path)
}

func (r ruler) paintBelow(s *sheet, area vg.Rectangle) {
	a, b := area.Min, pt(area.Max.X, area.Min.Y)
	r.marks(s, a, b, pt(0, -1))
	for _, t := range r.ticks {
		at := between(a, b, t.share).Sub(pt(0, tickRoom))
		if r.slanted {
			s.turned(at.Sub(pt(0, 1)), math.Pi/4, func() { t.paint(s, vg.Point{}, right) })
		} else {
			t.paint(s, at.Sub(pt(0, tickText.size/2)), centred)
		}
	}
	s.paragraph(labelText, between(a, b, 0.5).Sub(pt(0, r.reach+labelGap)), centred, r.label)
}

func (r ruler) paintLeft(s *sheet, area vg.Rectangle) {
	r.paintUpright(s, area.Min, pt(area.Min.X, area.Max.Y), -1, right, r.depth())
}

func (r ruler) paintRight(s *sheet, area vg.Rectangle) {
	r.paintUpright(s, pt(area.Max.X, area.Min.Y), area.Max, 1, left, r.reach+labelGap)
}

func (r ruler) paintUpright(s *sheet, a, b vg.Point, side, align, labelTop vg.Length) {
	r.marks(s, a, b, pt(side, 0))
	for _, t := range r.ticks {
		t.paint(s, between(a, b, t.share).Add(pt(side*tickRoom, 0)), align)
	}
	if len(r.label) > 0 {
		s.turned(between(a, b, 0.5).Add(pt(side*labelTop, 0)), math.Pi/2, func() {
			s.paragraph(labelText, vg.Point{}, centred, r.label)
		})
	}
}

func (t tick) paint(s *sheet, at vg.Point, align vg.Length) {
	at.X -= align * t.width()
	s.text(tickText, at, left, t.label)
	s.text(exponentText, at.Add(pt(tickText.width(t.label), 3)), left, t.exponent)
}
