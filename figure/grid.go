package figure

import (
	"slices"

	"gonum.org/v1/plot/vg"

	"github.com/reweave/reweave/figure/canvas"
)

// A tile is a panel in its place in the grid, with its rulers and its wrapped text.
type tile struct {
	Prepared
	letter, title string

	area                  vg.Rectangle // inside the frame
	below, beside, bar    ruler
	titleLines, noteLines []string
}

const (
	fullWidth   = 645 // 860 CSS pixels
	singleWidth = 450 // of a lone chart
	leastWidth  = 160 // of a column
	margin      = 6
	gutter      = 12
	titleGap    = 5
)

// arrange lays the tiles out and draws them. All frames have one size, and the surface is as
// tall as they and their labels need.
func arrange(tiles []tile, columns int, l *Legend) *canvas.Surface {
	columns = chooseColumns(len(tiles), columns)
	charts := slices.ContainsFunc(tiles, func(c tile) bool { return c.X != nil })
	width := max(fullWidth, leastWidth*vg.Length(columns))
	if columns == 1 && charts {
		width = singleWidth
	}
	pitch := (width - 2*margin + gutter) / vg.Length(columns)
	frame := canvas.Pt(pitch-gutter, 0)
	for _, c := range tiles {
		frame.Y = max(frame.Y, c.height(frame.X))
	}
	indent, room := fitRulers(tiles, frame)
	// Long labels widen the page rather than take more than half of a column.
	least, most := frame.X/2, 2*frame.X
	for room < least && frame.X < most {
		frame.X += gutter
		pitch += gutter
		width += gutter * vg.Length(columns)
		indent, room = fitRulers(tiles, frame)
	}
	frame.X = room

	y := vg.Length(-margin) // downwards from the top of the page
	for row := range slices.Chunk(tiles, columns) {
		var above, below vg.Length
		for i := range row {
			c := &row[i]
			c.titleLines = canvas.LabelText.Wrap(c.title, frame.X-c.letterWidth(), 2)
			c.noteLines = canvas.NoteText.Wrap(c.Note, frame.X, 4)
			above = max(above, c.headHeight())
			below = max(below, c.footHeight())
		}
		for i := range row {
			x := margin + pitch*vg.Length(i) + indent
			row[i].area = canvas.Rect(x, y-above-frame.Y, x+frame.X, y-above)
		}
		y -= above + frame.Y + below + gutter
	}
	s := &canvas.Surface{Width: width}
	for _, c := range tiles {
		c.draw(s)
	}
	legendHeight := l.paint(s, canvas.Pt(width/2, y+margin), width-2*margin)
	s.Height = vg.Length(int(legendHeight - y + 1))
	return s
}

// chooseColumns follows the notebook, or else keeps the grid near to square.
func chooseColumns(panels, asked int) int {
	switch {
	case asked > 0:
		return min(asked, panels)
	case panels == 4:
		return 2
	case panels > 9:
		return 4
	}
	return min(panels, 3)
}

// fitRulers sets out the axes in tiles of the given size, and returns where
// the frame starts and how wide it is.
func fitRulers(tiles []tile, size vg.Point) (indent, width vg.Length) {
	var outdent vg.Length
	for i := range tiles {
		c := &tiles[i]
		c.beside = newRuler(c.Y, size.Y, false)
		c.bar = newRuler(c.Colour, size.Y, false)
		indent = max(indent, c.beside.depth())
		if c.Colour != nil {
			outdent = max(outdent, barGap+barWidth+c.bar.depth())
		}
	}
	room := func() vg.Length { return max(size.X-indent-outdent, 20) }
	// The labels below may need wider margins, which changes the labels.
	for _, c := range tiles {
		before, after := newRuler(c.X, room(), true).overhang(room())
		indent = max(indent, before)
		outdent = max(outdent, after)
	}
	for i := range tiles {
		tiles[i].below = newRuler(tiles[i].X, room(), true)
	}
	return indent, room()
}

// height is that of the frame in a tile of the given width.
func (c tile) height(width vg.Length) vg.Length {
	if c.X == nil {
		return min(max(c.Tallest, 130), 40+0.68*width)
	}
	return 50 + 0.42*width
}

func (c tile) letterWidth() vg.Length {
	if c.letter == "" {
		return 0
	}
	return canvas.LetterText.Width(c.letter) + 4
}

func (c tile) headHeight() vg.Length {
	if c.letter != "" && len(c.titleLines) == 0 {
		return titleGap + canvas.LetterText.Leading()
	}
	return titleGap + canvas.LabelText.Height(c.titleLines)
}

func (c tile) footHeight() vg.Length {
	if len(c.noteLines) == 0 {
		return c.below.depth()
	}
	return c.below.depth() + labelGap + canvas.NoteText.Height(c.noteLines)
}

func (c tile) draw(s *canvas.Surface) {
	head := canvas.Pt(c.area.Min.X, c.area.Max.Y+c.headHeight())
	s.Paragraph(canvas.LetterText, head, canvas.Left, []string{c.letter})
	s.Paragraph(canvas.LabelText, head.Add(canvas.Pt(c.letterWidth(), 0)), canvas.Left, c.titleLines)
	foot := canvas.Pt(canvas.Middle(c.area).X, c.area.Min.Y-c.below.depth()-labelGap)
	s.Paragraph(canvas.NoteText, foot, canvas.Centred, c.noteLines)
	if c.Paint == nil {
		s.Text(canvas.NoteText, canvas.Middle(c.area), canvas.Centred, "no data")
	} else {
		c.Paint(s, c.area)
	}
	if c.X != nil {
		s.Stroke(canvas.Ink, frameWidth, c.area.Path())
		c.below.paintBelow(s, c.area)
		c.beside.paintLeft(s, c.area)
	}
	if c.Colour != nil {
		c.bar.paintRight(s, paintColourBar(s, c.area))
	}
}
