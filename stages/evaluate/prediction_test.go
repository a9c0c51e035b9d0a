package evaluate_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/stat"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/stages/evaluate"
)

func randomCascades(r *rand.Rand, nodes data.Nodes, count int) *data.Cascades {
	c := &data.Cascades{Nodes: nodes, Names: data.Numbered(count).IDs, Start: []int32{0}}
	for range count {
		for time, node := range r.Perm(nodes.Len())[:1+r.IntN(nodes.Len())] {
			c.Node = append(c.Node, int32(node))
			c.Time = append(c.Time, float64(time))
		}
		c.Start = append(c.Start, int32(len(c.Node)))
	}
	return c
}

// randomScores also gives them as a matrix.
func randomScores(r *rand.Rand, n int, directed bool) (*data.Scores, [][]float64) {
	scores := &data.Scores{Nodes: data.Numbered(n), Directed: directed}
	matrix := make([][]float64, n)
	for i := range matrix {
		matrix[i] = make([]float64, n)
	}
	for i := range int32(n) {
		for j := range int32(n) {
			if (j < i || directed && j > i) && r.IntN(n) < 4 {
				matrix[i][j] = float64(1 + r.IntN(3))
				if !directed {
					matrix[j][i] = matrix[i][j]
				}
				scores.Pairs.From = append(scores.Pairs.From, i)
				scores.Pairs.To = append(scores.Pairs.To, j)
				scores.Pairs.Weights = append(scores.Pairs.Weights, matrix[i][j])
			}
		}
	}
	return scores, matrix
}

// foresightByTheRule scores every node afresh for each arrival.
func foresightByTheRule(rate [][]float64, train, test *data.Cascades) (hits, mrr float64) {
	activity := make([]float64, len(rate))
	for _, node := range train.Node {
		activity[node]++
	}
	arrivals := 0.0
	for c := range test.Len() {
		order, _ := test.Arrivals(c)
		for k := 1; k < min(len(order), 200); k++ {
			score := make([]float64, len(rate))
			for j := range score {
				score[j] = 1e-9 * activity[j] / float64(len(train.Node))
				for q := max(0, k-50); q < k; q++ {
					score[j] += rate[order[q]][j] / float64(k-q)
				}
			}
			ahead, tied := 0.0, 0.0
			for j, other := range score {
				switch {
				case slices.Contains(order[:k], int32(j)):
				case other > score[order[k]]:
					ahead++
				case other == score[order[k]]:
					tied++
				}
			}
			arrivals++
			for rank := ahead + 1; rank <= ahead+tied; rank++ {
				mrr += 1 / rank / tied
				if rank <= 10 {
					hits += 1 / tied
				}
			}
		}
	}
	return hits / arrivals, mrr / arrivals
}

func differs(table *data.Table, name string, want float64) bool {
	return !(math.Abs(number(table, name)-want) < 1e-12)
}

// Of 18 nodes, the 17 that are not yet reached all tie.
func TestTiedNodesShareTheirPlaces(t *testing.T) {
	scores := &data.Scores{Nodes: data.Numbered(18)}
	test := &data.Cascades{
		Nodes: scores.Nodes, Names: []string{"a"}, Start: []int32{0, 2}, Node: []int32{4, 9}, Time: []float64{0, 1},
	}
	got := must(evaluate.Prediction(t.Context(), scores, nil, test, 1, 1))
	if got.HitsAt10 != 10./17 || math.Abs(got.MRR-0.202327) > 1e-6 {
		t.Errorf("got %+v", got)
	}
}

func TestPredictionFollowsItsRule(t *testing.T) {
	for seed := range uint64(12) {
		r := rand.New(rand.NewPCG(seed, 0))
		n := 20 * int(1+seed)
		scores, rates := randomScores(r, n, seed%2 == 0)
		if seed%3 == 0 {
			scores.Rates = scores.Pairs.Weights
			scores.Pairs.Weights = nil
		}
		train, test := randomCascades(r, scores.Nodes, 3), randomCascades(r, scores.Nodes, 8)
		got, _ := measure(t, evaluate.Params{},
			map[string]data.Value{"scores": scores, "cascades": train, "truth": test})
		alone, _ := measure(t, evaluate.Params{}, map[string]data.Value{"cascades": train, "truth": test})
		hits, mrr := foresightByTheRule(rates, train, test)
		if differs(got, "hits_at_10", hits) || differs(got, "mrr", mrr) {
			t.Errorf("seed %d: got %v, want %v and %v", seed, got, hits, mrr)
		}
		hits, mrr = foresightByTheRule(slices.Repeat([][]float64{make([]float64, n)}, n), train, test)
		if differs(got, "activity_hits_at_10", hits) || differs(got, "activity_mrr", mrr) || differs(alone, "mrr", mrr) {
			t.Errorf("seed %d: got %v and %v, want %v and %v by activity", seed, got, alone, hits, mrr)
		}
	}
}

// Node 0 predicts node 1, which the file lists before node 2 although both arrive at once.
func TestTheOrderOfEqualTimesTellsNothing(t *testing.T) {
	scores := &data.Scores{Nodes: data.Numbered(3), Pairs: data.Links{From: []int32{0}, To: []int32{1}}}
	test := &data.Cascades{Nodes: scores.Nodes, Names: data.Numbered(1000).IDs, Start: []int32{0}}
	for i := range int32(1000) {
		test.Node = append(test.Node, 0, 1, 2)
		test.Time = append(test.Time, 0, 1, 1)
		test.Start = append(test.Start, 3*i+3)
	}
	got := must(evaluate.Prediction(t.Context(), scores, nil, test, 1, 1))
	if math.Abs(got.MRR-0.875) > 0.02 || got != must(evaluate.Prediction(t.Context(), scores, nil, test, 1, 3)) {
		t.Errorf("got %+v, want an MRR of 7/8 on any number of threads", got)
	}
}

func TestScoresAgainstScores(t *testing.T) {
	const n = 12
	r := rand.New(rand.NewPCG(1, 0))
	for _, directed := range []bool{false, true} {
		first, a := randomScores(r, n, directed)
		second, b := randomScores(r, n, directed)
		slices.Reverse(second.Nodes.IDs)
		var x, y []float64
		var both, either float64
		for i := range n {
			for j := range n {
				if j < i || directed && j > i {
					x = append(x, a[i][j])
					y = append(y, b[n-1-i][n-1-j])
					both += min(a[i][j], b[n-1-i][n-1-j], 1)
					either += min(a[i][j]+b[n-1-i][n-1-j], 1)
				}
			}
		}
		got, _ := measure(t, evaluate.Params{}, map[string]data.Value{"scores": first, "truth": second})
		want := stat.Correlation(x, y, nil)
		if !(math.Abs(number(got, "agreement")-want) < 1e-12) || number(got, "overlap") != both/either {
			t.Errorf("directed %v: got %v, want %v and %v", directed, got, want, both/either)
		}
	}
}
