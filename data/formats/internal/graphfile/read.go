// Package graphfile reads the formats that were made for networks: GML,
// GraphML, GEXF, node-link JSON, Pajek, UCINET DL and Matrix Market. Each has a
// file, and a function of its name. The first four share attributed.go,
// and the others scanner.go.
//
// It also writes GraphML, GEXF and Pajek. [Of] puts any value that has nodes into
// the one shape that those take.
package graphfile

import (
	"fmt"

	"github.com/reweave/reweave/data/formats/internal/assemble"
	"github.com/reweave/reweave/data/formats/internal/cell"
	"github.com/reweave/reweave/data/formats/internal/reading"
	"github.com/reweave/reweave/internal/spell"
)

// A reader is the state that the readers of all these formats share.
type reader struct{ assemble.Graph }

// newReader starts to read a file in the format of that name.
func newReader(r *reading.Reading, format string) *reader {
	r.Summary.Format = format
	return &reader{assemble.Graph{Reading: r}}
}

// weight reads a link's weight, and records that the graph has weights. With no word, it is 1.
func (g *reader) weight(word string) float64 {
	if word == "" || g.Weight == reading.None {
		return 1
	}
	mark, other := cell.Point, "comma"
	if g.Decimal == "comma" {
		mark, other = cell.Comma, "point"
	}
	weight, ok := mark.Plain(word)
	switch {
	case ok:
		g.Weigh()
	case cell.IsNumber(word):
		problem := fmt.Sprintf("the weight %s has another decimal mark than expected", spell.Quote(word))
		g.Fail(reading.Ask(problem).If("", reading.Options{Decimal: other}))
	default:
		g.Failf("the weight %s is not a finite number", spell.Quote(word))
	}
	return weight
}
