// Package yamltree reads YAML into a tree of nodes that remember where they were
// written, decodes the tree into structs, and reports mistakes with their line
// and a caret. Start at [Reader.Parse] and [Reader.Decode].
package yamltree

import (
	"strconv"
	"strings"
	"unicode"
)

// A Node is a piece of YAML. A scalar stays text until a field says what type it has.
type Node struct {
	Shape   Shape
	Text    string  // of a scalar
	Items   []*Node // of a list
	Entries []Entry // of a mapping, in the order written

	// Line and Column count from 1. Width is the number of characters that a caret marks.
	File                *File
	Line, Column, Width int

	size int // the number of nodes in this tree, with aliases expanded
}

// A Shape says which of a node's fields hold its content.
type Shape int

// The shapes of a node.
const (
	Empty Shape = iota
	Scalar
	List
	Mapping
)

func (s Shape) String() string {
	return [...]string{"nothing", "a single value", "a list", "a mapping"}[s]
}

// An Entry is a key of a mapping, and its value.
type Entry struct{ Key, Value *Node }

// A File is the text that nodes were read from, which messages quote.
type File struct {
	Path  string
	Lines []string
}

// Entry returns the entry with that key, or the zero Entry.
func (n *Node) Entry(key string) Entry {
	for _, e := range n.Entries {
		if e.Key.Text == key {
			return e
		}
	}
	return Entry{}
}

// Get returns the value under a key, or nil.
func (n *Node) Get(key string) *Node { return n.Entry(key).Value }

// AsList returns the items of a list. A lone value stands for a list of one.
func (n *Node) AsList() []*Node {
	if n.Shape == List || n.Shape == Empty {
		return n.Items
	}
	return []*Node{n}
}

// String spells the node as YAML on one line.
func (n *Node) String() string {
	var parts []string
	switch n.Shape {
	case Empty:
		return "null"
	case Scalar:
		if needsNoQuotes(n.Text) {
			return n.Text
		}
		return strconv.Quote(n.Text)
	case List:
		for _, item := range n.Items {
			parts = append(parts, item.String())
		}
		return "[" + strings.Join(parts, ", ") + "]"
	default:
		for _, e := range n.Entries {
			parts = append(parts, e.Key.String()+": "+e.Value.String())
		}
		return "{" + strings.Join(parts, ", ") + "}"
	}
}

// MarshalYAML lets a node be part of a value that go-yaml encodes.
func (n *Node) MarshalYAML() ([]byte, error) {
	// go-yaml reads the result as a document, which these marks would begin or end.
	if strings.HasPrefix(n.Text, "---") || strings.HasPrefix(n.Text, "...") {
		return []byte(strconv.Quote(n.Text)), nil
	}
	return []byte(n.String()), nil
}

// needsNoQuotes says whether text is surely safe as a plain scalar.
func needsNoQuotes(text string) bool {
	return IsWord(text, "_./+- ") &&
		strings.TrimSpace(text) == text &&
		!strings.Contains(text+" ", "- ") &&
		!strings.EqualFold(text, "null")
}

// IsWord says whether text is not empty, and holds only letters, digits and the other characters.
func IsWord(text, others string) bool {
	return text != "" && !strings.ContainsFunc(text, func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsNumber(r) && !strings.ContainsRune(others, r)
	})
}

// Located is embedded in a struct to remember the mapping that it was decoded from,
// so that later checks can point at its keys.
type Located struct{ node *Node }

// Locate returns the location of a mapping that is not decoded into a struct.
func Locate(n *Node) Located { return Located{n} }

func (l *Located) locate(n *Node) { l.node = n }

// Node returns the whole mapping.
func (l Located) Node() *Node { return l.node }

// Has says whether the key was written.
func (l Located) Has(key string) bool { return l.node.Get(key) != nil }

// At returns the value under a key or, if the key was left out, the whole mapping.
func (l Located) At(key string) *Node {
	if l.Has(key) {
		return l.node.Get(key)
	}
	return l.node
}

// Item returns the ith value under a key or, if there is none, what At does.
func (l Located) Item(key string, i int) *Node {
	items := l.At(key).AsList()
	if i < len(items) {
		return items[i]
	}
	return l.At(key)
}
