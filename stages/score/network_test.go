package score

import (
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/stages"
	"github.com/reweave/reweave/stages/generate"
)

// randomNetwork may have nodes without links and, if it is directed, opposite links.
func randomNetwork(seed uint64) *data.Network {
	r := rand.New(rand.NewPCG(seed, 0))
	network := &data.Network{Nodes: data.Numbered(2 + r.IntN(70)), Directed: seed%2 == 0}
	density := r.Float64() / 3
	for i := range int32(network.Nodes.Len()) {
		for j := range int32(network.Nodes.Len()) {
			if (j > i || network.Directed && j < i) && r.Float64() < density {
				network.Links.Append(i, j, r.Float64())
			}
		}
	}
	return network
}

// byDefinition gives each index for the ordered pairs that are not linked, and that score above 0.
func byDefinition(network *data.Network) map[string]map[[2]int32]float64 {
	n := int32(network.Nodes.Len())
	linked := func(i, j int32) bool { return slices.Contains(network.Out().Neighbours(i), j) }
	neighbours := make([][]int32, n)
	for i := range n {
		for j := range n {
			if linked(i, j) || linked(j, i) {
				neighbours[i] = append(neighbours[i], j)
			}
		}
	}
	all := map[string]map[[2]int32]float64{}
	for _, method := range networkIndices {
		all[method] = map[[2]int32]float64{}
	}
	for i := range n {
		for j := range n {
			var cn, ra, aa float64
			for _, z := range neighbours[i] {
				if slices.Contains(neighbours[j], z) {
					cn++
					ra += 1 / float64(len(neighbours[z]))
					aa += 1 / math.Log(float64(len(neighbours[z])))
				}
			}
			ki, kj := float64(len(neighbours[i])), float64(len(neighbours[j]))
			for method, score := range map[string]float64{
				"cn": cn, "jac": cn / (ki + kj - cn), "ra": ra, "lhn": cn / (ki * kj),
				"aa": aa, "salton": cn / math.Sqrt(ki*kj), "pa": ki * kj,
			} {
				if i != j && !linked(i, j) && score > 0 {
					all[method][[2]int32{i, j}] = score
				}
			}
		}
	}
	return all
}

func TestPredictionAgreesWithTheDefinitions(t *testing.T) {
	for seed := range uint64(16) {
		network := randomNetwork(seed)
		for method, want := range byDefinition(network) {
			for _, n := range []int{0, 5000} {
				got := byPair(must(Predict(t.Context(), network, method, n, 2)))
				if len(got) != len(want) {
					t.Fatalf("seed %d, %s, n = %d: %d pairs, want %d", seed, method, n, len(got), len(want))
				}
				for pair, score := range want {
					if math.Abs(got[pair]/score-1) > 1e-6 {
						t.Fatalf("seed %d, %s, n = %d: %v scores %v, want %v", seed, method, n, pair, got[pair], score)
					}
				}
			}
		}
	}
}

func TestPredictionListsTheHeadOfTheRankingOnAnyThreads(t *testing.T) {
	const n = 700
	network := must(generate.BarabasiAlbert(300, 6, 1))
	for _, method := range networkIndices {
		all := must(Predict(t.Context(), network, method, 300*300, 1))
		head := must(Predict(t.Context(), network, method, n, 1))
		if !slices.Equal(head.Pairs.Weights, all.Pairs.Weights[:n]) {
			t.Errorf("%s: these are not the best scores", method)
		}
		if !reflect.DeepEqual(head.Pairs, must(Predict(t.Context(), network, method, n, 4)).Pairs) {
			t.Errorf("%s depends on the threads", method)
		}
	}
}

// All five billion pairs of a ring tie under pa.
func TestPreferentialAttachmentMeetsFewPairs(t *testing.T) {
	ring := must(generate.WattsStrogatz(100_000, 2, 0, 1))
	if got := must(Predict(t.Context(), ring, "pa", 10, 1)).Pairs.Weights; !slices.Equal(got, slices.Repeat([]float64{4}, 10)) {
		t.Errorf("got %v", got)
	}
	if _, err := Predict(t.Context(), ring, "pa", 0, 1); err == nil || !strings.Contains(err.Error(), "set edges") {
		t.Errorf("all pairs gave %v", err)
	}
}

func TestMethodsNeedTheirInput(t *testing.T) {
	for want, c := range map[string]struct {
		method string
		inputs stages.Kinds
	}{
		"tcn needs cascades": {"tcn", stages.Kinds{"network": data.KindNetwork}},
		"aa needs a network": {"aa", stages.Kinds{"cascades": data.KindCascades}},
		"give one input":     {"cn", nil},
	} {
		if _, err := Stage.Check(Params{Method: c.method}, c.inputs); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
