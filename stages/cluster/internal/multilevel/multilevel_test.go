package multilevel

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/stages/internal/graphs"
)

// randomNetwork has three loose groups, random weights, and often nodes with no links.
func randomNetwork(r *rand.Rand, n int, degree float64, directed bool) *data.Network {
	network := &data.Network{Nodes: data.Numbered(n), Directed: directed}
	links := &network.Links
	for u := range int32(n) {
		for v := range int32(n) {
			chance := degree / float64(n) / 2
			if u%3 == v%3 {
				chance *= 4
			}
			if first := u == 0 && v == 1; first || (u < v || directed && u != v) && r.Float64() < chance {
				links.From, links.To, links.Weights = append(links.From, u), append(links.To, v), append(links.Weights, 0.1+r.Float64())
			}
		}
	}
	return network
}

// matrix gives the weights as shares of the total, and their sums by row and by column.
func matrix(network *data.Network) (a [][]float64, out, in []float64) {
	n := network.Nodes.Len()
	a, out, in = make([][]float64, n), make([]float64, n), make([]float64, n)
	for i := range a {
		a[i] = make([]float64, n)
	}
	add := func(i, j int32, w float64) { a[i][j] += w; out[i] += w; in[j] += w }
	for e, i := range network.Links.From {
		j, w := network.Links.To[e], network.Links.Weights[e]/graphs.Sum(network.Links.Weights)
		if !network.Directed {
			w /= 2
			add(j, i, w)
		}
		add(i, j, w)
	}
	return a, out, in
}

// A formula is a cost by its definition, on dense matrices.
type formula func(module []int32) float64

func plainModularity(network *data.Network, resolution float64) formula {
	a, out, in := matrix(network)
	return func(module []int32) (cost float64) {
		for i, row := range a {
			for j, w := range row {
				if module[i] == module[j] {
					cost -= w - resolution*out[i]*in[j]
				}
			}
		}
		return cost
	}
}

// plainSteps gives the rate of each encoded step i → j, by power iteration.
func plainSteps(network *data.Network, teleport bool) [][]float64 {
	a, out, _ := matrix(network)
	if !teleport && !network.Directed {
		return a
	}
	n := len(a)
	landing := out
	if teleport {
		landing = slices.Repeat([]float64{1 / float64(n)}, n)
	}
	chance := func(i, j int) float64 {
		if out[i] == 0 {
			return landing[j]
		}
		return 0.15*landing[j] + 0.85*a[i][j]/out[i]
	}
	rank := landing
	for range 200 {
		next := make([]float64, n)
		for i := range n {
			for j := range n {
				next[j] += rank[i] * chance(i, j)
			}
		}
		rank = next
	}
	walking := 0.0
	for i, p := range rank {
		if out[i] > 0 {
			walking += p
		}
	}
	for i, p := range rank {
		for j := range n {
			if teleport {
				a[i][j] = p * chance(i, j)
			} else if out[i] > 0 {
				a[i][j] *= p / out[i] / walking
			}
		}
	}
	return a
}

// plainCodelength weighs the entropy of each codebook by its rate of use, in nats.
func plainCodelength(network *data.Network, teleport bool) formula {
	steps := plainSteps(network, teleport)
	codebook := func(rates []float64) (length float64) {
		total := graphs.Sum(rates)
		for _, p := range rates {
			if p > 0 {
				length -= p * math.Log(p/total)
			}
		}
		return length
	}
	return func(module []int32) (length float64) {
		n := len(module)
		visit, enter, exit := make([]float64, n), make([]float64, n), make([]float64, n)
		for i, row := range steps {
			for j, p := range row {
				if visit[j] += p; module[i] != module[j] {
					exit[module[i]] += p
					enter[module[j]] += p
				}
			}
		}
		for m := range slices.Max(module) + 1 {
			words := []float64{exit[m]}
			for v, p := range visit {
				if module[v] == m {
					words = append(words, p)
				}
			}
			length += codebook(words)
		}
		return length + codebook(enter)
	}
}

type problem struct {
	name  string
	plain formula
	solve func(context.Context, Trials) (module []int32, cost float64, err error)
}

func problems(network *data.Network) (list []problem) {
	for _, teleport := range []bool{false, true} {
		list = append(list, problem{"infomap", plainCodelength(network, teleport), func(ctx context.Context, trials Trials) ([]int32, float64, error) {
			module, bits, err := Infomap(ctx, network, teleport, trials)
			return module, bits * math.Ln2, err
		}})
	}
	for _, c := range []struct {
		name       string
		run        func(context.Context, *data.Network, float64, Trials) ([]int32, float64, error)
		resolution float64
	}{{"leiden", Leiden, 1}, {"leiden", Leiden, 1.7}, {"louvain", Louvain, 1}} {
		list = append(list, problem{c.name, plainModularity(network, c.resolution), func(ctx context.Context, trials Trials) ([]int32, float64, error) {
			module, q, err := c.run(ctx, network, c.resolution, trials)
			return module, -q, err
		}})
	}
	return list
}

// checkMoves makes random moves, and compares the price of each with the change in the plain cost.
func checkMoves[M any](t *testing.T, r *rand.Rand, g *graph[M], goal objective[M], plain formula) {
	t.Helper()
	n := len(g.nodes)
	module, modules, links := count(make([]int32, n)), slices.Clone(g.nodes), newTally(n)
	goal.start(modules)
	for range 60 {
		v, to := int32(r.IntN(n)), int32(r.IntN(n))
		from := module[v]
		if to == from {
			continue
		}
		neighbours, flows := g.links(v)
		links.add(neighbours, flows, module)
		chosen, gain, _ := goal.choose(&g.nodes[v], from, &tally{links.flow, []int32{from, to}}, modules)
		goal.move(&g.nodes[v], &modules[from], &modules[to], links.flow[from], links.flow[to])
		links.clear()
		before := plain(module)
		module[v] = to
		if want := max(before-plain(module), 0); math.Abs(gain-want) > 1e-10 || want > 1e-10 && chosen != to {
			t.Fatalf("%T: a move gains %v, want %v", goal, gain, want)
		}
	}
}

func TestMovesMatchRecomputation(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	for i := range 30 {
		network := randomNetwork(r, 12, 3, i%2 == 1)
		for _, teleport := range []bool{false, true} {
			g, goal := describe(t.Context(), network, teleport)
			checkMoves(t, r, g, &goal, plainCodelength(network, teleport))
		}
		for _, resolution := range []float64{1, 1.7} {
			checkMoves(t, r, strengths(network), &modularity{resolution: resolution}, plainModularity(network, resolution))
		}
	}
}

// lowest tries every partition that extends module[:from], which uses the given number of modules.
func lowest(cost formula, module []int32, from int, used int32) float64 {
	if from == len(module) {
		return cost(module)
	}
	best := math.Inf(1)
	for m := range used + 1 {
		module[from] = m
		best = min(best, lowest(cost, module, from+1, max(used, m+1)))
	}
	return best
}

func TestSmallNetworksMatchBruteForce(t *testing.T) {
	r := rand.New(rand.NewPCG(2, 2))
	cases, missed := 0, 0
	for i := range 60 {
		const n = 7
		network := randomNetwork(r, n, 3, i%2 == 1)
		if slices.Max(pieces(network, make([]int32, n))) > 0 {
			continue // with teleportation, the best module may span components
		}
		for _, p := range problems(network) {
			_, cost, _ := p.solve(t.Context(), Trials{Count: 20})
			best := lowest(p.plain, make([]int32, n), 0, 0)
			if cost < best-1e-10 {
				t.Fatalf("%s on network %d: cost %v is below the lowest, %v", p.name, i, cost, best)
			}
			if cases++; cost > best+1e-10 {
				missed++
				t.Logf("%s on network %d: cost %v, lowest %v", p.name, i, cost, best)
			}
		}
	}
	// These are heuristics, so an optimum may escape them, but seldom.
	if cases < 100 || 50*missed > cases {
		t.Errorf("missed the optimum in %d of %d cases", missed, cases)
	}
}

func TestAnswersHaveTheirCostOnAnyThreads(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 3))
	for i := range 12 {
		network := randomNetwork(r, 150, 1+6*r.Float64(), i%2 == 1)
		for _, p := range problems(network) {
			module, cost, err := p.solve(t.Context(), Trials{Count: 5, Seed: 7, Threads: 1})
			if want := p.plain(module); err != nil || math.Abs(cost-want) > 1e-9 {
				t.Errorf("%s on network %d: cost %v, %v; want %v", p.name, i, cost, err, want)
			}
			if again, same, _ := p.solve(t.Context(), Trials{Count: 5, Seed: 7, Threads: 3}); same != cost || !slices.Equal(again, module) {
				t.Errorf("%s on network %d: three threads give another answer", p.name, i)
			}
			if p.name == "leiden" && !slices.Equal(pieces(network, module), module) {
				t.Errorf("leiden on network %d: a module is not connected", i)
			}
		}
	}
}

func TestAStarStaysWhole(t *testing.T) {
	const leaves = 200_000
	star := &data.Network{Nodes: data.Numbered(leaves + 1)}
	for leaf := range int32(leaves) {
		star.Links.From, star.Links.To = append(star.Links.From, 0), append(star.Links.To, leaf+1)
	}
	module, _, err := Leiden(t.Context(), star, 1, Trials{Count: 1})
	if err != nil || slices.Max(module) != 0 {
		t.Errorf("got %v, and the last module starts at node %d", err, slices.Max(module))
	}
}

func TestFindsARingOfCliquesTooLargeForTheCache(t *testing.T) {
	const size, n = 8, 1<<17 + 8
	ring := &data.Network{Nodes: data.Numbered(n)}
	for v := range int32(n) {
		for w := v + 1; w == v+1 || w/size == v/size; w++ {
			ring.Links.From, ring.Links.To = append(ring.Links.From, v), append(ring.Links.To, w%n)
		}
	}
	module, _, err := Infomap(t.Context(), ring, false, Trials{Count: 1})
	if err != nil {
		t.Fatal(err)
	}
	for v, m := range module {
		if int(m) != v/size {
			t.Fatalf("node %d is in module %d", v, m)
		}
	}
}

func TestStopsWhenCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	for _, p := range problems(randomNetwork(rand.New(rand.NewPCG(4, 4)), 20, 3, false)) {
		if _, _, err := p.solve(ctx, Trials{Count: 1}); !errors.Is(err, context.Canceled) {
			t.Errorf("%s: got %v", p.name, err)
		}
	}
}

func TestPlogpMatchesLog(t *testing.T) {
	r := rand.New(rand.NewPCG(5, 5))
	for range 100_000 {
		p := math.Ldexp(1+r.Float64(), -r.IntN(60))
		if got, want := plogp(p), p*math.Log(p); math.Abs(got-want) > 1e-15 {
			t.Fatalf("plogp(%v) = %v, want %v", p, got, want)
		}
	}
	if plogp(0) != 0 || math.Abs(plogp(-1e-17)) > negligible {
		t.Errorf("plogp(0) = %v and plogp(-1e-17) = %v", plogp(0), plogp(-1e-17))
	}
}
