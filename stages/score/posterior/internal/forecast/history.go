package forecast

import (
	"cmp"
	"math"
	"slices"
	"sort"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/internal/portable"
	"github.com/reweave/reweave/stages/internal/vector"
)

const (
	periods     = 24  // the parts into which the calendar is cut, each with as many arrivals
	mostPopular = 100 // the most nodes that are tried as a target of every source
)

// A history is a set of cascades, prepared for describing pairs of nodes.
type history struct {
	*data.Cascades
	visits  []visit     // the arrivals, grouped by node
	first   []int32     // node i has visits[first[i]:first[i+1]]
	traits  []traits    // by node
	popular []int32     // the nodes that have been most active of late
	closest [][]partner // for each node, those that it meets most
	wait    float64     // the median time between successive arrivals
}

// A visit is one arrival of a node. Its age is the share of the cascades that
// began after it, and its weights halve each time that its age grows by a half-life.
type visit struct {
	row, cascade int32
	recent       float32 // its weight with a half-life of 0.25
	latest       float32 // and of 0.05
}

// The traits of a node sum up its arrivals.
type traits struct {
	count, recent, latest float32          // its arrivals, and the sums of their weights
	position              float32          // how far through its cascades it arrives, from 0 to 1
	size                  float32          // the mean logarithm of their sizes
	period                float32          // the mean period of its arrivals, from 0 to 1
	calendar              [periods]float32 // the share of its recent arrivals in each period
}

// A partner is a node, with a weight that ties it to another.
type partner struct {
	node   int32
	weight float32
}

func newHistory(c *data.Cascades) *history {
	h := &history{Cascades: c, wait: medianWait(c), traits: make([]traits, c.Nodes.Len())}
	h.listVisits()
	borders := h.periodBorders()
	for node := range int32(c.Nodes.Len()) {
		h.traits[node] = h.traitsOf(node, borders)
		if h.traits[node].count > 0 {
			h.popular = append(h.popular, node)
		}
	}
	if len(h.popular) > mostPopular {
		busierFirst := func(a, b int32) int { return cmp.Compare(h.traits[b].recent, h.traits[a].recent) }
		vector.Nth(h.popular, mostPopular, busierFirst)
		h.popular = h.popular[:mostPopular]
	}
	return h
}

func (h *history) visitsOf(node int32) []visit { return h.visits[h.first[node]:h.first[node+1]] }

func (h *history) listVisits() {
	var starts []float64
	for cascade := range h.Len() {
		if times := h.KnownTimes(cascade); len(times) > 0 {
			starts = append(starts, times[0])
		}
	}
	h.first = h.ByNode().Start
	h.visits = make([]visit, len(h.Node))
	next := slices.Clone(h.first)
	for cascade := range int32(h.Len()) {
		for row := h.Start[cascade]; row < h.Start[cascade+1]; row++ {
			// An arrival with no time comes out as new.
			later := len(starts) - sort.Search(len(starts), func(k int) bool { return starts[k] > h.Time[row] })
			age := float64(later) / float64(h.Len())
			recent := float32(portable.Exp(-math.Ln2 * age / 0.25))
			latest := recent * recent * recent * recent * recent
			h.visits[next[h.Node[row]]] = visit{row, cascade, recent, latest}
			next[h.Node[row]]++
		}
	}
}

// traitsOf describes a node. Its means start from an imagined arrival of an
// ordinary kind, so that a node seen once does not look extreme.
func (h *history) traitsOf(node int32, borders []float64) traits {
	t := traits{position: 0.5, period: 0.5, size: portable.RoughLog(float64(len(h.Node)+1) / float64(h.Len()+1))}
	var counts [periods]float32
	for _, v := range h.visitsOf(node) {
		size := h.Start[v.cascade+1] - h.Start[v.cascade]
		period := sort.SearchFloat64s(borders, h.Time[v.row])
		t.count++
		t.recent += v.recent
		t.latest += v.latest
		t.position += (float32(v.row-h.Start[v.cascade]) + 0.5) / float32(size)
		t.size += portable.RoughLog(float64(size))
		t.period += (float32(period) + 0.5) / periods
		counts[period] += v.recent
	}
	t.position /= t.count + 1
	t.size /= t.count + 1
	t.period /= t.count + 1
	// Smoothing lets the nodes of neighbouring periods resemble each other.
	const everywhere = 0.3
	for p := range periods {
		around := counts[max(p-1, 0)] + counts[min(p+1, periods-1)]
		t.calendar[p] = (counts[p]/2 + around/4 + everywhere/periods) / (t.recent + everywhere)
	}
	return t
}

// periodBorders are the times between the periods. An even sample of the arrivals is enough to find them.
func (h *history) periodBorders() (borders []float64) {
	var times []float64
	for row := 0; row < len(h.Time); row += 1 + len(h.Time)/10_000 {
		if !math.IsNaN(h.Time[row]) {
			times = append(times, h.Time[row])
		}
	}
	slices.Sort(times)
	for p := 1; p < periods && len(times) > 0; p++ {
		borders = append(borders, times[p*len(times)/periods])
	}
	return borders
}

func medianWait(c *data.Cascades) float64 {
	waits, _ := c.Waits()
	if len(waits) == 0 {
		return 1
	}
	return vector.Median(waits)
}
