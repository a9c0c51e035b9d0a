// Package columnar reads and writes the two binary table formats, Parquet and
// Arrow IPC. Start with [Read], [WriteParquet] and [WriteArrow].
package columnar

import (
	"bytes"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"runtime"
	"slices"
	"unicode/utf8"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/data/formats/internal/cell"
	"github.com/reweave/reweave/data/formats/internal/reading"
	"github.com/reweave/reweave/internal/list"
	"github.com/reweave/reweave/internal/portable"
)

// batchRows is how many rows are written at a time. Fixing it fixes the bytes written.
const batchRows = 1 << 16

// listSeparator joins the items of a cell that holds a list, which the option split can part again.
const listSeparator = "; "

var (
	errTooManyCells = fmt.Errorf("the table is past the limit of %d cells or %d MiB at a time; "+
		"split it, or save it as CSV",
		reading.MaxCells, reading.MaxUnpackedBytes>>20)
	errDamaged = errors.New("it is damaged or cut short")
)

// Format returns parquet or arrow if a file starts like one, and otherwise nothing.
func Format(content []byte) string {
	switch {
	case bytes.HasPrefix(content, []byte("PAR1")) && bytes.IndexByte(content, 0) >= 0:
		return "parquet"
	case bytes.HasPrefix(content, []byte("ARROW1\x00")), bytes.HasPrefix(content, []byte("\xff\xff\xff\xff")):
		return "arrow"
	}
	return ""
}

// Read reads a file in the format parquet or arrow.
func Read(format string, content []byte) (t *data.Table, err error) {
	defer survive(&err)
	if format == "parquet" {
		return readParquet(content)
	}
	return readArrow(content)
}

// survive turns a panic into an error, since both libraries panic at some damaged files.
func survive(err *error) {
	switch cause := recover().(type) {
	case nil:
	case runtime.Error:
		*err = errDamaged
	default:
		*err = fmt.Errorf("%v", cause)
	}
}

// indexFirst moves the index of a pandas data frame to the front, where its CSV
// would have it. The binary formats store it last, and name it in their metadata.
func indexFirst(t *data.Table, pandasMetadata string) {
	var frame struct {
		Index []any `json:"index_columns"`
	}
	if json.Unmarshal([]byte(pandasMetadata), &frame) != nil {
		return
	}
	isIndex := func(c data.Column) bool { return slices.Contains(frame.Index, any(c.Name)) }
	t.Columns = append(list.Only(t.Columns, isIndex), list.Without(t.Columns, isIndex)...)
}

// builder adds cells to a column. The column holds numbers until the first cell that is text.
type builder struct{ *data.Column }

// addNumber adds a number, or NaN for a missing cell.
func (b builder) addNumber(x float64) {
	if b.IsText {
		b.addText(string(data.AppendNumber(nil, x)))
	} else {
		b.Numbers = append(b.Numbers, x)
	}
}

// addInteger keeps every digit of an integer that is too large for a float64.
func addInteger[T int64 | uint64](b builder, n T) {
	if x := float64(n); math.Abs(x) < 1<<53 && !b.IsText {
		b.Domain = data.Integers
		b.addNumber(x)
	} else {
		b.addText(fmt.Sprint(n))
	}
}

func (b builder) addBoolean(truth bool) {
	b.Domain = data.Booleans
	b.addNumber(float64(portable.OneIf(truth)))
}

func (b builder) addText(text string) {
	if !b.IsText {
		*b.Column = data.Texts(b.Name, cell.Texts(b.Column)...)
	}
	b.Texts = append(b.Texts, text)
}

// spellBytes gives bytes as the text that they are, or else in hexadecimal.
func spellBytes(b []byte) string {
	if utf8.Valid(b) {
		return string(b)
	}
	return hex.EncodeToString(b)
}

func spellUUID(b []byte) string {
	return fmt.Sprintf("%x-%x-%x-%x-%x", b[:4], b[4:6], b[6:8], b[8:10], b[10:])
}

// domainOf returns the type in which to write a column of numbers. Whole numbers with none missing are integers.
func domainOf(c *data.Column) data.Domain {
	isWhole := func(x float64) bool { return x == math.Trunc(x) && math.Abs(x) < 1<<53 }
	if c.Domain == data.Reals && len(c.Numbers) > 0 && cell.All(c.Numbers, isWhole) {
		return data.Integers
	}
	return c.Domain
}
