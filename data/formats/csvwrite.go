package formats

import (
	"context"
	"io"
	"math"
	"runtime"
	"slices"
	"strings"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/internal/parallel"
)

// blockRows is how many rows one thread spells at a time.
const blockRows = 1 << 14

// writeDelimited writes a table so that every cell reads back exactly.
func writeDelimited(w io.Writer, t *data.Table, separator byte) error {
	var header []byte
	columns := make([]spelledColumn, len(t.Columns))
	for i := range columns {
		columns[i] = spellColumn(&t.Columns[i], separator, i == len(columns)-1)
		header = append(appendField(header, t.Columns[i].Name), columns[i].end)
	}
	if _, err := w.Write(header); err != nil {
		return err
	}
	blocks := (t.Len() + blockRows - 1) / blockRows
	spellers := make([]speller, min(blocks, runtime.GOMAXPROCS(0)))
	for first := 0; first < blocks; first += len(spellers) {
		round := spellers[:min(len(spellers), blocks-first)]
		_ = parallel.For(context.Background(), len(round), len(round), func(_, i int) { // fails only if cancelled
			start := (first + i) * blockRows
			round[i].spell(columns, start, min(start+blockRows, t.Len()))
		})
		for i := range round {
			if _, err := w.Write(round[i].text); err != nil {
				return err
			}
		}
	}
	return nil
}

// appendField quotes text that a reader might split, trim, or take for a comment or a formula.
func appendField(out []byte, text string) []byte {
	if text == "" || !strings.ContainsAny(text, ",;|\t\"\r\n") && strings.IndexByte(" #%=+@", text[0]) < 0 && text[len(text)-1] != ' ' {
		return append(out, text...)
	}
	return append(append(append(out, '"'), strings.ReplaceAll(text, `"`, `""`)...), '"')
}

// shortCell is a cell and what follows it, ready to be copied in one move.
// Its last byte is its length, or 0 if it did not fit.
type shortCell [16]byte

type spelledColumn struct {
	*data.Column
	end   byte
	short []shortCell // each of the texts, if rows refer to them by index
}

func spellColumn(c *data.Column, separator byte, last bool) spelledColumn {
	s := spelledColumn{Column: c, end: separator}
	if last {
		s.end = '\n'
	}
	if c.IsText && len(c.Index) >= len(c.Texts) && c.Index != nil {
		s.short = make([]shortCell, len(c.Texts))
		var cell []byte
		for i, text := range c.Texts {
			if cell = append(appendField(cell[:0], text), s.end); len(cell) < len(shortCell{}) {
				s.short[i][len(shortCell{})-1] = byte(copy(s.short[i][:], cell))
			}
		}
	}
	return s
}

// speller spells blocks of rows. It remembers recent numbers, since weights repeat.
type speller struct {
	text    []byte
	numbers []spelledNumber
}

type spelledNumber struct {
	bits   uint64
	text   [32]byte
	length int
}

func (s *speller) spell(columns []spelledColumn, start, end int) {
	slotBits := 12
	if end < blockRows {
		slotBits = 4 // most tables are tiny
	}
	if s.numbers == nil {
		s.numbers = make([]spelledNumber, 1<<slotBits)
	}
	out := s.text[:0]
	for row := start; row < end; row++ {
		rowStart := len(out)
		for i := range columns {
			c, n := &columns[i], len(out)
			out = slices.Grow(out, len(spelledNumber{}.text))
			switch {
			case !c.IsText:
				bits := math.Float64bits(c.Numbers[row])
				number := &s.numbers[bits*golden>>(64-slotBits)]
				if number.bits != bits || number.length == 0 {
					number.bits, number.length = bits, len(data.AppendNumber(number.text[:0], c.Numbers[row]))
				}
				*(*[32]byte)(out[n : n+32]) = number.text
				out = append(out[:n+number.length], c.end)
			case c.short != nil && c.short[c.Index[row]][15] > 0:
				cell := &c.short[c.Index[row]]
				*(*shortCell)(out[n : n+16]) = *cell
				out = out[:n+int(cell[15])]
			default:
				out = append(appendField(out, c.Text(row)), c.end)
			}
		}
		if len(out) == rowStart+1 { // a lone empty cell is not a blank line
			out = append(out[:rowStart], "\"\"\n"...)
		}
	}
	s.text = out
}
