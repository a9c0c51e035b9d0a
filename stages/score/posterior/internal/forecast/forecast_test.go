package forecast

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/reweave/reweave/data"
)

func cascadesOf(nodes int, orders ...[]int32) *data.Cascades {
	c := &data.Cascades{Nodes: data.Numbered(nodes), Names: make([]string, len(orders)), Start: []int32{0}}
	for _, order := range orders {
		for time, node := range order {
			c.Node = append(c.Node, node)
			c.Time = append(c.Time, float64(time))
		}
		c.Start = append(c.Start, int32(len(c.Node)))
	}
	return c
}

// Node 1 follows node 0 at the lags 1 and 2, and precedes it once. Node 2 follows it at the lags 2 and 1.
func TestCountsByHand(t *testing.T) {
	c := cascadesOf(3, []int32{0, 1, 2}, []int32{0, 2, 1}, []int32{1, 0})
	pairs, err := countPairs(t.Context(), c, nil, counts{}, 1)
	if err != nil {
		t.Fatal(err)
	}
	sharp, broad := 1+math.Pow(2, -1.5), 1+math.Pow(2, -0.5)
	for kind, want := range []float64{justAfter: sharp / (2*sharp + 20), after: broad / (2*broad + 75), before: 1.0 / (1 + 75)} {
		if got := pairs[0][0]; got.target != 1 || math.Abs(float64(got.counts[kind])-want) > 1e-6 {
			t.Errorf("kind %d: got %v, want %v", kind, got, want)
		}
	}
}

// After node 0, node 1 is second to node 2. Then node 3 has 1/2 + 3, and node 2 only 3/2. Nothing leads to node 4.
func TestReciprocalRanksByHand(t *testing.T) {
	c := cascadesOf(5, []int32{0, 1, 3, 4})
	rates := data.Links{From: []int32{0, 0, 0, 1}, To: []int32{1, 2, 3, 3}, Weights: []float64{2, 3, 1, 3}}
	got := Validation{Cascades: c, Earlier: Head(c, 0)}.ReciprocalRanks(rates, true, inverseLag)
	if want := []float64{0.5, 1, 0}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

// Each node is followed by the next of a ring, until the last third of the cascades. From then on it is the next but one.
func TestTuningLearnsToForget(t *testing.T) {
	const nodes, cascades = 31, 900
	r := rand.New(rand.NewPCG(1, 0))
	var orders [][]int32
	for k := range int32(cascades) {
		first, step := r.Int32N(nodes), 1+k/600
		orders = append(orders, []int32{first, (first + step) % nodes})
	}
	_, reciprocals, err := Tune(t.Context(), NewValidation(cascadesOf(nodes, orders...)), 1)
	firsts := len(slices.DeleteFunc(slices.Clone(reciprocals), func(x float64) bool { return x < 1 }))
	if err != nil || firsts < len(reciprocals)*3/4 {
		t.Errorf("%d of %d arrivals were ranked first; %v", firsts, len(reciprocals), err)
	}
}
