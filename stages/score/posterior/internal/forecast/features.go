package forecast

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/reweave/reweave/internal/parallel"
	"github.com/reweave/reweave/internal/portable"
	"github.com/reweave/reweave/internal/progress"
	"github.com/reweave/reweave/stages/internal/vector"
)

const (
	window       = 50  // the longest lag, in arrivals, at which two nodes meet
	mostClosest  = 16  // the partners through which a node meets others indirectly
	enoughVisits = 100 // the latest arrivals of a node, which are enough to find those partners
)

// targetsFor is how many targets each source gets. Few nodes can afford many, and very many only a few.
func targetsFor(nodes int) int {
	return min(max(80, 600_000/nodes), 300, 10_000_000/nodes)
}

// closeness weighs a meeting by its lag, as 1/lag^¾.
var closeness = func() (byLag [window + 1]float32) {
	for lag := 1; lag <= window; lag++ {
		byLag[lag] = float32(1 / math.Sqrt(float64(lag)*math.Sqrt(float64(lag))))
	}
	return byLag
}()

// The meetings of a source with a target are sums over the cascades that reach both.
type meetings struct {
	after, afterRecent   float32 // Σ 1/lag where the target came later, and the same by recency
	before, beforeRecent float32 // likewise where it came earlier
	next, previous       float32 // Σ 1/lag² where it came later, and where it came earlier
	ahead, behind        float32 // Σ lag, likewise
	soon                 float32 // Σ 1/(1 + delay/wait) where it came later
	count                float32 // Σ 1
	latest               float32 // Σ 1/lag in either order, by the shorter half-life
	small                float32 // Σ 1/size of the cascade
	indirect             float32 // the chance of two steps from source to target, each to a close partner
}

// features is the length of a pair's description.
const features = 32

// A description is what the regression knows of a pair. It begins with a guess at the log of the rate.
type description [features]float32

// A row describes the likely targets of one source.
type row struct {
	targets []int32
	pairs   []description
}

// eachRow shows do the row of each wanted source, or of every one if wanted is nil. Rows are reused.
func (h *history) eachRow(ctx context.Context, wanted []bool, threads int, do func(source int32, r *row)) error {
	nodes := h.Nodes.Len()
	describers := make([]describer, max(threads, 1))
	for k := range describers {
		describers[k] = describer{history: h, place: make([]int32, nodes)}
	}
	h.closest = make([][]partner, nodes)
	err := parallel.For(ctx, threads, nodes, func(worker, node int) {
		d := &describers[worker]
		visits := h.visitsOf(int32(node))
		d.meet(visits[max(0, len(visits)-enoughVisits):])
		h.closest[node] = slices.Clone(heaviest(d.partners, mostClosest))
	})
	return cmp.Or(err, parallel.For(ctx, threads, nodes, func(worker, node int) {
		if node%1024 == 0 {
			progress.Report(ctx, float64(node)/float64(nodes))
		}
		if wanted == nil || wanted[node] {
			do(int32(node), describers[worker].describe(int32(node)))
		}
	}))
}

// A describer is the scratch memory of one thread, for one source at a time.
type describer struct {
	*history
	partners []partner
	place    []int32    // by node: its place in partners and met, counting from 1; 0 if it has none
	met      []meetings // in the order in which the partners were found
	row      row
}

// find returns the place of a partner, which it adds if it is new.
func (d *describer) find(node int32) int32 {
	if d.place[node] == 0 {
		d.partners = append(d.partners, partner{node: node})
		d.place[node] = int32(len(d.partners))
	}
	return d.place[node] - 1
}

// around gives the rows within the window of a visit.
func (h *history) around(v visit) (first, end int32) {
	return max(h.Start[v.cascade], v.row-window), min(h.Start[v.cascade+1], v.row+window+1)
}

// meet lists the partners of some visits, each with its share of the meetings, and returns their total.
// A meeting counts for more if it is close and recent, and if the partner came later.
func (d *describer) meet(visits []visit) (total float32) {
	const backwards, old = 0.3, 0.3
	for _, p := range d.partners {
		d.place[p.node] = 0
	}
	d.partners = d.partners[:0]
	for _, v := range visits {
		first, end := d.around(v)
		for row := first; row < v.row; row++ {
			k := d.find(d.Node[row])
			d.partners[k].weight += backwards * closeness[v.row-row] * (old + v.recent)
		}
		for row := v.row + 1; row < end; row++ {
			k := d.find(d.Node[row])
			d.partners[k].weight += closeness[row-v.row] * (old + v.recent)
		}
	}
	for _, p := range d.partners {
		total += p.weight
	}
	for k := range d.partners {
		d.partners[k].weight /= total
	}
	return total
}

// heaviest moves the n partners of most weight to the front, and returns them in no order.
func heaviest(partners []partner, n int) []partner {
	if len(partners) <= n {
		return partners
	}
	// Positive numbers are in the order of their bits.
	vector.Nth(partners, n, func(a, b partner) int {
		return int(math.Float32bits(b.weight)) - int(math.Float32bits(a.weight))
	})
	return partners[:n]
}

// describe returns the row of a source. Its targets are the best of those that
// it met, those that its closest partners met, and the most popular.
func (d *describer) describe(source int32) *row {
	r := &d.row
	r.targets = r.targets[:0]
	r.pairs = r.pairs[:0]
	total := d.meet(d.visitsOf(source))
	if total == 0 {
		return r
	}
	for _, node := range d.popular {
		d.find(node)
	}
	for _, middle := range d.closest[source] {
		for _, p := range d.closest[middle.node] {
			d.find(p.node)
		}
	}
	d.sumMeetings(source)
	for k, p := range d.partners {
		popularity := d.traits[p.node].recent / float32(len(d.Node))
		d.partners[k].weight += 0.6*d.met[k].indirect + 0.4*popularity
	}
	for _, p := range heaviest(d.partners, targetsFor(d.Nodes.Len())) {
		if p.node != source {
			m := &d.met[d.place[p.node]-1]
			r.targets = append(r.targets, p.node)
			r.pairs = append(r.pairs, describePair(&d.traits[source], &d.traits[p.node], m, p.weight, total))
		}
	}
	return r
}

// sumMeetings fills in the meetings of a source with all its partners.
func (d *describer) sumMeetings(source int32) {
	d.met = append(d.met[:0], make([]meetings, len(d.partners))...)
	for _, v := range d.visitsOf(source) {
		small := 1 / float32(d.Start[v.cascade+1]-d.Start[v.cascade])
		first, end := d.around(v)
		for row := first; row < end; row++ {
			if row == v.row {
				continue
			}
			m := &d.met[d.place[d.Node[row]]-1]
			near := 1 / float32(max(row-v.row, v.row-row))
			m.count++
			m.small += small
			m.latest += near * v.latest
			if row < v.row {
				m.before += near
				m.beforeRecent += near * v.recent
				m.previous += near * near
				m.behind += float32(v.row - row)
				continue
			}
			m.after += near
			m.afterRecent += near * v.recent
			m.next += near * near
			m.ahead += float32(row - v.row)
			if delay := d.Time[row] - d.Time[v.row]; !math.IsNaN(delay) {
				m.soon += float32(d.wait / (d.wait + delay))
			}
		}
	}
	for _, middle := range d.closest[source] {
		for _, p := range d.closest[middle.node] {
			d.met[d.place[p.node]-1].indirect += middle.weight * p.weight
		}
	}
}

// describePair takes the log of each sum, after adding about what one slight meeting would.
func describePair(from, to *traits, m *meetings, guess, total float32) description {
	log := func(x float32) float32 { return portable.RoughLog(float64(x)) }
	square := func(x float32) float32 { return x * x }
	var together, later float32 // how much the two calendars overlap, as they are and a little apart
	for p := range periods {
		together += from.calendar[p] * to.calendar[p]
		later += from.calendar[p] * to.calendar[min(p+2, periods-1)]
	}
	return description{
		log(guess + 1e-5), log(total + 1), log(m.indirect + 3e-4),
		log(m.after + 0.1), log(m.afterRecent + 0.03), log(m.next + 0.1), log(m.soon + 0.1),
		log(m.before + 0.1), log(m.beforeRecent + 0.03), log(m.previous + 0.1),
		(m.ahead - m.behind) / (m.ahead + m.behind + 5), log((m.ahead + m.behind + 20) / (m.count + 1)),
		log(m.count + 0.5), log(from.count - m.count + 0.5), log(m.latest + 0.01), log(m.small + 0.02),
		log(from.count), log(from.recent + 0.1), log(from.latest + 0.1),
		log(to.count), log(to.recent + 0.1), log(to.latest + 0.1),
		from.position, to.position, square(from.position - to.position),
		from.size, to.size, square(from.size - to.size),
		from.period, to.period, log(together), log(later),
	}
}
