package table

import (
	"slices"

	"github.com/reweave/reweave/data"
)

// Matching pairs each row of a left table with its partners: the rows of a right table with the same keys.
type Matching struct {
	left, right *data.Table
	on          []string
	keyOf       []int32         // for each left row
	partners    *data.Adjacency // for each key
}

// Match finds the partners by the columns on, which both tables must have.
// Without any, every right row is a partner of every left row. Keys match
// as they were typed, a number matches the text that spells it, and a missing key matches nothing.
func Match(left, right *data.Table, on ...string) *Matching {
	keys := Concat(Select(left, on...), Select(right, on...))
	n := numberRows(keys, left.Len()+right.Len())
	for row := range left.Len() {
		if Incomplete(keys, row) {
			n.of[row] = int32(n.count) // which no right row has
		}
	}
	return &Matching{left, right, on, n.of[:left.Len()], Members(n.of[left.Len():], n.count+1)}
}

// Incomplete says whether any cell in a row is missing.
func Incomplete(t *data.Table, row int) bool {
	for i := range t.Columns {
		if t.Columns[i].Missing(row) {
			return true
		}
	}
	return false
}

// Partners lists the partners of a left row, in order.
func (m *Matching) Partners(row int) []int32 { return m.partners.Neighbours(m.keyOf[row]) }

// Pairs counts the rows of the inner join, so that a caller can refuse one that is too large.
func (m *Matching) Pairs() int {
	pairs := 0
	for _, key := range m.keyOf {
		pairs += m.partners.Degree(key)
	}
	return pairs
}

// Unmatched counts the left rows that have no partner.
func (m *Matching) Unmatched() int {
	return len(Find(len(m.keyOf), func(row int) bool { return len(m.Partners(row)) == 0 }))
}

// Inner has a row for each pair of partners, in the order of the left rows.
// It has the left columns, and then the right ones that are not keys.
func (m *Matching) Inner() *data.Table { return m.join(nil) }

// Left is like Inner, but keeps each left row that has no partner, with missing values.
func (m *Matching) Left() *data.Table { return m.join([]int32{-1}) }

// join pairs the rows. A left row without a partner is paired with the rows of standIn.
func (m *Matching) join(standIn []int32) *data.Table {
	leftRows := make([]int32, 0, m.Pairs())
	rightRows := make([]int32, 0, cap(leftRows))
	for row := range m.keyOf {
		partners := m.Partners(row)
		if len(partners) == 0 {
			partners = standIn
		}
		for _, partner := range partners {
			leftRows = append(leftRows, int32(row))
			rightRows = append(rightRows, partner)
		}
	}
	joined := Pick(m.left, leftRows)
	joined.Add(Pick(Without(m.right, m.on...), rightRows).Columns...)
	return joined
}

// Shared names the columns that two tables have in common.
func Shared(left, right *data.Table) []string {
	named := Named(right)
	return slices.DeleteFunc(left.Names(), func(name string) bool { return named[name] == nil })
}
