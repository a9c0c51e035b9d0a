package pipelines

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

// yamlReader turns go-yaml's syntax tree into nodes. Its own decoder is not
// used, since that turns 0.5 into the integer 0 and 010 into 8.
type yamlReader struct {
	*diagnostics
	file    *file
	anchors map[string]*node
}

// parseYAML returns nil if the text is malformed.
func (d *diagnostics) parseYAML(path string, raw []byte) *node {
	text, _, _ := transform.String(unicode.BOMOverride(unicode.UTF8.NewDecoder()), string(raw))
	text = strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text)
	r := yamlReader{d, &file{path, strings.Split(text, "\n")}, map[string]*node{}}
	top, before := r.place(nil), d.failures
	if len(raw) > maxBytes {
		d.fail(top, "the file is larger than the limit of %d MiB; use a sweep, or split the notebook", maxBytes>>20)
		return nil
	}
	tokens := lexer.Tokenize(text)
	if !r.modest(tokens) {
		return nil
	}
	parsed, err := parser.Parse(tokens, 0)
	if syntax, ok := errors.AsType[yaml.Error](err); ok {
		d.fail(r.place(syntax.GetToken()), "%s%s", syntax.GetMessage(), syntaxHint(syntax.GetMessage()))
		return nil
	} else if err != nil {
		d.fail(top, "%v", err)
		return nil
	}
	for _, document := range parsed.Docs {
		if _, directive := document.Body.(*ast.DirectiveNode); directive || document.Body == nil {
			continue
		}
		if top.shape != empty {
			d.fail(r.place(document.Start), "a second YAML document begins here; a notebook is one document")
		}
		top = r.convert(document.Body)
	}
	if d.failures > before {
		return nil
	}
	return top
}

func syntaxHint(message string) string {
	switch {
	case strings.Contains(message, "tab") || strings.Contains(message, "'\t'"):
		return "; indent with spaces"
	case strings.Contains(message, "not allowed in this context"):
		return `; check the indentation, and quote any text that holds ": "`
	}
	return ""
}

// modest guards the parser, which recurses, and whose time grows with the square of the tokens.
func (r yamlReader) modest(tokens token.Tokens) bool {
	var brackets, onLine, line int
	for i, t := range tokens {
		if t.Position.Line != line {
			line, onLine = t.Position.Line, 0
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
			r.fail(r.place(t), "the file has more than the limit of %d keys, values and marks; use a sweep, or split the notebook", maxTokens)
			return false
		}
		if brackets > maxDepth || onLine > 3*maxDepth || t.Type == token.SequenceEntryType && t.Position.Column > 8*maxDepth {
			r.fail(r.place(t), "this is nested deeper than the limit of %d levels", maxDepth)
			return false
		}
	}
	return true
}

func (r yamlReader) place(t *token.Token) *node {
	if t == nil {
		return &node{file: r.file, line: 1, column: 1, size: 1}
	}
	first, _, _ := strings.Cut(strings.TrimSpace(t.Origin), "\n")
	return &node{file: r.file, line: t.Position.Line, column: t.Position.Column, width: utf8.RuneCountInString(first), size: 1}
}

func (r yamlReader) convert(tree ast.Node) *node {
	if tree == nil {
		return r.place(nil)
	}
	n := r.place(tree.GetToken())
	switch tree := tree.(type) {
	case *ast.NullNode:
	case *ast.StringNode:
		n.shape, n.text = scalar, tree.Value
	case *ast.LiteralNode:
		n.shape, n.text = scalar, tree.Value.Value
	case *ast.AnchorNode:
		n = r.convert(tree.Value)
		r.anchors[tree.Name.GetToken().Value] = n
	case *ast.AliasNode:
		if anchored, ok := r.anchors[tree.Value.GetToken().Value]; ok {
			return anchored
		}
		r.fail(n, "no anchor &%s comes before this alias", tree.Value.GetToken().Value)
	case *ast.TagNode:
		if tree.Start.Value == "!!str" {
			return r.convert(tree.Value)
		}
		r.fail(n, "notebooks take no YAML tags; quote text that begins with !")
	case *ast.MappingKeyNode:
		return r.convert(tree.Value)
	case *ast.SequenceNode:
		n.shape = list
		for i, item := range tree.Values {
			start := item.GetToken()
			if !tree.IsFlowStyle {
				start = tree.Entries[i].Start
			}
			n.items, n.starts = append(n.items, r.child(n, item)), append(n.starts, start.Position.Line)
		}
	case *ast.MappingNode:
		r.fill(n, tree.Values)
	case *ast.MappingValueNode:
		r.fill(n, []*ast.MappingValueNode{tree})
	default:
		n.shape, n.text = scalar, tree.GetToken().Value
	}
	return n
}

func (r yamlReader) child(parent *node, tree ast.Node) *node {
	child := r.convert(tree)
	if parent.size+child.size > maxNodes {
		if r.failures == 0 {
			r.fail(parent, "aliases expand this to more than the limit of %d values; use a sweep", maxNodes)
		}
		return r.place(nil)
	}
	parent.size += child.size
	return child
}

// fill gives a mapping its entries. Its own keys win over those merged in with <<.
func (r yamlReader) fill(n *node, pairs []*ast.MappingValueNode) {
	n.shape = mapping
	var merged []entry
	for _, pair := range pairs {
		key, value := r.convert(pair.Key), r.child(n, pair.Value)
		if value.shape == empty {
			value = r.place(pair.Key.GetToken())
		}
		switch {
		case pair.Key.IsMergeKey():
			for _, base := range value.asList() {
				if base.shape != mapping {
					r.fail(key, "<< merges a mapping, not %s", base.shape)
				}
				merged = append(merged, base.entries...)
			}
		case key.shape != scalar:
			r.fail(key, "a key must be a name, not %s", key.shape)
		default:
			n.entries = append(n.entries, entry{key, value})
		}
	}
	if len(n.entries) > 0 {
		first := n.entries[0].key
		n.line, n.column, n.width = first.line, first.column, first.width
	}
	present := map[string]bool{}
	for _, e := range n.entries {
		if present[e.key.text] {
			r.fail(e.key, "%s is given twice", e.key.text)
		}
		present[e.key.text] = true
	}
	for _, e := range merged {
		if !present[e.key.text] {
			n.entries, present[e.key.text] = append(n.entries, e), true
		}
	}
}
