package planted

import (
	"math"
	"slices"
	"testing"

	"github.com/reweave/reweave/data"
)

// smallGraph is directed and weighted, and node 4 has ties to only some of the others.
func smallGraph() *graph {
	network := &data.Network{Nodes: data.Numbered(5), Directed: true, Links: data.Links{
		From:    []int32{0, 1, 1, 2, 2, 3},
		To:      []int32{1, 0, 2, 0, 3, 4},
		Weights: []float64{3, 1, 2.5, 1, 0.4, 5},
	}}
	return tieGraph(5, tiesOf(network))
}

// logPosterior works out the package's formula afresh, pair by pair, up to a constant.
func logPosterior(c *chain, label []int32, groups int) (total float64) {
	for g := range int32(groups) {
		var size, inside, share, chance float64
		for v, d := range c.degrees {
			if label[v] != g {
				continue
			}
			size++
			share += (d.out + d.in) / 2 / c.total
			for w, other := range c.degrees {
				if w != v && label[w] == g {
					chance += d.out * other.in / c.pairs
				}
			}
			for _, e := range c.endsOf(int32(v)) {
				if label[e.node] == g {
					inside += float64(e.count) * countUnit / 2
					total += c.bonus[e.level] / 2
				}
			}
		}
		if inside > 0 {
			total += inside * math.Log(1+c.cohesion/(1-c.cohesion)*share/chance)
		}
		prior, _ := math.Lgamma(size + c.concentration)
		total += prior
	}
	return total
}

func TestGibbsStepsSampleThePosterior(t *testing.T) {
	const groups, labellings, sweeps = 3, 243, 200_000
	c := newChain(t.Context(), smallGraph(), bounds{2, 5}, 1)
	c.label = []int32{0, 0, 1, 1, 2}
	c.floor = floor{cohesion: 0.4, slope: 0.5}
	c.recount()

	var seen, want [labellings]float64
	for range sweeps {
		code := 0
		for v := range int32(5) {
			c.redraw(v)
			code = groups*code + int(c.label[v])
		}
		seen[code]++
	}
	total := 0.0
	for code := range want {
		label := make([]int32, 5)
		for v, rest := 4, code; v >= 0; v, rest = v-1, rest/groups {
			label[v] = int32(rest % groups)
		}
		want[code] = math.Exp(logPosterior(c, label, groups))
		total += want[code]
	}
	distance := 0.0
	for code := range want {
		distance += math.Abs(seen[code]/sweeps-want[code]/total) / 2
	}
	if distance > 0.025 { // sampling alone leaves about 0.013
		t.Errorf("the total variation from the exact posterior is %v", distance)
	}
}

func TestFitWeightsFindsTheSlope(t *testing.T) {
	for _, slope := range []float64{-1, 0, 0.7, 3} {
		var all, within histogram
		for level := range all {
			z := deviations(level)
			// Two normal densities, whose log ratio has this slope.
			within[level] = 1e5 * math.Exp(-2*(z-slope/8)*(z-slope/8))
			all[level] = within[level] + 3e5*math.Exp(-2*(z+slope/8)*(z+slope/8))
		}
		h, evidence := fitWeights(&all, &within, 0)
		got := h[middleLevel+levelsPerDeviation] - h[middleLevel]
		if math.Abs(got-max(slope, 0)) > 0.01 || (evidence > 0) != (slope > 0) {
			t.Errorf("slope %v: got %v, with evidence %v", slope, got, evidence)
		}
	}
}

func TestConsensusIgnoresHowSamplesAreLabelled(t *testing.T) {
	samples := [][]int32{{0, 0, 0, 1, 1}, {4, 4, 4, 2, 2}, {1, 1, 0, 0, 0}}
	label, confidence := smallGraph().consensus(samples, samples[2], 0)
	if !slices.Equal(label, []int32{1, 1, 1, 0, 0}) || !slices.Equal(confidence, []float64{0.875, 0.875, 0.625, 0.875, 0.875}) {
		t.Errorf("got %v, %v", label, confidence)
	}
}

func TestDissentLowersConfidence(t *testing.T) {
	label := []int32{0, 0, 0, 0, 1, 1}
	confidence := slices.Repeat([]float64{0.99}, 6)
	allowForDissent(confidence, label, [][]int32{label, {2, 2, 2, 0, 0, 0}, label})
	// Node 3 has one dissenter of three, and its group's average node has 1/12 of them.
	if want := []float64{0.979, 0.979, 0.979, 0.729, 0.99, 0.99}; !slices.Equal(confidence, want) {
		t.Errorf("got %v, want %v", confidence, want)
	}
}

// The nodes 0, 1 and 2 form the only triangle, and only the last of its ties to arrive closes it.
func TestOneTieClosesEachTriangle(t *testing.T) {
	g := smallGraph()
	g.findClosingTies()
	if len(g.closing) != 1 || max(g.closing[0].from, g.closing[0].to) > 2 {
		t.Errorf("got %v", g.closing)
	}
}

func TestLikeliestShareMatchesAGrid(t *testing.T) {
	outcomes := []outcome{{30, 4}, {5, 0.5}, {12, 20}}
	best, most := 0.0, math.Inf(-1)
	for x := 0.0001; x < 1; x += 0.0001 {
		value := 40*math.Log(1-x) + math.Log(x*(1-x))
		for _, o := range outcomes {
			value += o.count * math.Log(1-x+x*o.ratio)
		}
		if value > most {
			best, most = x, value
		}
	}
	if got := likeliestShare(outcomes, 40); math.Abs(got-best) > 0.0001 {
		t.Errorf("got %v, want %v", got, best)
	}
}

// Two hubs of n leaves each expect about n/4 ties with each other, and n/4 times a leaf's events.
func TestHubsThatSeldomMeetCountForLittle(t *testing.T) {
	drawsBetweenHubs := func(leaves int32, unit, meetings float64) float64 {
		network := &data.Network{Nodes: data.Numbered(int(2 + 2*leaves))}
		network.Links.Append(0, 1, unit*meetings)
		for leaf := range 2 * leaves {
			network.Links.Append(leaf%2, 2+leaf, unit*20)
		}
		g := tieGraph(network.Nodes.Len(), tiesOf(network))
		ends := g.endsOf(0)
		return ends[slices.IndexFunc(ends, func(e end) bool { return e.node == 1 })].draws()
	}
	for _, leaves := range []int32{20, 50, 200} {
		for _, unit := range []float64{0.01, 1, 7} {
			byChance := float64(leaves) / 4
			if got := drawsBetweenHubs(leaves, unit, 1); got > 1.5 {
				t.Errorf("%d leaves, unit %g: one meeting counts for %g draws", leaves, unit, got)
			}
			if got := drawsBetweenHubs(leaves, unit, 20*byChance); got < byChance {
				t.Errorf("%d leaves, unit %g: the expected meetings count for only %g draws", leaves, unit, got)
			}
		}
	}
}
