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
	*Reader
	file    *File
	anchors map[string]*Node
}

// Parse reads one YAML document, in UTF-8 or UTF-16. It returns nil if the text is malformed.
func (r *Reader) Parse(path string, raw []byte) *Node {
	text, _, _ := transform.String(unicode.BOMOverride(unicode.UTF8.NewDecoder()), string(raw))
	text = strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text)
	c := converter{r, &File{path, strings.Split(text, "\n")}, map[string]*Node{}}
	top := c.place(nil)
	if len(raw) > MaxBytes {
		r.Fail(top, "the file is larger than the limit of %d MiB; use a sweep, or split the notebook", MaxBytes>>20)
		return nil
	}
	tokens := lexer.Tokenize(text)
	if !c.withinLimits(tokens) {
		return nil
	}
	parsed, err := parser.Parse(tokens, 0)
	if syntax, ok := errors.AsType[yaml.Error](err); ok {
		c.failSyntax(syntax, tokens)
		return nil
	}
	if err != nil {
		r.Fail(top, "%v", err)
		return nil
	}
	before := r.failures
	for _, document := range parsed.Docs {
		_, isDirective := document.Body.(*ast.DirectiveNode)
		if isDirective || document.Body == nil {
			continue
		}
		if top.Shape != Empty {
			r.Fail(c.place(document.Start), "a second YAML document begins here; a notebook is one document")
		}
		top = c.convert(document.Body)
	}
	if r.failures > before {
		return nil
	}
	return top
}

// withinLimits refuses a file that is too long or too deeply nested, before the parser sees it. The parser
// recurses, and its time grows with the square of the tokens.
func (c converter) withinLimits(tokens token.Tokens) bool {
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
			c.Fail(c.place(t), "the file has more than the limit of %d keys, values and marks; "+
				"use a sweep, or split the notebook", maxTokens)
			return false
		}
		farIndented := t.Type == token.SequenceEntryType && t.Position.Column > 8*MaxDepth
		if brackets > MaxDepth || onLine > 3*MaxDepth || farIndented {
			c.Fail(c.place(t), "this is nested deeper than the limit of %d levels", MaxDepth)
			return false
		}
	}
	return true
}

// place makes an empty node at a token or, without one, at the start of the file.
func (c converter) place(t *token.Token) *Node {
	if t == nil {
		return &Node{File: c.file, Line: 1, Column: 1, size: 1}
	}
	first, _, _ := strings.Cut(strings.TrimSpace(t.Origin), "\n")
	width := utf8.RuneCountInString(first)
	return &Node{File: c.file, Line: t.Position.Line, Column: t.Position.Column, Width: width, size: 1}
}

// convert turns a piece of the syntax tree into a node. An alias shares the node of its anchor.
func (c converter) convert(tree ast.Node) *Node {
	if tree == nil {
		return c.place(nil)
	}
	n := c.place(tree.GetToken())
	switch tree := tree.(type) {
	case *ast.NullNode:
	case *ast.StringNode:
		n.Shape = Scalar
		n.Text = tree.Value
	case *ast.LiteralNode:
		n.Shape = Scalar
		n.Text = tree.Value.Value
	case *ast.AnchorNode:
		n = c.convert(tree.Value)
		c.anchors[tree.Name.GetToken().Value] = n
	case *ast.AliasNode:
		if anchored, ok := c.anchors[tree.Value.GetToken().Value]; ok {
			return anchored
		}
		c.Fail(n, "no anchor &%s comes before this alias", tree.Value.GetToken().Value)
	case *ast.TagNode:
		if tree.Start.Value == "!!str" {
			return c.convert(tree.Value)
		}
		c.Fail(n, "notebooks take no YAML tags; quote text that begins with !")
	case *ast.MappingKeyNode:
		return c.convert(tree.Value)
	case *ast.SequenceNode:
		n.Shape = List
		for _, item := range tree.Values {
			n.Items = append(n.Items, c.child(n, item))
		}
	case *ast.MappingNode:
		c.fill(n, tree.Values)
	case *ast.MappingValueNode:
		c.fill(n, []*ast.MappingValueNode{tree})
	default:
		n.Shape = Scalar
		n.Text = tree.GetToken().Value
	}
	return n
}

// child converts a value, and counts it towards the size of its parent.
func (c converter) child(parent *Node, tree ast.Node) *Node {
	child := c.convert(tree)
	if parent.size+child.size > MaxNodes {
		if c.failures == 0 {
			c.Fail(parent, "aliases expand this to more than the limit of %d values; use a sweep", MaxNodes)
		}
		return c.place(nil)
	}
	parent.size += child.size
	return child
}

// fill gives a mapping its entries. Its own keys win over those merged in with <<.
func (c converter) fill(n *Node, pairs []*ast.MappingValueNode) {
	n.Shape = Mapping
	var merged []Entry
	for _, pair := range pairs {
		key := c.convert(pair.Key)
		value := c.child(n, pair.Value)
		if value.Shape == Empty {
			value = c.place(pair.Key.GetToken())
		}
		switch {
		case pair.Key.IsMergeKey():
			for _, base := range value.AsList() {
				if base.Shape != Mapping {
					c.Fail(key, "<< merges a mapping, not %s", base.Shape)
				}
				merged = append(merged, base.Entries...)
			}
		case key.Shape != Scalar:
			c.Fail(key, "a key must be a name, not %s", key.Shape)
		default:
			n.Entries = append(n.Entries, Entry{key, value})
		}
	}
	if len(n.Entries) > 0 {
		first := n.Entries[0].Key
		n.Line, n.Column, n.Width = first.Line, first.Column, first.Width
	}
	present := map[string]bool{}
	for _, e := range n.Entries {
		if present[e.Key.Text] {
			c.Fail(e.Key, "%s is given twice", e.Key.Text)
		}
		present[e.Key.Text] = true
	}
	for _, e := range merged {
		if !present[e.Key.Text] {
			n.Entries = append(n.Entries, e)
			present[e.Key.Text] = true
		}
	}
}
