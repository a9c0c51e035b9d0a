package yamltree

import (
	"errors"
	"strings"
	"unicode/utf8"

	"github.com/goccy/go-yaml"
	"github.com/goccy/go-yaml/ast"
	"github.com/goccy/go-yaml/lexer"
	"github.com/goccy/go-yaml/parser"
	"github.com/goccy/go-yaml/token"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Each limit is far above real use, and low enough to refuse in a moment.
const (
	MaxBytes  = 1 << 20   // in one file
	MaxDepth  = 50        // of nested lists and mappings
	MaxNodes  = 1_000_000 // once aliases and params are expanded
	maxTokens = 60_000    // keys, values and marks in one file
)

// A converter turns go-yaml's syntax tree into nodes. That library's own decoder
// is not used, since it turns 0.5 into the integer 0 and 010 into 8.
type converter struct {
	file    *File
	anchors map[string]*Node
}

// Parse is [Read] for a caller that wants any mistake as an error.
func Parse(path string, raw []byte) (top *Node, err error) {
	defer Catch(&err)
	return Read(path, raw), nil
}

// Read reads one YAML document, in UTF-8 or UTF-16. It fails if the text is malformed.
func Read(path string, raw []byte) *Node {
	text, _, _ := transform.String(unicode.BOMOverride(unicode.UTF8.NewDecoder()), string(raw))
	text = strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text)
	c := converter{&File{path, strings.Split(text, "\n")}, map[string]*Node{}}
	top := c.place(nil)
	if len(raw) > MaxBytes {
		top.Fail("the file is larger than the limit of %d MiB; use a sweep, or split the notebook", MaxBytes>>20)
	}
	tokens := lexer.Tokenize(text)
	c.checkLimits(tokens)
	parsed, err := parser.Parse(tokens, 0)
	if syntax, ok := errors.AsType[yaml.Error](err); ok {
		c.failSyntax(syntax, tokens)
	}
	top.Blame(err)
	for _, document := range parsed.Docs {
		if document.Body == nil || document.Body.Type() == ast.DirectiveType {
			continue
		}
		if top.Shape != Empty {
			c.place(document.Start).Fail("a second YAML document begins here; a notebook is one document")
		}
		top = c.convert(document.Body)
	}
	return top
}

// checkLimits refuses a file that is too long or too deeply nested, before the parser sees it. The parser
// recurses, and its time grows with the square of the tokens.
func (c converter) checkLimits(tokens token.Tokens) {
	var brackets, onLine, line int
	for i, t := range tokens {
		if t.Position.Line != line {
			line = t.Position.Line
			onLine = 0
		}
		switch t.Type {
		case token.SequenceStartType, token.MappingStartType:
			brackets++
		case token.SequenceEndType, token.MappingEndType:
			brackets = max(brackets-1, 0)
		case token.CollectEntryType:
			onLine = 0
		case token.SequenceEntryType, token.MappingKeyType, token.MappingValueType, token.AnchorType, token.TagType:
			onLine++
		}
		if i == maxTokens {
			c.place(t).Fail("the file has more than the limit of %d keys, values and marks; "+
				"use a sweep, or split the notebook", maxTokens)
		}
		farIndented := t.Type == token.SequenceEntryType && t.Position.Column > 8*MaxDepth
		if brackets > MaxDepth || onLine > 3*MaxDepth || farIndented {
			c.place(t).Fail("this is nested deeper than the limit of %d levels", MaxDepth)
		}
	}
}

// place makes an empty node at a token or, without one, at the start of the file.
func (c converter) place(t *token.Token) *Node {
	n := &Node{File: c.file, Line: 1, Column: 1}
	if t != nil {
		first, _, _ := strings.Cut(strings.TrimSpace(t.Origin), "\n")
		n.Line, n.Column, n.Width = t.Position.Line, t.Position.Column, utf8.RuneCountInString(first)
	}
	return n
}

// convert turns a piece of the syntax tree into a node. An alias shares the node of its anchor.
func (c converter) convert(tree ast.Node) *Node {
	if tree == nil {
		return c.place(nil)
	}
	n := c.place(tree.GetToken())
	switch tree := tree.(type) {
	case *ast.NullNode:
	case *ast.LiteralNode:
		n.Shape = Scalar
		n.Text = tree.Value.Value
	case *ast.AnchorNode:
		n = c.convert(tree.Value)
		c.anchors[tree.Name.GetToken().Value] = n
	case *ast.AliasNode:
		name := tree.Value.GetToken().Value
		if c.anchors[name] == nil {
			n.Fail("no anchor &%s comes before this alias", name)
		}
		return c.anchors[name]
	case *ast.TagNode:
		if tree.Start.Value != "!!str" {
			n.Fail("notebooks take no YAML tags; quote text that begins with !")
		}
		return c.convert(tree.Value)
	case *ast.MappingKeyNode:
		return c.convert(tree.Value)
	case *ast.SequenceNode:
		n.Shape = List
		for _, item := range tree.Values {
			n.Items = append(n.Items, c.child(n, item))
		}
	case *ast.MappingNode:
		c.fill(n, tree.Values)
	default:
		n.Shape = Scalar
		n.Text = tree.GetToken().Value
	}
	return n
}

// child converts a value, and counts it among the descendants of its parent.
func (c converter) child(parent *Node, tree ast.Node) *Node {
	child := c.convert(tree)
	parent.descendants += 1 + child.descendants
	if parent.descendants >= MaxNodes {
		parent.Fail("aliases expand this to more than the limit of %d values; use a sweep", MaxNodes)
	}
	return child
}

// fill gives a mapping its entries. Its own keys win over those merged in with <<.
func (c converter) fill(n *Node, pairs []*ast.MappingValueNode) {
	n.Shape = Mapping
	var own, merged []Entry
	for _, pair := range pairs {
		key := c.convert(pair.Key)
		value := c.child(n, pair.Value)
		if value.Shape == Empty {
			value = c.place(pair.Key.GetToken())
		}
		if pair.Key.IsMergeKey() {
			for _, base := range value.AsList() {
				merged = append(merged, base.AsMap("<<")...)
			}
			continue
		}
		key.Expect(Scalar, "a key")
		if own == nil { // a caret under the first key is easier to see than one under a colon
			n.Line, n.Column, n.Width = key.Line, key.Column, key.Width
		}
		own = append(own, Entry{key, value})
	}
	present := map[string]bool{}
	for i, e := range append(own, merged...) {
		if !present[e.Key.Text] {
			n.Entries = append(n.Entries, e)
		} else if i < len(own) {
			e.Key.Fail("%s is given twice", e.Key.Text)
		}
		present[e.Key.Text] = true
	}
}
