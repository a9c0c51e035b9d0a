package data

import "slices"

// Cascades records which nodes each cascade reached, and when.
//
// A cascade lists a node at most once. Its arrivals are in order of time, and
// those whose time is unknown (NaN) come first.
type Cascades struct {
	Nodes Nodes
	Names []string // one for each cascade
	Start []int32  // cascade c has the arrivals Start[c]:Start[c+1]
	Node  []int32
	Time  []float64
	// Steps says that times are whole steps, one for each hop. Otherwise they
	// are real numbers in an arbitrary unit.
	Steps bool
	Memo  Memo
}

// Kind is KindCascades.
func (*Cascades) Kind() Kind { return KindCascades }

// Len is the number of cascades.
func (c *Cascades) Len() int { return len(c.Names) }

// Arrivals are the nodes that cascade i reached, and their times.
func (c *Cascades) Arrivals(i int) ([]int32, []float64) {
	return c.Node[c.Start[i]:c.Start[i+1]], c.Time[c.Start[i]:c.Start[i+1]]
}

// Table has the columns cascade, node and time.
func (c *Cascades) Table() *Table {
	cascade := make([]int32, 0, len(c.Node))
	for i := range c.Len() {
		cascade = append(cascade, slices.Repeat([]int32{int32(i)}, int(c.Start[i+1]-c.Start[i]))...)
	}
	return &Table{Columns: []Column{
		{Name: "cascade", Texts: c.Names, Index: cascade, IsText: true},
		{Name: "node", Texts: c.Nodes.IDs, Index: append([]int32{}, c.Node...), IsText: true},
		Numbers("time", c.Time...),
	}}
}
