package data

import (
	"errors"
	"math"
	"slices"

	"github.com/reweave/reweave/internal/portable"
)

// An encoded value is its kind, its main fields, and then its details if it has
// any. Each code method lists the fields once, for both writing and reading.

// detailed is a value with optional fields, such as node attributes.
type detailed interface{ codeDetails(*codec) }

// Encode gives the bytes under which a value is cached. Equal values give
// equal bytes on every machine.
func Encode(v Value) []byte {
	c := new(codec)
	kind := string(v.Kind())
	c.text(&kind)
	v.code(c)
	if v, ok := v.(detailed); ok {
		end := len(c.bytes)
		v.codeDetails(c)
		// Each absent field is one zero byte.
		if !slices.ContainsFunc(c.bytes[end:], func(b byte) bool { return b != 0 }) {
			return c.bytes[:end]
		}
	}
	return c.bytes
}

var errNotEncoded = errors.New("not an encoded value")

// Decode is the inverse of Encode. A [File] comes back without its Chunks.
func Decode(encoded []byte) (Value, error) {
	c := &codec{bytes: encoded, reading: true}
	var kind string
	c.text(&kind)
	v := Blank(Kind(kind))
	if v == nil {
		return nil, errNotEncoded
	}
	v.code(c)
	if v, ok := v.(detailed); ok && len(c.bytes) > 0 {
		v.codeDetails(c)
	}
	if c.broken || len(c.bytes) > 0 {
		return nil, errNotEncoded
	}
	return v, nil
}

func (n *Nodes) code(c *codec) {
	c.texts(&n.IDs)
	c.texts(&n.Labels)
	c.ints(&n.Groups)
}

func (l *Links) code(c *codec) {
	c.ints(&l.From)
	c.ints(&l.To)
	c.floats(&l.Weights)
}

func (n *Network) code(c *codec) {
	n.Nodes.code(c)
	n.Links.code(c)
	c.flag(&n.Directed)
}

func (n *Network) codeDetails(c *codec) {
	codeColumns(c, &n.Nodes.Attributes)
	c.floats(&n.PValues)
	codeKnown(c, &n.Known)
}

// codeKnown must come last, since a network that is absent takes no bytes.
func codeKnown(c *codec, known **Network) {
	if c.reading && len(c.bytes) > 0 {
		*known = new(Network)
	}
	if n := *known; n != nil {
		c.texts(&n.Nodes.IDs)
		c.ints(&n.Links.From)
		c.ints(&n.Links.To)
		c.flag(&n.Directed)
		codeKnown(c, &n.Known)
	}
}

func (t *TwoMode) code(c *codec) {
	t.First.code(c)
	t.Second.code(c)
	t.Links.code(c)
}

func (t *TwoMode) codeDetails(c *codec) {
	codeColumns(c, &t.First.Attributes)
	codeColumns(c, &t.Second.Attributes)
}

func (s *Cascades) code(c *codec) {
	s.Nodes.code(c)
	c.texts(&s.Names)
	c.ints(&s.Start)
	c.ints(&s.Node)
	c.floats(&s.Time)
	c.flag(&s.Steps)
}

func (s *Cascades) codeDetails(c *codec) { codeColumns(c, &s.Nodes.Attributes) }

func (s *Scores) code(c *codec) {
	s.Nodes.code(c)
	s.Pairs.code(c)
	s.codeDense(c)
	c.flag(&s.Directed)
	c.flag(&s.Open)
}

func (s *Scores) codeDense(c *codec) {
	var bits []int32
	for _, score := range s.Dense {
		bits = append(bits, int32(math.Float32bits(score)))
	}
	c.ints(&bits)
	if c.reading {
		for _, b := range bits {
			s.Dense = append(s.Dense, math.Float32frombits(uint32(b)))
		}
	}
}

func (s *Scores) codeDetails(c *codec) {
	codeColumns(c, &s.Nodes.Attributes)
	c.floats(&s.Rates)
	codeKnown(c, &s.Known)
}

func (p *Partition) code(c *codec) {
	p.Nodes.code(c)
	c.ints(&p.Community)
	c.count(&p.Second)
}

func (p *Partition) codeDetails(c *codec) {
	codeColumns(c, &p.Nodes.Attributes)
	c.texts(&p.Names)
	c.floats(&p.Confidence)
}

func (t *Table) code(c *codec) { codeColumns(c, &t.Columns) }

func (t *Table) codeDetails(c *codec) {
	var gaps []Column
	if t.HasGaps() {
		gaps = t.Gaps.Columns
	}
	codeColumns(c, &gaps)
	if c.reading && gaps != nil {
		t.Gaps = &Table{Columns: gaps}
	}
}

// The bits of a column's type. Its domain takes the two from domainUnit up.
const (
	textBit     = 1
	tallyBit    = 2
	domainUnit  = 4
	spellingBit = 16
)

func codeColumns(c *codec, columns *[]Column) {
	resize(c, columns, 1)
	for i := range *columns {
		column := &(*columns)[i]
		c.text(&column.Name)
		bits := textBit*portable.OneIf(column.IsText) + tallyBit*portable.OneIf(column.Tally) + domainUnit*int(column.Domain)
		bits += spellingBit * portable.OneIf(column.Spelling != nil)
		c.count(&bits)
		if c.reading {
			column.IsText = bits&textBit != 0
			column.Tally = bits&tallyBit != 0
			column.Domain = Domain(bits % spellingBit / domainUnit)
		}
		if column.IsText {
			c.texts(&column.Texts)
			c.ints(&column.Index)
		} else {
			c.floats(&column.Numbers)
		}
		if bits&spellingBit != 0 {
			c.texts(&column.Spelling)
		}
	}
}

func (f *File) code(c *codec) {
	c.text(&f.Name)
	resize(c, &f.Hashes, len(f.Hashes[0]))
	for i := range f.Hashes {
		c.fixed(f.Hashes[i][:])
	}
	whole := int(f.Size / ChunkSize)
	rest := int(f.Size % ChunkSize)
	c.count(&whole)
	c.count(&rest)
	if c.reading {
		f.Size = int64(whole)*ChunkSize + int64(rest)
	}
}

func (Bundle) code(*codec) { panic("data: each output of a bundle is encoded by itself") }
