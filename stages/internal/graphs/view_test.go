package graphs

import (
	"slices"
	"testing"

	"github.com/reweave/reweave/data"
)

func TestTheSecondSetFollowsTheFirst(t *testing.T) {
	g := ViewOf(&data.TwoMode{First: data.Numbered(2), Second: data.Numbered(3), Links: data.Links{
		From: []int32{0, 1, 1}, To: []int32{0, 0, 2}, Weights: []float64{1, 2, 4},
	}})
	if got := g.Strengths(true, false); !slices.Equal(got, []float64{1, 6, 3, 0, 4}) {
		t.Errorf("the strengths are %v", got)
	}
	heavy := g.Filter(func(e int32) bool { return g.Links.Weights[e] > 1 })
	if got := heavy.Flat(); !slices.Equal(got.To, []int32{2, 4}) || !slices.Equal(got.Weights, []float64{2, 4}) {
		t.Errorf("the heavy links are %v", got)
	}
	if !slices.Equal(g.Links.To, []int32{0, 0, 2}) {
		t.Errorf("the network itself changed to %v", g.Links)
	}
}
