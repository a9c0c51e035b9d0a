package chance

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/internal/random"
)

// Real habits are never quite those of the copies, and with enough cascades any misfit would become significant.
// Two things prevent that.
const (
	mostArrivals = 100 // only this many arrivals of each node are looked at
	misfitShare  = 0.1 // this share of what habits add to a statistic counts as uncertain
)

// timing asks whether the same pairs keep time with each other more than in copies that keep
// each node's habit. It uses only the order of the arrivals, and looks for two signs of spreading:
//
//   - In small cascades, a node arrives within a few places of the one that passed it on. Very punctual
//     nodes can do that by habit. So it counts only if there is company too, which such spreading always brings.
//   - In large cascades, many others arrive in between. But the two are earlier or later than usual together.
func (t tester) timing(all *data.Cascades, hasCompany bool) float64 {
	const fewPlaces = 5
	// Two arrivals are always next to each other, and arrivals at one time
	// have no order. So it takes three, at more than one time, to say anything about timing.
	c := t.sample(all, func(cascade int) (int32, bool) {
		times := all.KnownTimes(cascade)
		return all.FirstTimed(cascade), len(times) > 2 && times[0] < times[len(times)-1]
	})
	if tooFew(c) {
		return math.NaN()
	}
	h := newHabits(c)
	stream := random.New(0)
	seen := h.shuffleTies(slices.Clone(c.Node), &stream)
	byHabit := h.otherOrder(&stream)
	byLot := h.sorted(func(int32) float64 { return stream.Float64() })
	test := func(statistic func(nodes []int32) float64) float64 {
		misfit := misfitShare * max(0, statistic(byHabit)-statistic(byLot))
		return t.excess(statistic(seen), misfit, func(stream *random.Stream) float64 {
			return statistic(h.otherOrder(stream))
		})
	}
	if hasCompany {
		near := t.newRecurrence(c, fewPlaces, mostArrivals, func(_, lag int) float64 { return 1 / float64(lag) })
		if z := test(func(nodes []int32) float64 { return near.of(nodes, nil) }); z > Significant {
			return z
		}
	}
	together := t.newRecurrence(c, len(c.Node), mostArrivals, func(int, int) float64 { return 1 })
	return test(func(nodes []int32) float64 { return together.of(nodes, h.lateness(nodes)) })
}

// habits describe cascades as if each node acted alone: it arrives at its habit, plus an offset.
type habits struct {
	*data.Cascades
	ties     [][2]int32      // the first row and the end of each run of equal times
	position []float64       // by row: how far through its cascade it is, from 0 to 1; ties share their mean
	habit    []float64       // by node: how late it usually comes
	offsets  *data.Adjacency // each node's offsets, as weights
}

// newHabits fits the habits by turns. A habit is the mean of a node's places. At first a place is a position,
// but that depends on who else took part. So then the kth arrival's place is the kth earliest habit in its cascade.
// Ties are taken in the order of habit, or their random order would count as offsets as well.
func newHabits(c *data.Cascades) *habits {
	const rounds = 3
	h := &habits{Cascades: c}
	for cascade := range c.Len() {
		start, end := c.Start[cascade], c.Start[cascade+1]
		for first, row := start, start+1; row <= end; row++ {
			if row == end || c.Time[row] > c.Time[first] {
				h.ties = append(h.ties, [2]int32{first, row})
				position := (float64(first+row)/2 - float64(start)) / float64(end-start)
				for ; first < row; first++ {
					h.position = append(h.position, position)
				}
			}
		}
	}
	nodes := slices.Clone(c.Node)
	places := slices.Clone(h.position)
	h.habit = h.means(nodes, places)
	byHabit := func(node int32) float64 { return h.habit[node] }
	for range rounds {
		for _, tie := range h.ties {
			sortBy(nodes[tie[0]:tie[1]], byHabit)
		}
		for row, node := range h.sorted(byHabit) {
			places[row] = h.habit[node]
		}
		// Means draw together from round to round, so the places are stretched to run from 0 to 1 again.
		floats.AddConst(-floats.Min(places), places)
		floats.Scale(1/(floats.Max(places)+1e-300), places)
		h.habit = h.means(nodes, places)
	}
	for row, node := range nodes {
		places[row] -= h.habit[node]
	}
	h.offsets = data.NewAdjacency(c.Nodes.Len(), data.Links{From: nodes, To: nodes, Weights: places}, false)
	return h
}

// means gives each node the mean of the values in its rows.
func (h *habits) means(nodes []int32, values []float64) []float64 {
	means := make([]float64, h.Nodes.Len())
	counts := make([]float64, h.Nodes.Len())
	for row, node := range nodes {
		counts[node]++
		means[node] += (values[row] - means[node]) / counts[node]
	}
	return means
}

// sorted orders the nodes of each cascade by a positive key.
func (h *habits) sorted(key func(node int32) float64) []int32 {
	nodes := slices.Clone(h.Node)
	for cascade := range h.Len() {
		sortBy(nodes[h.Start[cascade]:h.Start[cascade+1]], key)
	}
	return nodes
}

// shuffleTies puts the nodes that have equal times in a random order.
func (h *habits) shuffleTies(nodes []int32, stream *random.Stream) []int32 {
	for _, tie := range h.ties {
		random.Shuffle(stream, nodes[tie[0]:tie[1]])
	}
	return nodes
}

// otherOrder draws a copy in which each node's offsets are dealt out again among its own cascades.
// That keeps who took part and how early each tends to be, and breaks only the timing of pairs.
func (h *habits) otherOrder(stream *random.Stream) []int32 {
	const lot = 1e-5 // enough to settle equal places by lot
	offsets := slices.Clone(h.offsets.Weights)
	dealt := slices.Clone(h.offsets.Start)
	nodes := h.sorted(func(node int32) float64 {
		left := offsets[dealt[node]:h.offsets.Start[node+1]]
		k := stream.IntN(len(left))
		left[0], left[k] = left[k], left[0]
		dealt[node]++
		return 1 + h.habit[node] + left[0] + lot*stream.Float64()
	})
	return h.shuffleTies(nodes, stream)
}

// lateness says how much later than usual each arrival is. Some
// cascades follow the habits more strictly than others, so what a cascade's trend with habit explains is taken out.
func (h *habits) lateness(nodes []int32) []float64 {
	usual := h.means(nodes, h.position)
	late := make([]float64, len(nodes))
	habit := make([]float64, len(nodes))
	for row, node := range nodes {
		late[row] = h.position[row] - usual[node]
		habit[row] = h.habit[node]
	}
	const tiny = 1e-9 // keeps a division by nothing from blowing rounding up
	for cascade := range h.Len() {
		first, end := h.Start[cascade], h.Start[cascade+1]
		x, y := habit[first:end], late[first:end]
		floats.AddConst(-stat.Mean(x, nil), x)
		floats.AddConst(-stat.Mean(y, nil), y)
		floats.AddScaled(y, -floats.Dot(x, y)/(floats.Dot(x, x)+tiny), x)
	}
	// Some nodes vary far more than others, and would drown them out. A node's own variance
	// is a noisy estimate, so each is divided by the root of that plus a part of the variance of all.
	squares := floats.MulTo(make([]float64, len(late)), late, late)
	variances, overall := h.means(nodes, squares), stat.Mean(squares, nil)
	for row, node := range nodes {
		late[row] /= math.Sqrt(variances[node] + overall/4 + tiny)
	}
	return late
}
