package graphfile

import (
	"strconv"
	"strings"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/data/formats/internal/ids"
	"github.com/reweave/reweave/data/formats/internal/reading"
	"github.com/reweave/reweave/internal/portable"
)

// MatrixMarket reads a Matrix Market file. A matrix that is not square is a two-mode network.
//
// After a banner and a line of sizes, the file lists its entries as a row, a column and perhaps a weight.
// An "array" lists every cell instead, column by column. A symmetric matrix stores only its lower half.
func MatrixMarket(r *reading.Reading) data.Value {
	banner := strings.ToLower(reading.FirstLine(strings.TrimSpace(r.Text)))
	has := func(word string) bool { return strings.Contains(banner, word) }
	skew, symmetric := has("skew"), has("symmetric") || has("hermitian")
	s := &scanner{reader: newReader(r, "Matrix Market"), gaps: " \t", comments: "%"}
	if has("complex") {
		s.Failf("complex numbers cannot be weights")
	}
	s.nextLine()
	rows, columns := s.count(s.take()), s.count(s.take())
	if symmetric && rows != columns {
		s.Failf("a symmetric matrix must be square")
	}
	if has("array") {
		for column := range int32(columns) {
			top := int32(0)
			if symmetric {
				top = column + int32(portable.OneIf(skew)) // since the diagonal of a skew-symmetric matrix is 0
			}
			for row := top; int(row) < rows && s.Err == nil; row++ {
				s.addCell(row, column, !symmetric || skew)
			}
		}
	} else {
		entries, err := strconv.Atoi(s.take())
		if err != nil {
			s.Failf("expected the numbers of rows, columns and entries")
		}
		for s.Links.Len() < entries && s.nextLine() {
			s.Add(s.position(s.take(), rows), s.position(s.take(), columns), s.weight(s.take()), !symmetric || skew)
			s.words = nil
		}
		if s.Links.Len() < entries {
			s.Failf("the file ends after %d of the %d entries that it declares", s.Links.Len(), entries)
		}
	}
	s.finish()
	needsUpperHalf := skew || symmetric && (r.Kind == data.KindTwoMode || r.Directed != nil && *r.Directed)
	for e, row := range s.Links.From {
		if column := s.Links.To[e]; needsUpperHalf && row != column {
			s.Add(column, row, s.Links.Weight(e)*float64(1-2*portable.OneIf(skew)), skew)
		}
	}
	s.Nodes = ids.Serial(rows)
	if rows != columns || r.Kind == data.KindTwoMode {
		s.Second = new(ids.Serial(columns))
	}
	s.IsMatrix = !symmetric
	return s.Value()
}
