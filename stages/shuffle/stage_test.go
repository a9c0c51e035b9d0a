package shuffle

import (
	"fmt"
	"math"
	"reflect"
	"slices"
	"strings"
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

func TestADirectedTriangleTurns(t *testing.T) {
	links := data.Links{From: []int32{0, 1, 2}, To: []int32{1, 2, 0}}
	counts := map[string]int{}
	for seed := range uint64(200) {
		counts[fmt.Sprint(shuffled(t, &data.Network{Nodes: data.Numbered(3), Links: links, Directed: true}, seed).Links.To)]++
	}
	if turned := counts["[2 0 1]"]; turned+counts["[1 2 0]"] != 200 || turned < 75 || turned > 125 {
		t.Errorf("got %v", counts)
	}
}

// Four nodes with one link in and one out make nine networks. Two links each way make their nine complements.
func TestEveryDirectedNetworkIsAsLikely(t *testing.T) {
	const draws = 270
	links := data.Links{From: []int32{0, 1, 2, 3, 0, 1, 2, 3}, To: []int32{1, 2, 3, 0, 2, 3, 0, 1}}
	network := &data.Network{Nodes: data.Numbered(4), Links: links, Directed: true}
	counts := map[string]float64{}
	for seed := range uint64(draws) {
		counts[fmt.Sprint(setOf(shuffled(t, network, seed).Links, true))]++
	}
	chiSquared := 0.0
	for _, count := range counts {
		chiSquared += (count - draws/9) * (count - draws/9) / (draws / 9)
	}
	if len(counts) != 9 || chiSquared > 26.1 { // the 0.999 quantile for 8 degrees of freedom
		t.Errorf("%d networks, with χ² = %.0f", len(counts), chiSquared)
	}
}

// Every pair is linked. Links within the three groups are ten times as heavy, and the nodes are unequally strong.
func TestCompleteNetworksKeepTheirStrengthsAndLoseTheirGroups(t *testing.T) {
	const n = 30
	for name, whole := range map[string]graphs.View{"undirected": {}, "directed": {Directed: true}, "two-mode": {TwoMode: true}} {
		whole.From, whole.To = data.Numbered(n), data.Numbered(n)
		for i := range int32(n) {
			for j := range int32(n) {
				weight := (1 + float64(i)/n) * (1 + float64(j)/n) / 7
				if i%3 == j%3 {
					weight *= 10
				}
				if j < i || whole.TwoMode || whole.Directed && j > i {
					whole.Links.Append(i, j, weight)
				}
			}
		}
		after := graphs.ViewOf(shuffled(t, whole.Graph(), 1))
		within := 0.0
		for e, share := range graphs.Shares(after.Links) {
			if after.Links.From[e]%3 == after.Links.To[e]%3 {
				within += share
			}
		}
		if within > 0.4 || movedShare(whole, after) < 0.9 || strengthChange(whole, after) > 0.01 {
			t.Errorf("%s: %.2f of the weight is within groups, %.2f of the links moved, and strengths changed by %.3f",
				name, within, movedShare(whole, after), strengthChange(whole, after))
		}
		if !slices.Equal(slices.Sorted(slices.Values(after.Links.Weights)), slices.Sorted(slices.Values(whole.Links.Weights))) {
			t.Errorf("%s: the weights are not the same ones", name)
		}
		want, got := whole.Strengths(true, false)[:n], after.Strengths(true, false)[:n]
		if name != "undirected" && !slices.EqualFunc(want, got, func(a, b float64) bool { return math.Abs(a-b) < 1e-12 }) {
			t.Errorf("%s: the sources' strengths changed", name)
		}
	}
}

func TestTheNoteSaysWhenNothingCanMove(t *testing.T) {
	star := &data.Network{Nodes: data.Numbered(4), Links: data.Links{From: []int32{0, 0, 3}, To: []int32{1, 2, 0}}}
	env := &stages.Env{Context: t.Context()}
	if _, err := Stage.Run(env, Stage.Defaults, star); err != nil || !strings.HasPrefix(env.Notes[0], "0% of the links moved") {
		t.Errorf("got %q and %v", env.Notes, err)
	}
}
