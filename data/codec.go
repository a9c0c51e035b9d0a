package data

import (
	"encoding/binary"
	"math"
	"slices"

	"github.com/reweave/reweave/internal/portable"
)

// codec appends fields to bytes or, when reading, fills them from its front.
// Writing never assigns to a field, since others may be reading the value.
type codec struct {
	bytes   []byte
	reading bool
	broken  bool // the bytes ran out, or made no sense
}

func (c *codec) fail() {
	c.broken = true
	c.bytes = nil
}

func (c *codec) count(n *int) {
	if !c.reading {
		c.bytes = binary.AppendUvarint(c.bytes, uint64(*n))
		return
	}
	value, size := binary.Uvarint(c.bytes)
	if size <= 0 || value > math.MaxInt32 {
		c.fail()
		return
	}
	*n = int(value)
	c.bytes = c.bytes[size:]
}

func (c *codec) flag(b *bool) {
	n := portable.OneIf(*b)
	c.count(&n)
	if c.reading {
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
		c.fail()
		return nil
	}
	block := c.bytes[:n]
	c.bytes = c.bytes[n:]
	return block
}

// fixed codes bytes whose number both sides know.
func (c *codec) fixed(field []byte) {
	block := c.block(len(field))
	if c.reading {
		copy(field, block)
	} else {
		copy(block, field)
	}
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
		c.fail()
	default:
		*list = make([]T, n-1)
	}
}

func (c *codec) text(s *string) {
	n := len(*s)
	c.count(&n)
	block := c.block(n)
	if c.reading {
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
