package yamltree

import (
	"cmp"

	"github.com/reweave/reweave/internal/list"
)

// Located is embedded in a struct to remember the mapping that it was decoded from,
// so that later checks can point at its keys.
type Located struct{ node *Node }

// Locate records the mapping. [Node.Decode] calls it.
func (l *Located) Locate(n *Node) { l.node = n }

// Node returns the whole mapping.
func (l Located) Node() *Node { return l.node }

// Has says whether the key was written.
func (l Located) Has(key string) bool { return l.node.Get(key) != nil }

// At returns the value under a key or, if the key was left out, the whole mapping.
func (l Located) At(key string) *Node { return cmp.Or(l.node.Get(key), l.node) }

// Written lists the values under some keys, each of which may hold one value or a list. The empty text is no value.
func (l Located) Written(keys ...string) []*Node {
	var all []*Node
	for _, key := range keys {
		all = append(all, l.node.Get(key).AsList()...)
	}
	return list.Without(all, (*Node).isBlank)
}

func (n *Node) isBlank() bool { return n.Shape == Scalar && n.Text == "" }

// Forbid fails at the first of some keys that was written. The message is that key and then the reason.
func (l Located) Forbid(reason string, keys ...string) {
	for _, key := range keys {
		if l.Has(key) {
			l.node.Entry(key).Key.Fail("%s %s", key, reason)
		}
	}
}

// Fail stops the reading with a mistake at a key's value, or at the whole mapping if the key was left out.
func (l Located) Fail(key, format string, args ...any) { l.At(key).Fail(format, args...) }
