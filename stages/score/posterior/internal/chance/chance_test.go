package chance

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/stat"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/internal/random"
)

// noise draws 30 cascades of 2 to 13 of 20 nodes.
func noise(seed uint64) *data.Cascades {
	r := rand.New(rand.NewPCG(seed, 0))
	c := &data.Cascades{Nodes: data.Numbered(20), Names: make([]string, 30), Start: []int32{0}}
	for range c.Len() {
		for time, node := range r.Perm(20)[:2+r.IntN(12)] {
			c.Node = append(c.Node, int32(node))
			c.Time = append(c.Time, float64(time))
		}
		c.Start = append(c.Start, int32(len(c.Node)))
	}
	return c
}

func TestRecurrenceMatchesItsFormula(t *testing.T) {
	c := noise(1)
	near := func(size, lag int) float64 { return 1 / float64(size+6*lag) }
	var nearness [20][20][]float64
	totals := slices.Repeat([]float64{1}, 20)
	for cascade := range c.Len() {
		nodes, _ := c.Arrivals(cascade)
		for a, i := range nodes {
			totals[i]++
			for b, j := range nodes {
				if a != b {
					x := near(len(nodes), max(a-b, b-a))
					nearness[i][j] = append(nearness[i][j], x)
				}
			}
		}
	}
	want := 0.0
	for i := range nearness {
		for j, all := range nearness[i] {
			for k, x := range all {
				for _, y := range all[:k] {
					want += x * y / (totals[i] * totals[j])
				}
			}
		}
	}
	if got := (tester{size: 1000}).newRecurrence(c, len(c.Node), c.Len(), near).of(c.Node, nil); math.Abs(got/want-1) > 1e-12 {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestCopiesKeepActivityAndRepeatNoNode(t *testing.T) {
	c := noise(2)
	stream := random.New(2)
	nodes := otherCompany(c, &stream)
	if slices.Equal(nodes, c.Node) || !slices.Equal(slices.Sorted(slices.Values(nodes)), slices.Sorted(slices.Values(c.Node))) {
		t.Errorf("%v is no shuffle of %v", nodes, c.Node)
	}
	for cascade := range c.Len() {
		members := slices.Sorted(slices.Values(nodes[c.Start[cascade]:c.Start[cascade+1]]))
		if len(slices.Compact(slices.Clone(members))) < len(members) {
			t.Errorf("cascade %d is %v", cascade, members)
		}
	}
}

func TestNoiseHasNoExcess(t *testing.T) {
	excesses := map[string][]float64{}
	for seed := range uint64(200) {
		e, err := Test(t.Context(), noise(seed), 1)
		if err != nil {
			t.Fatal(err)
		}
		excesses["company"] = append(excesses["company"], e.Company)
		excesses["timing"] = append(excesses["timing"], e.Timing)
	}
	for name, z := range excesses {
		mean, deviation := stat.MeanStdDev(z, nil)
		if math.Abs(mean) > 0.5 || deviation < 0.7 || deviation > 1.4 || slices.Max(z) > Significant {
			t.Errorf("%s: mean %.2f, deviation %.2f, largest %.2f", name, mean, deviation, slices.Max(z))
		}
	}
}
