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
