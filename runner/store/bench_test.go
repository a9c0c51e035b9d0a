package store

import (
	"bytes"
	"testing"
)

// BenchmarkRun times whole runs, from Open to Close, on caches of small values.
func BenchmarkRun(b *testing.B) {
	keys := make([]Key, 300_000)
	for i := range keys {
		keys[i] = keyOf(i)
	}
	put := func(dir string, keys []Key) string {
		s := quick(dir)
		for i, key := range keys {
			must(s.Put(key, bytes.Repeat(key[:4], 15+i%61), ""))
		}
		check(s.Close())
		return dir
	}
	own := make([]Key, 5000)
	for i := range own {
		own[i] = keyOf(-1 - i)
	}
	small, large := put(b.TempDir(), keys[:5000]), put(put(b.TempDir(), keys), own)
	for _, run := range []struct {
		name, dir string
		keys      []Key
		reads     int
	}{
		{"all of 300000", large, keys, 200_000},
		{"all of 5000", small, keys[:5000], 5000},
		{"5000 of 300000", large, keys[:5000], 5000},
		{"5000 beside 300000", large, own, 5000},
		{"3 beside 300000", large, own[:3], 3},
	} {
		b.Run(run.name, func(b *testing.B) {
			hashes := make([]Hash, run.reads)
			b.ReportAllocs()
			for b.Loop() {
				s := must(Open(run.dir))
				for i, key := range run.keys {
					if entry, _ := s.Lookup(key); i < run.reads {
						hashes[i] = entry.Value
						must(s.Read(key, entry.Value))
					}
				}
				for i, hash := range hashes {
					must(s.Read(run.keys[i], hash))
				}
				check(s.Close())
			}
		})
	}
}
