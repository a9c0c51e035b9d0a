package graphfile

import (
	"errors"
	"fmt"
	"strings"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/data/formats/internal/reading"
	"github.com/reweave/reweave/internal/spell"
)

// gml is the state of reading GML, which is nested lists of keys and values.
type gml struct {
	attributed
	start, at int      // where the latest token starts and ends
	path      []string // the keys of the open lists
	graphs    int

	// What the open node or edge has said.
	id, source, target string
	values             []value
}

// GML reads the first graph of a GML file.
func GML(r *reading.Reading) (data.Value, error) {
	r.Summary.Format = "GML"
	p := &gml{attributed: attributed{Reading: r}}
	for name := p.token(); name != ""; name = p.token() {
		if err := p.entry(name); err != nil {
			return nil, r.ErrorAt(p.start, err)
		}
	}
	if len(p.path) > 0 {
		return nil, r.ErrorAt(p.start, fmt.Errorf("the file ends inside %s", spell.Quote(p.path[len(p.path)-1]+" [")))
	}
	r.Tally("skipped %s after the first", p.graphs-1, "graph")
	if p.graph.Directed { // which may be said after the links
		p.graph.Direct()
	}
	return p.finish(true)
}

// depthInGraph is 1 in the first graph's own list, 2 in one of its nodes or edges, and 0 outside it.
func (p *gml) depthInGraph() int {
	if len(p.path) == 0 || p.path[0] != "graph" || p.graphs != 1 {
		return 0
	}
	return len(p.path)
}

// entry reads a key and its value, or the bracket that closes a list.
func (p *gml) entry(name string) error {
	if name == "]" && len(p.path) > 0 {
		return p.closeList()
	}
	if strings.ContainsAny(name[:1], `[]"`) {
		return fmt.Errorf("expected a key, not %s", spell.Quote(name))
	}
	switch text := p.token(); {
	case text == "" || text == "]":
		return fmt.Errorf("%s has no value", spell.Quote(name))
	case text[0] == '"' && (len(text) == 1 || text[len(text)-1] != '"'):
		return errors.New("a quotation mark is never closed")
	case text == "[":
		p.path = append(p.path, strings.ToLower(name))
		if len(p.path) > reading.MaxNesting {
			return reading.ErrTooDeep
		}
		if len(p.path) == 1 && p.path[0] == "graph" {
			p.graphs++
		}
	case p.depthInGraph() == 1 && strings.EqualFold(name, "directed"):
		p.graph.Directed = text == "1" || strings.EqualFold(strings.Trim(text, `"`), "true")
	case p.depthInGraph() == 2:
		p.give(name, unescape(strings.Trim(text, `"`)), text[0] == '"')
	}
	return nil
}

func (p *gml) give(name, text string, quoted bool) {
	switch {
	case strings.EqualFold(name, "id"):
		p.id = text
	case p.path[1] == "node":
		k := p.nodeKeys.named(name)
		if quoted && text != "" {
			k.typeName = "string"
		}
		p.values = append(p.values, value{k, text})
	case strings.EqualFold(name, "source"):
		p.source = text
	case strings.EqualFold(name, "target"):
		p.target = text
	default:
		p.values = append(p.values, value{p.linkKeys.named(name), text})
	}
}

func (p *gml) closeList() (err error) {
	if p.depthInGraph() == 2 {
		switch p.path[1] {
		case "node":
			err = p.node(p.id, p.values)
		case "edge":
			err = p.link(p.source, p.target, false, p.values)
		}
		p.id, p.source, p.target = "", "", ""
		p.values = p.values[:0]
	}
	p.path = p.path[:len(p.path)-1]
	return err
}

var endsToken = [256]bool{' ': true, '\t': true, '\r': true, '\n': true, '[': true, ']': true, '"': true}

// token returns a word, a bracket or a string with its quotes, or nothing at the end.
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
	switch {
	case p.at == len(text):
	case text[p.at] == '"':
		p.at += 2 + strings.IndexByte(text[p.at+1:], '"')
	case endsToken[text[p.at]]:
		p.at++
	default:
		for p.at < len(text) && !endsToken[text[p.at]] {
			p.at++
		}
	}
	return text[p.start:p.at]
}
