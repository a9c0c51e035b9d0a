package graphfile

import (
	"strings"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/data/formats/internal/cell"
	"github.com/reweave/reweave/data/formats/internal/reading"
	"github.com/reweave/reweave/internal/portable"
	"github.com/reweave/reweave/internal/spell"
)

// gml is the state of reading GML, which is nested lists of names and values, as in graph [ node [ id 1 ] ].
type gml struct {
	*attributed
	start, at int // where the latest token starts and ends
	values    []value
}

// GML reads the first graph of a GML file.
func GML(r *reading.Reading) data.Value {
	p := &gml{attributed: newAttributed(r, "GML")}
	graphs := 0
	p.list(0, func(name, text string) {
		isGraph := text == "[" && strings.EqualFold(name, "graph")
		graphs += portable.OneIf(isGraph)
		if isGraph && graphs == 1 {
			p.list(1, p.graphEntry)
		} else {
			p.skip(1, text)
		}
	})
	r.Err = reading.ErrorAt(r.Text, p.start, r.Err)
	r.NoteCount("skipped %s after the first", graphs-1, "graph")
	if p.DeclaresArcs { // which may be said after the links
		p.Direct()
	}
	p.HasSerialIDs = true
	return p.finish()
}

// list visits the entries of a list, up to its closing bracket or, at depth 0, the end of the file.
// If an entry's text is "[", visit must read or skip the list that it opens.
func (p *gml) list(depth int, visit func(name, text string)) {
	for p.Err == nil {
		name := p.token()
		switch {
		case depth > reading.MaxNesting:
			p.Fail(reading.ErrTooDeep)
		case name == "]" && depth > 0, name == "" && depth == 0:
			return
		case name == "":
			p.Failf("the file ends inside a list")
		case strings.ContainsAny(name[:1], `[]"`):
			p.Failf("expected a key, not %s", spell.Quote(name))
		default:
			switch text := p.token(); text {
			case "", "]":
				p.Failf("%s has no value", spell.Quote(name))
			case `"`:
				p.Failf("a quotation mark is never closed")
			default:
				visit(name, text)
			}
		}
	}
}

// skip passes over the list that a text opens, if it opens one.
func (p *gml) skip(depth int, text string) {
	if text == "[" {
		p.list(depth, func(_, text string) { p.skip(depth+1, text) })
	}
}

// graphEntry reads one entry of the graph's list: a node, an edge, or the word on its direction.
func (p *gml) graphEntry(name, text string) {
	isNode := strings.EqualFold(name, "node")
	if strings.EqualFold(name, "directed") {
		p.DeclaresArcs = cell.TickAsNumber(strings.Trim(text, `"`)) == "1"
	}
	if text != "[" || !isNode && !strings.EqualFold(name, "edge") {
		p.skip(2, text)
		return
	}
	var id, source, target string
	p.values = p.values[:0]
	p.list(2, func(name, text string) {
		switch plain := unescape(strings.Trim(text, `"`)); {
		case text == "[":
			p.skip(3, text)
		case strings.EqualFold(name, "id"):
			id = plain
		case isNode:
			p.values = append(p.values, p.nodeKeys.value(name, plain, text[0] == '"'))
		case strings.EqualFold(name, "source"):
			source = plain
		case strings.EqualFold(name, "target"):
			target = plain
		default:
			p.values = append(p.values, p.linkKeys.value(name, plain, false))
		}
	})
	if isNode {
		p.node(id, p.values)
	} else {
		p.link(source, target, false, p.values)
	}
}

var endsToken = [256]bool{' ': true, '\t': true, '\r': true, '\n': true, '[': true, ']': true, '"': true}

// token returns a word, a bracket or a string with its quotes, or nothing at the end.
// If a string is never closed, the token is its opening quote.
func (p *gml) token() string {
	text := p.Text
	for p.at < len(text) && (text[p.at] <= ' ' || text[p.at] == '#') {
		if text[p.at] == '#' {
			p.at += len(reading.FirstLine(text[p.at:]))
		} else {
			p.at++
		}
	}
	p.start = p.at
	for p.at < len(text) && !endsToken[text[p.at]] {
		p.at++
	}
	if p.at == p.start && p.at < len(text) {
		p.at++
		if text[p.start] == '"' {
			p.at += 1 + strings.IndexByte(text[p.at:], '"')
		}
	}
	return text[p.start:p.at]
}
