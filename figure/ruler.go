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

// A ruler is a scale set out along one side of a panel.
type ruler struct {
	ticks   []tick
	label   []string
	slanted bool      // whether the ticks' labels are too wide to lie flat
	reach   vg.Length // how far the ticks' labels extend from the frame
}

// newRuler chooses the ticks for a side of some length, and measures their labels. A nil scale takes no
// room.
func newRuler(s *Scale, length vg.Length, horizontal bool) ruler {
	if s == nil {
		return ruler{}
	}
	r := ruler{ticks: s.ticks(length, horizontal), label: canvas.LabelText.Wrap(s.Label, length, 2)}
	var widest vg.Length
	for _, t := range r.ticks {
		widest = max(widest, t.width())
	}
	r.slanted = horizontal && len(s.Categories) > 0 && widest+4 > length/vg.Length(len(r.ticks))
	switch {
	case r.slanted:
		r.reach = tickRoom + (widest+canvas.TickText.Size)*math.Sqrt2/2
	case horizontal:
		r.reach = tickRoom + canvas.TickText.Size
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
	return r.reach + labelGap + canvas.LabelText.Height(r.label)
}

// overhang is how far the labels of a horizontal ruler pass its two ends.
func (r ruler) overhang(length vg.Length) (before, after vg.Length) {
	for _, t := range r.ticks {
		if r.slanted {
			before = max(before, t.width()*math.Sqrt2/2-t.share*length)
		} else {
			before = max(before, t.width()/2-t.share*length)
			after = max(after, t.width()/2-(1-t.share)*length)
		}
	}
	return before, after
}

// marks draws the ticks along the side from a to b, pointing outwards.
func (r ruler) marks(s *canvas.Surface, a, b, outwards vg.Point) {
	var path vg.Path
	for _, t := range r.ticks {
		at := canvas.Between(a, b, t.share)
		length := vg.Length(3.5)
		if t.label == "" {
			length = 1.8
		}
		path = append(path, canvas.Polyline(at, at.Add(outwards.Scale(length)))...)
	}
	s.Stroke(canvas.Ink, frameWidth, path)
}

func (r ruler) paintBelow(s *canvas.Surface, area vg.Rectangle) {
	a, b := area.Min, canvas.Pt(area.Max.X, area.Min.Y)
	r.marks(s, a, b, canvas.Pt(0, -1))
	for _, t := range r.ticks {
		at := canvas.Between(a, b, t.share).Sub(canvas.Pt(0, tickRoom))
		if r.slanted {
			s.Turned(at.Sub(canvas.Pt(0, 1)), math.Pi/4, func() { t.paint(s, vg.Point{}, canvas.Right) })
		} else {
			t.paint(s, at.Sub(canvas.Pt(0, canvas.TickText.Size/2)), canvas.Centred)
		}
	}
	top := canvas.Between(a, b, 0.5).Sub(canvas.Pt(0, r.reach+labelGap))
	s.Paragraph(canvas.LabelText, top, canvas.Centred, r.label)
}

func (r ruler) paintLeft(s *canvas.Surface, area vg.Rectangle) {
	r.paintUpright(s, area.Min, canvas.Pt(area.Min.X, area.Max.Y), -1, canvas.Right, r.depth())
}

func (r ruler) paintRight(s *canvas.Surface, area vg.Rectangle) {
	r.paintUpright(s, canvas.Pt(area.Max.X, area.Min.Y), area.Max, 1, canvas.Left, r.reach+labelGap)
}

// paintUpright draws a vertical ruler from a to b. side is −1 for one that faces left, and 1 for right.
func (r ruler) paintUpright(s *canvas.Surface, a, b vg.Point, side, align, labelTop vg.Length) {
	r.marks(s, a, b, canvas.Pt(side, 0))
	for _, t := range r.ticks {
		t.paint(s, canvas.Between(a, b, t.share).Add(canvas.Pt(side*tickRoom, 0)), align)
	}
	if len(r.label) > 0 {
		s.Turned(canvas.Between(a, b, 0.5).Add(canvas.Pt(side*labelTop, 0)), math.Pi/2, func() {
			s.Paragraph(canvas.LabelText, vg.Point{}, canvas.Centred, r.label)
		})
	}
}

func (t tick) paint(s *canvas.Surface, at vg.Point, align vg.Length) {
	at.X -= align * t.width()
	s.Text(canvas.TickText, at, canvas.Left, t.label)
	s.Text(exponentText, at.Add(canvas.Pt(canvas.TickText.Width(t.label), 3)), canvas.Left, t.exponent)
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
