package posterior_test

import (
	"cmp"
	"maps"
	"math"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/data/formats"
	"github.com/reweave/reweave/stages/score/posterior"
	"github.com/reweave/reweave/stages/shuffle"
	"github.com/reweave/reweave/stages/simulate"
)

func parse(name string, content []byte) *data.Cascades {
	v, _, err := formats.Read(name, content, data.KindCascades, formats.Options{})
	return must(v, err).(*data.Cascades)
}

func read(path string) *data.Cascades { return parse(path, must(os.ReadFile(path))) }

// invent draws cascades, each as the times of its nodes.
func invent(nodes, cascades int, draw func(cascade int) map[int32]float64) *data.Cascades {
	c := &data.Cascades{Nodes: data.Numbered(nodes), Names: make([]string, cascades), Start: []int32{0}}
	for cascade := range cascades {
		times := draw(cascade)
		earlier := func(a, b int32) int { return cmp.Or(cmp.Compare(times[a], times[b]), cmp.Compare(a, b)) }
		for _, node := range slices.SortedFunc(maps.Keys(times), earlier) {
			c.Node = append(c.Node, node)
			c.Time = append(c.Time, times[node])
		}
		c.Start = append(c.Start, int32(len(c.Node)))
	}
	return c
}

func TestNoiseGivesNoLinks(t *testing.T) {
	t.Parallel()
	const nodes = 60
	r := rand.New(rand.NewPCG(1, 0))
	independent := func(adopt func(activity float64) (time float64, adopts bool)) *data.Cascades {
		return invent(nodes, 100, func(int) map[int32]float64 {
			times := map[int32]float64{}
			for node := range int32(nodes) {
				if time, adopts := adopt(1 / math.Sqrt(float64(node+1))); adopts {
					times[node] = time
				}
			}
			return times
		})
	}
	for name, c := range map[string]*data.Cascades{
		"a common date": read("testdata/independent.csv"),
		"uneven activity": independent(func(activity float64) (float64, bool) {
			return r.NormFloat64(), r.Float64() < activity
		}),
		"active nodes come early": independent(func(activity float64) (float64, bool) {
			time := r.ExpFloat64() / activity
			return time, time < 1
		}),
		"shuffled": must(shuffle.Cascades(t.Context(), spread(t, randomNetwork(nodes, 4, false, 1), 1, func(*simulate.Params) {}), 1)),
	} {
		for _, directed := range []bool{false, true} {
			got := infer(t, c, directed)
			if got.Best() != 0 || got.Diagnosis.Answer != posterior.Chance || got.Scores.Pairs.Weights[0] > 0.5 {
				t.Errorf("%s, directed %t: %v, with a best score of %v", name, directed, got, got.Scores.Pairs.Weights[0])
			}
		}
	}
}

// Nodes adopt by themselves around a common date, and each then tries the next two nodes of a ring.
func TestFindsANetworkUnderNoise(t *testing.T) {
	t.Parallel()
	const nodes = 30
	truth := &data.Network{Nodes: data.Numbered(nodes), Directed: true}
	for k := range int32(2 * nodes) {
		truth.Links.From = append(truth.Links.From, k/2)
		truth.Links.To = append(truth.Links.To, (k/2+1+k%2)%nodes)
	}
	r := rand.New(rand.NewPCG(2, 0))
	c := invent(nodes, 200, func(int) map[int32]float64 {
		times := map[int32]float64{}
		var reach func(node int32, time float64)
		reach = func(node int32, time float64) {
			if earlier, reached := times[node]; reached && earlier <= time {
				return
			}
			times[node] = time
			for _, next := range truth.Out().Neighbours(node) {
				if r.Float64() < 0.25 {
					reach(next, time+2*r.ExpFloat64())
				}
			}
		}
		for node := range int32(nodes) {
			if r.Float64() < 0.3 {
				reach(node, 5*r.NormFloat64())
			}
		}
		return times
	})
	got := infer(t, c, true)
	if p := precision(got.Scores, truth); p < 0.9 || got.Links < 45 || got.Links > 80 {
		t.Errorf("precision %.2f on 60 links; %v", p, got)
	}
}

func TestWildTimesCountAsUnknown(t *testing.T) {
	t.Parallel()
	lines := strings.Split(strings.TrimSpace(string(must(os.ReadFile("testdata/times-clean.csv")))), "\n")
	for name, test := range map[string]struct {
		every int
		spoil func(line string) string
	}{
		"clean":        {len(lines), nil},
		"zeros":        {50, func(line string) string { return line[:strings.LastIndex(line, ",")] + ",0" }},
		"milliseconds": {5369, func(line string) string { return line + "000" }},
	} {
		spoilt := slices.Clone(lines)
		for k := test.every; k < len(lines); k += test.every {
			spoilt[k] = test.spoil(lines[k])
		}
		got := infer(t, parse("times.csv", []byte(strings.Join(spoilt, "\n"))), false)
		// A cascade of one arrival shows nothing wild, and needs nothing done.
		count := (len(lines) - 1) / test.every
		if math.Abs(got.Links-600) > 15 || len(got.Wild) > count || len(got.Wild) < count*95/100 {
			t.Errorf("%s: %d of %d wild times found; %v", name, len(got.Wild), count, got)
		}
	}
}
