package figure

import (
	"cmp"
	"slices"
	"strings"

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
	column        vg.Length // the width of each
	indent        vg.Length // from the start of a column to its frames
	frame         vg.Point  // the size of every frame
	legendTop     vg.Length
}

// newGrid chooses the sizes that were not asked for, and sets out the tiles' axes and text for them.
func newGrid(tiles []tile, legend *Legend, size Size, columns int) *grid {
	g := &grid{typography: newTypography(size), tiles: slices.Clone(tiles), columns: columns, legend: legend}
	g.zoom = cmp.Or(size.Font, em) / em
	g.asked = canvas.Pt(size.Width, size.Height).Scale(1 / g.zoom)
	n := vg.Length(columns)
	g.width = max(fullWidth, leastWidth*n)
	if n == 1 && slices.ContainsFunc(tiles, func(t tile) bool { return t.X != nil }) {
		g.width = singleWidth
	}
	g.width = cmp.Or(g.asked.X, g.width)
	usual := (g.width-2*margin+gutter)/n - gutter
	g.column = usual
	for _, t := range tiles {
		g.frame.Y = max(g.frame.Y, t.frameHeight(usual))
	}
	g.frame.Y = cmp.Or(g.asked.Y, g.frame.Y)
	g.fit()
	// Long labels widen the figure rather than take more than half of a column.
	for g.asked.X == 0 && g.frame.X < usual/2 && g.column < 2*usual {
		g.column += gutter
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
	g.fitGuides()
	g.height = margin
	for row := range slices.Chunk(g.tiles, g.columns) {
		var above, below vg.Length // the room on each side of the row's frames
		for i := range row {
			t := &row[i]
			t.titleAt.X = widthWithGap(g.heading, t.letter, 4)
			t.titleLines = g.wrap(g.label, t.title, g.frame.X-t.titleAt.X, 2)
			t.titleAt.Y = titleGap + max(g.label.Height(t.titleLines), g.heading.Height(strings.Fields(t.letter)))
			t.noteLines = g.wrap(g.note, t.Note, g.frame.X, 4)
			above = max(above, t.titleAt.Y)
			below = max(below, t.xGuide.depth+blockHeight(g.note, t.noteLines))
		}
		g.height += above + g.frame.Y
		for i := range row {
			row[i].corner = canvas.Pt(margin+(g.column+gutter)*vg.Length(i)+g.indent, -g.height)
		}
		g.height += below + gutter
	}
	g.legendTop = margin - g.height
	g.height += g.paintLegend(new(canvas.Surface))
}

// fitGuides sets out the axes, and gives the frames what is left of a column.
func (g *grid) fitGuides() {
	var left, right vg.Length // the room on each side of the frames
	for i := range g.tiles {
		t := &g.tiles[i]
		t.yGuide = g.newGuide(t.Y, g.frame.Y, false)
		t.colourGuide = g.newGuide(t.Colour, g.frame.Y, false)
		left = max(left, t.yGuide.depth)
		if t.Colour != nil {
			right = max(right, barGap+barWidth+t.colourGuide.depth)
		}
	}
	room := func() vg.Length { return max(g.column-left-right, 20) }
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
	for _, t := range g.tiles {
		g.drawTile(s, t)
	}
	g.paintLegend(s)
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
	titleAt                     vg.Point // from the frame's top left corner to the title's
	corner                      vg.Point // the frame's bottom left
}

// frameHeight is the height that suits the frame in a column of the given width.
func (t tile) frameHeight(width vg.Length) vg.Length {
	if t.X == nil {
		return min(max(t.Tallest, 130), 40+0.68*width)
	}
	return 50 + 0.42*width
}

// widthWithGap is the room that a text takes before another, which is none if it is empty.
func widthWithGap(style canvas.Style, text string, gap vg.Length) vg.Length {
	if text == "" {
		return 0
	}
	return style.Width(text) + gap
}

func (g *grid) drawTile(s *canvas.Surface, t tile) {
	frame := vg.Rectangle{Min: t.corner, Max: t.corner.Add(g.frame)}
	topLeft := canvas.Pt(frame.Min.X, frame.Max.Y)
	s.Paragraph(g.heading, topLeft.Add(canvas.Pt(0, t.titleAt.Y)), canvas.Left, []string{t.letter})
	s.Paragraph(g.label, topLeft.Add(t.titleAt), canvas.Left, t.titleLines)
	s.Paragraph(g.note, t.corner.Add(canvas.Pt(g.frame.X/2, -t.xGuide.depth-labelGap)), canvas.Centred, t.noteLines)
	across := canvas.Pt(g.frame.X, 0)
	if t.Paint == nil {
		s.Text(g.note, canvas.Middle(frame), canvas.Centred, "no data")
	} else {
		if t.Colour == nil { // faint rules stand behind the data, at the labelled heights
			for _, tick := range t.yGuide.ticks {
				at := canvas.Between(t.corner, topLeft, tick.fraction)
				s.Stroke(canvas.Faint, 0.5, canvas.Polyline(at, at.Add(across)))
			}
		}
		t.Paint(s, frame)
	}
	if t.X != nil {
		s.Stroke(canvas.Ink, frameWidth, frame.Path())
		t.xGuide.paint(s, t.corner, t.corner.Add(across), downwards)
		t.yGuide.paint(s, t.corner, topLeft, leftwards)
	}
	if t.Colour != nil {
		t.colourGuide.paintColourBar(s, frame)
	}
}
