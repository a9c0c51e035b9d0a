package vector

import "golang.org/x/sys/cpu"

// level is a variable so that tests can lower it.
var level = func() instructions {
	x86 := cpu.X86
	switch {
	case !x86.HasAVX2 || !x86.HasFMA || !x86.HasBMI2 || !x86.HasPOPCNT:
		return plainGo
	case !x86.HasAVX512F || !x86.HasAVX512BW:
		return avx2
	}
	return avx512
}()

// packings lists, for each mask of lanes, the lanes that it selects.
//
//nolint:unused // the assembly reads it
var packings = func() (table [1 << lanes][lanes]uint8) {
	for mask := range table {
		selected := table[mask][:0]
		for lane := range uint8(lanes) {
			if mask>>lane&1 == 1 {
				selected = append(selected, lane)
			}
		}
	}
	return table
}()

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
