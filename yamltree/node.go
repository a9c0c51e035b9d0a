// Package yamltree reads YAML into a tree of nodes that remember where they were written, decodes the tree into
// structs, and shows each mistake with its line and a caret. Start at [Read] and [Node.Decode].
//
// Code that reads a tree stops at its first mistake, as a test does at t.Fatal. [Node.Fail] does not return, so what
// follows a check may rely on it. Such code must run under [Try] or [Catch], which give the mistake as an error.
// [Each] goes on to the next of several independent parts.
package yamltree

import (
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/reweave/reweave/internal/list"
	"github.com/reweave/reweave/internal/spell"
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

	descendants int // how many nodes lie below it, with aliases expanded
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

// Entry returns the entry with that key, or the zero Entry. The node may be nil.
func (n *Node) Entry(key string) Entry {
	if n != nil {
		for _, e := range n.Entries {
			if e.Key.Text == key {
				return e
			}
		}
	}
	return Entry{}
}

// Get returns the value under a key, or nil. The node may be nil.
func (n *Node) Get(key string) *Node { return n.Entry(key).Value }

// IsEmpty says whether a value was left out, or left empty.
func (n *Node) IsEmpty() bool { return n == nil || n.Shape == Empty }

// Expect fails unless the node has a shape. name is what the message calls it.
func (n *Node) Expect(want Shape, name string) {
	if n.Shape != want {
		n.Fail("%s needs %s, not %s", name, want, n.Shape)
	}
}

// AsText returns the text of a node that must be a scalar.
func (n *Node) AsText(name string) string {
	n.Expect(Scalar, name)
	return n.Text
}

// AsMap returns the entries of a node that must be a mapping, unless it is empty.
func (n *Node) AsMap(name string) []Entry {
	if n.IsEmpty() {
		return nil
	}
	n.Expect(Mapping, name)
	return n.Entries
}

// AsList returns the items of a list, which may be empty. A lone value stands for a list of one.
func (n *Node) AsList() []*Node {
	switch {
	case n.IsEmpty():
		return nil
	case n.Shape == List:
		return n.Items
	}
	return []*Node{n}
}

// Among gives the position of the node's text among some names. If it is none of them, it fails with a
// complaint and a suggestion, as in: unknown stage "scroe"; did you mean "score"?
func (n *Node) Among(names []string, complaint string) int {
	i := slices.Index(names, n.Text)
	if i < 0 {
		n.Fail("%s %q; %s", complaint, n.Text, spell.Hint(n.Text, names))
	}
	return i
}

// Unique lists the texts of some nodes, and fails at one that repeats another.
func Unique(nodes []*Node) []string {
	var texts []string
	for _, n := range nodes {
		if slices.Contains(texts, n.Text) {
			n.Fail("%s is used twice", n.Text)
		}
		texts = append(texts, n.Text)
	}
	return texts
}

// String spells the node as YAML on one line.
func (n *Node) String() string {
	switch n.Shape {
	case Empty:
		return "null"
	case Scalar:
		return Quote(n.Text)
	case List:
		return "[" + strings.Join(list.Map(n.Items, (*Node).String), ", ") + "]"
	}
	return "{" + strings.Join(list.Map(n.Entries, Entry.String), ", ") + "}"
}

func (e Entry) String() string { return e.Key.String() + ": " + e.Value.String() }

// MarshalYAML lets a node be part of a value that go-yaml encodes.
func (n *Node) MarshalYAML() ([]byte, error) {
	// go-yaml reads the result as a document, which these marks would begin or end.
	if strings.HasPrefix(n.Text, "---") || strings.HasPrefix(n.Text, "...") {
		return []byte(strconv.Quote(n.Text)), nil
	}
	return []byte(n.String()), nil
}

// Quote spells a text as YAML. It leaves out the quotes only where that is surely safe.
func Quote(text string) string {
	isPlain := IsWord(text, "_./+- ") && strings.TrimSpace(text) == text && !strings.Contains(text+" ", "- ")
	if isPlain && !strings.EqualFold(text, "null") {
		return text
	}
	return strconv.Quote(text)
}

// IsWord says whether text is not empty, and holds only letters, digits and the other characters.
func IsWord(text, others string) bool {
	return text != "" && !strings.ContainsFunc(text, func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsNumber(r) && !strings.ContainsRune(others, r)
	})
}
