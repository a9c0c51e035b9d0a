package data

import (
	"slices"
	"strconv"

	"github.com/reweave/reweave/internal/list"
)

// Nodes names the nodes 0, 1, 2, … of a value. Ids are text, and distinct.
type Nodes struct {
	IDs    []string
	Labels []string // for display; nil where the ids say it all
	Groups []int32  // the planted communities of a generated network, or nil
	// Attributes are what else a file says of the nodes, such as their party or
	// age. Each has one row for each node.
	Attributes []Column
}

// Numbered returns n nodes with the ids "0", "1", "2", ….
func Numbered(n int) Nodes {
	ids := make([]string, n)
	for i := range ids {
		ids[i] = strconv.Itoa(i)
	}
	return Nodes{IDs: ids}
}

// Len is the number of nodes.
func (n Nodes) Len() int { return len(n.IDs) }

// Label is what to call node i in a picture or a message.
func (n Nodes) Label(i int) string {
	if n.Labels != nil && n.Labels[i] != "" {
		return n.Labels[i]
	}
	return n.IDs[i]
}

// Attribute returns the attribute of that name, or nil.
func (n Nodes) Attribute(name string) *Column { return (&Table{Columns: n.Attributes}).Column(name) }

// Pick returns the nodes at some positions, with their labels, groups and attributes.
func (n Nodes) Pick(positions []int32) Nodes {
	picked := Nodes{IDs: pick(n.IDs, positions, "")}
	if n.Labels != nil {
		picked.Labels = pick(n.Labels, positions, "")
	}
	if n.Groups != nil {
		picked.Groups = pick(n.Groups, positions, 0)
	}
	picked.Attributes = list.Map(n.Attributes, func(c Column) Column { return c.Pick(positions) })
	return picked
}

// With adds nodes of which only the ids are known. It leaves n as it was.
// The result has no planted groups, since the new nodes belong to none.
func (n Nodes) With(ids ...string) Nodes {
	if len(ids) == 0 {
		return n
	}
	positions := slices.Repeat([]int32{-1}, n.Len()+len(ids))
	for i := range n.Len() {
		positions[i] = int32(i)
	}
	n.Groups = nil
	all := n.Pick(positions)
	copy(all.IDs[n.Len():], ids)
	return all
}

// Union adds to n the nodes of other that it lacks, as [Nodes.With] does. It also returns the position that each
// node of other has in the result.
func (n Nodes) Union(other Nodes) (Nodes, []int32) {
	positions := n.Find(other)
	var added []string
	for i, id := range other.IDs {
		if positions[i] < 0 {
			positions[i] = int32(n.Len() + len(added))
			added = append(added, id)
		}
	}
	return n.With(added...), positions
}

// Find returns the position in n of each node of other, matched by id, or -1.
func (n Nodes) Find(other Nodes) []int32 {
	found := make([]int32, other.Len())
	var position map[string]int32
	for i, id := range other.IDs {
		if i < n.Len() && n.IDs[i] == id {
			found[i] = int32(i)
			continue
		}
		if position == nil {
			position = make(map[string]int32, n.Len())
			for j, id := range n.IDs {
				position[id] = int32(j) + 1
			}
		}
		found[i] = position[id] - 1
	}
	return found
}

// columns gives the ids of the nodes at index, or of all if index is nil, and their labels if they have any.
func (n Nodes) columns(name string, index []int32) (ids, labels []Column) {
	ids = []Column{{Name: name, Texts: n.IDs, Index: index, IsText: true}}
	if n.Labels != nil {
		labels = []Column{{Name: name + "_label", Texts: n.Labels, Index: index, IsText: true}}
	}
	return ids, labels
}
