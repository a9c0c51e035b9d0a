//go:build !amd64

package vector

var level = plainGo

const noAssembly = "vector: no assembly for this processor"

func sumRows256(_, _ *Row, _ *[2]Row, _ []Row, _ []float32, _ []uint16) bool { panic(noAssembly) }
func sumRows512(_, _ *Row, _ *[2]Row, _ []Row, _ []float32, _ []uint16) bool { panic(noAssembly) }
func expand256([]Row, *float32, int, *[Width]int16)                          { panic(noAssembly) }
func expand512([]Row, *float32, int, *[Width]int16)                          { panic(noAssembly) }
func overUnion256(_ []float32, _, _, _ *float32, _ float32)                  { panic(noAssembly) }
func overProduct256(_ []float32, _, _ *float32, _ float32)                   { panic(noAssembly) }
func concat512(_, _, _, _ []int32) (int, int)                                { panic(noAssembly) }
func pick256([]int32, *uint64) int                                           { panic(noAssembly) }
func pick512([]int32, *uint64) int                                           { panic(noAssembly) }
func above256(*[batch]int32, []float32, float32, int) int                    { panic(noAssembly) }
func above512(*[batch]int32, []float32, float32, int) int                    { panic(noAssembly) }
func split256(_, _ *float32, _ []float32, _ float32) int                     { panic(noAssembly) }
func split512(_, _ *float32, _ []float32, _ float32) int                     { panic(noAssembly) }
func compare256(*markGroup, []float32)                                       { panic(noAssembly) }
func compare512(*markGroup, []float32)                                       { panic(noAssembly) }
