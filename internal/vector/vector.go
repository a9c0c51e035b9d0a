// Package vector holds the inner loops of scoring and ranking.
//
// Each is specified by its plain Go twin in this file. Where the processor has
// AVX2, an assembly routine gives the same bits faster: it adds in the same
// order, and never fuses a multiplication with an addition.
package vector

// Width is the number of columns in a [Row].
const Width = 32

// Row is as many numbers as are summed side by side.
type Row = [Width]float32

// Term is one row of a table, and its weight in a sum.
type Term struct {
	Row    uint32
	Weight float32
}

func sumRowsGo(plain, weighted *Row, table []Row, terms []Term) {
	*plain, *weighted = Row{}, Row{}
	for _, term := range terms {
		for j, x := range &table[term.Row] {
			plain[j] += x
			weighted[j] += float32(term.Weight * x)
		}
	}
}

func expandGo(rows []Row, matrix []float32, stride int, column *[Width]int32) {
	for r := range rows {
		for j, c := range column {
			if rows[r][j] = 0; c >= 0 {
				rows[r][j] = matrix[r*stride+int(c)]
			}
		}
	}
}

func overUnionGo(out, sum, shared, count []float32, own float32) {
	for j := range out {
		out[j] = sum[j] / max(own+count[j]-shared[j], 1)
	}
}

func overProductGo(out, sum, count []float32, own float32) {
	for j := range out {
		out[j] = sum[j] / max(own*count[j], 1)
	}
}

func aboveGo(places []int32, values []float32, floor float32, first int) []int32 {
	for i, x := range values {
		if x > floor {
			places = append(places, int32(first+i))
		}
	}
	return places
}
