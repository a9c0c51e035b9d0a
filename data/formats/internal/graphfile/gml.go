package graphfile

import (
	"errors"
	"fmt"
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
func GML(r *reading.Reading) (data.Value, error) {
	p := &gml{attributed: newAttributed(r, "GML")}
	graphs := 0
	err := p.list(0, func(name, text string) error {
		isGraph := text == "[" && strings.EqualFold(name, "graph")
		graphs += portable.OneIf(isGraph)
		if isGraph && graphs == 1 {
			return p.list(1, p.graphEntry)
		}
		return p.skip(1, text)
	})
	if err != nil {
		return nil, r.ErrorAt(p.start, err)
	}
	r.Tally("skipped %s after the first", graphs-1, "graph")
	if p.graph.Directed { // which may be said after the links
		p.graph.Direct()
	}
	return p.finish(true)
}

// list visits the entries of a list, up to its closing bracket or, at depth 0, the end of the file.
// If an entry's text is "[", visit must read or skip the list that it opens.
func (p *gml) list(depth int, visit func(name, text string) error) (err error) {
	for err == nil {
		name := p.token()
		switch {
		case depth > reading.MaxNesting:
			return reading.ErrTooDeep
		case name == "]" && depth > 0, name == "" && depth == 0:
			return nil
		case name == "":
			return errors.New("the file ends inside a list")
		case strings.ContainsAny(name[:1], `[]"`):
			return fmt.Errorf("expected a key, not %s", spell.Quote(name))
		}
		switch text := p.token(); text {
		case "", "]":
			err = fmt.Errorf("%s has no value", spell.Quote(name))
		case `"`:
			err = errors.New("a quotation mark is never closed")
		default:
			err = visit(name, text)
		}
	}
	return err
}

// skip passes over the list that a text opens, if it opens one.
func (p *gml) skip(depth int, text string) error {
	if text != "[" {
		return nil
	}
	return p.list(depth, func(_, text string) error { return p.skip(depth+1, text) })
}

func (p *gml) graphEntry(name, text string) error {
	isNode := strings.EqualFold(name, "node")
	if strings.EqualFold(name, "directed") {
		p.graph.Directed = cell.Unticked(strings.Trim(text, `"`)) == "1"
	}
	if text != "[" || !isNode && !strings.EqualFold(name, "edge") {
		return p.skip(2, text)
	}
	var id, source, target string
	p.values = p.values[:0]
	err := p.list(2, func(name, text string) error {
		switch plain := unescape(strings.Trim(text, `"`)); {
		case text == "[":
			return p.skip(3, text)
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
		return nil
	})
	switch {
	case err != nil:
		return err
	case isNode:
		return p.node(id, p.values)
	}
	return p.link(source, target, false, p.values)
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
