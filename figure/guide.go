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
	label   []string
	style   canvas.Style // of the label
	slanted bool         // whether the ticks' labels are too wide to lie flat
	reach   vg.Length    // how far the ticks' labels extend from the frame
}

// newGuide chooses the ticks for a side of some length, and measures their labels. A nil scale takes no room.
func (t *typography) newGuide(s *Scale, length vg.Length, horizontal bool) guide {
	if s == nil {
		return guide{}
	}
	g := guide{ticks: s.ticks(length, horizontal), label: t.wrap(t.label, s.Label, length, 2), style: t.label}
	var widest vg.Length
	for i, tick := range g.ticks {
		widest = max(widest, tick.width())
		if len(s.Categories) > 0 {
			t.compare(s.Categories[i], tick.label) // they differ if one was shortened, or passed over
		}
	}
	g.slanted = horizontal && len(s.Categories) > 0 && widest+4 > length/vg.Length(len(g.ticks))
	switch {
	case g.slanted:
		g.reach = tickRoom + (widest+tickText.Size)*math.Sqrt2/2
	case horizontal:
		g.reach = tickRoom + tickText.Size
	default:
		g.reach = tickRoom + widest
	}
	return g
}

// depth is the room that the guide takes beside the frame.
func (g guide) depth() vg.Length {
	if len(g.label) == 0 {
		return g.reach
	}
	return g.reach + labelGap + g.style.Height(g.label)
}

// overhang is how far the labels of a horizontal guide pass its two ends.
func (g guide) overhang(length vg.Length) (before, after vg.Length) {
	for _, t := range g.ticks {
		if g.slanted {
			before = max(before, t.width()*math.Sqrt2/2-t.fraction*length)
		} else {
			before = max(before, t.width()/2-t.fraction*length)
			after = max(after, t.width()/2-(1-t.fraction)*length)
		}
	}
	return before, after
}

// marks draws the ticks along the side from a to b, pointing outwards.
func (g guide) marks(s *canvas.Surface, a, b, outwards vg.Point) {
	var path vg.Path
	for _, t := range g.ticks {
		at := canvas.Between(a, b, t.fraction)
		length := vg.Length(3.5)
		if t.label == "" {
			length = 1.8
		}
		path = append(path, canvas.Polyline(at, at.Add(outwards.Scale(length)))...)
	}
	s.Stroke(canvas.Ink, frameWidth, path)
}

func (g guide) paintBelow(s *canvas.Surface, area vg.Rectangle) {
	a, b := area.Min, canvas.Pt(area.Max.X, area.Min.Y)
	g.marks(s, a, b, canvas.Pt(0, -1))
	for _, t := range g.ticks {
		at := canvas.Between(a, b, t.fraction).Sub(canvas.Pt(0, tickRoom))
		if g.slanted {
			s.Rotated(at.Sub(canvas.Pt(0, 1)), math.Pi/4, func() { t.paint(s, vg.Point{}, canvas.Right) })
		} else {
			t.paint(s, at.Sub(canvas.Pt(0, tickText.Size/2)), canvas.Centred)
		}
	}
	top := canvas.Between(a, b, 0.5).Sub(canvas.Pt(0, g.reach+labelGap))
	s.Paragraph(g.style, top, canvas.Centred, g.label)
}

func (g guide) paintLeft(s *canvas.Surface, area vg.Rectangle) {
	g.paintVertical(s, area.Min, canvas.Pt(area.Min.X, area.Max.Y), -1, canvas.Right, g.depth())
}

func (g guide) paintRight(s *canvas.Surface, area vg.Rectangle) {
	g.paintVertical(s, canvas.Pt(area.Max.X, area.Min.Y), area.Max, 1, canvas.Left, g.reach+labelGap)
}

// paintVertical draws a vertical guide from a to b. side is −1 for one that faces left, and 1 for right.
func (g guide) paintVertical(s *canvas.Surface, a, b vg.Point, side, align, labelTop vg.Length) {
	g.marks(s, a, b, canvas.Pt(side, 0))
	for _, t := range g.ticks {
		t.paint(s, canvas.Between(a, b, t.fraction).Add(canvas.Pt(side*tickRoom, 0)), align)
	}
	if len(g.label) > 0 {
		s.Rotated(canvas.Between(a, b, 0.5).Add(canvas.Pt(side*labelTop, 0)), math.Pi/2, func() {
			s.Paragraph(g.style, vg.Point{}, canvas.Centred, g.label)
		})
	}
}

func (t tick) paint(s *canvas.Surface, at vg.Point, align vg.Length) {
	at.X -= align * t.width()
	s.Text(tickText, at, canvas.Left, t.label)
	s.Text(exponentText, at.Add(canvas.Pt(tickText.Width(t.label), 3)), canvas.Left, t.exponent)
}

// paintColourBar draws the bar beside the area, and returns its frame.
func paintColourBar(s *canvas.Surface, area vg.Rectangle) vg.Rectangle {
	const steps = 64
	bar := canvas.Rect(area.Max.X+barGap, area.Min.Y, area.Max.X+barGap+barWidth, area.Max.Y)
	step := bar.Size().Y / steps
	for i := range steps {
		y := bar.Min.Y + vg.Length(i)*step
		box := canvas.Rect(bar.Min.X, y, bar.Max.X, y+step+canvas.Overlap)
		s.Fill(canvas.Viridis(float64(i)/(steps-1)), canvas.ClippedBox(bar, box))
	}
	s.Stroke(canvas.Ink, frameWidth, bar.Path())
	return bar
}
