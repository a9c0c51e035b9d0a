package cluster

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/data/formats"
	"github.com/reweave/reweave/internal/progress"
	"github.com/reweave/reweave/stages/evaluate"
	"github.com/reweave/reweave/stages/generate"
)

// heavyTail draws n activities with a power-law tail, and a mean of about 1.
func heavyTail(r *rand.Rand, n int) []float64 {
	activity := make([]float64, n)
	for i := range activity {
		activity[i] = 0.25 / (r.Float64() + 0.02)
	}
	return activity
}

func poisson(r *rand.Rand, mean float64) (events float64) {
	for time := r.ExpFloat64(); time < mean; time += r.ExpFloat64() {
		events++
	}
	return events
}

func TestAutoLeavesRandomNetworksWhole(t *testing.T) {
	const draws = 15
	r := rand.New(rand.NewPCG(1, 1))
	chance := func(p float64) float64 { return oneIf(r.Float64() < p) }
	var a []float64
	kinds := []struct {
		name     string
		nodes    int
		directed bool
		weight   func(i, j int) float64
	}{
		{"star", 20, false, func(i, _ int) float64 { return oneIf(i == 0) }},
		{"sparse", 100, false, func(_, _ int) float64 { return chance(0.06) }},
		{"dense", 40, false, func(_, _ int) float64 { return chance(0.5) }},
		{"directed", 60, true, func(_, _ int) float64 { return chance(0.1) }},
		{"heavy-tailed degrees", 100, false, func(i, j int) float64 { return chance(0.08 * a[i] * a[j]) }},
		{"heavy-tailed weights", 100, false, func(_, _ int) float64 { return chance(0.06) / r.Float64() }},
		{"unequal activity", 30, false, func(i, j int) float64 { return a[i] * a[j] * r.ExpFloat64() }},
		{"a table of counts", 60, true, func(i, j int) float64 { return oneIf(i < 20 && j >= 20) * poisson(r, a[i]*a[j]) }},
		{"counts that are noisiest among the busy", 60, true, func(i, j int) float64 {
			return oneIf(i < 20 && j >= 20) * poisson(r, 3*a[i]*a[j]*r.ExpFloat64())
		}},
		{"two-mode", 100, true, func(i, j int) float64 { return oneIf(i < 30 && j >= 30) * chance(0.15) }},
	}
	divided := 0
	for _, kind := range kinds {
		for seed := range uint64(draws) {
			a = heavyTail(r, kind.nodes)
			got := must(Find(t.Context(), network(kind.nodes, kind.directed, kind.weight), Params{}, seed, 1))
			if !strings.HasPrefix(got.Remark, "no groups beyond chance") {
				divided++
				t.Logf("%s: got %v", kind.name, got)
			}
		}
	}
	if 100*divided > 3*draws*len(kinds) {
		t.Errorf("divided %d of %d", divided, draws*len(kinds))
	}
}

// Hubs that link to nearly everyone must not pass for a group, in a network that is large enough to show it.
func TestAutoLeavesBusyHubsWhole(t *testing.T) {
	r := rand.New(rand.NewPCG(6, 6))
	a := heavyTail(r, 300)
	for _, directed := range []bool{false, true} {
		n := network(300, directed, func(i, j int) float64 {
			if directed {
				return oneIf(i < 100 && j >= 100) * poisson(r, a[i]*a[j])
			}
			return oneIf(r.Float64() < 0.2*a[i]*a[j])
		})
		if got := must(Find(t.Context(), n, Params{}, 1, 2)); got.Remark == "" {
			t.Errorf("directed %v: got %v", directed, got)
		}
	}
}

// Many light links divide the nodes by parity, and a few heavy ones into thirds. A weight is a strength, so those decide.
func TestHeavyLinksOutweighManyLightOnes(t *testing.T) {
	r := rand.New(rand.NewPCG(7, 7))
	n := network(120, false, func(i, j int) float64 {
		heavy := oneIf(i/40 == j/40 && r.IntN(5) == 0)
		light := oneIf(i%2 == j%2 || r.IntN(10) == 0)
		return (heavy + light/100) * (1 + r.Float64())
	})
	got := must(Find(t.Context(), n, Params{}, 1, 2)).Partition
	thirds := slices.Concat(slices.Repeat([]int32{0}, 40), slices.Repeat([]int32{1}, 40), slices.Repeat([]int32{2}, 40))
	if ami := must(evaluate.Compare(got, data.NewPartition(n.Nodes, thirds))).AMI; ami < 0.95 {
		t.Errorf("got %d communities, with AMI %.3f", got.Len(), ami)
	}
}

// A ring lattice can be cut anywhere, and a chain keeps the cuts that it first finds.
func TestConfidenceSurvivesAnotherSeed(t *testing.T) {
	n := must(generate.WattsStrogatz(600, 10, 0.02, 1))
	first := must(Find(t.Context(), n, Params{}, 1, 2)).Partition
	second := must(Find(t.Context(), n, Params{}, 2, 2)).Partition
	overlap := make([][]int, first.Len())
	for c := range overlap {
		overlap[c] = make([]int, second.Len())
	}
	for v, c := range first.Community {
		overlap[c][second.Community[v]]++
	}
	moved := 0
	for v, c := range first.Community {
		if first.Confidence[v] >= 0.95 && overlap[c][second.Community[v]] < slices.Max(overlap[c]) {
			moved++
		}
	}
	if first.Len() < 5 || moved > 600/20 {
		t.Errorf("of %d communities, %d nodes were sure and yet moved", first.Len(), moved)
	}
}

func TestLinksBothWaysAreNoMoreEvidence(t *testing.T) {
	links := must(generate.Blocks(300, 1, 5, 0, 1)).Links
	both := data.Links{From: slices.Concat(links.From, links.To), To: slices.Concat(links.To, links.From)}
	if got := must(Find(t.Context(), &data.Network{Nodes: data.Numbered(300), Links: both, Directed: true}, Params{}, 1, 1)); got.Remark == "" {
		t.Errorf("got %v", got)
	}
}

func TestRandomGraphBesideCliques(t *testing.T) {
	const name = "testdata/random-and-cliques.csv"
	value, _, err := formats.Read(name, must(os.ReadFile(name)), data.KindNetwork, formats.Options{})
	got := must(Find(t.Context(), must(value, err).(*data.Network), Params{}, 1, 2))
	if got.Partition.Len() != 21 || !strings.HasPrefix(got.Remark, "no groups beyond chance") {
		t.Errorf("got %v: %s", got, got.Remark)
	}
}

func TestAutoFindsPlantedGroups(t *testing.T) {
	r := rand.New(rand.NewPCG(2, 2))
	chance := func(p float64) float64 { return oneIf(r.Float64() < p) }
	noise := func(deviation float64) float64 { return math.Exp(deviation * r.NormFloat64()) }
	for _, c := range []struct {
		name     string
		sizes    []int
		directed bool
		weight   func(same float64, i, j int) float64
		least    float64
	}{
		{"two large sparse groups", []int{400, 400}, false, func(same float64, _, _ int) float64 { return chance(0.002 + 0.011*same) }, 0.65},
		{"directed", []int{80, 80, 80}, true, func(same float64, _, _ int) float64 { return chance(0.01 + 0.06*same) }, 0.85},
		{"very unequal groups", []int{200, 40, 15}, false, func(same float64, _, _ int) float64 { return chance(0.01 + 0.4*same) }, 0.95},
		{"weights alone", []int{20, 20, 20}, false, func(same float64, _, _ int) float64 { return (1 + 2*same) * noise(0.7) }, 0.95},
		{"weights that are noise", []int{60, 60, 60}, false, func(same float64, _, _ int) float64 { return chance(0.02+0.2*same) * noise(3) }, 0.95},
		{"a ring of cliques", slices.Repeat([]int{5}, 60), false, func(same float64, i, j int) float64 { return max(same, oneIf(j == i+1 || j-i == 299)) }, 1},
	} {
		var truth []int32
		for g, size := range c.sizes {
			truth = append(truth, slices.Repeat([]int32{int32(g)}, size)...)
		}
		n := network(len(truth), c.directed, func(i, j int) float64 { return c.weight(oneIf(truth[i] == truth[j]), i, j) })
		got := must(Find(t.Context(), n, Params{}, 1, 2))
		if ami := must(evaluate.Compare(got.Partition, data.NewPartition(n.Nodes, truth))).AMI; ami < c.least-1e-9 {
			t.Errorf("%s: got %v, with AMI %.3f", c.name, got, ami)
		}
		if want := must(evaluate.Modularity(got.Partition, n)); math.Abs(got.Quality-want) > 1e-9 {
			t.Errorf("%s: got %v, but the modularity is %v", c.name, got, want)
		}
	}
}

// A node is right if its community is mostly of its own planted group.
func TestConfidenceIsCalibrated(t *testing.T) {
	var bins [5]struct{ nodes, confidence, right float64 }
	for seed := range uint64(6) {
		n := must(generate.Blocks(900, 3+int(seed%2), 8, 0.45, seed))
		got := must(Find(t.Context(), n, Params{}, seed, 2)).Partition
		overlap := make([][4]int, got.Len())
		for v, c := range got.Community {
			overlap[c][n.Nodes.Groups[v]]++
		}
		for v, c := range got.Community {
			bin := &bins[min(int(5*got.Confidence[v]), 4)]
			bin.nodes++
			bin.confidence += got.Confidence[v]
			bin.right += oneIf(overlap[c][n.Nodes.Groups[v]] == slices.Max(overlap[c][:]))
		}
	}
	for _, bin := range bins[2:] {
		if bin.nodes < 200 || math.Abs(bin.right-bin.confidence) > 0.06*bin.nodes {
			t.Errorf("of %v nodes with a mean confidence of %.3f, %.3f are right", bin.nodes, bin.confidence/bin.nodes, bin.right/bin.nodes)
		}
	}
}

func TestAutoIgnoresThreadsAndUnits(t *testing.T) {
	weighted := func(unit float64) *data.Network {
		r := rand.New(rand.NewPCG(3, 3))
		return network(180, false, func(i, j int) float64 {
			return unit * oneIf(i/60 == j/60 && r.IntN(4) == 0) * (1 + 9*oneIf(i/20 == j/20)) * r.ExpFloat64()
		})
	}
	want := must(Find(t.Context(), weighted(1), Params{}, 1, 1)).Partition
	for threads, unit := range []float64{1, 1e-9, 0.37, 60, 1e40} {
		got := must(Find(t.Context(), weighted(unit), Params{}, 1, 1+threads)).Partition
		if want.Len() <= 3 || !reflect.DeepEqual(got, want) {
			t.Errorf("on %d threads and in units of %v: got %d communities, and %d before", 1+threads, unit, got.Len(), want.Len())
		}
	}
}

func TestFixedNumberOfGroups(t *testing.T) {
	r := rand.New(rand.NewPCG(4, 4))
	for i := range 150 {
		nodes := 2 + r.IntN(25)
		n := network(nodes, i%2 == 0, func(a, b int) float64 { return oneIf(a+b == 1 || r.IntN(nodes) < i%5) * float64(1+r.IntN(1+i%3)) })
		groups := 1 + r.IntN(nodes)
		if got := must(Find(t.Context(), n, Params{Groups: groups}, 1, 1)); got.Partition.Len() != groups {
			t.Fatalf("network %d: asked for %d groups, and got %v", i, groups, got)
		}
	}
	n := must(generate.Blocks(300, 4, 10, 0.3, 1))
	for groups, least := range map[int]float64{2: 0.45, 4: 0.9, 6: 0.7} {
		got := must(Find(t.Context(), n, Params{Groups: groups}, 1, 1))
		if ami := must(evaluate.Compare(got.Partition, n)).AMI; ami < least {
			t.Errorf("%d groups: got %v, with AMI %.3f", groups, got, ami)
		}
	}
	if got := must(Find(t.Context(), must(generate.Blocks(300, 1, 10, 0, 1)), Params{Groups: 3}, 1, 1)); !strings.Contains(got.Remark, "chance could explain") {
		t.Errorf("a random network: got %v: %s", got, got.Remark)
	}
}

func TestProgressAndCancellation(t *testing.T) {
	n := must(generate.Blocks(300, 4, 10, 0.3, 1))
	for _, algorithm := range algorithms {
		var reports []float64
		must(Find(progress.Listen(t.Context(), func(f float64) { reports = append(reports, f) }), n, Params{Algorithm: algorithm}, 1, 1))
		if len(reports) < 3 || !slices.IsSorted(reports) || reports[len(reports)-1] < 0.5 || reports[len(reports)-1] > 1 {
			t.Errorf("%s reported %v", algorithm, reports)
		}
		ctx, cancel := context.WithCancel(t.Context())
		if _, err := Find(progress.Listen(ctx, func(float64) { cancel() }), n, Params{Algorithm: algorithm}, 1, 1); !errors.Is(err, context.Canceled) {
			t.Errorf("%s: got %v", algorithm, err)
		}
	}
}
