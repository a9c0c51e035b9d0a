package evaluate_test

import (
	"cmp"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/stat"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/stages"
	"github.com/reweave/reweave/stages/evaluate"
	"github.com/reweave/reweave/stages/generate"
	"github.com/reweave/reweave/stages/simulate"
	"github.com/reweave/reweave/stages/split"
)

// contest is random dense scores and a random truth.
func contest(seed uint64) (*data.Scores, *data.Network) {
	r := rand.New(rand.NewPCG(seed, 0))
	nodes := data.Numbered(3 + r.IntN(40))
	scores, truth := data.NewDenseScores(nodes), &data.Network{Nodes: nodes, Directed: seed%2 == 0}
	density, zeros, grades := r.Float64()/2, r.Float64(), []int{3, 50, 1 << 24}[seed%3]
	for i := range int32(nodes.Len()) {
		for j := range int32(nodes.Len()) {
			if (j < i || truth.Directed && j > i) && r.Float64() < density {
				truth.Links.From = append(truth.Links.From, j)
				truth.Links.To = append(truth.Links.To, i)
			}
		}
	}
	for p := range scores.Dense {
		scores.Dense[p] = 0
		if r.Float64() > zeros {
			scores.Dense[p] = float32(r.IntN(grades)) / 7
		}
	}
	return scores, truth
}

// checkByBruteForce compares every link with every other pair. Where ties
// reach across the cut, it can only bound the precision.
func checkByBruteForce(t *testing.T, scores *data.Scores, truth *data.Network, got evaluate.Accuracy) {
	t.Helper()
	type candidate struct {
		from, to int32
		score    float64
		link     bool
	}
	n, e := int32(truth.Nodes.Len()), truth.Links.Len()
	matrix, listed := map[[2]int32]float64{}, scores.Listed()
	for p, from := range listed.From {
		matrix[[2]int32{from, listed.To[p]}] = listed.Weights[p]
		if !scores.Directed {
			matrix[[2]int32{listed.To[p], from}] = listed.Weights[p]
		}
	}
	var all []candidate
	for i := range n {
		for j := range n {
			known := truth.Known != nil && slices.Contains(truth.Known.Out().Neighbours(i), j)
			if !known && (j < i || truth.Directed && j > i) {
				all = append(all, candidate{i, j, matrix[[2]int32{i, j}],
					slices.Contains(truth.Out().Neighbours(i), j)})
			}
		}
	}
	slices.SortFunc(all, func(a, b candidate) int { return cmp.Compare(b.score, a.score) })
	var wins, sure, open, tiedLinks, tiedOthers float64
	degree, rebuilt := make([]float64, n), make([]float64, n)
	count := func(degree []float64, c candidate) {
		degree[c.to]++
		if !truth.Directed {
			degree[c.from]++
		}
	}
	for rank, c := range all {
		tied := c.score == all[e-1].score
		if rank < e {
			count(rebuilt, c)
			if tied {
				open++
			} else if c.link {
				sure++
			}
		}
		if tied && c.link {
			tiedLinks++
		} else if tied {
			tiedOthers++
		}
		if !c.link {
			continue
		}
		count(degree, c)
		for _, other := range all {
			if !other.link {
				wins += float64(1+cmp.Compare(c.score, other.score)) / 2
			}
		}
	}
	if want := wins / float64(e*(len(all)-e)); math.Abs(got.AUC-want) > 1e-12 {
		t.Errorf("AUC is %v, want %v", got.AUC, want)
	}
	hits := math.Round(got.Precision * float64(e))
	if hits < sure+max(open-tiedOthers, 0) || hits > sure+min(open, tiedLinks) {
		t.Errorf("%v hits, from %v sure ones and %v places for %v tied links", hits, sure, open, tiedLinks)
	}
	want := stat.Correlation(degree, rebuilt, nil)
	if open == tiedLinks+tiedOthers && math.Abs(got.Correlation-want) > 1e-12 {
		t.Errorf("correlation is %v, want %v", got.Correlation, want)
	}
}

func TestReconstructionAgreesWithBruteForce(t *testing.T) {
	for seed := range uint64(200) {
		dense, truth := contest(seed)
		if seed%5 < 3 {
			_, truth, _ = split.HoldOut(truth, split.Params{Test: 0.4, Most: 30}, seed)
		}
		if seed%5 == 0 { // as an index leaves them
			for e, from := range truth.Known.Links.From {
				to := truth.Known.Links.To[e]
				dense.Dense[data.PairIndex(int(max(from, to)), int(min(from, to)))] = 0
			}
		}
		listed := &data.Scores{Nodes: dense.Nodes, Pairs: dense.Listed()}
		negative := &data.Scores{Nodes: dense.Nodes, Pairs: dense.Listed(), Directed: truth.Directed}
		for p := range negative.Pairs.Weights {
			negative.Pairs.Weights[p] -= 5
		}
		for form, scores := range map[string]*data.Scores{"dense": dense, "listed": listed, "negative": negative} {
			if truth.Links.Len() == 0 {
				continue
			}
			checkByBruteForce(t, scores, truth, must(evaluate.Reconstruction(scores, truth, seed)))
			if t.Failed() {
				t.Fatalf("with seed %d and %s scores", seed, form)
			}
		}
	}
}

// The first nodes of a Barabási–Albert network are its hubs, so ties that went by order would score well.
func TestTiesAreDrawnAtRandom(t *testing.T) {
	truth := must(generate.BarabasiAlbert(100, 10, 1))
	pairs := data.PairIndex(100, 0)
	for _, level := range []float32{0, 1} {
		scores := &data.Scores{Nodes: truth.Nodes, Dense: slices.Repeat([]float32{level}, pairs)}
		var precision, correlation float64
		for seed := range uint64(100) {
			a := must(evaluate.Reconstruction(scores, truth, seed))
			precision, correlation = precision+a.Precision/100, correlation+a.Correlation/100
		}
		chance := float64(truth.Links.Len()) / float64(pairs)
		if math.Abs(precision-chance) > 0.005 || math.Abs(correlation) > 0.04 {
			t.Errorf("all scores %v: precision %v and correlation %v, want %v and 0", level, precision, correlation,
				chance)
		}
	}
}

func TestNodesAreMatchedByID(t *testing.T) {
	truth := &data.Network{
		Nodes: data.Nodes{IDs: []string{"a", "b", "c", "unseen"}},
		Links: data.Links{From: []int32{0, 1, 2}, To: []int32{1, 2, 3}},
	}
	scores := &data.Scores{
		Nodes: data.Nodes{IDs: []string{"extra", "c", "b", "a"}},
		Pairs: data.Links{From: []int32{0, 1, 2, 3, 3}, To: []int32{1, 2, 3, 2, 1},
			Weights: []float64{9, 0.8, 0.1, 0.7, 0.2}},
		Directed: true,
	}
	env := &stages.Env{Context: t.Context()}
	table := must(evaluate.Stage.Run(env, evaluate.Params{}, scores, nil, nil, nil, truth)).Table()
	for _, column := range table.Columns {
		if column.Numbers[0] != 1 {
			t.Errorf("%s is %v, want 1", column.Name, column.Numbers[0])
		}
	}
	notes := strings.Join(env.Notes, "\n")
	if !strings.Contains(notes, "2 of the 3 true links") || !strings.Contains(notes, "higher") {
		t.Errorf("the notes are %q", notes)
	}

	table = must(evaluate.Calibration(scores, truth))
	got := fmt.Sprint(table.Columns[0].Numbers, table.Columns[1].Numbers, table.Columns[2].Numbers,
		table.Columns[3].Numbers)
	if got != "[0.25 0.75 0.85] [0.2 0.7 0.8] [0 1 1] [1 1 1]" {
		t.Errorf("the calibration is %s", got)
	}
	if _, err := evaluate.Reconstruction(&data.Scores{Nodes: data.Numbered(3)}, truth, 1); err == nil {
		t.Error("scores of other nodes were accepted")
	}
}

func TestGiniAgreesWithBruteForce(t *testing.T) {
	p := simulate.Defaults
	p.Beta = new(0.2)
	c := must(simulate.Spread(t.Context(), must(generate.BarabasiAlbert(150, 4, 1)), p, 1))
	byNode := c.ByNode()
	var d []int
	for i := range int32(150) {
		for j := range i {
			if slices.ContainsFunc(byNode.Neighbours(i),
				func(c int32) bool { return slices.Contains(byNode.Neighbours(j), c) }) {
				d = append(d, byNode.Degree(i)+byNode.Degree(j))
			}
		}
	}
	differences, sum := 0, 0
	for _, x := range d {
		sum += x
		for _, y := range d {
			differences += max(x-y, y-x)
		}
	}
	got, want := must(evaluate.Gini(t.Context(), c)), float64(differences)/float64(2*len(d)*sum)
	if !(math.Abs(got-want) < 1e-12) {
		t.Errorf("Gini is %v, want %v", got, want)
	}
}

func TestInputsChooseTheColumns(t *testing.T) {
	scored := stages.Kinds{"scores": data.KindScores, "truth": data.KindNetwork}
	for _, test := range []struct {
		inputs    stages.Kinds
		per, want string // no columns means an error
	}{
		{scored, "", "auc precision correlation"},
		{scored, "bin", "bin predicted observed pairs"},
		{scored, "size", ""},
		{stages.Kinds{"cascades": data.KindCascades}, "", "gini cascades mean_size"},
		{stages.Kinds{"scores": data.KindScores}, "", "nodes links total_score"},
		{stages.Kinds{"scores": data.KindScores, "truth": data.KindPartition}, "", ""},
		{stages.Kinds{}, "", ""},
	} {
		traits, err := evaluate.Stage.Check(evaluate.Params{Per: test.per}, test.inputs)
		if strings.Join(traits.Columns, " ") != test.want || (err != nil) != (test.want == "") {
			t.Errorf("%v per %q: got %v and %v", test.inputs, test.per, traits.Columns, err)
		}
	}
}

func ExampleReconstruction() {
	nodes := data.Numbered(4)
	path := &data.Network{Nodes: nodes, Links: data.Links{From: []int32{0, 1, 2}, To: []int32{1, 2, 3}}}
	scores := &data.Scores{
		Nodes: nodes, Pairs: data.Links{From: []int32{0, 1, 0}, To: []int32{1, 2, 2}, Weights: []float64{3, 2, 1}},
	}
	accuracy, _ := evaluate.Reconstruction(scores, path, 1)
	fmt.Printf("%+.3v\n", accuracy)
	// Output: {AUC:0.778 Precision:0.667 Correlation:0.577}
}
