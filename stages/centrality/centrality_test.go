package centrality

import (
	"math"
	"slices"
	"testing"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/internal/progress"
	"github.com/reweave/reweave/internal/random"
)

func near(a, b []float64) bool {
	return slices.EqualFunc(a, b, func(x, y float64) bool { return math.Abs(x-y) <= 1e-9*max(1, y) })
}

// threeGroups is two triangles and a pair, each joined to the first triangle, and a node with no links.
func threeGroups(directed bool) *data.Network {
	return &data.Network{Nodes: data.Numbered(9), Directed: directed, Links: data.Links{
		From:    []int32{0, 1, 2, 2, 3, 4, 5, 6, 6},
		To:      []int32{1, 2, 0, 3, 4, 5, 3, 0, 7},
		Weights: []float64{2, 1, 3, 0.5, 1, 4, 1, 1.5, 2},
	}}
}

func TestMeasuresAgreeWithIgraph(t *testing.T) {
	for directed, measures := range map[bool]map[string][]float64{
		false: {
			"degree":    {3, 2, 3, 3, 2, 2, 2, 1, 0},
			"in_degree": {3, 2, 3, 3, 2, 2, 2, 1, 0},
			"strength":  {6.5, 3, 4.5, 2.5, 5, 5, 3.5, 2, 0},
			"pagerank": {
				0.1917976489, 0.09382079099, 0.1336945818, 0.07919660775, 0.1416617332,
				0.1416617332, 0.122067271, 0.07769472532, 0.01840490798,
			},
			"betweenness": {10, 0, 12, 10, 0, 0, 6, 0, 0},
			"core":        {2, 2, 2, 2, 2, 2, 1, 1, 0},
		},
		true: {
			"degree":     {3, 2, 3, 3, 2, 2, 2, 1, 0},
			"in_degree":  {2, 1, 1, 2, 1, 1, 0, 1, 0},
			"out_degree": {1, 1, 2, 1, 1, 1, 2, 0, 0},
			"pagerank": {
				0.1247229819, 0.1277942483, 0.1304048248, 0.186234364, 0.1800789232,
				0.1748467984, 0.02177971375, 0.03235843186, 0.02177971375,
			},
			"betweenness": {6, 8, 10, 9, 5, 1, 0, 0, 0},
			"core":        {2, 2, 2, 2, 2, 2, 1, 1, 0},
		},
	} {
		for name, want := range measures {
			got, err := Of(t.Context(), name, threeGroups(directed), 1)
			if err != nil || !near(got, want) {
				t.Errorf("%s, directed %v: got %v and %v, want %v", name, directed, got, err, want)
			}
		}
	}
}

func TestAnEmptyNetworkHasNoMeasures(t *testing.T) {
	for _, name := range Names {
		got, err := Of(t.Context(), name, new(data.Network), 1)
		if len(got) > 0 || err != nil {
			t.Errorf("%s: got %v and %v", name, got, err)
		}
	}
}

func randomNetwork(nodes int, meanDegree float64, directed bool, seed uint64) *data.Network {
	stream := random.New(seed)
	network := &data.Network{Nodes: data.Numbered(nodes), Directed: directed}
	for i := range int32(nodes) {
		for j := range int32(nodes) {
			if (j < i || directed && j > i) && stream.Float64() < meanDegree/float64(nodes) {
				network.Links.From = append(network.Links.From, i)
				network.Links.To = append(network.Links.To, j)
			}
		}
	}
	return network
}

// byDefinition counts walks of each length, of which the shortest are paths.
func byDefinition(network *data.Network) []float64 {
	n := network.Nodes.Len()
	distance := make([][]int, n)
	paths := make([][]float64, n)
	for s := range n {
		distance[s] = slices.Repeat([]int{n}, n)
		paths[s] = make([]float64, n)
		walks := make([]float64, n)
		walks[s] = 1
		for length := range n {
			longer := make([]float64, n)
			for v, count := range walks {
				if count > 0 && paths[s][v] == 0 {
					distance[s][v] = length
					paths[s][v] = count
				}
				for _, w := range network.Out().Neighbours(int32(v)) {
					longer[w] += count
				}
			}
			walks = longer
		}
	}
	betweenness := make([]float64, n)
	for s := range n {
		for t := range n {
			for v := range n {
				isPair := paths[s][t] > 0 && (s < t || network.Directed)
				if isPair && v != s && v != t && distance[s][v]+distance[v][t] == distance[s][t] {
					betweenness[v] += paths[s][v] * paths[v][t] / paths[s][t]
				}
			}
		}
	}
	return betweenness
}

func TestBetweennessAgreesWithItsDefinition(t *testing.T) {
	for seed := range uint64(300) {
		network := randomNetwork(2+int(seed%41), 0.7*float64(1+seed%13), seed%2 == 0, seed)
		got, err := Betweenness(t.Context(), network, Sample{}, 1)
		if want := byDefinition(network); err != nil || !near(got, want) {
			t.Fatalf("seed %d: got %v and %v, want %v", seed, got, err, want)
		}
	}
}

func TestBetweennessOnThreadsAndFromASample(t *testing.T) {
	network := randomNetwork(800, 4, false, 1)
	exact, _ := Betweenness(t.Context(), network, Sample{}, 1)
	done := 0.0
	ctx := progress.Listen(t.Context(), func(fraction float64) { done = fraction })
	threaded, _ := Betweenness(ctx, network, Sample{}, 3)
	if !slices.Equal(exact, threaded) || done != 1 {
		t.Errorf("threads change the result, or progress ends at %v", done)
	}
	estimate, _ := Betweenness(t.Context(), network, Sample{Sources: 200, Seed: 1}, 1)
	var total, bias, errors float64
	for i := range exact {
		total += exact[i]
		bias += estimate[i] - exact[i]
		errors += math.Abs(estimate[i] - exact[i])
	}
	if math.Abs(bias) > 0.03*total || errors == 0 || errors > 0.3*total {
		t.Errorf("the estimate has a bias of %.3f and an error of %.3f", bias/total, errors/total)
	}
}

func TestRolesByHand(t *testing.T) {
	roles := RolesOf(threeGroups(false), []int32{0, 0, 0, 1, 1, 1, 2, 2, 3})
	two := func(a, b float64) float64 { return 1 - (a*a+b*b)/((a+b)*(a+b)) }
	root := math.Sqrt(1.5)
	if !near(roles.Participation, []float64{two(5, 1.5), 0, two(4, 0.5), two(2, 0.5), 0, 0, two(2, 1.5), 0, 0}) {
		t.Errorf("participation is %v", roles.Participation)
	}
	if !near(roles.WithinZ, []float64{root, -root, 0, -math.Sqrt2, 1 / math.Sqrt2, 1 / math.Sqrt2, 0, 0, 0}) {
		t.Errorf("within_z is %v", roles.WithinZ)
	}
}
