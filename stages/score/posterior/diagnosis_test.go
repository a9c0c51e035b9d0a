package posterior_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/stages/score/posterior"
)

const people = 50

// habits gives each node its usual week. A node joins a cascade by itself, and then passes it on over each of its links.
func habits(links *data.Network, cascades int, seed uint64) *data.Cascades {
	r := rand.New(rand.NewPCG(seed, 0))
	var usual [people]float64
	for node := range usual {
		usual[node] = 6 * r.NormFloat64()
	}
	return invent(people, cascades, func(int) map[int32]float64 {
		times := map[int32]float64{}
		var reach func(node int32, time float64)
		reach = func(node int32, time float64) {
			if earlier, reached := times[node]; reached && earlier <= time {
				return
			}
			times[node] = time
			for _, next := range links.Out().Neighbours(node) {
				if r.Float64() < 0.2 {
					reach(next, time+r.ExpFloat64())
				}
			}
		}
		for node := range int32(people) {
			if r.Float64() < 0.25 {
				reach(node, usual[node]+r.NormFloat64())
			}
		}
		return times
	})
}

// tastes has similar nodes join the same cascades, at random times.
func tastes(cascades int, seed uint64) *data.Cascades {
	r := rand.New(rand.NewPCG(seed, 0))
	return invent(people, cascades, func(int) map[int32]float64 {
		times := map[int32]float64{}
		topic := people * r.Float64()
		for node := range int32(people) {
			if r.Float64() < 0.8*math.Exp(-math.Abs(float64(node)-topic)/6) {
				times[node] = 20 * r.Float64()
			}
		}
		return times
	})
}

func withoutTimes(c *data.Cascades) *data.Cascades {
	return &data.Cascades{
		Nodes: c.Nodes, Names: c.Names, Start: c.Start, Node: c.Node,
		Time: slices.Repeat([]float64{math.NaN()}, len(c.Node)),
	}
}

func TestThreeAnswers(t *testing.T) {
	t.Parallel()
	for seed := range uint64(5) {
		alone, linked := randomNetwork(people, 0, false, seed), randomNetwork(people, 4, false, seed)
		for _, test := range []struct {
			name     string
			cascades *data.Cascades
			want     posterior.Answer
			says     string
		}{
			{"habits", habits(alone, 400, seed), posterior.Chance, "Nothing beyond chance"},
			{"many habits", habits(alone, 4000, seed), posterior.Chance, "Nothing beyond chance"},
			{"habits with no times", withoutTimes(habits(alone, 1000, seed)), posterior.Chance, "Nothing beyond chance"},
			{"tastes", tastes(400, seed), posterior.Association, "timing shows no spreading"},
			{"spreading with no times", withoutTimes(habits(linked, 1000, seed)), posterior.Association, "no times"},
			{"spreading beside habits", habits(linked, 400, seed), posterior.Spreading, "would look alike"},
			{"two cascades", habits(linked, 2, seed), posterior.Untested, "too few"},
		} {
			got := must(posterior.Diagnose(t.Context(), test.cascades, 1))
			if got.Answer != test.want || !strings.Contains(got.Finding, test.says) {
				t.Errorf("%s, seed %d: %+v", test.name, seed, got)
			}
		}
	}
}

func TestFindsSpreadingBesideHabits(t *testing.T) {
	t.Parallel()
	truth := randomNetwork(people, 4, false, 1)
	got := infer(t, habits(truth, 400, 1), false)
	if p := precision(got.Scores, truth); got.Method != posterior.Bayes || p < 0.9 {
		t.Errorf("precision %.2f; %s: %v", p, got.Method, got)
	}
}

func TestAssociationsHaveNoMechanism(t *testing.T) {
	t.Parallel()
	for _, method := range []string{posterior.Bayes, posterior.Forecast} {
		got := must(posterior.Infer(t.Context(), tastes(200, 1), posterior.Options{Method: method}))
		if got.Method != method || got.Best() == 0 || got.Beta != 0 || got.Delay != 0 || strings.Contains(got.Scores.Meaning, "probability") {
			t.Errorf("%s gave %s: %v. %s", method, got.Method, got, got.Scores.Meaning)
		}
	}
}
