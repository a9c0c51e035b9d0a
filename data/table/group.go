package table

import (
	"cmp"
	"slices"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/internal/list"
)

// Groups divides the rows of a table by their keys, which are their values in some columns.
type Groups struct {
	// Of is the group of each row.
	Of []int32

	keys    *data.Table
	members *data.Adjacency // the rows of each group
}

// GroupBy groups the rows of t by some columns. The groups are sorted by the
// first key, then the second, and so on. Numbers sort by value, and text and
// levels in order of their first appearance. With no key, all rows are one group.
// Keys are compared as they were typed, and the missing ones make a group.
func GroupBy(t *data.Table, names ...string) *Groups {
	keys := Select(t, names...)
	n := numberRows(keys, t.Len())
	return &Groups{n.of, keys, Members(n.of, n.count)}
}

// Members lists, for each label below labels, the positions that have it, in order.
func Members(label []int32, labels int) *data.Adjacency {
	return data.NewAdjacency(labels, data.Links{From: label, To: Range(0, len(label))}, false)
}

// Len is the number of groups.
func (g *Groups) Len() int { return g.members.Len() }

// Rows lists the rows of a group, in order.
func (g *Groups) Rows(group int) []int32 { return g.members.Neighbours(int32(group)) }

// FirstRows lists the first row of each group.
func (g *Groups) FirstRows() []int32 { return numbering{g.Of, g.Len()}.firsts() }

// Keys has a row for each group, with its key.
func (g *Groups) Keys() *data.Table { return Pick(g.keys, g.FirstRows()) }

// All lists the rows of each group.
func (g *Groups) All() [][]int32 { return list.Map(Range(0, g.Len()), g.members.Neighbours) }

// Split has a table for each group of [GroupBy].
func Split(t *data.Table, names ...string) []*data.Table {
	return list.Map(GroupBy(t, names...).All(), func(rows []int32) *data.Table { return Pick(t, rows) })
}

// numbering gives equal rows equal numbers, from 0 to count − 1 and with none unused.
type numbering struct {
	of    []int32
	count int
}

// firsts lists the first row that has each number.
func (n numbering) firsts() []int32 {
	firsts := make([]int32, n.count)
	for row, number := range slices.Backward(n.of) {
		firsts[number] = int32(row)
	}
	return firsts
}

// numberRows gives rows with equal keys equal numbers. It is told how many rows there are, since a table
// without columns does not know.
func numberRows(keys *data.Table, rows int) numbering {
	if len(keys.Columns) == 0 {
		return numbering{make([]int32, rows), min(rows, 1)}
	}
	n := number(&keys.Columns[0])
	for i := 1; i < len(keys.Columns); i++ {
		n = n.refine(number(&keys.Columns[i]))
	}
	return n
}

// number numbers the values of a column in the order of GroupBy.
func number(c *data.Column) numbering {
	switch {
	case c.IsText:
		return numberTexts(c)
	case c.Spelling != nil:
		return rank(c.Numbers).refine(numberTexts(c))
	}
	return rank(c.Numbers)
}

// numberTexts numbers the cells of a column as they were typed, in order of their first appearance.
func numberTexts(c *data.Column) numbering {
	keys := dictionary{}
	of := perText(c, func(row int) int32 {
		if c.Missing(row) {
			return keys.number("")
		}
		return keys.number(asKey(c.Text(row)))
	})
	return numbering{of, len(keys)}
}

// A dictionary numbers texts from 0, in the order in which it is asked for them.
type dictionary map[string]int32

func (d dictionary) number(text string) int32 {
	number, known := d[text]
	if !known {
		number = int32(len(d))
		d[text] = number
	}
	return number
}

// rank numbers values from the least up. All NaNs are equal, and come first.
func rank[T cmp.Ordered](values []T) numbering {
	sorted := slices.Clone(values)
	slices.Sort(sorted)
	sorted = slices.CompactFunc(sorted, func(a, b T) bool { return cmp.Compare(a, b) == 0 })
	of := make([]int32, len(values))
	for row, value := range values {
		at, _ := slices.BinarySearch(sorted, value)
		of[row] = int32(at)
	}
	return numbering{of, len(sorted)}
}

// refine numbers the pairs of two numberings, sorted by n and then by inner. It reuses the memory of n.
func (n numbering) refine(inner numbering) numbering {
	pair := func(row int) int { return int(n.of[row])*inner.count + int(inner.of[row]) }
	possible := n.count * inner.count
	if possible > 4*len(n.of) {
		pairs := make([]int, len(n.of))
		for row := range pairs {
			pairs[row] = pair(row)
		}
		return rank(pairs)
	}
	// Sweeps fill most of their grid, so counting the pairs that occur is quicker than sorting them.
	before := make([]int32, possible+1)
	for row := range n.of {
		before[pair(row)+1] = 1
	}
	for i := range possible {
		before[i+1] += before[i]
	}
	for row := range n.of {
		n.of[row] = before[pair(row)]
	}
	return numbering{n.of, int(before[possible])}
}
