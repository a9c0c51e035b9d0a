package vector

// Only amd64 has these routines. Elsewhere level is a constant, so the compiler drops every call.
//
// Each routine is documented by its one caller. A slice of values or of
// outputs must fill one or more whole registers, except in compare and concat.

//go:noescape
func sumRows256(plain, weighted *Row, base *[2]Row, table []Row, weights []float32, terms []uint16) (ok bool)

//go:noescape
func sumRows512(plain, weighted *Row, base *[2]Row, table []Row, weights []float32, terms []uint16) (ok bool)

//go:noescape
func expand256(rows []Row, matrix *float32, stride int, column *[Width]int16)

//go:noescape
func expand512(rows []Row, matrix *float32, stride int, column *[Width]int16)

//go:noescape
func overUnion256(out []float32, sum, shared, count *float32, own float32)

//go:noescape
func overProduct256(out []float32, sum, count *float32, own float32)

//go:noescape
func concat512(out, values, start, chosen []int32) (done, n int)

//go:noescape
func pick256(values []int32, chosen *uint64) (n int)

//go:noescape
func pick512(values []int32, chosen *uint64) (n int)

//go:noescape
func above256(places *[batch]int32, values []float32, floor float32, first int) (n int)

//go:noescape
func above512(places *[batch]int32, values []float32, floor float32, first int) (n int)

//go:noescape
func split256(low, high *float32, values []float32, pivot float32) (lows int)

//go:noescape
func split512(low, high *float32, values []float32, pivot float32) (lows int)

//go:noescape
func compare256(group *markGroup, values []float32)

//go:noescape
func compare512(group *markGroup, values []float32)
