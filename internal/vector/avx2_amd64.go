package vector

import "golang.org/x/sys/cpu"

var hasAVX2 = cpu.X86.HasAVX2 && cpu.X86.HasFMA && cpu.X86.HasBMI2 && cpu.X86.HasPOPCNT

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

// Slices of values hold a positive number of whole registers.

// sumRows gives up if a term is out of range.
//
//go:noescape
func sumRows(plain, weighted *Row, base *[2]Row, table []Row, weights *float32, terms []uint16) (ok bool)

//go:noescape
func expand(rows []Row, matrix *float32, stride int, column *[Width]int16)

//go:noescape
func overUnion(out []float32, sum, shared, count *float32, own float32)

//go:noescape
func overProduct(out []float32, sum, count *float32, own float32)

// above numbers the values from first.
//
//go:noescape
func above(places *[batch]int32, values []float32, floor float32, first int) (n int)

// pick takes a positive multiple of 64 values.
//
//go:noescape
func pick(values []int32, chosen *uint64) (n int)

// keep stores min(bits − low, top) for the values whose bits reach low, and counts the zeros.
//
//go:noescape
func keep(kept *[batch]int32, values []float32, low, top int32) (n, zeros int)

// locate replaces each of any number of keys by the number of edges below it.
//
//go:noescape
func locate(keys []int32, edges, skip *int32, shift uint)
