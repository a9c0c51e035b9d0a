package figure

import (
	"slices"

	"gonum.org/v1/plot/vg"
)

// A page is a figure that has been laid out.
type page struct {
	width, height vg.Length
	paint         func(*sheet)
}

// A cell is a panel in its place in the grid.
type cell struct {
	drawing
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

// arrange lays the cells out. All frames have one size, and the page is as
// tall as they and their labels need.
func arrange(cells []cell, columns int, l *legend) page {
	columns = chooseColumns(len(cells), columns)
	charts := slices.ContainsFunc(cells, func(c cell) bool { return c.x != nil })
	width := max(fullWidth, leastWidth*vg.Length(columns))
	if columns == 1 && charts {
		width = singleWidth
	}
	pitch := (width - 2*margin + gutter) / vg.Length(columns)
	frame := pt(pitch-gutter, 0)
	for _, c := range cells {
		frame.Y = max(frame.Y, c.height(frame.X))
	}
	indent, room := fitRulers(cells, frame)
	// Long labels widen the page rather than take more than half of a column.
	for least, most := frame.X/2, 2*frame.X; room < least && frame.X < most; indent, room = fitRulers(cells, frame) {
		frame.X, pitch, width = frame.X+gutter, pitch+gutter, width+gutter*vg.Length(columns)
	}
	frame.X = room

	y := vg.Length(-margin) // downwards from the top of the page
	for row := range slices.Chunk(cells, columns) {
		var above, below vg.Length
		for i := range row {
			c := &row[i]
			c.titleLines = labelText.wrap(c.title, frame.X-c.letterWidth(), 2)
			c.noteLines = noteText.wrap(c.note, frame.X, 4)
			above, below = max(above, c.headHeight()), max(below, c.footHeight())
		}
		for i := range row {
			x := margin + pitch*vg.Length(i) + indent
			row[i].area = rect(x, y-above-frame.Y, x+frame.X, y-above)
		}
		y -= above + frame.Y + below + gutter
	}
	legendHeight, paintLegend := l.arrange(width - 2*margin)
	legendTop := pt(width/2, y+margin)
	height := vg.Length(int(legendHeight - y + 1))
	return page{width, height, func(s *sheet) {
		s.Push()
		s.Translate(pt(0, height))
		for _, c := range cells {
			c.draw(s)
		}
		paintLegend(s, legendTop)
		s.Pop()
	}}
}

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

// fitRulers sets out the axes in cells of the given size, and returns where
// the frame starts and how wide it is.
func fitRulers(cells []cell, size vg.Point) (indent, width vg.Length) {
	var outdent vg.Length
	for i := range cells {
		c := &cells[i]
		c.beside, c.bar = newRuler(c.y, size.Y, false), newRuler(c.colour, size.Y, false)
		indent = max(indent, c.beside.depth())
		if c.colour != nil {
			outdent = max(outdent, barGap+barWidth+c.bar.depth())
		}
	}
	room := func() vg.Length { return max(size.X-indent-outdent, 20) }
	// The labels below may need wider margins, which changes the labels.
	for _, c := range cells {
		before, after := newRuler(c.x, room(), true).overhang(room())
		indent, outdent = max(indent, before), max(outdent, after)
	}
	for i := range cells {
		cells[i].below = newRuler(cells[i].x, room(), true)
	}
	return indent, room()
}

// height is that of the frame in a cell of the given width.
func (c cell) height(width vg.Length) vg.Length {
	if c.x == nil {
		return min(c.tallest, 40+0.68*width)
	}
	return 50 + 0.42*width
}

func (c cell) letterWidth() vg.Length {
	if c.letter == "" {
		return 0
	}
	return letterText.width(c.letter) + 4
}

func (c cell) headHeight() vg.Length {
	if c.letter != "" && len(c.titleLines) == 0 {
		return titleGap + letterText.leading()
	}
	return titleGap + labelText.height(c.titleLines)
}

func (c cell) footHeight() vg.Length {
	if len(c.noteLines) == 0 {
		return c.below.depth()
	}
	return c.below.depth() + labelGap + noteText.height(c.noteLines)
}

func (c cell) draw(s *sheet) {
	head := pt(c.area.Min.X, c.area.Max.Y+c.headHeight())
	s.paragraph(letterText, head, left, []string{c.letter})
	s.paragraph(labelText, head.Add(pt(c.letterWidth(), 0)), left, c.titleLines)
	s.paragraph(noteText, pt(middle(c.area).X, c.area.Min.Y-c.below.depth()-labelGap), centred, c.noteLines)
	if c.paint == nil {
		s.text(noteText, middle(c.area), centred, "no data")
	} else {
		c.paint(s, c.area)
	}
	if c.x != nil {
		s.stroke(ink, frameWidth, c.area.Path())
		c.below.paintBelow(s, c.area)
		c.beside.paintLeft(s, c.area)
	}
	if c.colour != nil {
		c.bar.paintRight(s, paintColourBar(s, c.area))
	}
}
