// Package vector holds the inner loops of scoring and ranking.
//
// Each is specified by a plain Go loop. Where the processor has AVX2, assembly
// gives the same bits faster: it adds in the same order, and rounds every
// product before adding it.
package vector

import (
	"math/bits"
	"slices"
)

// Width is the number of columns in a [Row].
const Width = 32

// lanes is the number of values in one register.
const lanes = 8

// Row is as many numbers as are summed side by side.
type Row = [Width]float32

// whole is how many of n values the assembly takes. The Go loop takes the rest.
func whole(n int) int {
	if !hasAVX2 {
		return 0
	}
	return n &^ (lanes - 1)
}

// SumRows sets plain to the sum of the rows that terms lists, and weighted to their
// weighted sum. Last, it adds one row of base to each.
func SumRows(plain, weighted *Row, base *[2]Row, table []Row, weights []float32, terms []uint16) {
	if hasAVX2 && len(table) > 0 && sumRows(plain, weighted, base, table, &weights[:len(table)][0], terms) {
		return
	}
	*plain, *weighted = Row{}, Row{}
	for _, term := range terms {
		for j, x := range &table[term] {
			plain[j] += x
			weighted[j] += float32(weights[term] * x)
		}
	}
	for j := range Width {
		plain[j] += base[0][j]
		weighted[j] += base[1][j]
	}
}

// Stride is the length of a row of an n × n matrix for [Expand].
func Stride(n int) int { return (n + lanes - 1) &^ (lanes - 1) }

// Expand sets rows[r][j] to the entry (r, column[j]) of a square matrix, or to
// 0 where column[j] is negative.
func Expand(rows []Row, matrix []float32, column *[Width]int16) {
	stride := Stride(len(rows))
	matrix = matrix[:len(rows)*stride]
	if hasAVX2 && len(rows) > 0 {
		expand(rows, &matrix[0], stride, column)
		return
	}
	for r := range rows {
		for j, c := range column {
			if rows[r][j] = 0; c >= 0 {
				rows[r][j] = matrix[r*stride+int(c)]
			}
		}
	}
}

// OverUnion sets out[j] to sum[j] / (own + count[j] − shared[j]). A divisor below 1 counts as 1.
func OverUnion(out, sum, shared, count []float32, own float32) {
	sum, shared, count = sum[:len(out)], shared[:len(out)], count[:len(out)]
	done := whole(len(out))
	if done > 0 {
		overUnion(out[:done], &sum[0], &shared[0], &count[0], own)
	}
	for j := done; j < len(out); j++ {
		out[j] = sum[j] / max(own+count[j]-shared[j], 1)
	}
}

// OverProduct sets out[j] to sum[j] / (own × count[j]). A divisor below 1 counts as 1.
func OverProduct(out, sum, count []float32, own float32) {
	sum, count = sum[:len(out)], count[:len(out)]
	done := whole(len(out))
	if done > 0 {
		overProduct(out[:done], &sum[0], &count[0], own)
	}
	for j := done; j < len(out); j++ {
		out[j] = sum[j] / max(own*count[j], 1)
	}
}

// Pick moves the values whose bits are set in chosen to the front, and counts
// them. It takes 64 values for each word, and may overwrite any of them.
func Pick(values []int32, chosen []uint64) (n int) {
	values = values[:64*len(chosen)]
	if hasAVX2 && len(chosen) > 0 {
		return pick(values, &chosen[0])
	}
	for w, word := range chosen {
		for ; word != 0; word &= word - 1 {
			values[n] = values[64*w+bits.TrailingZeros64(word)]
			n++
		}
	}
	return n
}

// batch is how many values a filter takes at a time, so that its output stays small.
const batch = 2048

// Above appends the places of the values that exceed floor.
func Above(places []int32, values []float32, floor float32) []int32 {
	done := whole(len(values))
	for first := 0; first < done; first += batch {
		room := slices.Grow(places, batch)[:len(places)+batch]
		places = room[:len(places)+above((*[batch]int32)(room[len(places):]), values[first:min(first+batch, done)], floor, first)]
	}
	for i := done; i < len(values); i++ {
		if values[i] > floor {
			places = append(places, int32(i))
		}
	}
	return places
}
