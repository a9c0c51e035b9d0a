package score

import (
	"context"
	"sync"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/stages/internal/vector"
)

// dense scores every unordered pair. The eight indices of one set of cascades
// share two passes over them, a static and a temporal one.
func dense(ctx context.Context, c *data.Cascades, f formula, threads int) (*data.Scores, error) {
	own, err := sharedTotals(ctx, c, f.kernel, threads)
	static := own
	if err == nil && f.base == "jac" {
		static, err = sharedTotals(ctx, c, kernel{shape: constant}, threads)
	}
	if err != nil {
		return nil, err
	}
	s := data.NewDenseScores(c.Nodes)
	switch f.base {
	case "cn":
		copy(s.Dense, own.plain)
	case "ra":
		copy(s.Dense, own.weighted)
	default:
		count := activity(c)
		for i := range count {
			from := data.PairIndex(i, 0)
			if f.base == "jac" {
				vector.OverUnion(s.Dense[from:from+i], own.plain[from:], static.plain[from:], count, count[i])
			} else {
				vector.OverProduct(s.Dense[from:from+i], own.plain[from:], count, count[i])
			}
		}
	}
	return s, nil
}

// activity counts the cascades that reach each node.
func activity(c *data.Cascades) []float32 {
	type key struct{}
	return data.Derive(&c.Memo, key{}, func() []float32 {
		exact := make([]int32, c.Nodes.Len())
		for _, node := range c.Node {
			exact[node]++
		}
		count := make([]float32, len(exact))
		for i, n := range exact {
			count[i] = float32(n)
		}
		return count
	})
}

// totals has |Σ K| and |Σ K/n| for every unordered pair.
type totals struct{ plain, weighted []float32 }

// sharedTotals computes the totals of a kernel once, but does not remember an interruption.
func sharedTotals(ctx context.Context, c *data.Cascades, k kernel, threads int) (totals, error) {
	type slot struct {
		sync.Mutex
		totals
	}
	s := data.Derive(&c.Memo, k, func() *slot { return new(slot) })
	s.Lock()
	defer s.Unlock()
	if s.plain != nil {
		return s.totals, nil
	}
	t := totals{c.Scratch(), c.Scratch()}
	fill := t.byRows
	if tilesPay(c, k) {
		fill = t.byTiles
	}
	if err := fill(ctx, c, k, threads); err != nil {
		return totals{}, err
	}
	s.totals = t
	return t, nil
}

func (t totals) byRows(ctx context.Context, c *data.Cascades, k kernel, threads int) error {
	clear(t.plain)
	clear(t.weighted)
	return newIncidence(c).each(ctx, k, threads, func(r *row) {
		for _, j := range r.partners {
			p := data.PairIndex(int(r.node), int(j))
			plain, weighted := r.sums[j].totals()
			t.plain[p] = float32(plain)
			t.weighted[p] = float32(weighted)
		}
	})
}
