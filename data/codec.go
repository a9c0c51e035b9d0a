package data

import (
	"encoding/binary"
	"math"
)

// A codec appends fields to bytes or, when reading, fills them from its front.
// To code a field is to do whichever of the two applies.
// Reading panics if the bytes run out or make no sense, and [Decode] recovers from that.
type codec struct {
	bytes   []byte
	reading bool
}

// fill sets a field when reading. Writing never assigns to one, since others may be reading the value.
func fill[T any](c *codec, field *T, value T) {
	if c.reading {
		*field = value
	}
}

// count codes a number from 0 to 2³¹ − 1, in as few bytes as it needs.
func (c *codec) count(n *int) {
	if !c.reading {
		c.bytes = binary.AppendUvarint(c.bytes, uint64(*n))
		return
	}
	value, size := binary.Uvarint(c.bytes)
	if size <= 0 || value > math.MaxInt32 {
		panic(errNotEncoded)
	}
	*n = int(value)
	c.bytes = c.bytes[size:]
}

// block returns the next n bytes, to be filled or read.
func (c *codec) block(n int) []byte {
	if !c.reading {
		if len(c.bytes)+n > cap(c.bytes) { // doubling copies less than append's small steps
			c.bytes = append(make([]byte, 0, 2*len(c.bytes)+n), c.bytes...)
		}
		c.bytes = c.bytes[:len(c.bytes)+n]
		return c.bytes[len(c.bytes)-n:]
	}
	block := c.bytes
	c.bytes = c.bytes[n:]
	return block[:n]
}

// resize codes the length of a list, and returns it. When reading, it makes the list, but only if the bytes that
// are left could hold that many items of at least size bytes. It keeps nil apart from empty.
func resize[T any](c *codec, list *[]T, size int) int {
	n := 0
	if *list != nil {
		n = len(*list) + 1
	}
	c.count(&n)
	if c.reading && n > 0 {
		if (n-1)*size > len(c.bytes) {
			panic(errNotEncoded)
		}
		*list = make([]T, n-1)
	}
	return len(*list)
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

// packed codes a list of items that take size bytes each. The commonest lists have quicker loops of their own.
func packed[T any](c *codec, list *[]T, size int) {
	code := binary.Encode
	if c.reading {
		code = binary.Decode
	}
	block := c.block(size * resize(c, list, size))
	_, _ = code(block, binary.LittleEndian, *list) // the block has just the right size
}

func (c *codec) ints(list *[]int32) {
	block := c.block(4 * resize(c, list, 4))
	for i, x := range *list {
		if c.reading {
			(*list)[i] = int32(binary.LittleEndian.Uint32(block[4*i:]))
		} else {
			binary.LittleEndian.PutUint32(block[4*i:], uint32(x))
		}
	}
}

func (c *codec) floats(list *[]float64) {
	block := c.block(8 * resize(c, list, 8))
	for i, x := range *list {
		if c.reading {
			(*list)[i] = math.Float64frombits(binary.LittleEndian.Uint64(block[8*i:]))
			continue
		}
		if math.IsNaN(x) { // processors disagree on a NaN's bits
			x = math.NaN()
		}
		binary.LittleEndian.PutUint64(block[8*i:], math.Float64bits(x))
	}
}
