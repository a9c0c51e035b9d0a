package xmlscan

import (
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"

	"github.com/reweave/reweave/data/formats/internal/reading"
)

// standardWalk lists the elements as they close, by way of encoding/xml.
func standardWalk(document string) (closed []string, err error) {
	type element struct {
		xml.StartElement
		text     string
		hasChild bool
	}
	open := []element{{}}
	decoder := xml.NewDecoder(strings.NewReader(document))
	for {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			return closed, nil
		}
		if err != nil {
			return nil, err
		}
		last := &open[len(open)-1]
		switch token := token.(type) {
		case xml.StartElement:
			last.hasChild = true
			open = append(open, element{StartElement: token})
		case xml.CharData:
			if !last.hasChild {
				last.text += string(token)
			}
		case xml.Directive: // which encoding/xml admits in shapes that XML does not
			return nil, errors.ErrUnsupported
		case xml.EndElement:
			id := ""
			for _, a := range slices.Backward(last.Attr) {
				if a.Name.Local == "id" {
					id = a.Value
				}
			}
			closed = append(closed, fmt.Sprintf("%s %q %q", last.Name.Local, id, strings.TrimSpace(last.text)))
			open = open[:len(open)-1]
		}
		if start, ok := token.(xml.StartElement); ok && hasOddName(start) {
			return nil, errors.ErrUnsupported
		}
	}
}

// hasOddName tells whether a name starts or ends with a colon, which namespaces forbid.
func hasOddName(e xml.StartElement) bool {
	return strings.Contains(e.Name.Local, ":") ||
		slices.ContainsFunc(e.Attr, func(a xml.Attr) bool { return strings.Contains(a.Name.Local, ":") })
}

func walk(document string) (closed []string, err error) {
	err = Walk(document, func(path Path) error {
		e := path.Last()
		closed = append(closed, fmt.Sprintf("%s %q %q", e.Name, e.Attribute("id"), e.Text()))
		return nil
	})
	return closed, err
}

func FuzzAgreesWithTheStandardLibrary(f *testing.F) {
	f.Add(`<?xml version="1.0"?><a id = 'x&#38;&lt;&#x41;'><!-- > --><y:b id="1"> t<![CDATA[<&]]>u<c/>v</y:b ></a>`)
	f.Add("<a id=\"1\r\n2\">x\ry&amp;<b\n/></a>")
	f.Fuzz(func(t *testing.T, document string) {
		got, err := walk(document)
		want, standardErr := standardWalk(document)
		if standardErr == nil && !errors.Is(err, reading.ErrTooDeep) && (err != nil || !slices.Equal(got, want)) {
			t.Errorf("got %v, %v; want %v", got, err, want)
		}
	})
}

func TestDamageIsAnError(t *testing.T) {
	for _, document := range []string{"<a>", "<a></b>", "</a>", "<a id=1/>", `<a id="1/>`, "<a>R&D</a>", "<a/", "<"} {
		if _, err := walk(document); err == nil {
			t.Errorf("%s gives no error", document)
		}
	}
}

func TestDeclarationsAreSkipped(t *testing.T) {
	got, err := walk(`<!DOCTYPE a SYSTEM "x>y" [<!ENTITY e "<b/>"> <!-- ' -->]><a/>`)
	if err != nil || len(got) != 1 {
		t.Errorf("got %v, %v", got, err)
	}
}
