package score

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/stages"
)

var methods = []string{"cn", "jac", "ra", "lhn", "tcn", "tjac", "tra", "tlhn"}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// cascadesOf takes, for each cascade, the time of each node that it reaches.
func cascadesOf(nodes int, steps bool, cascades ...map[int32]float64) *data.Cascades {
	c := &data.Cascades{Nodes: data.Numbered(nodes), Start: []int32{0}, Steps: steps}
	for i, times := range cascades {
		var order []int32
		for node := range times {
			order = append(order, node)
		}
		slices.Sort(order)
		slices.SortStableFunc(order, func(a, b int32) int { return cmp.Compare(times[a], times[b]) })
		for _, node := range order {
			c.Node, c.Time = append(c.Node, node), append(c.Time, times[node])
		}
		c.Names, c.Start = append(c.Names, fmt.Sprint(i)), append(c.Start, int32(len(c.Node)))
	}
	return c
}

func randomCascades(seed uint64) (*data.Cascades, []map[int32]float64) {
	r := rand.New(rand.NewPCG(seed, 0))
	nodes, steps, hidden := 2+r.IntN(70), seed%3 > 0, float64(seed%2)/4
	cascades := make([]map[int32]float64, r.IntN(9))
	for i := range cascades {
		cascades[i] = map[int32]float64{}
		depth := 1 + r.IntN(20)
		for range 1 + r.IntN(2*nodes) {
			time := float64(r.IntN(depth))
			if r.Float64() < hidden {
				time = math.NaN()
			} else if !steps {
				time *= r.Float64()
			}
			cascades[i][r.Int32N(int32(nodes))] = time
		}
	}
	return cascadesOf(nodes, steps, cascades...), cascades
}

// bruteForce follows the definitions, for the link from i to j.
func bruteForce(cascades []map[int32]float64, x Index, hop float64) func(i, j int32) float64 {
	k := func(gap float64) float64 {
		hops := max(math.Abs(gap), 1)
		switch {
		case x.Method[0] != 't':
			return 1
		case gap == 0 || x.Directed && gap < 0 || x.Kernel == "one-step" && hops > 1+1e-9:
			return 0
		case x.Kernel == "inverse":
			return 1 / hops
		case x.Kernel == "signed":
			return gap / math.Abs(gap) / hops
		}
		return 1 / hops / hops
	}
	return func(i, j int32) float64 {
		var sum, weighted, ci, cj, union, timed, untimed, untimedShare float64
		for _, times := range cascades {
			s, hasI := times[i]
			t, hasJ := times[j]
			if hasI {
				ci++
			}
			if hasJ {
				cj++
			}
			if hasI || hasJ {
				union++
			}
			if n := float64(len(times)); hasI && hasJ && math.IsNaN(t-s) && x.Method[0] == 't' {
				untimed, untimedShare = untimed+1, untimedShare+1/n
			} else if hasI && hasJ {
				timed, sum, weighted = timed+1, sum+k((t-s)/hop), weighted+k((t-s)/hop)/n
			}
		}
		mean := (math.Abs(sum) + 0.5) / (timed + 1)
		sum, weighted = math.Abs(sum)+untimed*mean, math.Abs(weighted)+untimedShare*mean
		return map[string]float64{"cn": sum, "ra": weighted, "jac": sum / max(union, 1), "lhn": sum / max(ci*cj, 1)}[strings.TrimPrefix(x.Method, "t")]
	}
}

func byPair(s *data.Scores) map[[2]int32]float64 {
	scores, pairs := map[[2]int32]float64{}, s.Listed()
	for e, from := range pairs.From {
		if scores[[2]int32{from, pairs.To[e]}] = pairs.Weights[e]; !s.Directed {
			scores[[2]int32{pairs.To[e], from}] = pairs.Weights[e]
		}
	}
	return scores
}

func TestIndicesAgreeWithBruteForce(t *testing.T) {
	for seed := range uint64(24) {
		c, cascades := randomCascades(seed)
		for m, method := range methods {
			x := Index{method, kernelNames[(m+int(seed/6))%4], (seed+uint64(m))%5 == 0}
			all, best := byPair(must(All(t.Context(), c, x, 2))), byPair(must(Best(t.Context(), c, x, 10_000, 2)))
			exact := bruteForce(cascades, x, Hop(c))
			for i := range int32(c.Nodes.Len()) {
				for j := range int32(c.Nodes.Len()) {
					if p, want := [2]int32{i, j}, exact(i, j); i != j && !(math.Abs(all[p]-want) <= 1e-6*max(want, 1) && math.Abs(best[p]-want) <= 1e-9) {
						t.Fatalf("seed %d, %v, pair %v: All gives %v and Best %v, want %v", seed, x, p, all[p], best[p], want)
					}
				}
			}
		}
		c.Release()
	}
}

func TestTilesAgreeWithRows(t *testing.T) {
	for seed := range uint64(60) {
		c, _ := randomCascades(seed)
		k := kernel{shape: int(seed) % (constant + 1)}
		if k.shape != constant {
			c = Timed(c)
		}
		tiles, rows := totals{c.Scratch(), c.Scratch()}, totals{c.Scratch(), c.Scratch()}
		if err := errors.Join(tiles.byTiles(t.Context(), c, k, 2), rows.byRows(t.Context(), c, k, 2)); err != nil {
			t.Fatal(err)
		}
		near := func(a, b float32) bool {
			return math.Abs(float64(a-b)) < 2e-6 && (k.shape == signed || (a == 0) == (b == 0))
		}
		if !slices.EqualFunc(tiles.plain, rows.plain, near) || !slices.EqualFunc(tiles.weighted, rows.weighted, near) {
			t.Fatalf("seed %d: the totals differ", seed)
		}
		c.Release()
	}
}

func TestBestIsTheHeadOfTheRankingOnAnyThreads(t *testing.T) {
	for seed := range uint64(24) {
		c, _ := randomCascades(seed)
		x := Index{Method: methods[seed%8], Directed: seed%3 == 0}
		all, n := must(Best(t.Context(), c, x, 10_000, 1)).Pairs, 1+int(seed)*7
		n = min(n, all.Len())
		want := data.Links{From: all.From[:n], To: all.To[:n], Weights: all.Weights[:n]}
		if got := must(Best(t.Context(), c, x, n, 3)).Pairs; !reflect.DeepEqual(got, want) {
			t.Errorf("seed %d: the best %d are %v, want %v", seed, n, got, want)
		}
		if !slices.IsSortedFunc(all.Weights, func(a, b float64) int { return cmp.Compare(b, a) }) {
			t.Errorf("seed %d: the best are not first", seed)
		}
	}
}

func TestTiesIgnoreNodeOrder(t *testing.T) {
	everyone := map[int32]float64{}
	for i := range int32(100) {
		everyone[i] = 0
	}
	chosen := func(c *data.Cascades) (names []string, mean float64) {
		pairs := must(Best(t.Context(), c, Index{Method: "cn"}, 500, 1)).Pairs
		for e, from := range pairs.From {
			a, b := c.Nodes.IDs[from], c.Nodes.IDs[pairs.To[e]]
			names, mean = append(names, min(a, b)+" "+max(a, b)), mean+float64(from+pairs.To[e])/1000
		}
		return names, mean
	}
	reversed := cascadesOf(100, true, everyone)
	slices.Reverse(reversed.Nodes.IDs)
	names, mean := chosen(cascadesOf(100, true, everyone))
	if others, _ := chosen(reversed); !slices.Equal(names, others) {
		t.Error("renumbering the nodes changed the choice")
	}
	if math.Abs(mean-49.5) > 4 { // four standard errors
		t.Errorf("the mean chosen node is %v, want about 49.5", mean)
	}
}

func TestRankingIgnoresTheUnitOfTime(t *testing.T) {
	for seed := uint64(0); seed < 36; seed += 3 {
		c, cascades := randomCascades(seed)
		scaled := cascadesOf(c.Nodes.Len(), false, cascades...)
		for a := range scaled.Time {
			scaled.Time[a] *= 86400
		}
		x := Index{Method: methods[4+seed%4], Kernel: kernelNames[seed/3%2*3]}
		a, b := must(Best(t.Context(), c, x, 200, 1)).Pairs, must(Best(t.Context(), scaled, x, 200, 1)).Pairs
		if !slices.Equal(a.From, b.From) || !slices.Equal(a.To, b.To) {
			t.Errorf("seed %d: days and seconds rank differently", seed)
		}
	}
}

func runStage(c *data.Cascades, change func(*Params)) (*data.Scores, string) {
	p, env := Stage.Defaults.(Params), &stages.Env{Context: context.Background()}
	change(&p)
	return must(Stage.Run(env, p, c)).(*data.Scores), strings.Join(env.Notes, "\n")
}

func TestStage(t *testing.T) {
	hours := map[int32]float64{0: 0, 1: 3600}
	siblings := cascadesOf(3, true, map[int32]float64{0: 0, 1: 1, 2: 1})
	partial := cascadesOf(3, true, map[int32]float64{0: 0, 1: 2, 2: math.NaN()})
	for name, test := range map[string]struct {
		cascades *data.Cascades
		change   func(*Params)
		want     map[[2]int32]float64 // from the lower node
		note     string
	}{
		"few pairs have evidence": {siblings, func(p *Params) { p.Method, p.Edges = "tcn", 1000 }, map[[2]int32]float64{{0, 1}: 1, {0, 2}: 1}, "only 2 have any evidence"},
		"a default number":        {siblings, func(p *Params) { p.Method, p.Best = "cn", true }, map[[2]int32]float64{{0, 1}: 1, {0, 2}: 1, {1, 2}: 1}, "kept the 3 best"},
		"untimed arrivals count":  {partial, func(p *Params) { p.Method = "tcn" }, map[[2]int32]float64{{0, 1}: 0.25, {0, 2}: 0.5, {1, 2}: 0.5}, ""},
		"or are dropped":          {partial, func(p *Params) { p.Method, p.Untimed = "tcn", "drop" }, map[[2]int32]float64{{0, 1}: 0.25}, ""},
		"a second does not swamp hours": {
			cascadesOf(4, false, hours, hours, map[int32]float64{2: 0, 3: 1}),
			func(p *Params) { p.Method, p.Best = "tcn", true }, map[[2]int32]float64{{0, 1}: 2, {2, 3}: 1}, "as one hop",
		},
	} {
		scores, notes := runStage(test.cascades, test.change)
		got := byPair(scores)
		maps.DeleteFunc(got, func(p [2]int32, _ float64) bool { return p[0] > p[1] })
		if !maps.Equal(got, test.want) || !strings.Contains(notes, test.note) {
			t.Errorf("%s: got %v and notes %q", name, got, notes)
		}
	}
}

func TestBayesKeepsTheLinksThatItLearns(t *testing.T) {
	var cascades []map[int32]float64
	for i := range int32(120) { // from a node of a ring of 12, out to both sides
		times := map[int32]float64{i % 12: 0}
		for hop := range 1 + i/12%3 {
			times[(i+hop+1)%12] = float64(hop + 1)
		}
		for hop := range i / 12 % 2 {
			times[(i+11-hop)%12] = float64(hop + 1)
		}
		cascades = append(cascades, times)
	}
	scores, notes := runStage(cascadesOf(12, true, cascades...), func(p *Params) { p.Best = true })
	for e, from := range scores.Pairs.From {
		if gap := (from - scores.Pairs.To[e] + 12) % 12; gap != 1 && gap != 11 {
			t.Errorf("%d and %d are not neighbours", from, scores.Pairs.To[e])
		}
	}
	if !strings.Contains(notes, "kept the 12 best") {
		t.Errorf("the notes are %q", notes)
	}
}

func TestManyNodes(t *testing.T) {
	crowd := map[int32]float64{}
	for i := range int32(5000) {
		crowd[i] = 0
	}
	if _, err := All(t.Context(), cascadesOf(20_000, true, crowd), Index{Method: "cn"}, 1); err == nil || !strings.Contains(err.Error(), "set edges") {
		t.Errorf("twelve million pairs gave %v", err)
	}
	few := must(All(t.Context(), cascadesOf(20_000, true, map[int32]float64{5: 0, 19_999: 1}), Index{Method: "cn"}, 1))
	if few.Dense != nil || few.Pairs.Len() != 1 {
		t.Errorf("one pair with evidence gave %d", few.Pairs.Len())
	}
}

func TestAnInterruptionIsNotRemembered(t *testing.T) {
	c := cascadesOf(2, true, map[int32]float64{0: 0, 1: 2})
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := All(ctx, c, Index{Method: "tcn"}, 1); !errors.Is(err, context.Canceled) {
		t.Errorf("an interruption gave %v", err)
	}
	s := must(All(t.Context(), c, Index{Method: "tcn"}, 1))
	if decoded := must(data.Decode(data.Encode(s))).(*data.Scores); !slices.Equal(decoded.Dense, []float32{0.25}) {
		t.Errorf("the scores, encoded and decoded, are %v", decoded.Dense)
	}
}
