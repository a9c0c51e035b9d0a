package forecast

import (
	"math"
	"slices"
	"testing"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/internal/random"
)

// cascadesOf begins one cascade at each whole time, with its arrivals a hundredth apart.
func cascadesOf(nodes int, orders ...[]int32) *data.Cascades {
	c := &data.Cascades{Nodes: data.Numbered(nodes), Names: make([]string, len(orders)), Start: []int32{0}}
	for cascade, order := range orders {
		for k := range order {
			c.Time = append(c.Time, float64(cascade)+float64(k)/100)
		}
		c.Node = append(c.Node, order...)
		c.Start = append(c.Start, int32(len(c.Node)))
	}
	return c
}

func TestMeetingsByHand(t *testing.T) {
	h := newHistory(cascadesOf(3, []int32{0, 2, 1}, []int32{1, 0}))
	h.closest = make([][]partner, 3)
	d := describer{history: h, place: make([]int32, 3)}
	d.describe(0)
	got := d.met[d.place[1]-1]
	// Half of the cascades began after the first, which is two of the longer half-lives and ten of the shorter.
	want := meetings{
		after: 0.5, afterRecent: 0.5 / 4, before: 1, beforeRecent: 1, next: 0.25, soon: 1. / 3,
		count: 2, latest: 1 + 0.5/1024, small: 1./3 + 1./2,
	}
	values := func(m meetings) []float32 {
		return []float32{m.after, m.afterRecent, m.before, m.beforeRecent, m.next, m.soon, m.count, m.latest, m.small}
	}
	if !slices.EqualFunc(values(got), values(want), func(a, b float32) bool { return math.Abs(float64(a-b)) < 1e-5 }) {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func TestGradientMatchesDifferences(t *testing.T) {
	stream := random.New(1)
	orders := make([][]int32, 12)
	for k := range orders {
		nodes := []int32{0, 1, 2, 3, 4, 5, 6, 7, 8, 9}
		random.Shuffle(&stream, nodes)
		orders[k] = nodes[:6]
	}
	l, err := newFold(t.Context(), cascadesOf(10, orders...), 11, 1)
	if err != nil {
		t.Fatal(err)
	}
	w := firstWeights(standardise([]*fold{l}), &stream)
	*w.background() = 1
	for h := range hiddenUnits {
		*w.height(h) = float32(stream.Float64() - 0.5)
	}
	e := example{l, l.cascades[0]}
	scratch := newLikelihood(10)
	var gradient weights
	here := scratch.differentiate(w, e, &gradient)
	for f, got := range &gradient {
		const step = 1e-3
		up, down := *w, *w
		up[f] += step
		down[f] -= step
		// A hidden unit may switch on within the step, so the slope need only lie between those on its two sides.
		above := (scratch.differentiate(&up, e, new(weights)) - here) / step
		below := (here - scratch.differentiate(&down, e, new(weights))) / step
		if float64(got) < min(above, below)-0.02 || float64(got) > max(above, below)+0.02 {
			t.Errorf("weight %d has the slope %.4f, want %.4f to %.4f", f, got, below, above)
		}
	}
}
