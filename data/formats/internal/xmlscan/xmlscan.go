// Package xmlscan walks the elements of an XML document that is in memory.
//
// It allocates nothing for a plain element, which makes it about ten times as
// fast as encoding/xml, against which it is fuzzed. It ignores namespaces,
// expands no entity that the file defines, and fetches nothing.
package xmlscan

import (
	"encoding/xml"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/reweave/reweave/data/formats/internal/reading"
	"github.com/reweave/reweave/internal/spell"
)

// Element is an element that has been opened. Its text shares the document's memory.
type Element struct {
	// Name has no namespace prefix.
	Name string

	fullName   string
	attributes []attribute
	text       []string
	hasChild   bool
}

type attribute struct{ name, value string }

// Attribute returns the value of an attribute, or nothing.
func (e *Element) Attribute(name string) string {
	for _, a := range e.attributes {
		if a.name == name {
			return a.value
		}
	}
	return ""
}

// Text is what the element holds before its first child, trimmed.
func (e *Element) Text() string { return strings.TrimSpace(strings.Join(e.text, "")) }

// Path lists the open elements, outermost first.
type Path []Element

// Last is the innermost element.
func (p Path) Last() *Element { return &p[len(p)-1] }

// Around returns the depth of the innermost element around the last that has one of the names, or -1.
func (p Path) Around(names ...string) int {
	for depth := len(p) - 2; depth >= 0; depth-- {
		if slices.Contains(names, p[depth].Name) {
			return depth
		}
	}
	return -1
}

// Inherited returns an attribute of the innermost element of that name around the last, or nothing.
func (p Path) Inherited(element, attribute string) string {
	if depth := p.Around(element); depth >= 0 {
		return p[depth].Attribute(attribute)
	}
	return ""
}

// Walk visits each element as it closes, as the last of a path that lasts until
// visit returns. An error gains its line.
func Walk(document string, visit func(Path) error) (err error) {
	s := scanner{rest: document, open: make(Path, 0, reading.MaxNesting), visit: visit}
	for s.rest != "" && err == nil {
		err = s.next()
	}
	if err == nil && len(s.open) > 0 {
		err = badXML("the file ends inside <%s>", s.open.Last().fullName)
	}
	return reading.ErrorAt(document, len(document)-len(s.rest), err)
}

type scanner struct {
	rest  string
	open  Path
	visit func(Path) error
}

func badXML(format string, args ...any) error { return fmt.Errorf("bad XML: "+format, args...) }

var errCutShort = errors.New("bad XML: the file ends inside a tag")

func (s *scanner) next() (err error) {
	text, length := "", len(s.rest)
	switch {
	case s.rest[0] != '<':
		if end := strings.IndexByte(s.rest, '<'); end >= 0 {
			length = end
		}
		text, err = unescape(s.rest[:length])
	case len(s.rest) == 1:
		return errCutShort
	case s.rest[1] == '/':
		return s.endTag()
	case s.rest[1] == '?': // whose encoding has been seen to
		_, s.rest, _ = strings.Cut(s.rest, "?>")
		return nil
	case s.rest[1] == '!': // a comment, CDATA or a declaration
		text, length, err = firstToken(s.rest)
	default:
		return s.startTag()
	}
	if err != nil {
		return err
	}
	if len(s.open) > 0 && !s.open.Last().hasChild {
		s.open.Last().text = append(s.open.Last().text, text)
	}
	s.rest = s.rest[length:]
	return nil
}

// firstToken has the standard library read what is rare. It returns the token's length, and any text that it holds.
func firstToken(document string) (text string, length int, err error) {
	decoder := xml.NewDecoder(strings.NewReader(document))
	token, err := decoder.RawToken()
	if syntax, ok := errors.AsType[*xml.SyntaxError](err); ok {
		err = badXML("%s", syntax.Msg)
	}
	characters, _ := token.(xml.CharData)
	return string(characters), int(decoder.InputOffset()), err
}

func (s *scanner) startTag() error {
	if len(s.open) == reading.MaxNesting {
		return reading.ErrTooDeep
	}
	if len(s.open) > 0 {
		s.open.Last().hasChild = true
	}
	s.rest = s.rest[1:]
	s.open = s.open[:len(s.open)+1]
	e := s.open.Last()
	e.fullName, e.Name = s.name()
	e.attributes = e.attributes[:0]
	e.text = e.text[:0]
	e.hasChild = false
	for e.Name != "" {
		switch {
		case s.take('>'):
			return nil
		case s.take('/'):
			if !s.take('>') {
				return s.unexpected(">")
			}
			return s.close()
		}
		if err := s.attribute(e); err != nil {
			return err
		}
	}
	return s.unexpected("a name after <")
}

func (s *scanner) attribute(e *Element) error {
	_, name := s.name()
	if name == "" || !s.take('=') {
		return s.unexpected(`an attribute such as id="1"`)
	}
	quote := byte('"')
	if !s.take(quote) {
		quote = '\''
		if !s.take(quote) {
			return s.unexpected("a value in quotes")
		}
	}
	end := strings.IndexByte(s.rest, quote)
	if end < 0 {
		return errCutShort
	}
	value, err := unescape(s.rest[:end])
	e.attributes = append(e.attributes, attribute{name, value})
	s.rest = s.rest[end+1:]
	return err
}

func (s *scanner) endTag() error {
	s.rest = s.rest[2:]
	name, _ := s.name()
	switch {
	case !s.take('>'):
		return s.unexpected(">")
	case len(s.open) == 0:
		return badXML("</%.50s> closes nothing", name)
	case s.open.Last().fullName != name:
		return badXML("<%.50s> is closed by </%.50s>", s.open.Last().fullName, name)
	}
	return s.close()
}

func (s *scanner) close() error {
	err := s.visit(s.open)
	s.open = s.open[:len(s.open)-1]
	return err
}

var endsName = [256]bool{' ': true, '\t': true, '\r': true, '\n': true, '/': true, '>': true, '<': true, '=': true}

// name reads a name, and returns it with and without its prefix.
func (s *scanner) name() (full, local string) {
	start, end := 0, 0
	for ; end < len(s.rest) && !endsName[s.rest[end]]; end++ {
		if s.rest[end] == ':' {
			start = end + 1
		}
	}
	full = s.rest[:end]
	s.rest = s.rest[end:]
	return full, full[start:]
}

// take passes over white space, and then over c if that is next.
func (s *scanner) take(c byte) bool {
	for s.rest != "" && s.rest[0] <= ' ' {
		s.rest = s.rest[1:]
	}
	if s.rest == "" || s.rest[0] != c {
		return false
	}
	s.rest = s.rest[1:]
	return true
}

func (s *scanner) unexpected(wanted string) error {
	if s.rest == "" {
		return errCutShort
	}
	return badXML("expected %s at %s", wanted, spell.Quote(reading.FirstLine(s.rest)))
}

var (
	lineBreaks = strings.NewReplacer("\r\n", "\n", "\r", "\n")
	// markup escapes what an attribute may hold, and would end the text of an element.
	markup = strings.NewReplacer("<", "&lt;", ">", "&gt;")
)

// unescape resolves references such as &amp;, and makes each line break a line feed.
func unescape(text string) (_ string, err error) {
	for i := range len(text) {
		switch {
		case text[i] > '&': // as most are
		case text[i] == '\r' && !strings.Contains(text, "&"):
			return lineBreaks.Replace(text), nil
		case text[i] == '&', text[i] == '\r':
			text, _, err = firstToken(markup.Replace(text))
			return text, err
		}
	}
	return text, nil
}
