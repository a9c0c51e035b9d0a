package vector

import (
	"cmp"
	"math/rand/v2"
	"slices"
	"testing"
)

func TestNth(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 0))
	for range 500 {
		items := make([]int, 1+r.IntN(30))
		for i := range items {
			items[i] = r.IntN(10)
		}
		n, sorted := r.IntN(len(items)), slices.Sorted(slices.Values(items))
		if got := Nth(items, n, cmp.Compare); got != sorted[n] || slices.Max(items[:n+1]) != got {
			t.Fatalf("item %d of %v is %d", n, items, got)
		}
	}
}
