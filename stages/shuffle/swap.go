package shuffle

import (
	"context"
	"slices"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/data/table"
	"github.com/reweave/reweave/internal/progress"
	"github.com/reweave/reweave/internal/random"
	"github.com/reweave/reweave/stages/internal/graphs"
)

// fewestTurns lets a small network, which can afford it, mix for longer.
const fewestTurns = 20_000

// A swapper holds links while they trade their ends.
type swapper struct {
	from, to []int32
	ordered  bool // a link's two ends differ, as in a directed or a two-mode network
	taken    graphs.PairSet
}

func (s *swapper) pair(from, to int32) graphs.Pair { return graphs.PairOf(from, to, s.ordered) }
func (s *swapper) has(from, to int32) bool         { return s.taken.Has(s.pair(from, to)) }

// redirect gives a link another target.
func (s *swapper) redirect(link int, to int32) {
	s.taken.Remove(s.pair(s.from[link], s.to[link]))
	s.taken.Add(s.pair(s.from[link], to))
	s.to[link] = to
}

// swapEnds turns the links a–b and c–d into a–d and c–b, unless that would make
// a self-loop or a repeat (Maslov and Sneppen, 2002). Each link in turn draws a
// partner, for a fixed number of sweeps. A refused swap counts as a turn, since
// trying again would favour the networks that allow many (Fosdick, Larremore,
// Nishimura and Ugander, 2018). It gives no weights. If ctx ends, it stops early.
func swapEnds(ctx context.Context, g graphs.View, stream *random.Stream) data.Links {
	const fewestSweeps = 10
	n := g.Links.Len()
	from, to := slices.Clone(g.Links.From), slices.Clone(g.Links.To)
	s := &swapper{from: from, to: to, ordered: g.Directed || g.TwoMode}
	s.taken.Reset(n)
	for e := range n {
		s.taken.Add(s.pair(from[e], to[e]))
	}
	var leaving *data.Adjacency // the links that leave each node, which never change if they are directed
	if g.Directed {
		leaving = table.Members(from, g.Len())
	}
	sweeps := max(fewestSweeps, fewestTurns/(n+1))
	for sweep := 0; sweep < sweeps && ctx.Err() == nil; sweep++ {
		for e := range n {
			if n > cachedLinks && e%warmTurns == 0 {
				s.warm(e, *stream)
			}
			f := stream.IntN(n)
			if !s.ordered && stream.IntN(2) == 0 {
				from[f], to[f] = to[f], from[f]
			}
			a, b := from[e], to[e]
			c, d := from[f], to[f]
			switch {
			case g.Directed && b == c:
				// If d → a closes a cycle, it turns round, unless that would make a repeat.
				// No series of swaps can do that (Rao, Jana and Bandyopadhyay, 1996).
				if s.has(d, a) && !s.has(b, a) && !s.has(d, b) && !s.has(a, d) {
					links := leaving.Neighbours(d)
					third := links[slices.IndexFunc(links, func(link int32) bool { return to[link] == a })]
					s.redirect(e, d)
					s.redirect(f, a)
					s.redirect(int(third), b)
				}
			case (g.TwoMode || a != d && c != b) && !s.has(a, d) && !s.has(c, b):
				s.redirect(e, d)
				s.redirect(f, b)
			}
		}
		progress.Report(ctx, float64(sweep+1)/float64(sweeps))
	}
	return data.Links{From: from, To: to}
}

const (
	cachedLinks = 1 << 17 // the set of more links outgrows the processor's cache
	warmTurns   = 32      // how many turns to read ahead
)

// warm reads the memory that the turns from first on will need, which it foresees from a copy of the
// stream. A turn waits for one cache miss after another, whereas the misses of this loop overlap.
// Its result only keeps the compiler from dropping the reads.
//
//go:noinline
func (s *swapper) warm(first int, stream random.Stream) (read uint64) {
	for e := first; e < min(first+warmTurns, len(s.from)); e++ {
		f := stream.IntN(len(s.from))
		ends, near := [2]int32{s.from[f], s.to[f]}, 0
		if !s.ordered {
			near = 1 - stream.IntN(2)
		}
		a, b, c, d := s.from[e], s.to[e], ends[near], ends[1-near]
		read += s.taken.Touch(s.pair(a, b)) + s.taken.Touch(s.pair(c, d))
		read += s.taken.Touch(s.pair(a, d)) + s.taken.Touch(s.pair(c, b))
	}
	return read
}
