package evaluate

import (
	"cmp"
	"context"
	"errors"
	"math"
	"slices"
	"sort"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/internal/parallel"
	"github.com/reweave/reweave/internal/portable"
	"github.com/reweave/reweave/internal/progress"
	"github.com/reweave/reweave/internal/random"
	"github.com/reweave/reweave/stages"
	"github.com/reweave/reweave/stages/internal/graphs"
)

// Foresight says how well the next arrival in a cascade was foreseen.
// Both measures are NaN if there was no arrival to foresee.
type Foresight struct {
	HitsAt10 float64 // the share of arrivals that were ranked in the top ten
	MRR      float64 // the mean of 1/rank
	Arrivals int
}

// The constants of the rule in [Prediction].
const (
	window         = 50
	longest        = 200
	activityWeight = 1e-9
)

// Prediction judges scores by cascades that they have not seen. Before each
// arrival, from a cascade's second to its 200th, the nodes not yet reached are ranked by
//
//	Σ_lag rate(the node that came lag arrivals ago → j)/lag,  for lag = 1 … 50
//
// A pair's rate is its score, unless the scores have Rates. Ties go to the node
// that is more active in train, and otherwise share their places: both measures
// are then their means over all the orders of the tied nodes.
// Arrivals with equal times come in a random order, and those with no time are left out.
//
// Either scores or train may be nil. Without scores, activity alone ranks the nodes.
func Prediction(
	ctx context.Context, scores *data.Scores, train, test *data.Cascades, seed uint64, threads int,
) (Foresight, error) {
	f, number, err := newForecast(scores, train, test.Nodes)
	if err != nil {
		return Foresight{}, err
	}
	forecasters := make([]*forecaster, max(threads, 1))
	var sums Foresight
	rank := func(worker, c int) {
		if forecasters[worker] == nil {
			forecasters[worker] = &forecaster{forecast: f, score: slices.Clone(f.base), isTouched: make([]bool, len(f.base))}
		}
		forecasters[worker].follow(arrivalOrder(test, c, number, random.Split(seed, uint64(c))))
	}
	harmonic := []float64{0} // 1 + 1/2 + … + 1/n, for each n
	for n := range f.base {
		harmonic = append(harmonic, harmonic[n]+1/float64(n+1))
	}
	collect := func(worker, c int) {
		for _, rank := range forecasters[worker].ranks {
			tied := float64(rank.last - rank.ahead)
			sums.MRR += (harmonic[rank.last] - harmonic[rank.ahead]) / tied
			sums.HitsAt10 += float64(min(rank.last, 10)-min(rank.ahead, 10)) / tied
			sums.Arrivals++
		}
		progress.Report(ctx, float64(c+1)/float64(test.Len()))
	}
	err = parallel.InOrder(ctx, threads, test.Len(), rank, collect)
	return Foresight{sums.HitsAt10 / float64(sums.Arrivals), sums.MRR / float64(sums.Arrivals), sums.Arrivals}, err
}

// places are the ranks that a node shares with those that tie with it: from ahead + 1 to last.
type places struct{ ahead, last int }

// arrivalOrder lists the nodes of one cascade, under their new numbers, with ties in time shuffled.
func arrivalOrder(cascades *data.Cascades, c int, number []int32, seed uint64) []int32 {
	stream := random.New(seed)
	order := graphs.Pick(number, cascades.Node[cascades.FirstTimed(c):cascades.Start[c+1]])
	times := cascades.KnownTimes(c)
	firstTied := 0
	for a := range order {
		if a+1 == len(order) || times[a+1] != times[a] {
			random.Shuffle(&stream, order[firstTied:a+1])
			firstTied = a + 1
		}
	}
	return order[:min(len(order), longest)]
}

// forecast is what was learnt, about every node that the scores, train or test name.
type forecast struct {
	rates  *data.Adjacency
	base   []float64 // each node's score before any rate is added, which only breaks ties
	sorted []float64 // the same, in order
}

// newForecast also gives the number in the forecast of each of the tested nodes.
func newForecast(scores *data.Scores, train *data.Cascades, tested data.Nodes) (*forecast, []int32, error) {
	scores, train = cmp.Or(scores, new(data.Scores)), cmp.Or(train, new(data.Cascades))
	all, _ := including(scores.Nodes, train.Nodes)
	all, apart := including(all, tested)
	if apart {
		return nil, nil, errors.New("the held-out cascades have no node id in common with the other inputs")
	}
	rates := ratesOf(scores)
	rates.Weights = graphs.Weights(rates)
	highest := slices.Max(append(rates.Weights, 0)) // NaN if any is
	if math.IsNaN(highest) {
		return nil, nil, errors.New("a score is not a number")
	}
	f := &forecast{rates: data.NewAdjacency(all.Len(), rates, !scores.Directed), base: make([]float64, all.Len())}
	for _, node := range graphs.Pick(all.Find(train.Nodes), train.Node) {
		f.base[node]++
	}
	weight := activityWeight * min(1, cmp.Or(highest, 1)) // activity must not outweigh small rates, whatever their unit
	for i, count := range f.base {
		f.base[i] = weight * count / float64(max(len(train.Node), 1))
	}
	f.sorted = slices.Sorted(slices.Values(f.base))
	return f, all.Find(tested), nil
}

// forecaster is one thread's memory. Only the nodes that a cascade touches have
// their scores changed, so an arrival costs no more on a large network.
type forecaster struct {
	*forecast
	score     []float64
	isTouched []bool
	touched   []int32
	ranks     []places // in the last cascade
}

// follow ranks each arrival of a cascade but the first.
func (f *forecaster) follow(order []int32) {
	f.ranks = f.ranks[:0]
	for k := 1; k < len(order); k++ {
		f.touch(order[k-1])
		for _, j := range f.rates.Neighbours(order[k-1]) {
			f.touch(j)
		}
		for q := max(0, k-window); q < k; q++ {
			rates := f.rates.Weights[f.rates.Start[order[q]]:]
			lag := float64(k - q)
			for e, j := range f.rates.Neighbours(order[q]) {
				f.score[j] += rates[e] / lag
			}
		}
		for _, reached := range order[:k] {
			f.score[reached] = math.NaN() // neither above nor equal to any score
		}
		f.ranks = append(f.ranks, f.rankAndReset(f.score[order[k]]))
	}
	for _, i := range f.touched {
		f.isTouched[i] = false
	}
	f.touched = f.touched[:0]
}

func (f *forecaster) touch(i int32) {
	if !f.isTouched[i] {
		f.isTouched[i] = true
		f.touched = append(f.touched, i)
	}
}

// rankAndReset ranks a score among the base scores, and corrects that for the touched nodes.
func (f *forecaster) rankAndReset(score float64) places {
	below := sort.SearchFloat64s(f.sorted, score)
	upTo := sort.Search(len(f.sorted), func(i int) bool { return f.sorted[i] > score })
	ahead, last := len(f.sorted)-upTo, len(f.sorted)-below
	for _, i := range f.touched {
		ahead += portable.OneIf(f.score[i] > score) - portable.OneIf(f.base[i] > score)
		last += portable.OneIf(f.score[i] >= score) - portable.OneIf(f.base[i] >= score)
		f.score[i] = f.base[i]
	}
	return places{ahead, last}
}

func measurePrediction(env *stages.Env, _ Params, in inputs) (*data.Table, error) {
	test := in.Truth.(*data.Cascades)
	f, err := Prediction(env.Context, in.Scores, in.Cascades, test, env.Seed, env.Threads)
	row := []float64{f.HitsAt10, f.MRR, float64(f.Arrivals)}
	if err == nil && in.Scores != nil && in.Cascades != nil {
		noPairs := &data.Scores{Nodes: in.Scores.Nodes}
		f, err = Prediction(progress.Part(env.Context, 1, 1), noPairs, in.Cascades, test, env.Seed, env.Threads)
		row = append(row, f.HitsAt10, f.MRR)
	}
	return oneRow(row...), err
}
