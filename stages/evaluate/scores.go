package evaluate

import (
	"cmp"
	"errors"
	"math"
	"slices"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/stages"
	"github.com/reweave/reweave/stages/internal/graphs"
)

// measureScores counts the pairs that are listed. If the scores are
// probabilities, their total is the number of those that should be true links.
func measureScores(_ *stages.Env, _ Params, in inputs) (*data.Table, error) {
	listed := in.Scores.Listed()
	return oneRow(float64(in.Scores.Nodes.Len()), float64(listed.Len()), graphs.Sum(graphs.Weights(listed))), nil
}

// measureScoreAgreement compares two sets of scores over the nodes that either has,
// in ordered pairs if both are directed. A pair that is not listed scores 0.
//
// The agreement is Pearson's correlation of the scores over all the pairs.
// The overlap is Jaccard's index of the pairs that do not score 0.
func measureScoreAgreement(_ *stages.Env, _ Params, in inputs) (*data.Table, error) {
	first, second := in.Scores, in.Truth.(*data.Scores)
	all, apart := including(first.Nodes, second.Nodes)
	if apart {
		return nil, errors.New("the two sets of scores have no node id in common")
	}
	space := newPairSpace(all, first.Directed && second.Directed)
	a, errA := newListing(first, space)
	b, errB := newListing(second, space)
	var x, y []float64 // the two scores of each pair that either lists
	for _, entry := range a {
		x, y = append(x, entry.score), append(y, b.score(entry.Pair))
	}
	for _, entry := range b {
		if a.score(entry.Pair) == 0 {
			x, y = append(x, 0), append(y, entry.score)
		}
	}
	shared := float64(len(a) + len(b) - len(x))
	return oneRow(pearson(x, y, space.pairs), shared/float64(len(x)), shared), cmp.Or(errA, errB)
}

// pearson is the correlation of two lists, which zeros fill up to the length n. It is NaN if either is constant.
func pearson(x, y []float64, n int) float64 {
	meanX, meanY := graphs.Sum(x)/float64(n), graphs.Sum(y)/float64(n)
	zeros := float64(n - len(x))
	xx, xy, yy := float64(zeros*meanX*meanX), float64(zeros*meanX*meanY), float64(zeros*meanY*meanY)
	for i := range x {
		dx, dy := x[i]-meanX, y[i]-meanY
		xx += float64(dx * dx)
		xy += float64(dx * dy)
		yy += float64(dy * dy)
	}
	return min(max(xy/math.Sqrt(xx*yy), -1), 1)
}

// including adds to all the nodes of more that it lacks. The two are apart if both have nodes, but share none.
func including(all, more data.Nodes) (_ data.Nodes, apart bool) {
	positions := all.Find(more)
	lacking := graphs.Where(more.Len(), func(i int32) bool { return positions[i] < 0 })
	apart = all.Len() > 0 && more.Len() > 0 && len(lacking) == more.Len()
	return data.Nodes{IDs: slices.Concat(all.IDs, graphs.Pick(more.IDs, lacking))}, apart
}

// ratesOf lists the scored pairs, weighted by their rates if they have any.
func ratesOf(scores *data.Scores) data.Links {
	rates := scores.Listed()
	if scores.Rates != nil {
		rates.Weights = scores.Rates
	}
	return rates
}
