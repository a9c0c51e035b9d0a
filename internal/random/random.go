// Package random gives seeded streams that are the same on every machine, and
// cheap enough for inner loops.
package random

import "math/bits"

// Stream is the SplitMix64 generator (Steele, Lea and Flood, 2014). It is also
// a math/rand/v2 Source.
type Stream struct{ state uint64 }

// New returns the stream of a seed.
func New(seed uint64) Stream { return Stream{mix(seed)} }

// Split returns the seed of the nth independent part of a job, such as one
// trial, so that parts can run in any order.
func Split(seed, n uint64) uint64 { return mix(mix(seed) ^ mix(n+golden)) }

const golden = 0x9e3779b97f4a7c15

func mix(z uint64) uint64 {
	z = (z ^ z>>30) * 0xbf58476d1ce4e5b9
	z = (z ^ z>>27) * 0x94d049bb133111eb
	return z ^ z>>31
}

// Uint64 returns 64 random bits.
func (s *Stream) Uint64() uint64 {
	s.state += golden
	return mix(s.state)
}

// Float64 is uniform on [0, 1).
func (s *Stream) Float64() float64 { return float64(s.Uint64()>>11) / (1 << 53) }

// IntN is uniform on 0 … n-1, to within n/2⁶⁴.
func (s *Stream) IntN(n int) int {
	high, _ := bits.Mul64(s.Uint64(), uint64(n))
	return int(high)
}

// Shuffle puts items in a random order.
func Shuffle[T any](s *Stream, items []T) {
	for i := len(items) - 1; i > 0; i-- {
		j := s.IntN(i + 1)
		items[i], items[j] = items[j], items[i]
	}
}
