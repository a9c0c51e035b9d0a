package figure

import (
	"math"

	"gonum.org/v1/plot/vg"

	"github.com/reweave/reweave/figure/canvas"
)

const (
	frameWidth = 0.6
	barGap     = 5 // from the frame to a colour bar
	barWidth   = 7
	tickRoom   = 6 // from the frame to a tick's label
	labelGap   = 4 // from there to the axis's label
)

// A guide is what a reader sees of a scale: the ticks and labels along one side of a panel or a colour bar.
type guide struct {
	ticks   []tick
	minor   []vg.Length
	label   []string
	style   canvas.Style // of the label
	slanted bool         // whether the ticks' labels are too wide to lie flat
	depth   vg.Length    // how far it all extends from the frame
}

// newGuide chooses the ticks for a side of some length, and measures their labels. A nil scale takes no room.
func (t *typography) newGuide(s *Scale, length vg.Length, horizontal bool) (g guide) {
	if s == nil {
		return g
	}
	g.ticks, g.minor = s.ticks(length, horizontal)
	g.style = t.label
	g.label = t.wrap(t.label, s.Label, length, 2)
	var extent vg.Length // of the ticks' labels, away from the frame
	for i, tick := range g.ticks {
		extent = max(extent, tick.width())
		if len(s.Categories) > 0 {
			t.compare(s.Categories[i], tick.label) // they differ if one was shortened, or passed over
		}
	}
	g.slanted = horizontal && len(s.Categories) > 0 && extent+4 > length/vg.Length(len(g.ticks))
	if g.slanted {
		extent = (extent + em) / math.Sqrt2
	} else if horizontal {
		extent = em
	}
	g.depth = tickRoom + extent + blockHeight(g.style, g.label)
	return g
}

// blockHeight is the height of some lines, with the gap that sets them apart.
func blockHeight(style canvas.Style, lines []string) vg.Length {
	if lines == nil {
		return 0
	}
	return labelGap + style.Height(lines)
}

// overhang is how far the labels of a horizontal guide pass its two ends.
func (g guide) overhang(length vg.Length) (before, after vg.Length) {
	for _, t := range g.ticks {
		left, right := t.width()/2, t.width()/2
		if g.slanted {
			left, right = t.width()/math.Sqrt2, 0
		}
		before = max(before, left-t.fraction*length)
		after = max(after, right-(1-t.fraction)*length)
	}
	return before, after
}

// The ways that a guide can face.
var leftwards, downwards, rightwards = canvas.Pt(-1, 0), canvas.Pt(0, -1), canvas.Pt(1, 0)

// paint draws the guide along the side from a to b, facing one way.
func (g guide) paint(s *canvas.Surface, a, b, facing vg.Point) {
	place := func(along, out vg.Length) vg.Point { return canvas.Between(a, b, along).Add(facing.Scale(out)) }
	var marks vg.Path
	for _, fraction := range g.minor {
		marks = append(marks, canvas.Polyline(place(fraction, 0), place(fraction, 1.8))...)
	}
	for _, t := range g.ticks {
		marks = append(marks, canvas.Polyline(place(t.fraction, 0), place(t.fraction, 3.5))...)
		switch {
		case g.slanted:
			s.Rotated(place(t.fraction, tickRoom+1), math.Pi/4, func() { t.paint(s, vg.Point{}, canvas.Right) })
		case facing == downwards:
			t.paint(s, place(t.fraction, tickRoom+em/2.0), canvas.Centred)
		default: // its near end is at the tick
			t.paint(s, place(t.fraction, tickRoom), (1-facing.X)/2)
		}
	}
	s.Stroke(canvas.Ink, frameWidth, marks)

	top := place(0.5, g.depth-g.style.Height(g.label))
	if facing == downwards {
		s.Paragraph(g.style, top, canvas.Centred, g.label)
		return
	}
	if facing == leftwards {
		top = place(0.5, g.depth)
	}
	s.Rotated(top, math.Pi/2, func() { s.Paragraph(g.style, vg.Point{}, canvas.Centred, g.label) })
}

func (t tick) paint(s *canvas.Surface, at vg.Point, align vg.Length) {
	at.X -= align * t.width()
	s.Text(tickText, at, canvas.Left, t.label)
	s.Text(exponentText, at.Add(canvas.Pt(tickText.Width(t.label), 3)), canvas.Left, t.exponent)
}

// paintColourBar draws the guide with its bar, beside a frame.
func (g guide) paintColourBar(s *canvas.Surface, frame vg.Rectangle) {
	const steps = 64
	bar := canvas.Rect(frame.Max.X+barGap, frame.Min.Y, frame.Max.X+barGap+barWidth, frame.Max.Y)
	for i := range steps { // each covers the rest of the bar, so that no seam shows
		rest := bar
		rest.Min.Y += vg.Length(i) * bar.Size().Y / steps
		s.Fill(canvas.Viridis(float64(i)/(steps-1)), rest.Path())
	}
	s.Stroke(canvas.Ink, frameWidth, bar.Path())
	g.paint(s, canvas.Pt(bar.Max.X, bar.Min.Y), bar.Max, rightwards)
}
