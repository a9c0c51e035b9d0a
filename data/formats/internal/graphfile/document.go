package graphfile

import (
	"bufio"
	"io"
	"strings"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/internal/parallel"
)

// speller appends the text of one node or link.
type speller = func(out []byte, i int) []byte

// document is a file that lists nodes and then links. A link is given with the positions of its two nodes.
type document struct {
	head, middle, foot string
	node               speller
	link               func(out []byte, e, source, target int) []byte
}

func (d document) write(w io.Writer, g *Graph) error {
	buffer := bufio.NewWriter(w) // which keeps its first error for Flush
	_, _ = buffer.WriteString(d.head)
	_ = parallel.WriteEach(buffer, g.nodes.Len(), d.node)
	_, _ = buffer.WriteString(d.middle)
	_ = parallel.WriteEach(buffer, g.links.Len(), func(out []byte, e int) []byte {
		return d.link(out, e, int(g.links.From[e]), int(g.links.To[e])+g.first)
	})
	_, _ = buffer.WriteString(d.foot)
	return buffer.Flush()
}

// fill appends a text with the pieces in the places of its dollar signs.
func fill(out []byte, text string, pieces ...string) []byte {
	for _, piece := range pieces {
		before, after, _ := strings.Cut(text, "$")
		out = append(append(out, before...), piece...)
		text = after
	}
	return append(out, text...)
}

// appendWeight appends a prefix and a link's weight, if links have weights.
func (g *Graph) appendWeight(out []byte, prefix string, e int) []byte {
	if g.links.Weights == nil {
		return out
	}
	return data.AppendNumber(fill(out, prefix), g.links.Weights[e])
}
