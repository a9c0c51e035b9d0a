package figure

import (
	"cmp"
	"slices"

	"gonum.org/v1/plot/vg"

	"github.com/reweave/reweave/figure/canvas"
)

// Lengths are in points, before the figure is scaled to its font.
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
	typography
	tiles   []tile
	columns int
	legend  *Legend

	zoom  vg.Length // scales the finished figure to its font
	asked vg.Point  // the width and the height that it must have before that, or 0

	width, height vg.Length // of the figure
	pitch         vg.Length // from the start of one column to that of the next
	indent        vg.Length // from the start of a column to its frames
	frame         vg.Point  // the size of every frame
}

// newGrid chooses the sizes that were not asked for, and sets out the tiles' axes and text for them.
func newGrid(tiles []tile, legend *Legend, size Size, columns int) *grid {
	g := &grid{typography: newTypography(size.Font > 0), tiles: slices.Clone(tiles), columns: columns, legend: legend}
	g.zoom = cmp.Or(size.Font, em) / em
	g.asked = canvas.Pt(size.Width, size.Height).Scale(1 / g.zoom)
	n := vg.Length(columns)
	g.width = max(fullWidth, leastWidth*n)
	if n == 1 && slices.ContainsFunc(tiles, func(t tile) bool { return t.X != nil }) {
		g.width = singleWidth
	}
	g.width = cmp.Or(g.asked.X, g.width)
	g.pitch = (g.width - 2*margin + gutter) / n
	columnWidth := g.pitch - gutter
	for _, t := range tiles {
		g.frame.Y = max(g.frame.Y, t.frameHeight(columnWidth))
	}
	g.frame.Y = cmp.Or(g.asked.Y, g.frame.Y)
	g.fit()
	// Long labels widen the figure rather than take more than half of a column.
	for g.asked.X == 0 && g.frame.X < columnWidth/2 && g.pitch-gutter < 2*columnWidth {
		g.pitch += gutter
		g.width += gutter * n
		g.fit()
	}
	// The frames give up what is too much of the height. Their labels may then wrap, and take some more.
	for g.asked.Y > 0 && g.height > g.asked.Y+0.01 && g.frame.Y >= leastFrameHeight {
		g.frame.Y -= (g.height - g.asked.Y) / vg.Length(ceilDiv(len(tiles), columns))
		g.fit()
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

// fit sets out the axes and the text for the width of a column and the height of a frame, and measures the whole.
func (g *grid) fit() {
	g.cut = ""
	g.fitGuides(g.pitch - gutter)
	g.height = margin + g.paintLegend(new(canvas.Surface), 0)
	for row := range slices.Chunk(g.tiles, g.columns) {
		var above, below vg.Length
		for i := range row {
			t := &row[i]
			t.titleLines = g.wrap(g.label, t.title, g.frame.X-g.letterWidth(*t), 2)
			t.noteLines = g.wrap(g.note, t.Note, g.frame.X, 4)
			above = max(above, g.headHeight(*t))
			below = max(below, g.footHeight(*t))
		}
		row[0].above, row[0].below = above, below
		g.height += above + g.frame.Y + below + gutter
	}
}

// fitGuides sets out the axes in columns of the given width, and gives the frames what is left of it.
func (g *grid) fitGuides(columnWidth vg.Length) {
	var left, right vg.Length // the room on each side of the frames
	for i := range g.tiles {
		t := &g.tiles[i]
		t.yGuide = g.newGuide(t.Y, g.frame.Y, false)
		t.colourGuide = g.newGuide(t.Colour, g.frame.Y, false)
		left = max(left, t.yGuide.depth())
		if t.Colour != nil {
			right = max(right, barGap+barWidth+t.colourGuide.depth())
		}
	}
	room := func() vg.Length { return max(columnWidth-left-right, 20) }
	// The labels of the x axis may stick out past its ends. Making room for them changes the ticks, so
	// those are chosen twice.
	for _, t := range g.tiles {
		before, after := g.newGuide(t.X, room(), true).overhang(room())
		left = max(left, before)
		right = max(right, after)
	}
	g.indent, g.frame.X = left, room()
	for i, t := range g.tiles {
		g.tiles[i].xGuide = g.newGuide(t.X, g.frame.X, true)
	}
}

// draw paints the rows and then the legend.
func (g *grid) draw() *canvas.Surface {
	s := &canvas.Surface{Width: g.width, Height: cmp.Or(g.asked.Y, vg.Length(int(g.height+1)))}
	y := vg.Length(-margin) // the top of the next row
	for row := range slices.Chunk(g.tiles, g.columns) {
		above, below := row[0].above, row[0].below
		for i, t := range row {
			x := margin + g.pitch*vg.Length(i) + g.indent
			g.drawTile(s, t, canvas.Rect(x, y-above-g.frame.Y, x+g.frame.X, y-above))
		}
		y -= above + g.frame.Y + below + gutter
	}
	g.paintLegend(s, y+margin)
	if g.zoom != 1 {
		s.Zoom(g.zoom)
	}
	return s
}

// A tile is a panel in the grid, with its axes set out and its text wrapped.
type tile struct {
	Prepared
	letter, title string

	xGuide, yGuide, colourGuide guide
	titleLines, noteLines       []string
	above, below                vg.Length // in the first tile of a row: the room around that row's frames
}

// frameHeight is the height that suits the frame in a column of the given width.
func (t tile) frameHeight(width vg.Length) vg.Length {
	if t.X == nil {
		return min(max(t.Tallest, 130), 40+0.68*width)
	}
	return 50 + 0.42*width
}

func (g *grid) letterWidth(t tile) vg.Length {
	if t.letter == "" {
		return 0
	}
	return g.heading.Width(t.letter) + 4
}

// headHeight is the room above the frame, for the letter and the title.
func (g *grid) headHeight(t tile) vg.Length {
	if t.letter != "" && len(t.titleLines) == 0 {
		return titleGap + g.heading.Leading()
	}
	return titleGap + g.label.Height(t.titleLines)
}

// footHeight is the room below the frame, for the x axis and the note.
func (g *grid) footHeight(t tile) vg.Length {
	if len(t.noteLines) == 0 {
		return t.xGuide.depth()
	}
	return t.xGuide.depth() + labelGap + g.note.Height(t.noteLines)
}

func (g *grid) drawTile(s *canvas.Surface, t tile, frame vg.Rectangle) {
	head := canvas.Pt(frame.Min.X, frame.Max.Y+g.headHeight(t))
	s.Paragraph(g.heading, head, canvas.Left, []string{t.letter})
	s.Paragraph(g.label, head.Add(canvas.Pt(g.letterWidth(t), 0)), canvas.Left, t.titleLines)
	foot := canvas.Pt(canvas.Middle(frame).X, frame.Min.Y-t.xGuide.depth()-labelGap)
	s.Paragraph(g.note, foot, canvas.Centred, t.noteLines)
	if t.Paint == nil {
		s.Text(g.note, canvas.Middle(frame), canvas.Centred, "no data")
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
