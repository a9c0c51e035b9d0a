package data

import (
	"encoding/binary"
	"errors"
	"math"
	"slices"
)

// Encode gives the bytes under which a value is cached. Equal values give
// equal bytes on every machine.
func Encode(v Value) []byte {
	c, kind := new(codec), string(v.Kind())
	c.text(&kind)
	v.code(c)
	return c.bytes
}

// Decode is the inverse of Encode.
func Decode(encoded []byte) (Value, error) {
	c, kind := &codec{bytes: encoded, reading: true}, ""
	c.text(&kind)
	v := blank(Kind(kind))
	if v != nil {
		v.code(c)
	}
	if v == nil || c.broken || len(c.bytes) > 0 {
		return nil, errors.New("not an encoded value")
	}
	return v, nil
}

func blank(kind Kind) Value {
	if kind == KindTable { // nearly every cached value
		return new(Table)
	}
	for _, v := range Prototypes() {
		if v.Kind() == kind {
			return v
		}
	}
	return nil
}

// Each code method lists a value's fields once, for both directions.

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

func (t *TwoMode) code(c *codec) {
	t.First.code(c)
	t.Second.code(c)
	t.Links.code(c)
}

func (s *Cascades) code(c *codec) {
	s.Nodes.code(c)
	c.texts(&s.Names)
	c.ints(&s.Start)
	c.ints(&s.Node)
	c.floats(&s.Time)
	c.flag(&s.Steps)
}

func (s *Scores) code(c *codec) {
	s.Nodes.code(c)
	s.Pairs.code(c)
	s.codeDense(c)
	c.flag(&s.Directed)
	c.flag(&s.Open)
}

func (p *Partition) code(c *codec) {
	p.Nodes.code(c)
	c.ints(&p.Community)
	c.count(&p.Second)
}

func (t *Table) code(c *codec) {
	resize(c, &t.Columns, 1)
	for i := range t.Columns {
		column := &t.Columns[i]
		c.text(&column.Name)
		c.flag(&column.IsText)
		if column.IsText {
			c.texts(&column.Texts)
			c.ints(&column.Index)
		} else {
			c.floats(&column.Numbers)
		}
	}
}

// codec appends fields to bytes or, when reading, fills them from its front.
type codec struct {
	bytes           []byte
	reading, broken bool
}

func (c *codec) count(n *int) {
	if !c.reading {
		c.bytes = binary.AppendUvarint(c.bytes, uint64(*n))
		return
	}
	value, size := binary.Uvarint(c.bytes)
	if size <= 0 || value > math.MaxInt32 {
		c.broken, c.bytes = true, nil
		return
	}
	*n, c.bytes = int(value), c.bytes[size:]
}

func (c *codec) flag(b *bool) {
	n := 0
	if *b {
		n = 1
	}
	if c.count(&n); c.reading {
		*b = n == 1
	}
}

// block returns the next n bytes, to be filled or read.
func (c *codec) block(n int) []byte {
	if !c.reading {
		c.bytes = slices.Grow(c.bytes, n)[:len(c.bytes)+n]
		return c.bytes[len(c.bytes)-n:]
	}
	if n > len(c.bytes) {
		c.broken, c.bytes = true, nil
		return nil
	}
	block := c.bytes[:n]
	c.bytes = c.bytes[n:]
	return block
}

// resize codes the length of a list whose items take at least size bytes, and keeps nil apart from empty.
func resize[T any](c *codec, list *[]T, size int) {
	n := 0
	if *list != nil {
		n = len(*list) + 1
	}
	c.count(&n)
	switch {
	case !c.reading || n == 0:
	case (n-1)*size > len(c.bytes):
		c.broken, c.bytes = true, nil
	default:
		*list = make([]T, n-1)
	}
}

func (c *codec) text(s *string) {
	n := len(*s)
	c.count(&n)
	if block := c.block(n); c.reading {
		*s = string(block)
	} else {
		copy(block, *s)
	}
}

func (c *codec) texts(list *[]string) {
	resize(c, list, 1)
	for i := range *list {
		c.text(&(*list)[i])
	}
}

func (c *codec) ints(list *[]int32) {
	resize(c, list, 4)
	block := c.block(4 * len(*list))
	for i, x := range *list {
		if c.reading {
			(*list)[i] = int32(binary.LittleEndian.Uint32(block[4*i:]))
		} else {
			binary.LittleEndian.PutUint32(block[4*i:], uint32(x))
		}
	}
}

func (c *codec) floats(list *[]float64) {
	resize(c, list, 8)
	block := c.block(8 * len(*list))
	for i, x := range *list {
		switch {
		case c.reading:
			(*list)[i] = math.Float64frombits(binary.LittleEndian.Uint64(block[8*i:]))
		case math.IsNaN(x): // processors disagree on a NaN's bits
			binary.LittleEndian.PutUint64(block[8*i:], math.Float64bits(math.NaN()))
		default:
			binary.LittleEndian.PutUint64(block[8*i:], math.Float64bits(x))
		}
	}
}
