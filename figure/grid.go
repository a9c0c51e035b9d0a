package figure

import (
	"slices"

	"gonum.org/v1/plot/vg"

	"github.com/reweave/reweave/figure/canvas"
)

// Lengths are in points.
const (
	fullWidth   = 645 // 860 CSS pixels
	singleWidth = 450 // of a lone chart
	leastWidth  = 160 // of a column
	margin      = 6
	gutter      = 12 // between columns, and between rows
	titleGap    = 5
)

// A grid has the sizes that all panels share. A panel's frame is the box that its data is painted in.
type grid struct {
	tiles   []tile
	columns int

	width  vg.Length // of the figure
	pitch  vg.Length // from the start of one column to that of the next
	indent vg.Length // from the start of a column to its frames
	frame  vg.Point  // the size of every frame
}

// newGrid chooses the sizes, and sets out the tiles' axes for them.
func newGrid(tiles []tile, columns int) *grid {
	g := &grid{tiles: tiles, columns: chooseColumns(len(tiles), columns)}
	n := vg.Length(g.columns)
	g.width = max(fullWidth, leastWidth*n)
	if n == 1 && slices.ContainsFunc(tiles, func(t tile) bool { return t.X != nil }) {
		g.width = singleWidth
	}
	g.pitch = (g.width - 2*margin + gutter) / n
	columnWidth := g.pitch - gutter
	for _, t := range tiles {
		g.frame.Y = max(g.frame.Y, t.frameHeight(columnWidth))
	}
	g.fitGuides(columnWidth)
	// Long labels widen the figure rather than take more than half of a column.
	for wider := columnWidth; g.frame.X < columnWidth/2 && wider < 2*columnWidth; {
		wider += gutter
		g.pitch += gutter
		g.width += gutter * n
		g.fitGuides(wider)
	}
	return g
}

// chooseColumns takes the number that was asked for, or else keeps the grid near to square.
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

// fitGuides sets out the axes in columns of the given width, and gives the frames what is left of it.
func (g *grid) fitGuides(columnWidth vg.Length) {
	var left, right vg.Length // the room on each side of the frames
	for i := range g.tiles {
		t := &g.tiles[i]
		t.yGuide = newGuide(t.Y, g.frame.Y, false)
		t.colourGuide = newGuide(t.Colour, g.frame.Y, false)
		left = max(left, t.yGuide.depth())
		if t.Colour != nil {
			right = max(right, barGap+barWidth+t.colourGuide.depth())
		}
	}
	room := func() vg.Length { return max(columnWidth-left-right, 20) }
	// The labels of the x axis may stick out past its ends. Making room for them changes the ticks, so
	// those are chosen twice.
	for _, t := range g.tiles {
		before, after := newGuide(t.X, room(), true).overhang(room())
		left = max(left, before)
		right = max(right, after)
	}
	g.indent, g.frame.X = left, room()
	for i, t := range g.tiles {
		g.tiles[i].xGuide = newGuide(t.X, g.frame.X, true)
	}
}

// draw paints the rows and then the legend, on a surface that is as tall as they need.
func (g *grid) draw(legend *Legend) *canvas.Surface {
	s := &canvas.Surface{Width: g.width}
	y := vg.Length(-margin) // the top of the next row
	for row := range slices.Chunk(g.tiles, g.columns) {
		var above, below vg.Length
		for i := range row {
			t := &row[i]
			t.titleLines = labelText.Wrap(t.title, g.frame.X-t.letterWidth(), 2)
			t.noteLines = NoteText.Wrap(t.Note, g.frame.X, 4)
			above = max(above, t.headHeight())
			below = max(below, t.footHeight())
		}
		for i, t := range row {
			x := margin + g.pitch*vg.Length(i) + g.indent
			t.draw(s, canvas.Rect(x, y-above-g.frame.Y, x+g.frame.X, y-above))
		}
		y -= above + g.frame.Y + below + gutter
	}
	legendHeight := legend.paint(s, canvas.Pt(g.width/2, y+margin), g.width-2*margin)
	s.Height = vg.Length(int(legendHeight - y + 1))
	return s
}

// A tile is a panel in the grid, with its axes set out and its text wrapped.
type tile struct {
	Prepared
	letter, title string

	xGuide, yGuide, colourGuide guide
	titleLines, noteLines       []string
}

// frameHeight is the height that suits the frame in a column of the given width.
func (t tile) frameHeight(width vg.Length) vg.Length {
	if t.X == nil {
		return min(max(t.Tallest, 130), 40+0.68*width)
	}
	return 50 + 0.42*width
}

func (t tile) letterWidth() vg.Length {
	if t.letter == "" {
		return 0
	}
	return boldText.Width(t.letter) + 4
}

// headHeight is the room above the frame, for the letter and the title.
func (t tile) headHeight() vg.Length {
	if t.letter != "" && len(t.titleLines) == 0 {
		return titleGap + boldText.Leading()
	}
	return titleGap + labelText.Height(t.titleLines)
}

// footHeight is the room below the frame, for the x axis and the note.
func (t tile) footHeight() vg.Length {
	if len(t.noteLines) == 0 {
		return t.xGuide.depth()
	}
	return t.xGuide.depth() + labelGap + NoteText.Height(t.noteLines)
}

func (t tile) draw(s *canvas.Surface, frame vg.Rectangle) {
	head := canvas.Pt(frame.Min.X, frame.Max.Y+t.headHeight())
	s.Paragraph(boldText, head, canvas.Left, []string{t.letter})
	s.Paragraph(labelText, head.Add(canvas.Pt(t.letterWidth(), 0)), canvas.Left, t.titleLines)
	foot := canvas.Pt(canvas.Middle(frame).X, frame.Min.Y-t.xGuide.depth()-labelGap)
	s.Paragraph(NoteText, foot, canvas.Centred, t.noteLines)
	if t.Paint == nil {
		s.Text(NoteText, canvas.Middle(frame), canvas.Centred, "no data")
	} else {
		t.Paint(s, frame)
	}
	if t.X != nil {
		s.Stroke(canvas.Ink, frameWidth, frame.Path())
		t.xGuide.paintBelow(s, frame)
		t.yGuide.paintLeft(s, frame)
	}
	if t.Colour != nil {
		t.colourGuide.paintRight(s, paintColourBar(s, frame))
	}
}
