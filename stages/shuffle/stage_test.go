package shuffle

import (
	"fmt"
	"math"
	"reflect"
	"slices"
	"testing"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/stages"
	"github.com/reweave/reweave/stages/generate"
	"github.com/reweave/reweave/stages/internal/graphs"
	"github.com/reweave/reweave/stages/simulate"
)

func shuffled[T data.Value](t *testing.T, value T, seed uint64) T {
	t.Helper()
	inputs := []data.Value{value, nil}
	if value.Kind() == data.KindCascades {
		slices.Reverse(inputs)
	}
	result, err := Stage.Run(&stages.Env{Context: t.Context(), Seed: seed}, Stage.Defaults, inputs...)
	if err != nil {
		t.Fatal(err)
	}
	return result.(T)
}

func sorted(lists ...[]int32) []int32 { return slices.Sorted(slices.Values(slices.Concat(lists...))) }

func setOf(links data.Links, ordered bool) map[graphs.Pair]bool {
	set := map[graphs.Pair]bool{}
	for e, from := range links.From {
		if ordered {
			set[graphs.Pair{From: from, To: links.To[e]}] = true
		} else {
			set[graphs.Unordered(from, links.To[e])] = true
		}
	}
	return set
}

func TestNetworksKeepTheirDegreesAndLoseTheirGroups(t *testing.T) {
	for _, directed := range []bool{false, true} {
		network, _ := generate.Blocks(2000, 4, 10, 0, 1)
		network.Directed = directed
		network.Nodes.Attributes = []data.Column{data.Texts("name", network.Nodes.IDs...)}
		before := network.Links
		result := shuffled(t, network, 1)
		after := result.Links
		if !slices.Equal(sorted(before.From, before.To), sorted(after.From, after.To)) ||
			directed && !slices.Equal(sorted(before.To), sorted(after.To)) {
			t.Errorf("directed %v: the degrees changed", directed)
		}
		within := 0
		for link := range setOf(after, directed) {
			if link.From == link.To {
				t.Fatal("a self-loop")
			}
			if link.From%4 == link.To%4 {
				within++
			}
		}
		if len(setOf(after, directed)) != 10_000 || within < 2300 || within > 2700 {
			t.Errorf("directed %v: %d links, %d within groups", directed, len(setOf(after, directed)), within)
		}
		if result.Nodes.Attribute("name") == nil || !reflect.DeepEqual(after, shuffled(t, network, 1).Links) {
			t.Errorf("directed %v: the copy loses its attributes, or does not follow its seed", directed)
		}
	}
}

// Of the 70 networks with six nodes of degree 2, 60 are rings and 10 are two triangles.
func TestEveryNetworkIsAsLikely(t *testing.T) {
	const draws = 1400
	ring, _ := generate.WattsStrogatz(6, 2, 0, 1)
	counts := map[string]float64{}
	for seed := range uint64(draws) {
		counts[fmt.Sprint(setOf(shuffled(t, ring, seed).Links, false))]++
	}
	chiSquared := 0.0
	for _, count := range counts {
		chiSquared += (count - draws/70) * (count - draws/70) / (draws / 70)
	}
	if len(counts) != 70 || chiSquared > 111 { // the 0.999 quantile for 69 degrees of freedom
		t.Errorf("%d networks, with χ² = %.0f", len(counts), chiSquared)
	}
}

func TestTwoModeNetworksKeepTheirMargins(t *testing.T) {
	margins := func(network *data.TwoMode) (totals [2][64]float64) {
		for e := range network.Links.Len() {
			totals[0][network.Links.From[e]] += network.Links.Weight(e)
			totals[1][network.Links.To[e]] += network.Links.Weight(e)
		}
		return totals
	}
	plain, _ := generate.PlantedTwoMode([]int{32, 32}, 0.5, 1, 1)
	counted := &data.TwoMode{First: plain.First, Second: plain.Second, Links: plain.Links}
	for e := range plain.Links.Len() {
		counted.Links.Weights = append(counted.Links.Weights, float64(1+e%7))
	}
	for _, network := range []*data.TwoMode{plain, counted} {
		result := shuffled(t, network, 1)
		between := 0.0
		for link := range setOf(result.Links, true) {
			if link.From/32 != link.To/32 {
				between += 1 / float64(result.Links.Len())
			}
		}
		if margins(result) != margins(network) || len(setOf(result.Links, true)) != result.Links.Len() {
			t.Error("the margins changed, or a link is repeated")
		}
		if math.Abs(between-0.5) > 0.06 {
			t.Errorf("%.2f of the links are between the groups", between)
		}
	}
}

func TestCascadesKeepTheirSizesTimesAndActivity(t *testing.T) {
	network, _ := generate.BarabasiAlbert(100, 4, 1)
	before, _ := simulate.Spread(t.Context(), network, simulate.Defaults, 1)
	after := shuffled(t, before, 1)
	if !slices.Equal(after.Start, before.Start) || !slices.Equal(after.Time, before.Time) ||
		!slices.Equal(sorted(after.Node), sorted(before.Node)) || slices.Equal(after.Node, before.Node) {
		t.Error("the sizes, times or activity changed, or nothing did")
	}
	for c := range after.Len() {
		nodes, _ := after.Arrivals(c)
		if len(slices.Compact(sorted(nodes))) != len(nodes) {
			t.Fatalf("cascade %d repeats a node", c)
		}
	}
}

func TestANodeInEveryCascadeLosesItsPlace(t *testing.T) {
	c := &data.Cascades{Nodes: data.Numbered(2), Names: data.Numbered(400).IDs, Start: []int32{0}}
	for i := range int32(400) {
		c.Node = append(c.Node, 0, 1)
		c.Time = append(c.Time, 0, 1)
		c.Start = append(c.Start, 2*i+2)
	}
	leads := 0
	for a, node := range shuffled(t, c, 1).Node {
		if a%2 == 0 && node == 0 {
			leads++
		}
	}
	if leads < 160 || leads > 240 {
		t.Errorf("the first node leads %d of 400 cascades", leads)
	}
}
