package data

import (
	"errors"
	"slices"

	"github.com/reweave/reweave/internal/portable"
)

// An encoded value is its kind, its main fields, and then its details if it has any. The
// fields are listed once, for both writing and reading. A new one goes at the end of the details.

// Encode gives the bytes under which a value is cached. Equal values give
// equal bytes on every machine.
func Encode(v Value) []byte {
	c := new(codec)
	c.text(new(string(v.Kind())))
	c.value(v)
	return c.bytes
}

var errNotEncoded = errors.New("not an encoded value")

// Decode is the inverse of Encode. A [File] comes back without its Chunks.
func Decode(encoded []byte) (v Value, err error) {
	c := &codec{bytes: encoded, reading: true}
	defer func() {
		if recover() != nil || len(c.bytes) > 0 {
			v, err = nil, errNotEncoded
		}
	}()
	var kind string
	c.text(&kind)
	v = Blank(Kind(kind))
	c.value(v)
	return v, nil
}

func (c *codec) value(v Value) {
	switch v := v.(type) {
	case *Table:
		c.fields(&v.Columns)
		c.details(&v.Gaps)
	case *Network:
		c.fields(&v.Nodes, &v.Links, &v.Directed)
		c.details(&v.Nodes.Attributes, &v.PValues, &v.Known, &v.Source)
	case *TwoMode:
		c.fields(&v.First, &v.Second, &v.Links)
		c.details(&v.First.Attributes, &v.Second.Attributes)
	case *Cascades:
		c.fields(&v.Nodes, &v.Names, &v.Start, &v.Node, &v.Time, &v.Steps)
		c.details(&v.Nodes.Attributes)
	case *Scores:
		c.fields(&v.Nodes, &v.Pairs)
		packed(c, &v.Dense, 4)
		c.fields(&v.Directed, &v.Open)
		c.details(&v.Nodes.Attributes, &v.Rates, &v.Known, &v.Meaning)
	case *Partition:
		c.fields(&v.Nodes, &v.Community, &v.Second)
		c.details(&v.Nodes.Attributes, &v.Names, &v.Confidence)
	case *File:
		whole, rest := int(v.Size/ChunkSize), int(v.Size%ChunkSize)
		c.fields(&v.Name)
		packed(c, &v.Hashes, len(Hash{}))
		c.fields(&whole, &rest)
		fill(c, &v.Size, int64(whole)*ChunkSize+int64(rest))
	default:
		panic("data: only a value that a stage can take is encoded, and so each output of a bundle by itself")
	}
}

// details codes the fields that a value need not have. If it has none of them, they take no bytes.
func (c *codec) details(fields ...any) {
	start := len(c.bytes)
	for _, field := range fields {
		if len(c.bytes) > 0 { // a stored value may be older than its last details
			c.fields(field)
		}
	}
	// Each absent field is one zero byte.
	if !c.reading && slices.Max(c.bytes[start:]) == 0 {
		c.bytes = c.bytes[:start]
	}
}

// fields codes what some pointers point to.
func (c *codec) fields(fields ...any) {
	for _, field := range fields {
		switch f := field.(type) {
		case *int:
			c.count(f)
		case *bool:
			n := portable.OneIf(*f)
			c.count(&n)
			fill(c, f, n == 1)
		case *string:
			c.text(f)
		case *[]string:
			for i := range resize(c, f, 1) {
				c.text(&(*f)[i])
			}
		case *[]int32:
			c.ints(f)
		case *[]float64:
			c.floats(f)
		case *[]Column:
			for i := range resize(c, f, 1) {
				c.column(&(*f)[i])
			}
		case *Nodes:
			c.fields(&f.IDs, &f.Labels, &f.Groups)
		case *Links:
			c.fields(&f.From, &f.To, &f.Weights)
		case **Table: // a table's gaps
			if gaps := optional(c, f, *f != nil && (*f).Len() > 0); gaps != nil {
				c.fields(&gaps.Columns)
			}
		case **TwoMode: // a projection's source
			if t := optional(c, f, *f != nil); t != nil {
				c.fields(&t.First, &t.Second, &t.Links)
			}
		case **Network: // the links that are known
			if n := optional(c, f, *f != nil); n != nil {
				c.fields(&n.Nodes.IDs, &n.Links.From, &n.Links.To, &n.Directed, &n.Known)
			}
		default:
			panic("data: a field has a type that cannot be encoded")
		}
	}
}

// optional codes whether a pointer is to be followed, and returns it if so.
func optional[T any](c *codec, pointer **T, present bool) *T {
	c.fields(&present)
	if !present {
		return nil
	}
	fill(c, pointer, new(T))
	return *pointer
}

// The bits of a column's type. Its domain takes the two from domainUnit up.
const (
	textBit     = 1
	tallyBit    = 2
	domainUnit  = 4
	spellingBit = 16
)

func (c *codec) column(column *Column) {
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
		c.fields(&column.Texts, &column.Index)
	} else {
		c.floats(&column.Numbers)
	}
	if bits&spellingBit != 0 {
		c.fields(&column.Spelling)
	}
}
