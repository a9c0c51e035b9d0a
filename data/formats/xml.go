package formats

import (
	"cmp"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
)

var errTooDeep = fmt.Errorf("nesting is past the limit of %d levels; save the links as an edge list", maxNesting)

// element is an XML element that has been opened.
type element struct {
	xml.StartElement
	text   []byte            // what it holds besides elements
	values map[string]string // what its children have said of it
}

func (e *element) attribute(name string) string {
	for _, a := range e.Attr {
		if a.Name.Local == name {
			return a.Value
		}
	}
	return ""
}

func (e *element) set(name, value string) {
	if e.values == nil {
		e.values = map[string]string{}
	}
	e.values[strings.ToLower(name)] = value
}

// lineage lists the open elements, outermost first.
type lineage []*element

// nearest returns the innermost element with one of the names, or an empty one.
func (p lineage) nearest(names ...string) *element {
	for _, e := range slices.Backward(p) {
		if slices.Contains(names, e.Name.Local) {
			return e
		}
	}
	return new(element)
}

// walkXML visits each element as it closes. The decoder expands no entity
// that the file defines, and fetches nothing.
func (r *reader) walkXML(visit func(e *element, parents lineage) error) error {
	decoder := xml.NewDecoder(strings.NewReader(r.text))
	decoder.CharsetReader = func(_ string, text io.Reader) (io.Reader, error) { return text, nil } // it is UTF-8 by now
	var open lineage
	for {
		token, err := decoder.Token()
		switch token := token.(type) {
		case xml.StartElement:
			if open = append(open, &element{StartElement: token}); len(open) > maxNesting {
				err = errTooDeep
			}
		case xml.CharData:
			if len(open) > 0 {
				open[len(open)-1].text = append(open[len(open)-1].text, token...)
			}
		case xml.EndElement:
			closed := open[len(open)-1]
			open = open[:len(open)-1]
			err = visit(closed, open)
		}
		if syntax, ok := errors.AsType[*xml.SyntaxError](err); ok {
			err = errors.New("bad XML: " + syntax.Msg)
		}
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return r.errorAt(int(decoder.InputOffset()), "%w", err)
		}
	}
}

// keys are the attributes that a file declares, by the element that they are for and their id.
type keys map[string]*keySet

type keySet struct {
	names    map[string]string
	defaults map[string]string // of the attributes that have one
}

func (k keys) declare(owner, id, name, fallback string) {
	if k[owner] == nil {
		k[owner] = &keySet{map[string]string{}, map[string]string{}}
	}
	name = strings.ToLower(cmp.Or(name, id))
	if k[owner].names[id] = name; fallback != "" {
		k[owner].defaults[name] = strings.TrimSpace(fallback)
	}
}

func (k keys) set(owner *element, id, value string) {
	if declared := k[owner.Name.Local]; declared != nil {
		id = cmp.Or(declared.names[id], id)
	}
	owner.set(id, value)
}

// complete returns an element's attributes, with defaults for those that it lacks.
func (k keys) complete(e *element) attributes {
	all := attributes{own: e.values}
	if declared := k[e.Name.Local]; declared != nil {
		all.defaults = declared.defaults
	}
	return all
}
