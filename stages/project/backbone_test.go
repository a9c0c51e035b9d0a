package project

import (
	"fmt"
	"math"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/stages"
)

// toy is small enough to give to other programs.
var toy = matrix{
	{1, 1, 1, 1, 0, 0, 1}, {1, 1, 1, 0, 0, 0, 0}, {1, 0, 0, 1, 1, 0, 0}, {0, 1, 0, 0, 1, 1, 0}, {1, 0, 0, 0, 0, 1, 0},
}

func TestTotalsMatchNetworkX(t *testing.T) {
	for projection, want := range map[string]float64{
		"swp": 13, "hwp": 7.5, "jaccard": 2.592857142857143, "overlap": 5,
	} {
		total := 0.0
		for _, weight := range project(t, toy.twoMode(false), Params{Projection: projection}).Links.Weights {
			total += weight
		}
		if math.Abs(total-want) > 1e-12 {
			t.Errorf("%s weighs %v, want %v", projection, total, want)
		}
	}
}

func TestHypergeometricMatchesSciPy(t *testing.T) {
	for _, c := range []struct {
		events, ki, kj, shared int
		want                   float64
	}{
		{14, 8, 7, 6, 0.05128205128205128},
		{38000, 400, 900, 30, 3.795373173349339e-08},
		{1000, 990, 995, 989, 2.5229654770666926e-08},
		{1000000, 2, 3, 2, 6.000005999381006e-12},
		{10, 10, 4, 4, 1},
	} {
		got := new(convolution).tails(hypergeometric([]int{c.ki, c.kj}, c.events), 0, 1, c.shared)[c.shared]
		if !(math.Abs(got-c.want) <= 1e-9*c.want) {
			t.Errorf("%+v: got %g", c, got)
		}
	}
}

func (a matrix) classes(t *testing.T) (nodes, events degreeClasses) {
	t.Helper()
	in, err := newIncidence(a.twoMode(false), false, 0)
	if err != nil {
		t.Fatal(err)
	}
	return classify(in.events), classify(in.members)
}

// The answers are from scipy.optimize.least_squares and scipy.stats.poisson_binom.
func TestStochasticDegreesMatchSciPy(t *testing.T) {
	nodes, events := toy.classes(t)
	model := stochasticDegrees(t.Context(), nodes, events)
	for c, want := range map[[3]int]float64{
		{0, 1, 3}: 0.42149019109405206, {2, 3, 1}: 0.8692509763745166, {0, 4, 2}: 0.506870056363687,
	} {
		got := new(convolution).tails(model, int(nodes.of[c[0]]), int(nodes.of[c[1]]), c[2])[c[2]]
		if !(math.Abs(got-want) < 1e-9) {
			t.Errorf("%v: got %v, want %v", c, got, want)
		}
	}
}

// probabilities spells out the fitted configuration model.
func (a matrix) probabilities(t *testing.T) matrix {
	nodes, events := a.classes(t)
	x, y := fitConfiguration(t.Context(), nodes, events)
	p := make(matrix, len(a))
	for i := range a {
		for l := range a[i] {
			odds := x[nodes.of[i]] * y[events.of[l]]
			if slices.Max(a[i]) == 0 || !slices.ContainsFunc(a, func(row []float64) bool { return row[l] > 0 }) {
				odds = 0 // a node or an event without links is in no class
			}
			p[i] = append(p[i], odds/(1+odds))
		}
	}
	return p
}

func TestConfigurationKeepsDegrees(t *testing.T) {
	nested := make(matrix, 30) // its degrees force every link
	for i := range nested {
		nested[i] = append(slices.Repeat([]float64{1}, i+1), make([]float64, 29-i)...)
	}
	for name, c := range map[string]struct {
		a         matrix
		tolerance float64
	}{
		"sparse":   {randomMatrix(1, 60, 40, 0.04, false), 1e-8},
		"dense":    {randomMatrix(2, 30, 40, 0.9, false), 1e-8},
		"complete": {randomMatrix(3, 4, 5, 1, false), 1e-8},
		"nested":   {nested, 0.01},
	} {
		p := c.a.probabilities(t)
		misses := make([]float64, len(p)+len(p[0]))
		for i := range p {
			for l := range p[i] {
				misses[i] += p[i][l] - c.a[i][l]
				misses[len(p)+l] += p[i][l] - c.a[i][l]
			}
		}
		if worst := max(slices.Max(misses), -slices.Min(misses)); !(worst < c.tolerance) {
			t.Errorf("%s: an expected degree is off by %g", name, worst)
		}
	}
}

// pValue tests one pair by the textbook formula. p holds the probabilities of sdsm, or is nil.
func (a matrix) pValue(p matrix, i, j int) (tail float64) {
	var ki, kj, shared float64
	for l := range a[i] {
		ki, kj, shared = ki+a[i][l], kj+a[j][l], shared+a[i][l]*a[j][l]
	}
	if p == nil {
		choose := func(n, k float64) float64 {
			ways := 1.0
			for m := 0.0; m < k; m++ {
				ways *= (n - m) / (m + 1)
			}
			return ways
		}
		events := float64(len(a[i]))
		for x := shared; x <= min(ki, kj); x++ {
			tail += choose(ki, x) * choose(events-ki, kj-x) / choose(events, kj)
		}
		return tail
	}
	mass := append([]float64{1}, make([]float64, len(a[i]))...)
	for l := range a[i] {
		both := p[i][l] * p[j][l]
		for k := l; k >= 0; k-- {
			mass[k+1], mass[k] = mass[k+1]+mass[k]*both, mass[k]*(1-both)
		}
	}
	for _, m := range mass[int(shared):] {
		tail += m
	}
	return tail
}

// cutoff is the largest p-value that a correction accepts, from a sorted list with one for each pair.
func cutoff(sorted []float64, alpha float64, correction string) (accepted float64) {
	tests := float64(len(sorted))
	for rank, p := range sorted {
		r := float64(rank + 1)
		level := map[string]float64{
			"none": alpha, "bonferroni": alpha / tests, "holm": alpha / (tests - r + 1), "fdr": alpha * r / tests,
		}[correction]
		if p <= level {
			accepted = p
		} else if correction == "holm" {
			break
		}
	}
	return accepted
}

func TestBackbonesMatchPairByPairTests(t *testing.T) {
	const alpha = 0.07
	for seed := range uint64(3) {
		// Three groups of nodes favour their own events, some nodes more than others.
		a := randomMatrix(seed, 36, 240, 0.05, false)
		for i := range a {
			copy(a[i][i%3*80:], randomMatrix(seed+uint64(10*i+10), 1, 80, 0.3+0.018*float64(i), false)[0])
		}
		for model, p := range map[string]matrix{"hypergeometric": nil, "sdsm": a.probabilities(t)} {
			pValues, sorted := map[[2]int]float64{}, []float64{}
			for j := range a {
				for i := range j {
					pValues[[2]int{i, j}] = a.pValue(p, i, j)
					sorted = append(sorted, pValues[[2]int{i, j}])
				}
			}
			slices.Sort(sorted)
			for _, correction := range []string{"none", "fdr", "holm", "bonferroni"} {
				accepted := cutoff(sorted, alpha, correction) * (1 + 1e-9) // ties differ by rounding
				for _, projection := range []string{"iercp", "wrap"} {
					whole := weightsOf(t, project(t, a.twoMode(false), Params{Projection: projection, MinWeight: 0.03}))
					kept := weightsOf(t, project(t, a.twoMode(false),
						Params{Projection: projection, MinWeight: 0.03, Backbone: model, Alpha: alpha,
							Correction: correction}))
					wanted := 0
					for pair, weight := range whole {
						if pValues[[2]int{min(pair[0], pair[1]), max(pair[0], pair[1])}] <= accepted {
							wanted++
							if kept[pair] != weight {
								t.Fatalf("%s, %s, seed %d: %v is missing", model, correction, seed, pair)
							}
						}
					}
					if len(kept) != wanted || wanted == 0 {
						t.Errorf("%s, %s, seed %d: kept %d links, want %d and not 0", model, correction, seed,
							len(kept), wanted)
					}
				}
			}
		}
	}
}

func TestLargeBackboneFindsOnlyPlantedLinks(t *testing.T) {
	// The full size takes a few seconds, so it runs along with the tests on the public data.
	nodes, events, links := 1300, 3800, 35_000
	if os.Getenv("REWEAVE_DATA") != "" && !testing.Short() {
		nodes, events, links = 13_000, 38_000, 1_100_000
	}
	twoMode := skewed(nodes, events, links)
	twoMode.First.IDs = append(twoMode.First.IDs, "copycat")
	for e, i := range twoMode.Links.From {
		if i == 500 {
			twoMode.Links.From = append(twoMode.Links.From, int32(nodes))
			twoMode.Links.To = append(twoMode.Links.To, twoMode.Links.To[e])
		}
	}
	network, err := Project(t.Context(), twoMode, Params{Backbone: "sdsm"}, 2)
	if err != nil {
		t.Fatal(err)
	}
	if got := weightsOf(t, network); len(got) != 1 || got[[2]int{500, nodes}] == 0 {
		t.Errorf("got %v, want only the link to the copycat", got)
	}
}

func TestABackboneGivesItsPValuesAndItsSize(t *testing.T) {
	a := randomMatrix(1, 30, 60, 0.3, false)
	twoMode := a.twoMode(false)
	twoMode.First.Attributes = []data.Column{data.Texts("name", twoMode.First.IDs...)}
	for model, p := range map[string]matrix{"hypergeometric": nil, "sdsm": a.probabilities(t)} {
		for _, projection := range []string{"swp", "wrap"} {
			env := &stages.Env{Context: t.Context()}
			params := Params{Projection: projection, Backbone: model, Alpha: 0.2, Correction: "none"}
			kept, err := run(env, params, inputs{twoMode})
			if err != nil || kept.Links.Len() == 0 || kept.Nodes.Attribute("name") == nil {
				t.Fatalf("%s: no links, no attributes, or %v", model, err)
			}
			for e, i := range kept.Links.From {
				want := a.pValue(p, int(i), int(kept.Links.To[e]))
				if math.Abs(kept.PValues[e]/want-1) > 1e-6 {
					t.Fatalf("%s: link %d has the p-value %v, want %v", model, e, kept.PValues[e], want)
				}
			}
			all := project(t, twoMode, Params{Projection: projection}).Links.Len()
			if !strings.Contains(env.Notes[0], fmt.Sprintf("keeps %d of the %d links", kept.Links.Len(), all)) {
				t.Errorf("%s: the note is %q, with %d of %d links", model, env.Notes[0], kept.Links.Len(), all)
			}
		}
	}
}
