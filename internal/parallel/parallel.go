// Package parallel spreads a loop over threads.
package parallel

import (
	"context"
	"sync"
	"sync/atomic"
)

// For calls do for each i below n on up to threads goroutines, and stops early
// if ctx ends. worker, which is below max(threads, 1), tells them apart, so
// that each can keep its own scratch memory.
func For(ctx context.Context, threads, n int, do func(worker, i int)) error {
	var next atomic.Int64
	work := func(worker int) {
		for i := int(next.Add(1)) - 1; i < n && ctx.Err() == nil; i = int(next.Add(1)) - 1 {
			do(worker, i)
		}
	}
	var helpers sync.WaitGroup
	for worker := 1; worker < min(threads, n); worker++ {
		helpers.Go(func() { work(worker) })
	}
	work(0)
	helpers.Wait()
	return ctx.Err()
}
