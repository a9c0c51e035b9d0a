package delimited

import (
	"io"
	"math"
	"math/bits"
	"slices"
	"strings"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/internal/parallel"
)

// Write writes a table so that every cell reads back exactly.
func Write(w io.Writer, t *data.Table, separator byte) error {
	var header []byte
	columns := make([]column, len(t.Columns))
	for i := range columns {
		c := &columns[i]
		c.Column = &t.Columns[i]
		c.end = separator
		if i == len(columns)-1 {
			c.end = '\n'
		}
		c.prepare(columns[:i])
		header = append(AppendCell(header, c.Name), c.end)
	}
	if _, err := w.Write(header); err != nil {
		return err
	}
	return parallel.Write(w, t.Len(), func() parallel.Speller {
		s := speller{
			columns:  columns,
			numbers:  make([]speltNumber, 1<<min(bits.Len(uint(t.Len())), 14)),
			gathered: make([][gatherRows]shortCell, len(columns)),
		}
		return s.spell
	})
}

// A cell needs quotes if it holds one of the first of these bytes, or starts with one of the second.
var (
	needsQuotes      = [256]bool{',': true, ';': true, '|': true, '\t': true, '"': true, '\r': true, '\n': true}
	needsQuotesFirst = [256]bool{' ': true, '#': true, '%': true}
)

// AppendCell appends a cell, in quotes if a reader might split it, trim it, or take it for a comment.
func AppendCell(out []byte, text string) []byte {
	plain := text == "" || !needsQuotesFirst[text[0]] && text[len(text)-1] != ' '
	for i := range len(text) {
		plain = plain && !needsQuotes[text[i]]
	}
	if plain {
		return append(out, text...)
	}
	out = append(out, '"')
	out = append(out, strings.ReplaceAll(text, `"`, `""`)...)
	return append(out, '"')
}

// shortCell is a cell and what follows it, ready to be copied in one move.
// Its last byte is its length, or 0 if it did not fit.
type shortCell [lengthByte + 1]byte

const (
	lengthByte = 15
	gatherRows = 128
)

// column is a column of the table that is being written.
type column struct {
	*data.Column
	end   byte        // the separator or line break that follows each cell
	short []shortCell // each of the texts, if rows refer to them by index
}

// prepare spells each text once, unless an earlier column has: sources and targets share their ids.
func (c *column) prepare(earlier []column) {
	if !c.IsText || len(c.Texts) == 0 || len(c.Index) < len(c.Texts) {
		return
	}
	for _, other := range earlier {
		if len(other.short) == len(c.Texts) && &other.Texts[0] == &c.Texts[0] && other.end == c.end {
			c.short = other.short
			return
		}
	}
	c.short = make([]shortCell, len(c.Texts))
	var cell []byte
	for i, text := range c.Texts {
		cell = append(AppendCell(cell[:0], text), c.end)
		if len(cell) <= lengthByte {
			copy(c.short[i][:], cell)
			c.short[i][lengthByte] = byte(len(cell))
		}
	}
}

// speller spells blocks of rows on one thread. It remembers recent numbers, since weights repeat.
type speller struct {
	columns  []column
	numbers  []speltNumber // a power of two of them, found by hash
	gathered [][gatherRows]shortCell
}

// A speltNumber is a number, as its bits, with its text.
type speltNumber struct {
	bits   uint64
	text   [32]byte
	length int
}

func (s *speller) spell(out []byte, start, end int) []byte {
	for ; start < end; start += gatherRows {
		rows := min(gatherRows, end-start)
		// Fetching a column's cells in a loop of their own lets the cache misses overlap.
		for i, c := range s.columns {
			if c.short == nil {
				continue
			}
			gathered := &s.gathered[i]
			for row, at := range c.Index[start : start+rows] {
				gathered[row] = c.short[at]
			}
		}
		out = s.appendRows(out, start, rows)
	}
	return out
}

func (s *speller) appendRows(out []byte, start, rows int) []byte {
	for row := range rows {
		rowStart := len(out)
		for i := range s.columns {
			c := &s.columns[i]
			n := len(out)
			out = slices.Grow(out, len(speltNumber{}.text))
			switch short := &s.gathered[i][row]; {
			case short[lengthByte] > 0:
				*(*shortCell)(out[n : n+len(short)]) = *short
				out = out[:n+int(short[lengthByte])]
			case c.IsText || c.Domain == data.Booleans || c.Spelling != nil:
				out = append(AppendCell(out, c.Text(start+row)), c.end)
			default:
				number := s.number(c.Numbers[start+row])
				*(*[32]byte)(out[n : n+32]) = number.text
				out = append(out[:n+number.length], c.end)
			}
		}
		if len(out) == rowStart+1 { // a lone empty cell must not look like a blank line
			out = append(out[:rowStart], "\"\"\n"...)
		}
	}
	return out
}

func (s *speller) number(x float64) *speltNumber {
	const golden = 0x9e3779b97f4a7c15 // multiplying by it spreads keys over a table
	key := math.Float64bits(x)
	number := &s.numbers[int((key^key>>32)*golden>>40)&(len(s.numbers)-1)]
	if number.bits != key || number.length == 0 {
		number.bits = key
		number.length = len(data.AppendNumber(number.text[:0], x))
	}
	return number
}
