package live

import (
	"slices"

	"github.com/reweave/reweave/internal/list"
)

// The page knows each cell by a key, which is a number that the file does not hold. A cell gets its key once,
// and keeps it through edits, through leaving the file and through coming back. This file alone decides which
// cell has which key.
//
// An edit in the page says where it was made, so [carry] need not guess. After a change from outside, the
// cells are recognised as a diff would recognise them, by [Notebook.identify].

// carry hands on the keys after the page has inserted, changed or removed the cell with a key, at a position.
// The other cells are still there, in their old order.
func carry(cells, olds []*cell, at, key int) {
	others := list.Without(olds, func(c *cell) bool { return c.key == key })
	if len(cells) > len(others) { // the edited cell is in the file
		others = slices.Insert(others, at, &cell{key: key})
	}
	if len(cells) != len(others) { // the edit has ended the list early
		return
	}
	for i, old := range others {
		cells[i].key = old.key
	}
}

// identify gives a key to each of the next revision's cells that has none, from the surest evidence to the
// weakest. It notes which cells have left the file.
func (n *Notebook) identify(cells []*cell) {
	before := n.current.cells
	known := slices.Concat(before, n.gone)
	m := matcher(cells)
	copies := map[string]int{}
	for _, c := range slices.Concat(cells, before) {
		copies[c.Text]++
	}
	sameText := func(c, old *cell) bool { return c.Text != "" && c.Text == old.Text }
	m.anywhere(before, func(c, old *cell) bool { return sameText(c, old) && copies[c.Text] == 2 }) // once in each
	m.anywhere(known, func(c, old *cell) bool { return c.ID != "" && c.ID == old.ID && c.Kind == old.Kind })
	m.byNeighbour(before, sameText)
	m.anywhere(known, sameText)
	m.byNeighbour(before, func(c, old *cell) bool { return c.Kind == old.Kind || c.Kind == "" || old.Kind == "" })

	above := 0
	for _, c := range cells {
		if old := indexOf(before, c.key); old >= 0 {
			c.succeed(before[old])
		}
		if c.key == 0 {
			n.lastKey++
			c.key = n.lastKey
		}
		c.above = above
		above = c.key
	}
	n.gone = nil
	for _, old := range known {
		if indexOf(cells, old.key) < 0 {
			n.gone = append(n.gone, &cell{Cell: old.Cell, key: old.key, above: old.above, removal: old.removal})
		}
	}
}

// A matcher is some cells, which it gives the keys of old cells, each key once.
type matcher []*cell

// A likeness says whether a cell may be an old one.
type likeness func(c, old *cell) bool

func (m matcher) try(c, old *cell, alike likeness) {
	if c.key == 0 && alike(c, old) && indexOf(m, old.key) < 0 {
		c.key = old.key
	}
}

// anywhere tries every old cell for each cell.
func (m matcher) anywhere(olds []*cell, alike likeness) {
	for _, c := range m {
		for _, old := range olds {
			m.try(c, old, alike)
		}
	}
}

// byNeighbour tries for each cell the old one that had the same neighbour: first above, and then below.
func (m matcher) byNeighbour(olds []*cell, alike likeness) {
	cells, olds := slices.Clone(m), slices.Clone(olds)
	for range 2 {
		next := 0 // in olds, the position after the neighbour's; −1 if that is not among them
		for _, c := range cells {
			if next >= 0 && next < len(olds) {
				m.try(c, olds[next], alike)
			}
			if next = indexOf(olds, c.key); next >= 0 {
				next++
			}
		}
		slices.Reverse(cells)
		slices.Reverse(olds)
	}
}

// indexOf is the position of the cell with that key, or −1.
func indexOf(cells []*cell, key int) int {
	return slices.IndexFunc(cells, func(c *cell) bool { return c.key == key })
}

// succeed takes over what a cell keeps from one revision to the next.
func (c *cell) succeed(old *cell) {
	c.took = old.took
	if c.Kind != "text" || c.Prose == old.Prose {
		c.output = old.output
	}
	if c.Kind == "" && old.Kind != "text" { // it does not parse on its own
		c.Kind = old.Kind
		c.ID = old.ID
	}
}

// below is the position in the file after the cell with a key, and the top for the key 0.
// A cell that has left the file stands for the one that was above it then.
func (n *Notebook) below(key int) int {
	if i := indexOf(n.gone, key); i >= 0 {
		return n.below(n.gone[i].above)
	}
	return min(indexOf(n.current.cells, key)+1, len(n.current.document.Cells))
}
