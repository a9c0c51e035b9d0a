package formats

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/reweave/reweave/data"
)

// gml is the state of reading GML: nested lists of keys and values.
type gml struct {
	attributed
	start, at int // of the latest token
}

func (r *reader) gml() (data.Value, error) {
	r.summary.Format = "GML"
	p := &gml{attributed: attributed{reader: r}}
	if err := p.parse(); err != nil {
		return nil, r.errorAt(p.start, "%w", err)
	}
	if p.g.directed { // which may be said after the links
		p.g.arcs = p.g.links.Len()
	}
	return p.finish(true)
}

func (p *gml) parse() error {
	var path []string
	item, graphs := map[string]string{}, 0
	for {
		key := p.token()
		inGraph := len(path) > 0 && path[0] == "graph" && graphs == 1
		switch {
		case key == "" && len(path) > 0:
			return fmt.Errorf("the file ends inside %s", quote(path[len(path)-1]+" ["))
		case key == "":
			p.summary.tally("skipped %s after the first", graphs-1, "graph")
			return nil
		case key == "]" && len(path) > 0:
			if inGraph && len(path) == 2 {
				if err := p.item(path[1], attributes{own: item}); err != nil {
					return err
				}
				clear(item)
			}
			path = path[:len(path)-1]
			continue
		case strings.ContainsAny(key[:1], `[]"`):
			return fmt.Errorf("expected a key, not %s", quote(key))
		}
		switch key, value := strings.ToLower(key), p.token(); {
		case value == "" || value == "]":
			return fmt.Errorf("%s has no value", quote(key))
		case value[0] == '"' && (len(value) == 1 || value[len(value)-1] != '"'):
			return errors.New("a quotation mark is never closed")
		case value == "[":
			if path = append(path, key); len(path) > maxNesting {
				return errTooDeep
			}
			if slices.Equal(path, []string{"graph"}) {
				graphs++
			}
		case inGraph && len(path) == 1 && key == "directed":
			p.g.directed = value == "1" || strings.EqualFold(strings.Trim(value, `"`), "true")
		case inGraph && len(path) == 2:
			item[key] = unescape(strings.Trim(value, `"`))
		}
	}
}

func (p *gml) item(kind string, with attributes) error {
	switch kind {
	case "node":
		return p.node(with.get("id"), with)
	case "edge":
		return p.link(with.get("source"), with.get("target"), false, with)
	}
	return nil
}

// token returns a word, a bracket or a string with its quotes, or nothing at the end.
func (p *gml) token() string {
	rest := strings.TrimLeft(p.text[p.at:], " \t\r\n")
	for strings.HasPrefix(rest, "#") {
		rest = strings.TrimLeft(rest[len(firstLine(rest)):], " \t\r\n")
	}
	length := strings.IndexAny(rest, " \t\r\n[]\"")
	switch {
	case length < 0:
		length = len(rest)
	case rest[0] == '"':
		length = 2 + strings.IndexByte(rest[1:], '"')
	case length == 0:
		length = 1
	}
	p.start = len(p.text) - len(rest)
	p.at = p.start + length
	return rest[:length]
}
