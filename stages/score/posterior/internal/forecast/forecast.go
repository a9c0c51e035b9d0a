// Package forecast gives each likely pair of nodes a rate of its own, for
// cascades whose links are many and differ in strength.
//
// It takes the times as given, and models only who comes next, as Cox's partial
// likelihood does. The pull on a node j is
//
//	Σ rate(i, j)/lag(i)
//
// over the last 50 nodes i that were reached, where the lag counts arrivals. A
// waiting node comes next in proportion to the square of its pull, plus a
// background that follows its recent activity. The square lets several sources
// that agree count for more than one.
//
// Most pairs meet once or twice, which is too seldom to estimate a rate. So the
// rate is a regression on a description of the pair: how often, how closely and
// how lately the two met, whether their partners meet, and how active each is.
// It is trained to predict later cascades from earlier ones. Start reading at [Rates].
package forecast

import (
	"context"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/internal/parallel"
	"github.com/reweave/reweave/internal/portable"
	"github.com/reweave/reweave/internal/progress"
	"github.com/reweave/reweave/internal/random"
)

const (
	foldCount = 3 // how many stretches of cascades are trained on
	committee = 2 // how many regressions are trained, each in its own order, and averaged
)

// Rates gives the likely pairs their rates, up to a common factor. The cascades
// must be in the order in which they began, with equal times in a random order.
func Rates(ctx context.Context, c *data.Cascades, seed uint64, threads int) (data.Links, error) {
	var folds []*fold
	end := c.Len()
	for k := range foldCount {
		first := Latest(c, end)
		part := progress.Part(ctx, 0.5*float64(k)/foldCount, 0.5*float64(k+1)/foldCount)
		l, err := newFold(part, Head(c, end), first, threads)
		if err != nil {
			return data.Links{}, err
		}
		folds = append(folds, l)
		end = first
	}
	scale := standardise(folds)
	var members [committee]*weights
	err := parallel.For(ctx, threads, committee, func(_, k int) {
		stream := random.New(random.Split(seed, uint64(k)))
		members[k] = train(ctx, folds, firstWeights(scale, &stream), &stream)
	})
	if err != nil {
		return data.Links{}, err
	}
	progress.Report(ctx, 0.7)
	return rateAll(progress.Part(ctx, 0.7, 1), c, nil, threads, func(x *description) float32 {
		scale.apply(x)
		var sum float32
		var activations [hiddenUnits]float32
		for _, w := range members {
			sum += w.predict(x, &activations)
		}
		return sum / committee
	})
}

// Guess is a rougher [Rates] that needs no training. It learns from the cascades
// before first, and rates only the pairs whose source is in a later one.
func Guess(ctx context.Context, c *data.Cascades, first, threads int) (data.Links, error) {
	return rateAll(ctx, Head(c, first), sources(c, first), threads, func(x *description) float32 { return x[0] })
}

// rateAll lists the pairs of the wanted sources, or of all, with a function for the log of the rate.
func rateAll(
	ctx context.Context, c *data.Cascades, wanted []bool, threads int, logRate func(*description) float32,
) (data.Links, error) {
	partners := make([][]partner, c.Nodes.Len())
	err := newHistory(c).eachRow(ctx, wanted, threads, func(source int32, r *row) {
		rated := make([]partner, len(r.targets))
		for k, target := range r.targets {
			rated[k] = partner{target, float32(portable.Exp(float64(logRate(&r.pairs[k]))))}
		}
		partners[source] = rated
	})
	var links data.Links
	for source, rated := range partners {
		for _, p := range rated {
			links.Append(int32(source), p.node, float64(p.weight))
		}
	}
	return links, err
}
