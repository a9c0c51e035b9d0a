package contagion

import (
	"cmp"
	"math"
	"testing"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/internal/random"
	"github.com/reweave/reweave/stages/evaluate"
	"github.com/reweave/reweave/stages/generate"
	"github.com/reweave/reweave/stages/simulate"
)

// The tiny case has four nodes, and one arrival without a time.
func tinyCascades() *data.Cascades {
	return &data.Cascades{
		Nodes: data.Numbered(4), Names: make([]string, 4), Steps: true,
		Start: []int32{0, 4, 7, 9, 12},
		Node:  []int32{0, 1, 2, 3, 3, 2, 0, 1, 3, 1, 2, 0},
		Time:  []float64{0, 1, 1, 3, 0, 1, 2, 0, 1, math.NaN(), 0, 2},
	}
}

// tinyLink is the chance that a link transmits, by delay.
var tinyLink = []float64{0, 0.4, 0.15, 0.05}

// likelihood walks through each cascade tick by tick. It takes the sampler's word for the
// odds of outside causes, and leaves out the chance of escaping them, which no link changes.
func likelihood(s *Sampler, linked map[[2]int32]bool, unknown int32) float64 {
	product := 1.0
	for i := range s.Len() {
		arrives := map[int32]int32{}
		outside := map[int32]float32{}
		for row := s.Start[i]; row < s.Start[i+1]; row++ {
			node := s.Node[row]
			if math.IsNaN(s.Time[row]) {
				arrives[node] = unknown
				outside[node] = s.outsideWithoutBaseline(node, unknown, int(s.Start[i+1]-s.Start[i]))
			} else {
				arrives[node] = int32(s.Time[row])
				outside[node] = s.at(row).outside
			}
		}
		for node := range int32(s.Nodes.Len()) {
			at, reached := arrives[node]
			for tick := -s.headStart; tick <= s.horizon && (!reached || tick <= at); tick++ {
				spared := 1.0
				for parent, since := range arrives {
					if delay := int(tick - since); linked[[2]int32{parent, node}] && 0 < delay && delay < len(tinyLink) {
						spared *= 1 - tinyLink[delay]
					}
				}
				product *= spared
				if reached && tick == at {
					product *= (1+float64(outside[node]))/spared - 1
				}
			}
		}
	}
	return product
}

// enumerate sums over every network and every value of the unknown time.
func enumerate(s *Sampler, pairs []*candidate, odds float64) []float64 {
	marginals, total := make([]float64, len(pairs)), 0.0
	for set := range 1 << len(pairs) {
		linked, prior, weight := map[[2]int32]bool{}, 1.0, 0.0
		for k, c := range pairs {
			if set>>k&1 == 1 {
				linked[[2]int32{c.from, c.to}], prior = true, prior*odds
				if !s.directed {
					linked[[2]int32{c.to, c.from}] = true
				}
			}
		}
		for tick := -s.headStart; tick <= s.horizon; tick++ {
			weight += prior * likelihood(s, linked, tick)
		}
		total += weight
		for k := range pairs {
			marginals[k] += weight * float64(set>>k&1)
		}
	}
	for k := range marginals {
		marginals[k] /= total
	}
	return marginals
}

func TestSamplerMatchesEnumeration(t *testing.T) {
	t.Parallel()
	for _, directed := range []bool{false, true} {
		s := NewSampler(tinyCascades(), directed, 0, 1)
		var link profile
		for delay := int32(1); delay <= 3; delay++ {
			link[binOf(delay)] = tinyLink[delay]
		}
		s.link = newHazard(link, s.horizon)
		s.outside = 0.3
		ctx := t.Context()
		err := s.observe(ctx, s.Cascades)
		// An urn of unbounded shape makes the links independent.
		flat := func() *urn {
			return &urn{degree: make([]int32, 4), shape: 1e9, scale: []float64{1e-9, 1e-9, 1e-9, 1e-9}}
		}
		s.prior = prior{source: flat(), total: 1, rho: 0.4}
		if s.prior.target = s.prior.source; directed {
			s.prior.target = flat()
		}
		parents := make([][]scored, 4)
		for pair := range int32(16) {
			if from, to := pair/4, pair%4; from != to {
				parents[to] = append(parents[to], scored{node: from})
			}
		}
		err = cmp.Or(err, s.setCandidates(ctx, parents))
		var pairs []*candidate
		for c := range s.candidates {
			pairs = append(pairs, c)
		}
		const sweeps = 20000
		for range sweeps {
			err = cmp.Or(err, s.step(ctx))
			for _, c := range pairs {
				c.mean += c.chance / sweeps
			}
		}
		if err != nil {
			t.Fatal(err)
		}
		for k, want := range enumerate(s, pairs, oddsOf(0.4)) {
			if c := pairs[k]; math.Abs(c.mean-want) > 0.015 {
				t.Errorf("directed %t: %d–%d has probability %.3f, want %.3f", directed, c.from, c.to, c.mean, want)
			}
		}
	}
}

func TestBinsTileTheDelays(t *testing.T) {
	for _, delay := range []int32{1, 2, 3, 4, 5, 6, 7, 8, 11, 12, 1000, maxTicks, math.MaxInt32} {
		if b := binOf(delay); float64(delay) <= before(b) || float64(delay) > before(b+1) {
			t.Errorf("%d is in bin %d, which is (%v, %v]", delay, b, before(b), before(b+1))
		}
	}
}

func TestDrawFollowsDensity(t *testing.T) {
	const horizon, draws = 20, 100000
	h, stream := newHazard(lomax(0.5, 4, horizon), horizon), random.New(1)
	var seen [horizon + 1]float64
	for range draws {
		seen[h.draw(&stream)] += 1.0 / draws
	}
	for delay, got := range seen {
		if want := h.density(int32(delay)); math.Abs(got-want) > 0.005 {
			t.Errorf("delay %d has frequency %.4f, want %.4f", delay, got, want)
		}
	}
}

func TestHugeCascadesLoseLittle(t *testing.T) {
	t.Parallel()
	truth, err := generate.WattsStrogatz(100, 4, 1, 7)
	if err != nil {
		t.Fatal(err)
	}
	p := simulate.Defaults
	p.F = 1
	c, err := simulate.Spread(t.Context(), truth, p, 7)
	if err != nil {
		t.Fatal(err)
	}
	s := NewSampler(c, false, 0, 1)
	s.budget.window = 16
	if err := cmp.Or(s.BurnIn(t.Context(), c), s.BurnIn(t.Context(), c), s.BurnIn(t.Context(), c)); err != nil {
		t.Fatal(err)
	}
	got, err := evaluate.Reconstruction(&data.Scores{Nodes: c.Nodes, Pairs: s.Likely()}, truth, 0)
	if err != nil || got.Precision < 0.95 {
		t.Errorf("precision %.3f through a window of 16 arrivals; %v", got.Precision, err)
	}
}

// Three nodes are equally susceptible. After the source, two wait for 2 ticks and one for 4 more, and each is
// spared half of the tick at which it arrives: an exposure of (4 + 4 − 1)/3 for two arrivals.
func TestBaselineIsArrivalsOverExposure(t *testing.T) {
	c := &data.Cascades{
		Nodes: data.Numbered(3), Names: []string{"c"}, Start: []int32{0, 3},
		Node: []int32{0, 1, 2}, Time: []float64{0, 2, 6},
	}
	line := newTimeline(c, clock{unit: 1, horizon: 6, age: 2})
	got := baseline{susceptibility: []float64{1. / 3, 1. / 3, 1. / 3}, baseOdds: make([]float32, 3), intervalEnd: make([]int32, 3)}
	hazard := got.estimate(line, 0, make([]float64, 3))
	const shortInterval = 1.5 * 2 / (2 + 6)
	if want := 2.0 / 7 * shortInterval; got.baseOdds[0] != 0 || math.Abs(float64(got.baseOdds[1])-want) > 1e-6 || math.Abs(hazard-4.5) > 1e-9 {
		t.Errorf("odds %v and hazard %v, want %v and 4.5", got.baseOdds, hazard, want)
	}
}
