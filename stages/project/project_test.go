package project

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/internal/publicdata"
	"github.com/reweave/reweave/internal/random"
	"github.com/reweave/reweave/stages"
	"github.com/reweave/reweave/stages/internal/graphs"
)

type matrix [][]float64

func (a matrix) twoMode(weighted bool) *data.TwoMode {
	t := &data.TwoMode{First: data.Numbered(len(a)), Second: data.Numbered(len(a[0]))}
	for l := range a[0] {
		for i := range slices.Backward(a) {
			if a[i][l] != 0 {
				t.Links.From = append(t.Links.From, int32(i))
				t.Links.To = append(t.Links.To, int32(l))
				if weighted {
					t.Links.Weights = append(t.Links.Weights, a[i][l])
				}
			}
		}
	}
	return t
}

func randomMatrix(seed uint64, nodes, events int, density float64, weighted bool) matrix {
	stream, a := random.New(seed), make(matrix, nodes)
	for i := range a {
		a[i] = make([]float64, events)
		for l := range a[i] {
			if stream.Float64() < density {
				a[i][l] = 1
				if weighted {
					a[i][l] = 0.1 + 5*stream.Float64()
				}
			}
		}
	}
	return a
}

// weight is each projection's definition, pair by pair.
func (a matrix) weight(projection string, i, j int) float64 {
	var ki, kj, shared, dot, hyperbolic, spread, least, most, si, sj, qi, qj float64
	for l, x := range a[i] {
		y, kl := a[j][l], 0.0
		for _, row := range a {
			kl += math.Ceil(min(row[l], 1))
		}
		ki, kj = ki+math.Ceil(min(x, 1)), kj+math.Ceil(min(y, 1))
		least, most, si, sj, qi, qj = least+min(x, y), most+max(x, y), si+x, sj+y, qi+x*x, qj+y*y
		if x*y > 0 {
			shared, dot, hyperbolic, spread = shared+1, dot+x*y, hyperbolic+x*y/(kl-1), spread+x*y/kl
		}
	}
	if shared == 0 {
		return 0
	}
	return map[string]float64{
		"swp": dot, "ctp": dot, "hwp": hyperbolic, "iercp": (spread/ki + spread/kj) / 2, "wrap": spread / ki,
		"unweighted": 1,
		"jaccard":    least / most, "overlap": least / min(si, sj), "cosine": dot / math.Sqrt(qi*qj),
	}[projection]
}

func project(t testing.TB, twoMode *data.TwoMode, p Params) *data.Network {
	t.Helper()
	network, err := Project(t.Context(), twoMode, p, 1)
	if err != nil {
		t.Fatal(err)
	}
	return network
}

func weightsOf(t *testing.T, n *data.Network) map[[2]int]float64 {
	t.Helper()
	weights := map[[2]int]float64{}
	for e := range n.Links.Len() {
		weights[[2]int{int(n.Links.From[e]), int(n.Links.To[e])}] = n.Links.Weight(e)
	}
	if len(weights) != n.Links.Len() {
		t.Fatal("a link is listed twice")
	}
	return weights
}

func TestEveryProjectionMatchesItsDefinition(t *testing.T) {
	for seed := range uint64(6) {
		weighted := seed%2 == 1
		a := randomMatrix(seed, 70, 12, 0.05+0.08*float64(seed), weighted)
		for projection := range methods {
			for _, minWeight := range []float64{0, 0.2137} {
				network := project(t, a.twoMode(weighted), Params{Projection: projection, MinWeight: minWeight})
				got, links := weightsOf(t, network), 0
				for i := range a {
					for j := range a {
						if j == i || j < i && projection != "wrap" {
							continue
						}
						if want := a.weight(projection, i, j); want > minWeight {
							links++
							if math.Abs(got[[2]int{i, j}]-want) > 1e-12*want {
								t.Fatalf("%s, seed %d: %d–%d weighs %g, want %g", projection, seed, i, j,
									got[[2]int{i, j}], want)
							}
						}
					}
				}
				if len(got) != links || network.Nodes.Len() != len(a) || network.Directed != (projection == "wrap") {
					t.Fatalf("%s, seed %d: %d links on %d nodes, want %d on %d", projection, seed, len(got),
						network.Nodes.Len(), links, len(a))
				}
			}
		}
	}
}

func TestSmallCases(t *testing.T) {
	a := matrix{{1, 1, 1}, {1, 1, 0}, {0, 1, 0}, {0, 0, 0}}
	zero := a.twoMode(true)
	zero.Links.Weights[0] = 0 // node 1 in event 0
	type links = map[[2]int]float64
	for name, c := range map[string]struct {
		twoMode *data.TwoMode
		p       Params
		want    links
	}{
		"onto second": {a.twoMode(false), Params{Projection: "swp", Onto: "second"},
			links{{0, 1}: 2, {0, 2}: 1, {1, 2}: 1}},
		"inclusive minimum": {a.twoMode(false), Params{Projection: "swp", MinWeight: 2}, links{{0, 1}: 2}},
		"unweighted counts": {a.twoMode(false), Params{Projection: "unweighted", MinWeight: 2}, links{{0, 1}: 1}},
		"large event": {a.twoMode(false), Params{Projection: "wrap", MaxEventSize: 2},
			links{{0, 1}: 0.25, {1, 0}: 0.5}},
		"psi of 0": {a.twoMode(false), Params{Projection: "swp", Psi: "k > 2 ? 0 : 5"}, links{{0, 1}: 5}},
		"phi of 0": {a.twoMode(false), Params{Projection: "swp", Phi: "k == 3 ? 2 : 0"},
			links{{0, 1}: 2, {0, 2}: 1}},
		"weight of 0": {zero, Params{Projection: "swp"}, links{{0, 1}: 1, {0, 2}: 1, {1, 2}: 1}},
		"empty":       {&data.TwoMode{}, Params{Backbone: "sdsm"}, links{}},
		"no links":    {matrix{{0}, {0}}.twoMode(false), Params{Backbone: "hypergeometric"}, links{}},
	} {
		if got := weightsOf(t, project(t, c.twoMode, c.p)); !reflect.DeepEqual(got, c.want) {
			t.Errorf("%s: got %v, want %v", name, got, c.want)
		}
	}
}

func TestExpressions(t *testing.T) {
	for source, want := range map[string]float64{
		"1": 1, "1/2": 0.5, "1/(k-1)": 0.125, "k**-0.5": 1.0 / 3, "k^2": 81, "k ** 0.3": math.Pow(9, 0.3), "2^k^0": 2,
		"-k^2 + 82": 1,
		"exp(-k/2)": math.Exp(-4.5), "1/log(k)": 1 / math.Log(9), "min(k, 4) * sqrt(4)": 8, "log2(8) + log10(100)": 5,
	} {
		f, err := exchange(constant).override("psi", source)
		if err != nil {
			t.Fatalf("%s: %v", source, err)
		}
		if got, err := f.at("psi", 9); err != nil || math.Abs(got-want) > 1e-14*want {
			t.Errorf("%s at 9 is %g (%v), want %g", source, got, err, want)
		}
	}
	for _, source := range []string{
		"1/n", "1/(k", `"k"`, "k > 2", "-1", "now()", "sqrt()", `sqrt("a")`, "nil", "1/0", "[k]",
	} {
		p := defaults
		p.Psi = source
		var blamed *stages.ParamError
		if _, err := Stage.Check(p, nil); !errors.As(err, &blamed) || blamed.Param != "psi" {
			t.Errorf("%s: got %v, want an error for psi", source, err)
		}
	}
}

func TestRefusals(t *testing.T) {
	crowd := func(members int) *data.TwoMode {
		twoMode := &data.TwoMode{First: data.Numbered(members), Second: data.Nodes{IDs: []string{"quiet", "gala"}}}
		for i := range int32(members) {
			twoMode.Links.From = append(twoMode.Links.From, i)
			twoMode.Links.To = append(twoMode.Links.To, 1)
		}
		return twoMode
	}
	small := matrix{{1, 0}, {1, 1}, {0, 1}}.twoMode(false)
	for _, c := range []struct {
		twoMode *data.TwoMode
		p       Params
		want    string
	}{
		{crowd(200_000), Params{},
			`19999900000 possible links, which is too many; the largest event, "gala", has 200000 members; leave out`},
		{crowd(10_000), Params{},
			`49995000 links, and passes the limit of 25000000; the largest event, "gala", has 10000 members`},
		{crowd(100), Params{MinWeight: 1e-9, MaxLinks: 10}, "up to 4950 links, and passes the limit of 10"},
		{small, Params{MaxLinks: 1}, "up to 2 links"},
		{small, Params{Phi: "1/(k-1)"}, "phi: gives +Inf at k = 1"},
		{small, Params{Projection: "cosine", Psi: "k"}, "no exchange rates"},
		{small, Params{Backbone: "sdms"}, `did you mean "sdsm"`},
		{matrix{{1}, {-2}}.twoMode(true), Params{}, `between "1" and "0" weighs -2`},
	} {
		if _, err := Project(t.Context(), c.twoMode, c.p, 2); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("got %v, want %q", err, c.want)
		}
	}
	project(t, small, Params{MaxLinks: 2})
	project(t, crowd(200_000), Params{MaxEventSize: 1000})
	ended, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := Project(ended, small, Params{}, 1); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v after cancelling", err)
	}
}

func TestThreadsChangeNothing(t *testing.T) {
	twoMode := randomMatrix(1, 500, 300, 0.12, true).twoMode(true)
	for _, p := range []Params{{}, {Projection: "wrap", MinWeight: 0.02}, {Backbone: "sdsm", Correction: "none"}} {
		several, err := Project(t.Context(), twoMode, p, 4)
		if err != nil || several.Links.Len() == 0 || !reflect.DeepEqual(several.Links, project(t, twoMode, p).Links) {
			t.Errorf("%+v: four threads differ from one (%v)", p, err)
		}
	}
}

func TestCondMat(t *testing.T) {
	folder := publicdata.Folder(t)
	file, err := os.Open(filepath.Join(folder, "papers", "condmat-two-mode.txt"))
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	var all data.Links
	authors := map[int32]int{}
	for lines := bufio.NewScanner(file); lines.Scan(); {
		var author, paper int32
		if _, err := fmt.Sscan(lines.Text(), &author, &paper); err != nil {
			t.Fatal(err)
		}
		all.From = append(all.From, author)
		all.To = append(all.To, paper)
		authors[paper]++
	}
	twoMode := &data.TwoMode{
		First: data.Numbered(20_000), Second: data.Numbered(25_000),
		Links: graphs.View{Links: all}.Filter(func(e int32) bool { return authors[all.To[e]] > 1 }).Links,
	}
	for projection, want := range map[string]float64{"swp": 75013, "hwp": 27208.5, "iercp": 5624.0027} {
		links, total := project(t, twoMode, Params{Projection: projection}).Links, 0.0
		for _, weight := range links.Weights {
			total += weight
		}
		if links.Len() != 47594 || math.Abs(total-want) > 5e-5 {
			t.Errorf("%s: %d links weigh %.4f, want 47594 and %.4f", projection, links.Len(), total, want)
		}
	}
}

// skewed draws links whose ends have heavy-tailed degrees.
func skewed(nodes, events, links int) *data.TwoMode {
	t := &data.TwoMode{First: data.Numbered(nodes), Second: data.Numbered(events)}
	stream, seen := random.New(1), make(map[[2]int32]bool, links)
	draw := func(n int) int32 { return int32(float64(n) * stream.Float64() * stream.Float64()) }
	for len(seen) < links {
		if ends := [2]int32{draw(nodes), draw(events)}; !seen[ends] {
			seen[ends] = true
			t.Links.From = append(t.Links.From, ends[0])
			t.Links.To = append(t.Links.To, ends[1])
		}
	}
	return t
}

func BenchmarkProject(b *testing.B) {
	for _, c := range []struct {
		name                 string
		nodes, events, links int
		p                    Params
	}{
		{"small", 64, 64, 550, Params{}},
		{"large", 100_000, 64_000, 500_000, Params{}},
		{"hypergeometric", 13_000, 38_000, 1_100_000, Params{Backbone: "hypergeometric"}},
		{"sdsm", 13_000, 38_000, 1_100_000, Params{Backbone: "sdsm"}},
	} {
		b.Run(c.name, func(b *testing.B) {
			twoMode, links := skewed(c.nodes, c.events, c.links), 0
			for b.Loop() {
				links = project(b, twoMode, c.p).Links.Len()
			}
			b.ReportMetric(float64(links), "links")
		})
	}
}
