package bulk

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/data/table"
	"github.com/reweave/reweave/stages/cluster/internal/multilevel"
	"github.com/reweave/reweave/stages/generate"
	"github.com/reweave/reweave/stages/internal/graphs"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func TestMatchesTheGeneralSearchOnAnyThreads(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	blocks := must(generate.Blocks(8000, 80, 8, 0.3, 1))
	directed := &data.Network{Nodes: blocks.Nodes, Links: blocks.Links, Directed: true}
	for range blocks.Links.Len() {
		directed.Links.Weights = append(directed.Links.Weights, r.ExpFloat64())
	}
	ring := &data.Network{Nodes: data.Numbered(8000)} // neighbours plan their moves in the same run
	for v := range int32(8000) {
		for step := range int32(3) {
			ring.Links.From = append(ring.Links.From, v)
			ring.Links.To = append(ring.Links.To, (v+1+step)%8000)
		}
	}
	for name, network := range map[string]*data.Network{"blocks": blocks, "directed": directed, "ring": ring} {
		for _, resolution := range []float64{1, 20} {
			trials := multilevel.Trials{Count: 2, Seed: 1, Threads: 1}
			_, want, _ := multilevel.Leiden(t.Context(), network, resolution, trials)
			module, got, err := Leiden(t.Context(), network, resolution, trials)
			if err != nil || got < 0.99*want {
				t.Errorf("%s at resolution %v: got %v, %v, want about %v", name, resolution, got, err, want)
			}
			t.Log(name, resolution, got/want)
			if pieces := newGraph(network, 1).pieces(module); !slices.Equal(pieces, module) {
				t.Errorf("%s: a module is not connected", name)
			}
			trials.Threads = 6
			if again, q, _ := Leiden(t.Context(), network, resolution, trials); q != got || !slices.Equal(again, module) {
				t.Errorf("%s: got %v on six threads, and %v on one", name, q, got)
			}
		}
	}
}

func TestMovesGainWhatTheySay(t *testing.T) {
	network := must(generate.Blocks(400, 8, 8, 0.3, 1)) // so small that no plan is overtaken
	g := newGraph(network, 2)
	module := table.Range(0, g.nodes())
	before := graphs.Modularity(network, module, 2)
	gain := (&search{ctx: t.Context(), tallies: newTallies(1, g.nodes())}).moveNodes(g, module)
	if want := graphs.Modularity(network, module, 2) - before; want < 0.2 || math.Abs(gain-want) > 0.01 {
		t.Errorf("got %v, want %v", gain, want)
	}
}

func TestStopsWhenCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, _, err := Leiden(ctx, must(generate.Blocks(400, 8, 8, 0.3, 1)), 1, multilevel.Trials{Count: 1}); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}
