package generate

import (
	"errors"
	"fmt"
	"math"
	"reflect"
	"strings"
	"testing"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/internal/random"
	"github.com/reweave/reweave/stages"
)

func ExampleBarabasiAlbert() {
	network, _ := BarabasiAlbert(500, 10, 1)
	fmt.Println(network.Nodes.Len(), "nodes,", network.Links.Len(), "links")
	// Output: 500 nodes, 2485 links
}

// simple fails the test on a self-loop or a repeated link.
func simple(t *testing.T, network *data.Network, err error) *data.Network {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
	seen := map[[2]int32]bool{}
	for e, i := range network.Links.From {
		j := network.Links.To[e]
		if i == j || seen[[2]int32{min(i, j), max(i, j)}] {
			t.Fatalf("%d–%d is a loop or a repeat", i, j)
		}
		seen[[2]int32{min(i, j), max(i, j)}] = true
	}
	return network
}

// near allows four standard errors of a share among n.
func near(t *testing.T, what string, count, n int, want float64) {
	t.Helper()
	if got := float64(count) / float64(n); math.Abs(got-want) > 4*math.Sqrt(want*(1-want)/float64(n)) {
		t.Errorf("%s: got %.4f, want %.4f", what, got, want)
	}
}

func TestBarabasiAlbertDegrees(t *testing.T) {
	const nodes, m = 50_000, 3
	network, err := BarabasiAlbert(nodes, 2*m, 1)
	counts := map[int]int{}
	for i := range int32(simple(t, network, err).Nodes.Len()) {
		counts[network.Out().Degree(i)]++
	}
	for k := m; k < 20; k++ {
		near(t, fmt.Sprint("degree ", k), counts[k], nodes, 2*m*(m+1)/float64(k*(k+1)*(k+2)))
	}
}

func TestWattsStrogatzMovesItsShare(t *testing.T) {
	const nodes, m = 20_000, 3
	for _, rewire := range []float64{0, 0.1, 0.6} {
		network, err := WattsStrogatz(nodes, 2*m, rewire, 1)
		moved := 0
		for e, i := range simple(t, network, err).Links.From {
			if (network.Links.To[e]-i+nodes)%nodes > m {
				moved++
			}
		}
		near(t, "moved links", moved, nodes*m, rewire)
	}
}

func TestNearlyCompleteNetworks(t *testing.T) {
	for seed := range uint64(200) {
		nodes := 7 + int(seed%3)
		ring, err := WattsStrogatz(nodes, 6, 1, seed)
		simple(t, ring, err)
		grown, err := BarabasiAlbert(nodes, 6, seed)
		if simple(t, grown, err).Links.Len() != 3*nodes-6 || ring.Links.Len() != 3*nodes {
			t.Fatalf("%d nodes have %d and %d links", nodes, grown.Links.Len(), ring.Links.Len())
		}
	}
}

func TestPlantedTwoMode(t *testing.T) {
	const draws, within = 100, 10*10 + 14*14 + 18*18 + 22*22
	for _, c := range []struct{ p, mu float64 }{{0.5, 0}, {0.5, 0.8}, {0.03, 1}, {1, 0.5}, {0, 0.5}} {
		total := 0
		for seed := range uint64(draws) {
			g, err := PlantedTwoMode(Defaults.Groups, c.p, c.mu, seed)
			if err != nil {
				t.Fatal(err)
			}
			seen, between := map[[2]int32]bool{}, 0
			for e, i := range g.Links.From {
				seen[[2]int32{i, g.Links.To[e]}] = true
				if g.First.Groups[i] != g.Second.Groups[g.Links.To[e]] {
					between++
				}
			}
			if len(seen) != g.Links.Len() || math.Abs(float64(between)-(1-c.mu)*float64(len(seen))) > 0.5 ||
				g.Second.Len() != 64 {
				t.Fatalf("%+v: %d links, %d distinct, %d between groups", c, g.Links.Len(), len(seen), between)
			}
			total += len(seen)
		}
		near(t, "links", total, draws*within, c.p)
	}
}

func TestStageFollowsItsSeed(t *testing.T) {
	for _, model := range []string{"barabasi-albert", "watts-strogatz", "planted-two-mode", "lfr", "blocks"} {
		p := Defaults
		p.Model = model
		draw := func(seed uint64) data.Value {
			value, err := Stage.Run(&stages.Env{Seed: seed}, p)
			if err != nil {
				t.Fatal(err)
			}
			return value
		}
		traits, err := Stage.Check(p, nil)
		if err != nil || !traits.Random || traits.Output != draw(1).Kind() {
			t.Errorf("%s: traits %+v, %v", model, traits, err)
		}
		if !reflect.DeepEqual(draw(1), draw(1)) || reflect.DeepEqual(draw(1), draw(2)) {
			t.Errorf("%s does not follow its seed", model)
		}
	}
}

func TestRefusals(t *testing.T) {
	for _, c := range []struct {
		param  string
		change func(*Params)
	}{
		{"nodes", func(p *Params) { p.Nodes = 1e12 }},
		{"nodes", func(p *Params) { p.Nodes, p.MeanDegree = 1e6, 100 }},
		{"mean_degree", func(p *Params) { p.MeanDegree = 5 }},
		{"mean_degree", func(p *Params) { p.Nodes = 10 }},
		{"mu", func(p *Params) { p.Mu = 0.5 }},
		{"nodes", func(p *Params) { p.Model, p.Nodes = "planted-two-mode", 100 }},
		{"mu", func(p *Params) { p.Model, p.Groups = "planted-two-mode", []int{64} }},
		{"groups", func(p *Params) { p.Model, p.Groups = "planted-two-mode", nil }},
		{"groups", func(p *Params) { p.Model, p.Groups = "planted-two-mode", []int{1e5, 1e5} }},
		{"groups", func(p *Params) { p.Model, p.Groups = "planted-two-mode", []int{1e15} }},
		{"mu", func(p *Params) { p.Model, p.Mu = "lfr", 0.5 }},
		{"max_degree", func(p *Params) { p.Model, p.MeanDegree = "lfr", 60 }},
		{"max_group", func(p *Params) { p.Model, p.MaxGroup = "lfr", 30 }},
		{"mean_degree", func(p *Params) { p.Model, p.MeanDegree = "lfr", 2 }},
		{"nodes", func(p *Params) { p.Model, p.Nodes, p.MinGroup = "lfr", 150, 90 }},
		{"blocks", func(p *Params) { p.Model, p.Blocks = "blocks", 100 }},
	} {
		p := Defaults
		c.change(&p)
		_, err := Stage.Check(p, nil)
		if blamed, ok := errors.AsType[*stages.ParamError](err); !ok || blamed.Param != c.param {
			t.Errorf("%+v: got %v, want an error for %s", p, err, c.param)
		}
	}
}

// crossing counts the links between planted groups.
func crossing(network *data.Network) int {
	count := 0
	for e, i := range network.Links.From {
		if network.Nodes.Groups[i] != network.Nodes.Groups[network.Links.To[e]] {
			count++
		}
	}
	return count
}

func TestBlocks(t *testing.T) {
	for _, groups := range []int{1, 2, 7} {
		network, err := Blocks(20_000, groups, 5, 0.4, 1)
		if simple(t, network, err).Links.Len() != 50_000 {
			t.Errorf("%d links", network.Links.Len())
		}
		near(t, "links between groups", crossing(network), 50_000, 0.4*(1-1/float64(groups)))
	}
}

// Repeats are common in groups this small, and must not push links out of them.
func TestDenseBlocksKeepTheirMixing(t *testing.T) {
	network, err := Blocks(128, 4, 16, 0.3, 1)
	if got := crossing(simple(t, network, err)); got != 232 { // 0.3 × 96/127 of 1,024 links
		t.Errorf("%d links lie between groups", got)
	}
	complete, err := Blocks(9, 2, 8, 1, 1)
	if got := simple(t, complete, err).Links.Len(); got != 36 {
		t.Errorf("a complete network has %d links", got)
	}
}

func TestPlantedGroupsAreAnAttribute(t *testing.T) {
	byBlocks, _ := Blocks(30, 3, 4, 0.3, 1)
	byLFR, _ := LFR(Defaults, 1)
	twoMode, _ := PlantedTwoMode(Defaults.Groups, 0.5, 0.9, 1)
	for _, nodes := range []data.Nodes{byBlocks.Nodes, byLFR.Nodes, twoMode.First, twoMode.Second} {
		for i, group := range nodes.Groups {
			if got := nodes.Attribute("planted").Text(i); got != fmt.Sprint(group) {
				t.Fatalf("node %d has the attribute %s, and the group %d", i, got, group)
			}
		}
	}
}

func TestEveryLFRDrawIsNearOrRefused(t *testing.T) {
	for _, c := range []struct {
		nodes, degree, minGroup, maxGroup int
		mixing                            float64
		refused                           bool
	}{
		{128, 16, 20, 100, 0.6, false}, {250, 20, 20, 100, 0.8, false}, {500, 10, 20, 100, 0.01, false},
		{2000, 5, 10, 50, 0.1, false}, {300, 40, 10, 40, 0.1, true},
	} {
		p := Defaults
		p.Nodes, p.MeanDegree, p.Mixing, p.MinGroup, p.MaxGroup = c.nodes, c.degree, c.mixing, c.minGroup, c.maxGroup
		if c.refused {
			p.MaxDegree = 40
			if _, err := LFR(p, 1); err == nil || !strings.Contains(err.Error(), "no room") {
				t.Errorf("%+v: got %v", c, err)
			}
			continue
		}
		for seed := range uint64(10) {
			network, err := LFR(p, seed)
			links := float64(simple(t, network, err).Links.Len())
			degree, mixing := 2*links/float64(c.nodes), float64(crossing(network))/links
			if math.Abs(degree/float64(c.degree)-1) > 0.03 || math.Abs(mixing/c.mixing-1) > 0.03 {
				t.Errorf("%+v: the mean degree is %.2f, and the mixing %.3f", c, degree, mixing)
			}
		}
	}
}

func TestLFRHasWhatItWasAskedFor(t *testing.T) {
	for _, c := range []struct {
		degree int
		mixing float64
	}{{10, 0}, {20, 0.1}, {10, 0.6}, {20, 0.7}, {15, 1}} {
		p := Defaults
		p.Nodes, p.MeanDegree, p.Mixing = 10_000, c.degree, c.mixing
		network, err := LFR(p, 1)
		links := float64(simple(t, network, err).Links.Len())
		degree := 2 * links / float64(p.Nodes)
		mixing := float64(crossing(network)) / links
		if math.Abs(degree/float64(c.degree)-1) > 0.025 || math.Abs(mixing-c.mixing) > 0.005 {
			t.Errorf("%+v: the mean degree is %.2f, and the mixing %.3f", c, degree, mixing)
		}
		sizes := map[int32]int{}
		for i, group := range network.Nodes.Groups {
			sizes[group]++
			if network.Out().Degree(int32(i)) > p.MaxDegree {
				t.Fatalf("%+v: node %d has too many links", c, i)
			}
		}
		for _, size := range sizes {
			if size < p.MinGroup || size > p.MaxGroup {
				t.Fatalf("%+v: a group has %d nodes", c, size)
			}
		}
	}
}

func TestPowerLaw(t *testing.T) {
	const draws = 100_000
	law := newPowerLaw(1, 3, 2) // the weights are 36, 9 and 4 in 49
	stream := random.New(1)
	var counts [4]int
	for range draws {
		counts[law.draw(&stream)]++
	}
	for k, weight := range []float64{0, 36, 9, 4} {
		near(t, fmt.Sprint(k), counts[k], draws, weight/49)
	}
	for _, mean := range []float64{3, 10, 49.5, 50} {
		got := newPowerLaw(1, 50, 2).withMean(mean).mean()
		if math.Abs(got-mean) > 1e-9 {
			t.Errorf("the mean is %v, want %v", got, mean)
		}
	}
}
