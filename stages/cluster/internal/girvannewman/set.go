package girvannewman

import "math/bits"

// A set holds nodes as bits. The code is compiled once for each size, so that
// a set of up to 64 nodes costs one instruction.
type set interface {
	[1]uint64 | [2]uint64 | [4]uint64 | [8]uint64 | [16]uint64 | [32]uint64 | [64]uint64
}

func insert[S set](s *S, v int) { (*s)[v>>6] |= 1 << (v & 63) }
func remove[S set](s *S, v int) { (*s)[v>>6] &^= 1 << (v & 63) }

func contains[S set](s *S, v int) bool { return (*s)[v>>6]>>(v&63)&1 != 0 }

// unite adds to s the nodes that are in both a and b.
func unite[S set](s, a, b *S) {
	for k := 0; k < len(*s); k++ {
		(*s)[k] |= (*a)[k] & (*b)[k]
	}
}

// members appends the nodes of s to a list.
func members[S set](list []int, s *S) []int {
	for k := 0; k < len(*s); k++ {
		for word := (*s)[k]; word != 0; word &= word - 1 {
			list = append(list, k<<6|bits.TrailingZeros64(word))
		}
	}
	return list
}
