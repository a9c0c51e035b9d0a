package score

import (
	"context"
	"math"
	"slices"
	"sync"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/internal/parallel"
	"github.com/reweave/reweave/stages/internal/vector"
)

// tiling finds the totals with vector arithmetic, where cascades have few
// distinct times and none is missing.
//
// A level is the nodes that a cascade reaches at one time, and a tile is 32
// successive nodes. All the nodes on a level have the same K with any node j.
// So a table with a row for each level of each cascade holds every K with one
// tile. The totals of node i with that whole tile are then a sum of rows, its
// terms: one for each cascade that reaches i.
type tiling struct {
	levels  []level
	first   []int32   // cascade c has the levels first[c]:first[c+1]
	matrix  []float32 // for each cascade, K between each two levels
	columns []int16   // for each cascade, the level of each node
	width   int       // the number of nodes, rounded up to whole tiles
	start   []int32   // node i has the terms start[i]:start[i+1]
	terms   []uint16  // rows of the table
	weights []float32 // 1/n, for each row

	// The static indices alone use the rest; see [tiling.overlap].
	members  []uint64 // for each 64 cascades and each node, a bit for those that reach it
	large    []uint16 // the rows of the large cascades
	inverted []bool   // for each node
}

type level struct {
	time float64
	size int
}

// unreached is the level of a node that a cascade missed.
const unreached = -1

var (
	spareTilings = sync.Pool{New: func() any { return new(tiling) }}
	spareTables  = sync.Pool{New: func() any { return new([]vector.Row) }}
)

// tilesPay compares rough costs of the two ways to the totals, in processor
// cycles. It looks at the data alone, so the result is the same everywhere.
func tilesPay(c *data.Cascades, k kernel) bool {
	const (
		maxCells = 1 << 24 // in the columns, and in the matrices
		maxRows  = 1 << 16 // as many as a term can name
		maxTerms = 1 << 14 // longer sums need double precision
	)
	var rows, cells int
	for i := range c.Len() {
		levels := 2
		if k.shape != constant {
			_, times := c.Arrivals(i)
			if len(times) > 0 && math.IsNaN(times[0]) {
				return false
			}
			levels = len(times)
			if c.Steps && levels > 0 {
				levels = int(min(float64(levels), times[levels-1]-times[0]+1))
			}
		}
		rows += levels
		cells += levels * vector.Stride(levels)
	}
	tiles := c.Nodes.Len()/vector.Width + 1
	fits := c.Len() <= maxTerms && rows <= maxRows && max(cells, c.Len()*tiles*vector.Width) <= maxCells
	byTiles := tiles*(2*len(c.Node)+2*cells+30*c.Len()) + 10*cells
	byRows := 10*meetings(c) + 100*len(c.Node)
	return fits && byTiles < byRows
}

func resize[T any](list []T, n int) []T { return slices.Grow(list[:0], n)[:n] }

func (t totals) byTiles(ctx context.Context, c *data.Cascades, k kernel, threads int) error {
	g := spareTilings.Get().(*tiling)
	defer spareTilings.Put(g)
	g.reset(c)
	if k.shape == constant {
		g.overlap(c)
	} else {
		g.findLevels(c)
		g.weighLevels(c, k)
		g.placeArrivals(c)
	}
	err := parallel.For(ctx, threads, g.width/vector.Width, func(_, tile int) { g.sumTile(tile, t) })
	if k.shape == signed {
		for p := range t.plain {
			t.plain[p] = max(t.plain[p], -t.plain[p])
			t.weighted[p] = max(t.weighted[p], -t.weighted[p])
		}
	}
	return err
}

// reset empties the tiling for other cascades, and keeps its memory.
func (g *tiling) reset(c *data.Cascades) {
	g.width = (c.Nodes.Len() + vector.Width - 1) / vector.Width * vector.Width
	g.levels = g.levels[:0]
	g.first = append(g.first[:0], 0)
	g.matrix = g.matrix[:0]
	g.columns = resize(g.columns, g.width*c.Len())
	g.weights = g.weights[:0]
	g.large = g.large[:0]
	g.inverted = resize(g.inverted, c.Nodes.Len())
	clear(g.inverted)
}

func (g *tiling) findLevels(c *data.Cascades) {
	for i := range c.Len() {
		_, times := c.Arrivals(i)
		for len(times) > 0 {
			// Striding over the middle of a level is quicker than bisection, whose branches cannot be predicted.
			size := 1
			for size+8 <= len(times) && times[size+7] == times[0] {
				size += 8
			}
			for size < len(times) && times[size] == times[0] {
				size++
			}
			g.levels = append(g.levels, level{times[0], size})
			times = times[size:]
		}
		g.first = append(g.first, int32(len(g.levels)))
	}
}

// weighLevels fills the matrices.
func (g *tiling) weighLevels(c *data.Cascades, k kernel) {
	const reach = 64
	var byGap [2 * reach]float32 // K for the whole gaps from −reach up
	for i := range byGap {
		byGap[i] = float32(k.at(float64(i - reach)))
	}
	perHop := 1 / Hop(c)
	for i := range c.Len() {
		levels := g.levels[g.first[i]:g.first[i+1]]
		n := len(levels)
		stride := vector.Stride(n)
		if c.Steps && n > 0 && n <= reach && levels[n-1].time-levels[0].time == float64(n-1) {
			// No step is skipped, so each row is a part of byGap.
			for from := range n {
				g.matrix = append(g.matrix, byGap[reach-from:][:stride]...)
			}
			continue
		}
		for _, from := range levels {
			for _, to := range levels {
				g.matrix = append(g.matrix, float32(k.at((to.time-from.time)*perHop)))
			}
			g.matrix = append(g.matrix, make([]float32, stride-n)...)
		}
	}
}

// placeArrivals records each arrival twice: as a term of its node, and in the column of its cascade.
func (g *tiling) placeArrivals(c *data.Cascades) {
	g.terms = resize(g.terms, len(c.Node))
	g.start = append(g.start[:0], 0, 0)
	for i, count := range activity(c) {
		g.start = append(g.start, g.start[i+1]+int32(count))
	}
	next := g.start[1:] // for each node, the place of its next term; at the end, that is where the next node starts
	for i := range c.Len() {
		nodes, _ := c.Arrivals(i)
		share := 1 / float32(len(nodes))
		column := g.fillColumn(i, unreached)
		for l, level := range g.levels[g.first[i]:g.first[i+1]] {
			placeLevel(nodes[:level.size], column, int16(l), g.terms, next, uint16(len(g.weights)))
			g.weights = append(g.weights, share)
			nodes = nodes[level.size:]
		}
	}
}

// placeLevel sets the level of some nodes, and gives each one more term. As a
// function of its own, its loop keeps all that it needs in registers.
//
//go:noinline
func placeLevel(nodes []int32, column []int16, level int16, terms []uint16, next []int32, term uint16) {
	for _, node := range nodes {
		at := next[node]
		column[node], terms[at], next[node] = level, term, at+1
	}
}

// fillColumn puts every node on one level of a cascade, and returns their levels.
func (g *tiling) fillColumn(cascade int, level int16) []int16 {
	column := g.columns[cascade*g.width:][:g.width]
	column[0] = level
	for done := 1; done < len(column); done *= 2 {
		copy(column[done:], column[:done])
	}
	return column
}

// sumTile finds the totals of a tile's nodes with all the nodes after them.
func (g *tiling) sumTile(tile int, t totals) {
	spare := spareTables.Get().(*[]vector.Row)
	defer spareTables.Put(spare)
	*spare = resize(*spare, len(g.weights))
	table := *spare
	left := tile * vector.Width
	matrix := g.matrix
	for i := range len(g.first) - 1 {
		rows := table[g.first[i]:g.first[i+1]]
		vector.Expand(rows, matrix, (*[vector.Width]int16)(g.columns[i*g.width+left:]))
		matrix = matrix[len(rows)*vector.Stride(len(rows)):]
	}

	var zero, large [2]vector.Row
	vector.SumRows(&large[0], &large[1], &zero, table, g.weights, g.large)
	for i := left + 1; i < len(g.inverted); i++ {
		at := data.PairIndex(i, left)
		terms := g.terms[g.start[i]:g.start[i+1]]
		base := &zero
		if g.inverted[i] {
			base = &large
		}
		if i-left >= vector.Width {
			vector.SumRows((*vector.Row)(t.plain[at:]), (*vector.Row)(t.weighted[at:]), base, table, g.weights, terms)
			continue
		}
		// Node i is in the tile, so only a part of the row is wanted.
		var plain, weighted vector.Row
		vector.SumRows(&plain, &weighted, base, table, g.weights, terms)
		copy(t.plain[at:], plain[:i-left])
		copy(t.weighted[at:], weighted[:i-left])
	}
}
