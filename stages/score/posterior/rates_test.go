package posterior_test

import (
	"math"
	"math/rand/v2"
	"path/filepath"
	"reflect"
	"testing"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/internal/progress"
	"github.com/reweave/reweave/internal/publicdata"
	"github.com/reweave/reweave/stages/evaluate"
	"github.com/reweave/reweave/stages/score"
	"github.com/reweave/reweave/stages/score/posterior"
	"github.com/reweave/reweave/stages/score/posterior/internal/forecast"
)

// In each of ten stars, the centre passes a cascade to its three leaves with different probabilities.
func TestRateIsArrivalsForEachCascadeOfTheSource(t *testing.T) {
	t.Parallel()
	chances := []float64{0, 0.2, 0.5, 0.8}
	r := rand.New(rand.NewPCG(3, 0))
	c := invent(40, 3000, func(cascade int) map[int32]float64 {
		centre := int32(cascade % 10 * 4)
		times := map[int32]float64{centre: 0}
		for leaf, chance := range chances {
			if r.Float64() < chance {
				times[centre+int32(leaf)] = 1
			}
		}
		return times
	})
	got := infer(t, c, true)
	if got.Best() != 30 {
		t.Fatalf("%v, want 30 links", got)
	}
	for k, rate := range got.Scores.Rates {
		if want := chances[got.Scores.Pairs.To[k]%4]; math.Abs(rate-want) > 0.1 {
			t.Errorf("%d → %d has the rate %.2f, want %.2f", got.Scores.Pairs.From[k], got.Scores.Pairs.To[k], rate, want)
		}
	}
}

// Each cascade reaches some of one circle of nodes, at a speed of its own. Everybody
// in a circle is a little tied to everybody else, which no few links can say.
func circles(cascades int, seed uint64) *data.Cascades {
	r := rand.New(rand.NewPCG(seed, 0))
	return invent(600, cascades, func(cascade int) map[int32]float64 {
		times := map[int32]float64{}
		circle := r.Int32N(20)
		speed := math.Exp(3 * r.NormFloat64())
		for range 6 {
			times[30*circle+r.Int32N(30)] = float64(cascade) + speed*r.Float64()
		}
		return times
	})
}

func TestAutoTakesTheForecastForCircles(t *testing.T) {
	t.Parallel()
	c := circles(400, 4)
	for _, directed := range []bool{false, true} {
		got := infer(t, c, directed)
		if got.Method != posterior.Forecast {
			t.Fatalf("directed %t: %v", directed, got)
		}
		var within, all float64
		byNode := c.ByNode()
		for k, rate := range got.Scores.Rates {
			from, to := got.Scores.Pairs.From[k], got.Scores.Pairs.To[k]
			caused := rate * float64(byNode.Degree(from))
			if !directed {
				caused += rate * float64(byNode.Degree(to))
			}
			all += caused
			if from/30 == to/30 {
				within += caused
			}
		}
		explained := float64(len(c.Node) - c.Len())
		if within < 0.6*all || math.Abs(all/explained-1) > 1e-6 {
			t.Errorf("directed %t: the rates cause %.0f of %.0f arrivals, %.0f within circles", directed, all, explained, within)
		}
		if again := must(posterior.Infer(t.Context(), c, posterior.Options{Directed: directed, Threads: 3})); !reflect.DeepEqual(again, got) {
			t.Errorf("directed %t: three threads give %v, and one gives %v", directed, again, got)
		}
	}
}

func TestProgressRisesToOne(t *testing.T) {
	t.Parallel()
	for _, c := range []*data.Cascades{circles(400, 5), read("testdata/independent.csv")} {
		done := 0.0
		ctx := progress.Listen(t.Context(), func(fraction float64) {
			if fraction < done-1e-9 {
				t.Errorf("progress fell from %v to %v", done, fraction)
			}
			done = fraction
		})
		must(posterior.Infer(ctx, c, posterior.Options{}))
		if done < 0.8 || done > 1+1e-9 {
			t.Errorf("progress ended at %v", done)
		}
	}
}

func TestPredictsRealCascades(t *testing.T) {
	t.Parallel()
	c := read(filepath.Join(publicdata.Folder(t), "cascades", "christianity-cascades.txt"))
	cut := c.Len() * 8 / 10
	train := forecast.Head(c, cut)
	test := &data.Cascades{Nodes: c.Nodes, Names: c.Names[cut:], Start: c.Start[cut:], Node: c.Node, Time: c.Time}
	mrr := func(scores *data.Scores) float64 {
		return must(evaluate.Prediction(t.Context(), scores, train, test, 0, 1)).MRR
	}
	r := infer(t, train, true)
	got := mrr(r.Head(r.Best()))
	index := mrr(must(score.All(t.Context(), train, score.Index{Method: "tra"}, 1)))
	if r.Method != posterior.Forecast || got < 1.1*index {
		t.Errorf("mean reciprocal rank %.3f, and %.3f for tra; %v", got, index, r)
	}
}
