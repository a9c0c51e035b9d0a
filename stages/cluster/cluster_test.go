package cluster

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/stages"
)

var algorithms = []Algorithm{Auto, Infomap, Leiden, Louvain, GirvanNewman}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// links takes from, to and weight.
func links(rows ...[3]float64) (l data.Links) {
	for _, row := range rows {
		l.From, l.To, l.Weights = append(l.From, int32(row[0])), append(l.To, int32(row[1])), append(l.Weights, row[2])
	}
	return l
}

// network links each pair, or each ordered pair, that has a weight other than 0.
func network(n int, directed bool, weight func(i, j int) float64) *data.Network {
	var rows [][3]float64
	for i := range n {
		for j := range n {
			if i < j || directed && i != j {
				if w := weight(i, j); w != 0 {
					rows = append(rows, [3]float64{float64(i), float64(j), w})
				}
			}
		}
	}
	return &data.Network{Nodes: data.Numbered(n), Links: links(rows...), Directed: directed}
}

func oneIf(condition bool) float64 {
	if condition {
		return 1
	}
	return 0
}

func twoTriangles(nodes int, directed bool, weight float64) *data.Network {
	return network(nodes, directed, func(i, j int) float64 { return weight * oneIf(i < 6 && i/3 == j/3 || i == 2 && j == 3) })
}

func TestEveryAlgorithmOnPlainCases(t *testing.T) {
	zero := twoTriangles(7, false, 1)
	zero.Links = data.Links{From: append(zero.Links.From, 0), To: append(zero.Links.To, 6), Weights: append(zero.Links.Weights, 0)}
	for name, c := range map[string]struct {
		network *data.Network
		want    []int32
	}{
		"no nodes":       {&data.Network{}, nil},
		"no links":       {&data.Network{Nodes: data.Numbered(3)}, []int32{0, 1, 2}},
		"one link":       {network(2, false, func(_, _ int) float64 { return 1 }), []int32{0, 0}},
		"lone nodes":     {twoTriangles(8, false, 1), []int32{0, 0, 0, 1, 1, 1, 2, 3}},
		"directed":       {twoTriangles(7, true, 1), []int32{0, 0, 0, 1, 1, 1, 2}},
		"weight of zero": {zero, []int32{0, 0, 0, 1, 1, 1, 2}},
		"huge weights":   {twoTriangles(6, false, 1e308), []int32{0, 0, 0, 1, 1, 1}},
		"tiny weights":   {twoTriangles(6, false, 1e-320), []int32{0, 0, 0, 1, 1, 1}},
	} {
		for _, algorithm := range algorithms {
			for _, flow := range []Flow{Plain, Teleport} {
				got := must(Find(t.Context(), c.network, Params{Algorithm: algorithm, Flow: flow}, 1, 1))
				if !slices.Equal(got.Partition.Community, c.want) {
					t.Errorf("%s by %s, %s: got %v, want %v", name, algorithm, flow, got.Partition.Community, c.want)
				}
			}
		}
	}
}

func TestModularityUsesWeightsAndResolution(t *testing.T) {
	cycle := &data.Network{Nodes: data.Numbered(4), Links: links([3]float64{0, 1, 5}, [3]float64{1, 2, 1}, [3]float64{2, 3, 1}, [3]float64{3, 0, 1})}
	for _, algorithm := range []Algorithm{Leiden, Louvain, GirvanNewman} {
		got := must(Find(t.Context(), cycle, Params{Algorithm: algorithm}, 1, 1))
		if !slices.Equal(got.Partition.Community, []int32{0, 0, 1, 1}) || math.Abs(got.Quality-0.125) > 1e-12 {
			t.Errorf("%s: got %v, %v", algorithm, got.Partition.Community, got)
		}
		for resolution, want := range map[float64]int{0.1: 1, 1: 2, 10: 6} {
			if got := must(Find(t.Context(), twoTriangles(6, false, 1), Params{Algorithm: algorithm, Resolution: resolution}, 1, 1)); got.Partition.Len() != want {
				t.Errorf("%s at resolution %v: got %v, want %d", algorithm, resolution, got, want)
			}
		}
	}
}

// Rounding must not keep a search moving for ever, nor break the answer.
func TestWeightsOfEveryMagnitude(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	for i := range 300 {
		n, digits := 2+r.IntN(30), 1+r.IntN(40)
		wild := network(n, i%2 == 1, func(_, _ int) float64 { return oneIf(r.IntN(n) < 3) * math.Pow10(r.IntN(2*digits)-digits) })
		lowest := map[Algorithm]float64{Auto: -0.5} // it does not seek modularity
		for _, algorithm := range algorithms {
			got := must(Find(t.Context(), wild, Params{Algorithm: algorithm, Trials: 2, Flow: []Flow{Plain, Teleport}[i/2%2]}, 1, 1))
			if len(got.Partition.Community) != n || !(got.Quality > lowest[algorithm]-1e-9 && got.Quality < 6) {
				t.Fatalf("network %d by %s: got %v", i, algorithm, got)
			}
		}
	}
}

func TestErrors(t *testing.T) {
	for _, c := range []struct {
		weight float64
		params Params
		want   string
	}{
		{-2, Params{}, `the link from "0" to "1" weighs -2`},
		{math.NaN(), Params{Algorithm: GirvanNewman}, "weighs NaN"},
		{1, Params{Algorithm: "walktrap"}, "unknown algorithm"},
		{1, Params{Flow: "lazy"}, "unknown flow"},
		{1, Params{Trials: -1}, "at least 0"},
		{1, Params{Trials: 101}, "at most 100"},
		{1, Params{Groups: 7}, "only 6 nodes"},
		{0, Params{Groups: 2}, "no links"},
		{1, Params{Groups: 2, Algorithm: Leiden}, "set the algorithm to auto"},
		{1, Params{Resolution: 2}, "set the algorithm"},
		{1, Params{Algorithm: Leiden, Resolution: -1}, "at least 0.000001"},
	} {
		if _, err := Find(t.Context(), twoTriangles(6, false, c.weight), c.params, 1, 1); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("got %v, want %q", err, c.want)
		}
	}
}

func TestDefaultTrialsFallWithSize(t *testing.T) {
	for links, want := range map[int]int{0: 10, 1_000_000: 10, 1_000_001: 9, 3_000_000: 3, 25_000_000: 1} {
		if got := trialsFor(links); got != want {
			t.Errorf("%d links: got %d trials, want %d", links, got, want)
		}
	}
}

func TestStageNotes(t *testing.T) {
	clique := network(8, false, func(_, _ int) float64 { return 1 })
	for _, c := range []struct {
		network   *data.Network
		algorithm Algorithm
		flow      Flow
		want      string
	}{
		{twoTriangles(6, false, 1), Auto, Plain, "2 communities, modularity 0.357143"},
		{clique, Auto, Plain, "1 community, modularity 0.000000|no groups beyond chance; `groups` (--groups), or the algorithm leiden, divides it regardless"},
		{twoTriangles(6, false, 1), Infomap, Plain, "2 communities, codelength 2.320730 bits"},
		{twoTriangles(6, false, 1), Infomap, Teleport, "2 communities, codelength 2.517873 bits"},
		{twoTriangles(6, false, 1), Leiden, Plain, "2 communities, modularity 0.357143"},
		{clique, GirvanNewman, Plain, "1 community, modularity 0.000000"},
		{clique, Infomap, Plain, "1 community, codelength 3.000000 bits|Infomap finds one module, or nearly; the algorithm auto or leiden may find weaker groups"},
	} {
		env, p := &stages.Env{Context: t.Context()}, defaults
		p.Algorithm, p.Flow = c.algorithm, c.flow
		must(Stage.Run(env, stageParams{Params: p}, c.network, nil))
		if got := strings.Join(env.Notes, "|"); got != c.want {
			t.Errorf("got %q, want %q", got, c.want)
		}
	}
}
