package data

import (
	"slices"

	"github.com/reweave/reweave/internal/list"
)

// Partition puts each node in one community. Communities are numbered from 0,
// the largest first.
type Partition struct {
	Nodes     Nodes
	Community []int32
	// Second counts the nodes, at the end of Nodes, that belong to the second
	// set of a two-mode network. Their ids may repeat those of the first.
	Second int
	// Names has the name that a file gave each community, or is nil.
	Names []string
	// Confidence has, for each node, the probability that it belongs to its
	// community. It is nil if the method gives none.
	Confidence []float64
}

// Kind is KindPartition.
func (*Partition) Kind() Kind { return KindPartition }

// Len is the number of communities.
func (p *Partition) Len() int {
	if len(p.Community) == 0 {
		return 0
	}
	return int(slices.Max(p.Community)) + 1
}

// Table has the columns node and community, then mode (first or second) if
// both sets of a two-mode network are present, then any labels. A community
// goes by its name if it has one, and otherwise by its number.
func (p *Partition) Table() *Table {
	community := list.Map(p.Community, func(c int32) float64 { return float64(c) })
	columns, labels := p.Nodes.columns("node", nil)
	if p.Names == nil || len(p.Community) == 0 {
		columns = append(columns, Numbers("community", community...))
	} else {
		columns = append(columns, Column{Name: "community", Texts: p.Names, Index: p.Community, IsText: true})
	}
	if p.Second > 0 {
		mode := append(make([]int32, len(community)-p.Second), slices.Repeat([]int32{1}, p.Second)...)
		columns = append(columns, Column{Name: "mode", Texts: []string{"first", "second"}, Index: mode, IsText: true})
	}
	return &Table{Columns: append(columns, labels...)}
}

// NewPartition groups the nodes that have equal labels, which must not be
// negative. Communities of one size are numbered in order of their first node.
func NewPartition(nodes Nodes, labels []int32) *Partition {
	p := &Partition{Nodes: nodes, Community: make([]int32, len(labels))}
	if len(labels) == 0 {
		return p
	}
	size := make([]int32, slices.Max(labels)+1)
	var order []int32
	for _, label := range labels {
		size[label]++
		if size[label] == 1 {
			order = append(order, label)
		}
	}
	slices.SortStableFunc(order, func(a, b int32) int { return int(size[b] - size[a]) })
	number := size
	for rank, label := range order {
		number[label] = int32(rank)
	}
	for i, label := range labels {
		p.Community[i] = number[label]
	}
	return p
}
