package figure

import (
	"fmt"

	"gonum.org/v1/plot/vg"
)

// A Size is what a journal asks of a figure. Whatever is zero is chosen to suit the panels.
type Size struct {
	Width, Height vg.Length
	Font          vg.Length // the size of all text but exponents
}

const (
	// The least frame in which ticks and data can be read.
	leastFrameWidth  = 7 * em
	leastFrameHeight = 5 * em
	// tallestPage is the most that readers of PDF open.
	tallestPage = 200 * vg.Inch
)

// arrange lays the figure out for its size. If it may choose the number of columns, it keeps the usual one
// while that fits, and otherwise takes the most that do. In a given height, it takes those that give the
// roomiest frames.
func (f Figure) arrange(tiles []tile, legend *Legend) (*grid, error) {
	best := newGrid(tiles, legend, f.Size, chooseColumns(len(tiles), f.Columns))
	if f.Size.Width == 0 && f.Size.Height == 0 {
		return best, nil
	}
	for columns := len(tiles); columns > 0 && (f.Columns == 0 || f.Reflow); columns-- {
		other := newGrid(tiles, legend, f.Size, columns)
		roomier := f.Size.Height > 0 && other.misfit() == nil && other.roominess() > best.roominess()
		if roomier || best.misfit() != nil {
			best = other
		}
	}
	err := best.misfit()
	if err != nil && f.Size.Height > 0 {
		height := f.Size.Height
		f.Size.Height = 0
		if free, failed := f.arrange(tiles, legend); failed == nil {
			const tooLow = "it does not fit a height of %.0f mm; if that is left out, it takes %.0f mm"
			return nil, fmt.Errorf(tooLow, height/vg.Millimeter, free.millimetres(free.height))
		}
	}
	return best, err
}

// roominess is the width of the largest box of 3 by 2 that a frame holds.
func (g *grid) roominess() vg.Length { return min(g.frame.X, 1.5*g.frame.Y) }

func (g *grid) millimetres(length vg.Length) vg.Length { return length * g.zoom / vg.Millimeter }

// misfit says why the grid is not fit to print, or is nil.
func (g *grid) misfit() error {
	switch {
	case g.frame.X < leastFrameWidth || g.frame.Y < leastFrameHeight:
		return fmt.Errorf("at this size a panel has less than the %.0f × %.0f mm that it needs inside its axes; "+
			"make the figure larger or its font smaller, or put fewer panels in a row",
			g.millimetres(leastFrameWidth), g.millimetres(leastFrameHeight))
	case g.cut != "":
		return fmt.Errorf("at this size there is no room for the text %q; "+
			"shorten it, or make the figure larger or its font smaller", g.cut)
	case g.height*g.zoom > tallestPage:
		return fmt.Errorf("at this size it is %.0f mm tall, which no page holds; split it", g.millimetres(g.height))
	}
	return nil
}
