package evaluate

import (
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
	ranks := make([][]places, len(forecasters))
	harmonic := make([]float64, len(f.base)+1) // 1 + 1/2 + … + 1/n, for each n
	for n := range f.base {
		harmonic[n+1] = harmonic[n] + 1/float64(n+1)
	}
	var hits, reciprocals runningMean
	rank := func(worker, c int) {
		if forecasters[worker] == nil {
			forecasters[worker] = newForecaster(f)
		}
		order := arrivalOrder(test, c, number, random.Split(seed, uint64(c)))
		ranks[worker] = forecasters[worker].appendRanks(ranks[worker][:0], order)
	}
	collect := func(worker, c int) {
		for _, rank := range ranks[worker] {
			tied := float64(rank.last - rank.ahead)
			reciprocals.add((harmonic[rank.last] - harmonic[rank.ahead]) / tied)
			hits.add(float64(min(rank.last, 10)-min(rank.ahead, 10)) / tied)
		}
		progress.Report(ctx, float64(c+1)/float64(test.Len()))
	}
	err = parallel.InOrder(ctx, threads, test.Len(), rank, collect)
	return Foresight{HitsAt10: hits.value(), MRR: reciprocals.value(), Arrivals: int(hits.count)}, err
}

// places are the ranks that a node shares with those that tie with it: from ahead + 1 to last.
type places struct{ ahead, last int }

// arrivalOrder lists the nodes of one cascade, under their new numbers, with ties in time shuffled.
func arrivalOrder(cascades *data.Cascades, c int, number []int32, seed uint64) []int32 {
	stream := random.New(seed)
	nodes, times := cascades.Arrivals(c)
	var order []int32
	firstTied := 0
	for a, node := range nodes {
		if math.IsNaN(times[a]) {
			continue
		}
		order = append(order, number[node])
		if a+1 == len(nodes) || times[a+1] != times[a] {
			random.Shuffle(&stream, order[firstTied:])
			firstTied = len(order)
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
	all := data.Nodes{}
	var rates data.Links
	if scores != nil {
		all.IDs = scores.Nodes.IDs
		rates = ratesOf(scores)
	}
	var active []int32
	if train != nil {
		all, active = including(all, train.Nodes)
	}
	known := all.Len()
	all, number := including(all, tested)
	if known > 0 && len(number) > 0 && int(slices.Min(number)) >= known {
		return nil, nil, errors.New("the held-out cascades have no node id in common with the other inputs")
	}
	if slices.ContainsFunc(rates.Weights, math.IsNaN) {
		return nil, nil, errors.New("a score is not a number")
	}
	f := &forecast{
		rates: data.NewAdjacency(all.Len(), rates, scores != nil && !scores.Directed),
		base:  make([]float64, all.Len()),
	}
	if train != nil && len(train.Node) > 0 {
		for _, node := range train.Node {
			f.base[active[node]]++
		}
		// Activity must not outweigh small rates, whatever their unit.
		weight := activityWeight
		if len(rates.Weights) > 0 && slices.Max(rates.Weights) > 0 {
			weight *= min(1, slices.Max(rates.Weights))
		}
		for i, count := range f.base {
			f.base[i] = weight * count / float64(len(train.Node))
		}
	}
	f.sorted = slices.Sorted(slices.Values(f.base))
	return f, number, nil
}

// including adds to all the nodes of more that it lacks, and gives the position of each of more.
func including(all, more data.Nodes) (data.Nodes, []int32) {
	positions := all.Find(more)
	ids := slices.Clip(all.IDs)
	for i, position := range positions {
		if position < 0 {
			positions[i] = int32(len(ids))
			ids = append(ids, more.IDs[i])
		}
	}
	return data.Nodes{IDs: ids}, positions
}

// ratesOf lists the scored pairs, weighted by their rates if they have any.
func ratesOf(scores *data.Scores) data.Links {
	rates := scores.Listed()
	if scores.Rates != nil {
		rates.Weights = scores.Rates
	}
	return rates
}

// forecaster is one thread's memory. Only the nodes that a cascade touches have
// their scores changed, so an arrival costs no more on a large network.
type forecaster struct {
	*forecast
	score     []float64
	isTouched []bool
	touched   []int32
}

func newForecaster(f *forecast) *forecaster {
	return &forecaster{forecast: f, score: slices.Clone(f.base), isTouched: make([]bool, len(f.base))}
}

// appendRanks appends the rank of each arrival but the first.
func (f *forecaster) appendRanks(ranks []places, order []int32) []places {
	weights := data.Links{Weights: f.rates.Weights}
	for k := 1; k < len(order); k++ {
		f.touch(order[k-1])
		for _, j := range f.rates.Neighbours(order[k-1]) {
			f.touch(j)
		}
		for q := max(0, k-window); q < k; q++ {
			first := int(f.rates.Start[order[q]])
			lag := float64(k - q)
			for e, j := range f.rates.Neighbours(order[q]) {
				f.score[j] += weights.Weight(first+e) / lag
			}
		}
		for _, reached := range order[:k] {
			f.score[reached] = math.NaN() // neither above nor equal to any score
		}
		ranks = append(ranks, f.rankAndReset(f.score[order[k]]))
	}
	for _, i := range f.touched {
		f.isTouched[i] = false
	}
	f.touched = f.touched[:0]
	return ranks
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

func predictionColumns(given inputSet) []string {
	names := []string{"hits_at_10", "mrr", "arrivals"}
	if given.has(hasScores) && given.has(hasCascades) {
		names = append(names, "activity_hits_at_10", "activity_mrr")
	}
	return names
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
	if err != nil {
		return nil, err
	}
	return oneRow(predictionColumns(in.set()), row...), nil
}
