package evaluate_test

import (
	"math"
	"reflect"
	"slices"
	"testing"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/stages/evaluate"
	"github.com/reweave/reweave/stages/generate"
	"github.com/reweave/reweave/stages/score"
	"github.com/reweave/reweave/stages/split"
)

// asFile keeps only the nodes that the links name, in the order in which they come.
func asFile(network *data.Network) *data.Network {
	file := new(data.Network)
	number := func(node int32) int32 {
		if !slices.Contains(file.Nodes.IDs, network.Nodes.IDs[node]) {
			file.Nodes.IDs = append(file.Nodes.IDs, network.Nodes.IDs[node])
		}
		return int32(slices.Index(file.Nodes.IDs, network.Nodes.IDs[node]))
	}
	for e, from := range network.Links.From {
		file.Links.Append(number(from), number(network.Links.To[e]), network.Links.Weight(e))
	}
	return file
}

func cached[V data.Value](value V) V { return must(data.Decode(data.Encode(value))).(V) }

func TestKnownLinksAreLeftOutWhoeverMadeTheScores(t *testing.T) {
	train, test, _ := split.HoldOut(must(generate.WattsStrogatz(100, 8, 0.2, 1)), split.Params{}, 1)
	scores := must(score.Predict(t.Context(), train, "cn", 0, 1))
	// A script ranks the training links first.
	ranked := scores.Network()
	for e, from := range train.Links.From {
		ranked.Links.Append(from, train.Links.To[e], 100)
	}
	ranked = asFile(ranked)
	script := &data.Scores{Nodes: ranked.Nodes, Pairs: ranked.Links, Open: true}

	want := must(evaluate.Reconstruction(scores, test, 0)).AUC
	for name, inputs := range map[string]map[string]data.Value{
		"the truth knows": {"scores": script, "truth": cached(test)},
		"the scores know": {"scores": cached(scores), "truth": asFile(test)},
		"the input knows": {"scores": script, "truth": asFile(test), "network": asFile(train)},
	} {
		if got, _ := measure(t, evaluate.Params{}, inputs); number(got, "auc") != want || number(got, "precision") < 0.1 {
			t.Errorf("%s: got %v, want an AUC of %v", name, got, want)
		}
	}
}

func TestKnownLinksAreInNoBin(t *testing.T) {
	whole := must(generate.WattsStrogatz(20, 4, 0, 1))
	_, test, _ := split.HoldOut(whole, split.Params{Test: 0.5}, 1)
	_, test, _ = split.HoldOut(test, split.Params{Test: 0.5, Most: 7}, 1)
	bins := must(evaluate.Calibration(&data.Scores{Nodes: whole.Nodes, Pairs: whole.Links}, cached(test)))
	got := [][]float64{bins.Column("pairs").Numbers, bins.Column("observed").Numbers}
	if want := [][]float64{{190 - 40, 7}, {0, 1}}; !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

// An independent implementation has a mean precision of 0.451 over 300 splits, with a standard deviation of 0.027.
// Counting the training links as mistakes would give 0.09.
func TestResourceAllocationOnUSAir(t *testing.T) {
	const draws = 50
	network := publicNetwork(t, "usair97.net")
	precision := 0.0
	for seed := range uint64(draws) {
		train, test, _ := split.HoldOut(network, split.Params{}, seed)
		scores := must(score.Predict(t.Context(), train, "ra", 0, 1))
		precision += must(evaluate.Reconstruction(scores, test, seed)).Precision / draws
	}
	if math.Abs(precision-0.451) > 3*0.027/math.Sqrt(draws) {
		t.Errorf("the precision is %.3f", precision)
	}
}
