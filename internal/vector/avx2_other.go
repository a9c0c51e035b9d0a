//go:build !amd64

package vector

var hasAVX2 = false

const noAssembly = "vector: no assembly for this processor"

func sumRows(_, _ *Row, _ *[2]Row, _ []Row, _ *float32, _ []uint16) bool { panic(noAssembly) }
func expand([]Row, *float32, int, *[Width]int16)                         { panic(noAssembly) }
func overUnion(_ []float32, _, _, _ *float32, _ float32)                 { panic(noAssembly) }
func overProduct(_ []float32, _, _ *float32, _ float32)                  { panic(noAssembly) }
func above(*[batch]int32, []float32, float32, int) int                   { panic(noAssembly) }
func pick([]int32, *uint64) int                                          { panic(noAssembly) }
func keep(*[batch]int32, []float32, int32, int32) (int, int)             { panic(noAssembly) }
func locate([]int32, *int32, *int32, uint)                               { panic(noAssembly) }
