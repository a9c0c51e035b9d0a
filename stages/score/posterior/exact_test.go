package posterior

import (
	"cmp"
	"math"
	"testing"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/internal/random"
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

// The chances of a link and of an outside cause, by delay.
var tinyLink, tinyOutside = []float64{0, 0.4, 0.15, 0.05}, []float64{0, 0.05, 0.03, 0.02}

// likelihood walks through each cascade tick by tick.
func likelihood(s *sampler, linked map[[2]int32]bool, unknown float64) float64 {
	product := 1.0
	for i := range s.Len() {
		nodes, times := s.Arrivals(i)
		arrives := map[int32]int{}
		for k, node := range nodes {
			if arrives[node] = int(times[k]); math.IsNaN(times[k]) {
				arrives[node] = int(unknown)
			}
		}
		for node := range int32(s.Nodes.Len()) {
			at, reached := arrives[node]
			exposure := s.share(node) * float64(len(nodes)-1)
			for tick := -int(s.lead); tick <= int(s.horizon) && (!reached || tick <= at); tick++ {
				spared, outside := 1.0, s.share(node)/float64(s.lead+1)
				for parent, since := range arrives {
					if delay := tick - since; linked[[2]int32{parent, node}] && 0 < delay && delay < len(tinyLink) {
						spared *= 1 - tinyLink[delay]
					}
				}
				if product *= spared; 0 < tick && tick < len(tinyOutside) {
					outside = exposure * tinyOutside[tick] / (1 - tinyOutside[tick])
					product *= math.Pow(1-tinyOutside[tick], exposure)
				}
				if reached && tick == at {
					product *= (1+outside)/spared - 1
				}
			}
		}
	}
	return product
}

// enumerate sums over every network and every value of the unknown time.
func enumerate(s *sampler, pairs []*candidate, odds float64) []float64 {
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
		for tick := -s.lead; tick <= s.horizon; tick++ {
			weight += prior * likelihood(s, linked, float64(tick))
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
		s := newSampler(newTimeline(tinyCascades()), Options{Directed: directed})
		var link, outside profile
		for delay := int32(1); delay <= 3; delay++ {
			link[binOf(delay)], outside[binOf(delay)] = tinyLink[delay], tinyOutside[delay]
		}
		s.link, s.outside = newHazard(link, s.horizon), newHazard(outside, s.horizon)
		// An urn of unbounded shape makes the links independent.
		urn := func() *end {
			return &end{degree: make([]int32, 4), shape: 1e9, scale: []float64{1e-9, 1e-9, 1e-9, 1e-9}}
		}
		s.prior = prior{source: urn(), total: 1, rho: 0.4}
		if s.prior.target = s.prior.source; directed {
			s.prior.target = urn()
		}
		var keys []uint64
		for pair := range int32(16) {
			if from, to := pair/4, pair%4; from != to {
				keys = append(keys, s.key(from, to))
			}
		}
		ctx := t.Context()
		err := cmp.Or(s.replace(ctx, [][]uint64{keys}), s.refresh(ctx, s.network()))
		var pairs []*candidate
		for c := range s.candidates {
			pairs = append(pairs, c)
		}
		const sweeps = 20000
		for k := range sweeps {
			err = cmp.Or(err, s.step(ctx, k))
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

func TestRoughLog(t *testing.T) {
	for x := 1.0; x < 1e12; x *= 1.07 {
		if got := roughLog(x); math.Abs(float64(got)-math.Log(x)) > 0.006 {
			t.Errorf("log %v is %v, want %v", x, got, math.Log(x))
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
