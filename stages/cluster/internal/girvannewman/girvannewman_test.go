package girvannewman

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/stages/evaluate"
)

func randomNetwork(r *rand.Rand, n int, degree float64, directed, weighted bool) *data.Network {
	network := &data.Network{Nodes: data.Numbered(n), Directed: directed}
	links := &network.Links
	for u := range int32(n) {
		for v := range int32(n) {
			if first := u == 0 && v == 1; first || (u < v || directed && u != v) && r.Float64() < degree/float64(n) {
				links.From, links.To = append(links.From, u), append(links.To, v)
				if weighted {
					links.Weights = append(links.Weights, float64(1+r.IntN(4)))
				}
			}
		}
	}
	return network
}

// plainBetweenness is the algorithm of Brandes (2001). It also labels the components.
func plainBetweenness(n int, links []link) (scores []float64, labels []int32) {
	type step struct{ to, link int }
	steps := make([][]step, n)
	for i, l := range links {
		steps[l.u], steps[l.v] = append(steps[l.u], step{int(l.v), i}), append(steps[l.v], step{int(l.u), i})
	}
	scores, labels = make([]float64, len(links)), make([]int32, n)
	for s := range n {
		distance, count, load := make([]int, n), make([]float64, n), make([]float64, n)
		order := []int{s}
		count[s] = 1
		for i := 0; i < len(order); i++ {
			v := order[i]
			labels[v] = int32(s)
			for _, next := range steps[v] {
				if count[next.to] == 0 {
					distance[next.to], order = distance[v]+1, append(order, next.to)
				}
				if distance[next.to] == distance[v]+1 {
					count[next.to] += count[v]
				}
			}
		}
		for _, v := range slices.Backward(order) {
			for _, back := range steps[v] {
				if distance[back.to] == distance[v]-1 {
					share := count[back.to] / count[v] * (1 + load[v])
					scores[back.link] += share / 2
					load[back.to] += share
				}
			}
		}
	}
	return scores, labels
}

func checkCuts[S set](t *testing.T, r *rand.Rand, network *data.Network, cuts int) {
	t.Helper()
	n := network.Nodes.Len()
	b := newBetweenness[S](n, newComponents(network, 1).pairs)
	for range min(cuts, len(b.links)) {
		i := r.IntN(len(b.links))
		gone := b.links[i]
		parted := b.cut(i)
		want, labels := plainBetweenness(n, b.links)
		if parted != (labels[gone.u] != labels[gone.v]) {
			t.Fatalf("cutting %v: parted is %v", gone, parted)
		}
		for i, score := range b.score {
			if !(math.Abs(score-want[i]) < 1e-10*want[i]) {
				t.Fatalf("after cutting %v, link %v has betweenness %v, want %v", gone, b.links[i], score, want[i])
			}
		}
	}
}

func TestCutsMatchRecomputation(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	for range 100 {
		checkCuts[[1]uint64](t, r, randomNetwork(r, 2+r.IntN(30), 1+8*r.Float64(), false, false), 1000)
	}
	checkCuts[[1]uint64](t, r, randomNetwork(r, 64, 20, false, false), 1000)
	checkCuts[[4]uint64](t, r, randomNetwork(r, 150, 3, false, false), 1000)
}

func TestPathCountsBeyondExactIntegers(t *testing.T) {
	const layers = 45 // of three nodes each, so 3⁴³ paths from end to end
	network := &data.Network{Nodes: data.Numbered(3 * layers)}
	for u := range int32(3 * (layers - 1)) {
		for k := range int32(3) {
			network.Links.From, network.Links.To = append(network.Links.From, u), append(network.Links.To, u/3*3+3+k)
		}
	}
	checkCuts[[4]uint64](t, rand.New(rand.NewPCG(2, 2)), network, 150)
}

// plainGirvanNewman recomputes everything after each removal, and never stops early.
func plainGirvanNewman(t *testing.T, network *data.Network) (best *data.Partition, highest float64) {
	pairs := newComponents(network, 1).pairs
	var links []link
	for e, u := range pairs.From {
		links = append(links, link{u, pairs.To[e], int32(e)})
	}
	for highest = math.Inf(-1); ; {
		scores, labels := plainBetweenness(network.Nodes.Len(), links)
		partition := data.NewPartition(network.Nodes, labels)
		q, err := evaluate.Modularity(partition, network)
		if err != nil {
			t.Fatal(err)
		}
		if q > highest+1e-12 {
			best, highest = partition, q
		}
		if len(links) == 0 {
			return best, highest
		}
		for i, l := range links {
			scores[i] /= pairs.Weights[l.rank]
		}
		most := slices.Max(scores)
		i := slices.IndexFunc(scores, func(x float64) bool { return x > most*(1-tie) })
		links = slices.Delete(links, i, i+1)
	}
}

func TestGirvanNewmanMatchesPlainTwin(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 3))
	for i := range 200 {
		n := 2 + r.IntN(20)
		if i < 4 {
			n = 62 + 5*i
		}
		network := randomNetwork(r, n, 1+5*r.Float64(), i%2 == 1, i%4 > 1)
		labels, q, err := Find(t.Context(), network, 1)
		want, wantQ := plainGirvanNewman(t, network)
		if got := data.NewPartition(network.Nodes, labels); err != nil || math.Abs(q-wantQ) > 1e-12 || !slices.Equal(got.Community, want.Community) {
			t.Fatalf("network %d: got %v, %v, %v; want %v, %v", i, got.Community, q, err, want.Community, wantQ)
		}
	}
}

func TestRefusesLargeNetworks(t *testing.T) {
	network := randomNetwork(rand.New(rand.NewPCG(4, 4)), 2, 1, false, false)
	network.Nodes = data.Numbered(MaxNodes + 1)
	if _, _, err := Find(t.Context(), network, 1); err == nil || !strings.Contains(err.Error(), "leiden") {
		t.Errorf("got %v, want a refusal that names leiden", err)
	}
}

func TestStopsWhenCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, _, err := Find(ctx, randomNetwork(rand.New(rand.NewPCG(5, 5)), 30, 5, false, false), 1); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}
