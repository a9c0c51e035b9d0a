package table

import (
	"slices"

	"github.com/reweave/reweave/data"
)

// ConcatNodes lists one set of nodes after another. The two may repeat each other's ids, and an
// attribute that one lacks is missing there. It has planted groups only if both have.
func ConcatNodes(first, second data.Nodes) data.Nodes {
	both := data.Nodes{IDs: slices.Concat(first.IDs, second.IDs)}
	if first.Labels != nil || second.Labels != nil {
		both.Labels = make([]string, both.Len())
		copy(both.Labels, first.Labels)
		copy(both.Labels[first.Len():], second.Labels)
	}
	if first.Groups != nil && second.Groups != nil {
		both.Groups = slices.Concat(first.Groups, second.Groups)
	}
	if first.Attributes != nil || second.Attributes != nil {
		rows := func(n data.Nodes) *data.Table { // the ids give a length to a set with no attributes
			return New(append([]data.Column{data.Texts("", n.IDs...)}, n.Attributes...)...)
		}
		both.Attributes = Concat(rows(first), rows(second)).Columns[1:]
	}
	return both
}
