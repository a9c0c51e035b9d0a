package score

import (
	"context"
	"math"
	"slices"
	"sort"
	"sync"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/internal/parallel"
	"github.com/reweave/reweave/internal/vector"
)

// tiling finds the totals with vector arithmetic, where cascades have few
// distinct times and none is missing.
//
// All the nodes on one level of a cascade have the same K with any node j. So
// for a tile of 32 nodes j, a table with a row for each level of each cascade
// holds every K, and the totals of node i with the whole tile are a sum of
// rows, one for each cascade that reaches i.
type tiling struct {
	levels  []level
	first   []int32   // cascade c has the levels first[c]:first[c+1]
	matrix  []float32 // for each cascade, K between each two levels
	columns []int16   // for each cascade, the level of each node, or -1
	width   int       // the number of nodes, rounded up to whole tiles
	start   []int32   // node i has the terms start[i]:start[i+1]
	terms   []uint16  // rows of the table
	weights []float32 // 1/n, for each row

	// The static indices alone use the rest.
	members  []uint64
	large    []uint16
	inverted []bool
}

// level is a run of arrivals at one time.
type level struct {
	time float64
	size int
}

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
	tiles, rows, cells := c.Nodes.Len()/vector.Width+1, 0, 0
	for i := range c.Len() {
		levels := 2
		if _, times := c.Arrivals(i); k.shape != constant {
			if untimed(times) > 0 {
				return false
			}
			if levels = len(times); c.Steps && levels > 0 {
				levels = int(min(float64(levels), times[levels-1]-times[0]+1))
			}
		}
		rows, cells = rows+levels, cells+levels*vector.Stride(levels)
	}
	tiled := tiles*(2*len(c.Node)+2*cells+30*c.Len()) + 10*cells
	fits := c.Len() <= maxTerms && rows <= maxRows && max(cells, c.Len()*tiles*vector.Width) <= maxCells
	return fits && tiled < 10*meetings(c)+100*len(c.Node)
}

func resize[T any](list []T, n int) []T { return slices.Grow(list[:0], n)[:n] }

func (t totals) byTiles(ctx context.Context, c *data.Cascades, k kernel, threads int) error {
	g := spareTilings.Get().(*tiling)
	defer spareTilings.Put(g)
	n := c.Nodes.Len()
	tiles := (n + vector.Width - 1) / vector.Width
	g.levels, g.first, g.matrix, g.weights = g.levels[:0], append(g.first[:0], 0), g.matrix[:0], g.weights[:0]
	g.width = tiles * vector.Width
	g.columns, g.large, g.inverted = resize(g.columns, g.width*c.Len()), g.large[:0], resize(g.inverted, n)
	if k.shape == constant {
		g.overlap(c)
	} else {
		g.weigh(c, k)
		g.place(c)
	}
	err := parallel.For(ctx, threads, tiles, func(_, tile int) {
		table := spareTables.Get().(*[]vector.Row)
		defer spareTables.Put(table)
		*table = resize(*table, len(g.weights))
		g.tabulate(*table, tile)

		var zero, large [2]vector.Row
		vector.SumRows(&large[0], &large[1], &zero, *table, g.weights, g.large)

		left := tile * vector.Width
		for i := left + 1; i < n; i++ {
			at, terms := data.PairIndex(i, left), g.terms[g.start[i]:g.start[i+1]]
			base := &zero
			if g.inverted[i] {
				base = &large
			}
			if i-left >= vector.Width {
				vector.SumRows((*vector.Row)(t.plain[at:]), (*vector.Row)(t.weighted[at:]), base, *table, g.weights, terms)
				continue
			}
			var plain, weighted vector.Row // the tile crosses the diagonal
			vector.SumRows(&plain, &weighted, base, *table, g.weights, terms)
			copy(t.plain[at:], plain[:i-left])
			copy(t.weighted[at:], weighted[:i-left])
		}
	})
	if k.shape == signed {
		for p := range t.plain {
			t.plain[p], t.weighted[p] = max(t.plain[p], -t.plain[p]), max(t.weighted[p], -t.weighted[p])
		}
	}
	return err
}

// weigh finds the levels and their matrices.
func (g *tiling) weigh(c *data.Cascades, k kernel) {
	perHop := 1 / Hop(c)
	var near [64]float32 // K for whole gaps from −32
	for i := range near {
		near[i] = float32(k.at(float64(i - len(near)/2)))
	}
	for i := range c.Len() {
		for _, times := c.Arrivals(i); len(times) > 0; {
			size := sort.Search(len(times), func(a int) bool { return times[a] > times[0] })
			g.levels, times = append(g.levels, level{times[0], size}), times[size:]
		}
		g.first = append(g.first, int32(len(g.levels)))
		levels := g.levels[g.first[i]:]
		for _, from := range levels {
			g.matrix = append(g.matrix, make([]float32, vector.Stride(len(levels)))...)
			row := g.matrix[len(g.matrix)-vector.Stride(len(levels)):]
			for l, to := range levels {
				if gap := (to.time - from.time) * perHop; c.Steps && math.Abs(gap) < float64(len(near)/2) {
					row[l] = near[int(gap)+len(near)/2]
				} else {
					row[l] = float32(k.at(gap))
				}
			}
		}
	}
}

// place files each arrival twice: as a term of its node, and in the column of its cascade.
func (g *tiling) place(c *data.Cascades) {
	g.terms, g.start = resize(g.terms, len(c.Node)), append(g.start[:0], 0, 0)
	clear(g.inverted)
	for i, count := range activity(c) {
		g.start = append(g.start, g.start[i+1]+int32(count))
	}
	for i := range c.Len() {
		nodes, _ := c.Arrivals(i)
		share, column := 1/float32(len(nodes)), g.column(i, -1)
		for l, level := range g.levels[g.first[i]:g.first[i+1]] {
			file(nodes[:level.size], column, int16(l), g.terms, g.start[1:], uint16(len(g.weights)))
			g.weights, nodes = append(g.weights, share), nodes[level.size:]
		}
	}
}

// file sets the level of some nodes, and gives each one more term. It reads
// for four nodes before it writes, so that the processor can overlap them.
func file(nodes []int32, column []int16, level int16, terms []uint16, next []int32, term uint16) {
	put := func(node, at int32) { column[node], terms[at], next[node] = level, term, at+1 }
	for ; len(nodes) >= 4; nodes = nodes[4:] {
		a, b, c, d := nodes[0], nodes[1], nodes[2], nodes[3]
		atA, atB, atC, atD := next[a], next[b], next[c], next[d]
		put(a, atA)
		put(b, atB)
		put(c, atC)
		put(d, atD)
	}
	for _, node := range nodes {
		put(node, next[node])
	}
}

// column puts every node on one level of a cascade, and returns their levels.
func (g *tiling) column(cascade int, level int16) []int16 {
	column := g.columns[cascade*g.width:][:g.width]
	column[0] = level
	for done := 1; done < len(column); done *= 2 {
		copy(column[done:], column[:done])
	}
	return column
}

// tabulate fills the table of a tile.
func (g *tiling) tabulate(table []vector.Row, tile int) {
	matrix := g.matrix
	for i := range len(g.first) - 1 {
		rows := table[g.first[i]:g.first[i+1]]
		vector.Expand(rows, matrix, (*[vector.Width]int16)(g.columns[i*g.width+tile*vector.Width:]))
		matrix = matrix[len(rows)*vector.Stride(len(rows)):]
	}
}
