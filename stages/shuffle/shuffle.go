// Package shuffle makes a random copy of a network or of cascades, to show what a
// method finds where there is nothing to find. Start with [Network].
//
// Every copy keeps its nodes as they are, with their attributes.
package shuffle

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/data/table"
	"github.com/reweave/reweave/internal/progress"
	"github.com/reweave/reweave/internal/random"
	"github.com/reweave/reweave/stages/internal/graphs"
)

// Network keeps each node's degree, and in a directed network its in-degree and out-degree.
// The weights are dealt out again, so that each node keeps its strength as nearly as may be.
// In a directed network the out-strengths are exact.
func Network(ctx context.Context, network *data.Network, seed uint64) (*data.Network, error) {
	shape := undirected
	if network.Directed {
		shape = directed
	}
	links, err := rewire(ctx, graphs.ViewOf(network), shape, seed)
	return &data.Network{Nodes: network.Nodes, Links: links, Directed: network.Directed, Known: network.Known}, err
}

// TwoMode keeps the degrees of both sets. It keeps the strengths of the first set, and nearly those of the second.
func TwoMode(ctx context.Context, network *data.TwoMode, seed uint64) (*data.TwoMode, error) {
	links, err := rewire(ctx, graphs.ViewOf(network), twoMode, seed)
	return &data.TwoMode{First: network.First, Second: network.Second, Links: links}, err
}

// rewire shuffles the links, and then their weights.
func rewire(ctx context.Context, g graphs.View, s shape, seed uint64) (data.Links, error) {
	stream := random.New(seed)
	links, err := swapEnds(ctx, g.Links, s, &stream)
	if err == nil {
		links.Weights = dealWeights(ctx, g, links, &stream)
	}
	return links, ctx.Err()
}

// Cascades keeps each cascade's size and times, and the number of cascades that
// reach each node. Who shares a cascade with whom, and who comes first, is random.
func Cascades(ctx context.Context, c *data.Cascades, seed uint64) (*data.Cascades, error) {
	arrivals := data.Links{From: make([]int32, len(c.Node)), To: c.Node}
	for i := range int32(c.Len()) {
		for a := c.Start[i]; a < c.Start[i+1]; a++ {
			arrivals.From[a] = i
		}
	}
	stream := random.New(seed)
	arrivals, err := swapEnds(ctx, arrivals, twoMode, &stream)
	if err != nil {
		return nil, err
	}
	// No swap moves a node that is in every cascade, so the times are dealt out again.
	for i := range c.Len() {
		random.Shuffle(&stream, arrivals.To[c.Start[i]:c.Start[i+1]])
	}
	return &data.Cascades{
		Nodes: c.Nodes, Names: c.Names, Start: c.Start, Node: arrivals.To, Time: c.Time, Steps: c.Steps,
	}, nil
}

// maxTotal bounds the sum of the counts, each unit of which takes four bytes.
const maxTotal = 250_000_000

// ErrNotCounts is the error of [Counts] for a weight that is negative or not whole.
var ErrNotCounts = errors.New("the weights are not counts")

// Counts takes whole weights as counts of visits, and keeps each node's total.
// It deals the visits out again at random, which draws tables with the same
// probabilities as Patefield's algorithm (1981). Time and memory follow the total.
func Counts(network *data.TwoMode, seed uint64) (*data.TwoMode, error) {
	totals := make([]int, network.First.Len())
	total := 0.0
	for e, i := range network.Links.From {
		count := network.Links.Weight(e)
		if count < 0 || count != math.Trunc(count) {
			return nil, ErrNotCounts
		}
		totals[i] += int(count)
		total += count
	}
	if total > maxTotal {
		return nil, fmt.Errorf("the weights add up to %.0f, over the limit of %d for counts; use `keep: degrees`",
			total, maxTotal)
	}
	visits := make([]int32, 0, int(total)) // each one's node of the second set
	for e, j := range network.Links.To {
		for range int(network.Links.Weight(e)) {
			visits = append(visits, j)
		}
	}
	stream := random.New(seed)
	random.Shuffle(&stream, visits)
	var links data.Links
	count := make([]float64, network.Second.Len())
	for i, total := range totals {
		first := links.Len()
		for _, j := range visits[:total] {
			if count[j] == 0 {
				links.From = append(links.From, int32(i))
				links.To = append(links.To, j)
			}
			count[j]++
		}
		for _, j := range links.To[first:] {
			links.Weights = append(links.Weights, count[j])
			count[j] = 0
		}
		visits = visits[total:]
	}
	return &data.TwoMode{First: network.First, Second: network.Second, Links: links}, nil
}

// shape says what the two ends of a link are.
type shape int

const (
	undirected shape = iota
	directed
	twoMode
)

func (s shape) pair(from, to int32) graphs.Pair { return graphs.PairOf(from, to, s != undirected) }

// fewestTurns lets a small network, which can afford it, mix for longer.
const fewestTurns = 20_000

// swapEnds turns the links a–b and c–d into a–d and c–b, unless that would make
// a self-loop or a repeat (Maslov and Sneppen, 2002). Each link in turn draws a
// partner, for a fixed number of sweeps. A refused swap counts as a turn, since
// trying again would favour the networks that allow many (Fosdick, Larremore,
// Nishimura and Ugander, 2018). It gives no weights.
func swapEnds(ctx context.Context, links data.Links, s shape, stream *random.Stream) (data.Links, error) {
	const fewestSweeps = 10
	n := links.Len()
	from, to := slices.Clone(links.From), slices.Clone(links.To)
	var taken graphs.PairSet
	taken.Reset(n)
	for e := range n {
		taken.Add(s.pair(from[e], to[e]))
	}
	var leaving *data.Adjacency // the links that leave each node, which never change if they are directed
	if s == directed && n > 0 {
		leaving = table.Members(from, int(slices.Max(from))+1)
	}
	sweeps := max(fewestSweeps, fewestTurns/(n+1))
	for sweep := range sweeps {
		if err := ctx.Err(); err != nil {
			return data.Links{}, err
		}
		for e := range n {
			if n > cachedLinks && e%aheadLinks == 0 {
				readAhead(from, to, e, s, taken, *stream)
			}
			f, reversed := s.drawPartner(stream, n)
			if reversed {
				from[f], to[f] = to[f], from[f]
			}
			a, b := from[e], to[e]
			c, d := from[f], to[f]
			if s == directed && b == c {
				turnTriangle(from, to, e, f, taken, leaving)
				continue
			}
			if s != twoMode && (a == d || c == b) || taken.Has(s.pair(a, d)) || taken.Has(s.pair(c, b)) {
				continue
			}
			taken.Remove(s.pair(a, b))
			taken.Remove(s.pair(c, d))
			taken.Add(s.pair(a, d))
			taken.Add(s.pair(c, b))
			to[e], to[f] = d, b
		}
		progress.Report(ctx, float64(sweep+1)/float64(sweeps))
	}
	return data.Links{From: from, To: to}, nil
}

// turnTriangle reverses the cycle a → b → c → a that begins with the links e and f, if there is one
// and none of its reverse links is taken. No series of swaps can do that (Rao, Jana and Bandyopadhyay, 1996).
func turnTriangle(from, to []int32, e, f int, taken graphs.PairSet, leaving *data.Adjacency) {
	a, b, c := from[e], to[e], to[f]
	has := func(i, j int32) bool { return taken.Has(directed.pair(i, j)) }
	if !has(c, a) || has(b, a) || has(c, b) || has(a, c) {
		return
	}
	third := slices.IndexFunc(leaving.Neighbours(c), func(g int32) bool { return to[g] == a })
	redirect := func(link int, target int32) {
		taken.Remove(directed.pair(from[link], to[link]))
		taken.Add(directed.pair(from[link], target))
		to[link] = target
	}
	redirect(e, c)
	redirect(f, a)
	redirect(int(leaving.Neighbours(c)[third]), b)
}

// drawPartner picks one of n links and, if it has no direction, the way round in which to take it.
func (s shape) drawPartner(stream *random.Stream, n int) (link int, reversed bool) {
	link = stream.IntN(n)
	return link, s == undirected && stream.IntN(2) == 0
}

const (
	cachedLinks = 1 << 17 // the set of more links outgrows the processor's cache
	aheadLinks  = 32      // how many turns to read ahead
)

// readAhead reads the memory that the next turns will need, which it foresees from a copy of the
// stream. A turn waits for one cache miss after another, whereas the misses of these loops overlap.
// It changes nothing, and its result only keeps the compiler from dropping the reads.
//
//go:noinline
func readAhead(from, to []int32, first int, s shape, taken graphs.PairSet, stream random.Stream) (sum uint64) {
	var partners [aheadLinks]graphs.Pair
	for i := range partners {
		f, reversed := s.drawPartner(&stream, len(from))
		partners[i] = graphs.Pair{From: from[f], To: to[f]}
		if reversed {
			partners[i] = graphs.Pair{From: to[f], To: from[f]}
		}
	}
	for i, partner := range partners[:min(aheadLinks, len(from)-first)] {
		a, b := from[first+i], to[first+i]
		c, d := partner.From, partner.To
		sum += taken.Touch(s.pair(a, b)) + taken.Touch(s.pair(c, d))
		sum += taken.Touch(s.pair(a, d)) + taken.Touch(s.pair(c, b))
	}
	return sum
}
