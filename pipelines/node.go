package pipelines

import (
	"strconv"
	"strings"
	"unicode"
)

// node is a piece of YAML. A scalar stays text until a field says what type it has.
type node struct {
	shape   shape
	text    string
	items   []*node
	starts  []int // the line where each item begins
	entries []entry
	size    int // of the tree below, with aliases expanded

	file                *file
	line, column, width int
}

type shape int

const (
	empty shape = iota
	scalar
	list
	mapping
)

func (s shape) String() string {
	return [...]string{"nothing", "a single value", "a list", "a mapping"}[s]
}

type entry struct{ key, value *node }

type file struct {
	path  string
	lines []string
}

func (n *node) entry(key string) entry {
	for _, e := range n.entries {
		if e.key.text == key {
			return e
		}
	}
	return entry{}
}

// get returns the value under a key, or nil.
func (n *node) get(key string) *node { return n.entry(key).value }

// asList lets a lone value stand for a list of one.
func (n *node) asList() []*node {
	if n.shape == list || n.shape == empty {
		return n.items
	}
	return []*node{n}
}

// isWord says whether text is all letters, digits and the other characters, and not empty.
func isWord(text, others string) bool {
	return text != "" && !strings.ContainsFunc(text, func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsNumber(r) && !strings.ContainsRune(others, r)
	})
}

// needsNoQuotes errs on the side of quoting.
func needsNoQuotes(text string) bool {
	return isWord(text, "_./+- ") && strings.TrimSpace(text) == text && !strings.Contains(text+" ", "- ") && !strings.EqualFold(text, "null")
}

// String is YAML on one line.
func (n *node) String() string {
	var parts []string
	switch n.shape {
	case empty:
		return "null"
	case scalar:
		if needsNoQuotes(n.text) {
			return n.text
		}
		return strconv.Quote(n.text)
	case list:
		for _, item := range n.items {
			parts = append(parts, item.String())
		}
		return "[" + strings.Join(parts, ", ") + "]"
	}
	for _, e := range n.entries {
		parts = append(parts, e.key.String()+": "+e.value.String())
	}
	return "{" + strings.Join(parts, ", ") + "}"
}

// located, when embedded, remembers where a struct was written.
type located struct{ node *node }

func (l *located) locate(n *node) { l.node = n }

// at is the value under a key or, if the key was left out, the whole.
func (l located) at(key string) *node {
	if value := l.node.get(key); value != nil {
		return value
	}
	return l.node
}

// item is the ith value under a key.
func (l located) item(key string, i int) *node {
	if items := l.at(key).asList(); i < len(items) {
		return items[i]
	}
	return l.at(key)
}
