package backbone

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/internal/random"
	"github.com/reweave/reweave/stages"
	"github.com/reweave/reweave/stages/generate"
)

func TestDisparityByHand(t *testing.T) {
	links := data.Links{From: []int32{0, 0, 0, 1, 3}, To: []int32{1, 2, 3, 2, 4}, Weights: []float64{8, 1, 1, 3, 0}}
	want := []float64{0.2 * 0.2, 3. / 4, 0.9 * 0.9, 1. / 4, 1}
	got, err := Disparity(&data.Network{Nodes: data.Numbered(5), Links: links})
	if err != nil || !slices.EqualFunc(got, want, func(a, b float64) bool { return math.Abs(a-b) < 1e-15 }) {
		t.Errorf("got %v and %v, want %v", got, err, want)
	}
	// The middle of a path has two links, but only one in each direction.
	path := data.Links{From: []int32{0, 1}, To: []int32{1, 2}, Weights: []float64{3, 1}}
	for directed, want := range map[bool][]float64{false: {0.25, 0.75}, true: {1, 1}} {
		got, _ := Disparity(&data.Network{Nodes: data.Numbered(3), Links: path, Directed: directed})
		if !slices.Equal(got, want) {
			t.Errorf("a path, directed %v: got %v, want %v", directed, got, want)
		}
	}
	path.Weights = nil
	if _, err := Disparity(&data.Network{Nodes: data.Numbered(3), Links: path}); err == nil {
		t.Error("a network without weights was accepted")
	}
}

// noise has exponential weights, which divide each node's strength uniformly, as the null model does.
func noise(seed uint64) *data.Network {
	network, _ := generate.Blocks(200, 1, 20, 1, seed)
	stream := random.New(seed + 1)
	for range network.Links.Len() {
		network.Links.Weights = append(network.Links.Weights, -math.Log(1-stream.Float64()))
	}
	return network
}

func filter(t *testing.T, network *data.Network, correction string) (*data.Network, string) {
	t.Helper()
	env := new(stages.Env)
	kept, err := Stage.Run(env, Params{Alpha: 0.05, Correction: correction}, network)
	if err != nil {
		t.Fatal(err)
	}
	return kept.(*data.Network), strings.Join(env.Notes, "\n")
}

func TestNoiseHasNoBackbone(t *testing.T) {
	const draws = 200
	withLinks, uncorrected := 0, 0
	for seed := range uint64(draws) {
		kept, _ := filter(t, noise(2*seed), "fdr")
		withLinks += min(kept.Links.Len(), 1)
		kept, _ = filter(t, noise(2*seed), "none")
		uncorrected += kept.Links.Len()
	}
	share := float64(uncorrected) / (draws * 2000)
	if withLinks > 0.08*draws || share < 0.05 || share > 0.1 {
		t.Errorf("%d of %d draws keep a link, and %.3f of links pass with no correction", withLinks, draws, share)
	}
}

func TestHeavyLinksStay(t *testing.T) {
	network := noise(1)
	network.Nodes.Attributes = []data.Column{data.Texts("name", network.Nodes.IDs...)}
	for _, e := range []int{5, 700, 1900} {
		network.Links.Weights[e] = 100
	}
	kept, notes := filter(t, network, "holm")
	if !slices.Equal(kept.Links.Weights, []float64{100, 100, 100}) ||
		!strings.Contains(notes, "keeps 3 of the 2000 links") {
		t.Errorf("the weights are %v, and the notes %q", kept.Links.Weights, notes)
	}
	if len(kept.PValues) != 3 || kept.Nodes.Attribute("name") == nil {
		t.Errorf("the p-values are %v, and there are %d attributes", kept.PValues, len(kept.Nodes.Attributes))
	}
}

// Benjamini and Hochberg's rule, by its definition, on the tests at both ends of every link.
func TestEachEndOfALinkHasItsRank(t *testing.T) {
	network := noise(3)
	for e, w := range network.Links.Weights {
		network.Links.Weights[e] = w * w * w
	}
	lower, higher, _ := disparity(network)
	all := slices.Sorted(slices.Values(slices.Concat(lower, higher)))
	threshold := 0.0
	for rank, p := range all {
		if p <= 0.05*float64(rank+1)/float64(len(all)) {
			threshold = p
		}
	}
	want := slices.DeleteFunc(lower, func(p float64) bool { return p > threshold })
	if kept, _ := filter(t, network, "fdr"); len(want) < 100 || !slices.Equal(kept.PValues, want) {
		t.Errorf("kept %d links, want %d", kept.Links.Len(), len(want))
	}
}
