package vector

// SumRows sets plain to the sum of the terms' rows, and weighted to their weighted sum.
func SumRows(plain, weighted *Row, table []Row, terms []Term) {
	sumRowsGo(plain, weighted, table, terms)
}

// Expand sets rows[r][j] to matrix[r*stride+column[j]], or to 0 where column[j] is negative.
func Expand(rows []Row, matrix []float32, stride int, column *[Width]int32) {
	expandGo(rows, matrix, stride, column)
}

// OverUnion divides.
func OverUnion(out, sum, shared, count []float32, own float32) {
	overUnionGo(out, sum, shared, count, own)
}

// OverProduct divides.
func OverProduct(out, sum, count []float32, own float32) { overProductGo(out, sum, count, own) }

// Above appends the places of the values above floor.
func Above(places []int32, values []float32, floor float32) []int32 {
	return aboveGo(places, values, floor, 0)
}
