package simulate

import (
	"context"
	"math"

	"github.com/reweave/reweave/internal/random"
)

// MaxArrivals is the most that one simulation may produce. One that would
// clearly pass it is refused after a small sample of its cascades.
const MaxArrivals = 30_000_000

// leastArrivals is a lower bound on the arrivals from all sources: the mean
// size of a random sample, less four standard errors, times their number. The
// first sources would not do as a sample, since they are often the hubs. It
// stops once it knows on which side of the limit the total lies, or is precise.
func leastArrivals(ctx context.Context, model process, sources []int32, seed uint64) (least float64) {
	stream, one := random.New(seed), new(arrivals)
	var sum, squares float64
	for n := 1.0; ctx.Err() == nil; n++ {
		one.clear()
		model.spread(sources[stream.IntN(len(sources))], one)
		size := float64(len(one.node))
		sum, squares = sum+size, squares+float64(size*size)
		noise, scale := 4*math.Sqrt(squares), float64(len(sources))/n // a bound on the error, even if all sizes are alike
		least = (sum - noise) * scale
		if least > MaxArrivals || n >= 100 && (sum+noise)*scale < MaxArrivals || noise < sum/8 || sum > MaxArrivals/2 {
			break
		}
	}
	return least
}
