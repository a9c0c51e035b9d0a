package multilevel

import (
	"context"
	"math"
	"runtime/debug"
	"sync"

	"github.com/reweave/reweave/internal/parallel"
	"github.com/reweave/reweave/internal/progress"
	"github.com/reweave/reweave/internal/random"
)

// Trials says how often to search. The best answer wins, and the earliest of
// equals, so that it does not depend on the number of threads.
type Trials struct {
	Count   int // at least 1
	Seed    uint64
	Threads int
}

// best runs each trial from one module for each node. A trial gives its cost, and the lowest wins.
func best[M any](
	ctx context.Context, t Trials, g *graph[M], trial func(*search[M]) float64,
) (module []int32, lowest float64, err error) {
	makeRoom(len(g.To) / 2)
	searches := make([]*search[M], max(1, min(t.Threads, t.Count, searchesThatFit(len(g.nodes), len(g.To)))))
	var mutex sync.Mutex
	lowest, winner := math.Inf(1), 0
	err = parallel.For(ctx, len(searches), t.Count, func(worker, i int) {
		if searches[worker] == nil {
			searches[worker] = newSearch(g)
		}
		s := searches[worker]
		s.reset(t.listen(ctx, i, len(searches)), random.Split(t.Seed, uint64(i)))
		cost := trial(s)
		progress.Report(s.ctx, 1)
		mutex.Lock()
		defer mutex.Unlock()
		if cost < lowest || cost == lowest && i < winner {
			module = append(module[:0], s.module...)
			lowest, winner = cost, i
		}
	})
	return module, lowest, err
}

// listen gives the context of trial i, when so many run at once. The first of
// each such wave of trials reports the progress of them all.
func (t Trials) listen(ctx context.Context, i, atOnce int) context.Context {
	if i%atOnce != 0 {
		return progress.Listen(ctx, func(float64) {})
	}
	return progress.Part(ctx, float64(i)/float64(t.Count), min(float64(i+atOnce)/float64(t.Count), 1))
}

// searchesThatFit says how many searches of a graph fit in 1.6 GB beside it and its network. It can be 0.
func searchesThatFit(nodes, entries int) int {
	shared := 150*nodes + 20*entries
	each := 300*nodes + 24*entries
	return max(1_600_000_000-shared, 0) / each
}

// makeRoom gives back the memory of earlier steps before one that takes much
// for these links. The collector would wait until the heap had doubled.
func makeRoom(links int) {
	if links > 4_000_000 {
		debug.FreeOSMemory()
	}
}
