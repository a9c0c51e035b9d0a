package graphs

import (
	"testing"

	"github.com/reweave/reweave/internal/random"
)

func TestSetAgreesWithAMap(t *testing.T) {
	const nodes = 11
	stream := random.New(1)
	want := map[Pair]bool{}
	var set PairSet
	set.Reset(nodes * nodes / 2) // so that it is crowded
	for range 100_000 {
		p := Pair{int32(stream.IntN(nodes)), int32(stream.IntN(nodes))}
		if set.Has(p) != want[p] {
			t.Fatalf("Has(%v) is %v", p, !want[p])
		}
		if stream.IntN(3) == 0 {
			set.Remove(p)
			want[p] = false
			continue
		}
		if set.Add(p) == want[p] {
			t.Fatalf("Add(%v) is %v", p, want[p])
		}
		want[p] = true
	}
}
