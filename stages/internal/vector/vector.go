// Package vector holds the inner loops of simulating, scoring and ranking.
//
// Each vector function is specified by the plain Go loop in its body. Where
// the processor has AVX2 or AVX-512, assembly gives the same bits faster: it adds
// in the same order, and rounds every product before adding it. A routine whose
// name ends in 256 needs AVX2, and one that ends in 512 needs AVX-512.
package vector

import (
	"math/bits"
	"slices"
)

// instructions says which vector instructions a processor has. Each level includes those before it.
type instructions int

const (
	plainGo instructions = iota
	avx2
	avx512
)

// Width is the number of columns in a [Row].
const Width = 32

// lanes is the number of values in one register of AVX2. One of AVX-512 has twice as many.
const lanes = 8

// Row is as many numbers as are summed side by side.
type Row = [Width]float32

// whole is how many of n values fill whole registers. The assembly takes those, and the Go loop takes the rest.
func whole(n int) int {
	return [...]int{plainGo: 0, avx2: n &^ (lanes - 1), avx512: n &^ (2*lanes - 1)}[level]
}

// SumRows sets plain to the sum of the rows that terms lists, and weighted to their
// weighted sum. Last, it adds one row of base to each.
func SumRows(plain, weighted *Row, base *[2]Row, table []Row, weights []float32, terms []uint16) {
	weights = weights[:len(table)]
	// The assembly gives up at a term that is out of range, and leaves the panic to the loop below.
	if level == avx512 && sumRows512(plain, weighted, base, table, weights, terms) ||
		level == avx2 && sumRows256(plain, weighted, base, table, weights, terms) {
		return
	}
	clear(plain[:])
	clear(weighted[:])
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
	switch {
	case len(rows) == 0:
	case level == avx512 && stride <= Width:
		expand512(rows, &matrix[0], stride, column)
	case level >= avx2:
		expand256(rows, &matrix[0], stride, column)
	default:
		clear(rows)
		for r := range rows {
			for j, c := range column {
				if c >= 0 {
					rows[r][j] = matrix[r*stride+int(c)]
				}
			}
		}
	}
}

// OverUnion sets out[j] to sum[j] / (own + count[j] − shared[j]). A divisor below 1 counts as 1.
func OverUnion(out, sum, shared, count []float32, own float32) {
	sum, shared, count = sum[:len(out)], shared[:len(out)], count[:len(out)]
	done := 0
	if level >= avx2 && len(out) >= lanes {
		done = len(out) &^ (lanes - 1)
		overUnion256(out[:done], &sum[0], &shared[0], &count[0], own)
	}
	for j := done; j < len(out); j++ {
		out[j] = sum[j] / max(own+count[j]-shared[j], 1)
	}
}

// OverProduct sets out[j] to sum[j] / (own × count[j]). A divisor below 1 counts as 1.
func OverProduct(out, sum, count []float32, own float32) {
	sum, count = sum[:len(out)], count[:len(out)]
	done := 0
	if level >= avx2 && len(out) >= lanes {
		done = len(out) &^ (lanes - 1)
		overProduct256(out[:done], &sum[0], &count[0], own)
	}
	for j := done; j < len(out); j++ {
		out[j] = sum[j] / max(own*count[j], 1)
	}
}

// Overrun is how far [Concat] may read or write past what it needs.
const Overrun = 32

// Concat copies the lists values[start[i]:start[i+1]], for each i that is
// chosen, end to end into out, and gives their total length. It is quickest
// if both out and values have [Overrun] places to spare.
func Concat(out, values, start, chosen []int32) int {
	n := 0
	if level == avx512 {
		// The assembly stops where it would pass the end of a slice.
		var done int
		done, n = concat512(out, values, start, chosen)
		chosen = chosen[done:]
	}
	// Copying a block whole is quicker than a copy of the exact length.
	type block = [Overrun / 2]int32
	for _, i := range chosen {
		from, end := int(start[i]), int(start[i+1])
		if end-from <= len(block{}) && from+len(block{}) <= len(values) && n+len(block{}) <= len(out) {
			copied := block(values[from:])
			*(*block)(out[n:]) = copied
		} else {
			copy(out[n:n+end-from], values[from:end])
		}
		n += end - from
	}
	return n
}

// Pick moves the values whose bits are set in chosen to the front, and counts
// them. It takes 64 values for each word, and may overwrite any of them.
func Pick(values []int32, chosen []uint64) int {
	values = values[:64*len(chosen)]
	switch {
	case len(chosen) == 0:
	case level == avx512:
		return pick512(values, &chosen[0])
	case level == avx2:
		return pick256(values, &chosen[0])
	}
	n := 0
	for w, word := range chosen {
		for ; word != 0; word &= word - 1 {
			values[n] = values[64*w+bits.TrailingZeros64(word)]
			n++
		}
	}
	return n
}

// batch is how many values [Above] takes at a time, so that its output stays small.
const batch = 2048

// Above appends the places of the values that exceed floor.
func Above(places []int32, values []float32, floor float32) []int32 {
	done := whole(len(values))
	for first := 0; first < done; first += batch {
		places = slices.Grow(places, batch)
		room := (*[batch]int32)(places[len(places) : len(places)+batch])
		part := values[first:min(first+batch, done)]
		found := 0
		switch level {
		case avx512:
			found = above512(room, part, floor, first)
		case avx2:
			found = above256(room, part, floor, first)
		}
		places = places[:len(places)+found]
	}
	for i := done; i < len(values); i++ {
		if values[i] > floor {
			places = append(places, int32(i))
		}
	}
	return places
}
