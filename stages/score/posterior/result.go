package posterior

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/data/table"
	"github.com/reweave/reweave/internal/random"
	"github.com/reweave/reweave/stages/internal/graphs"
)

// Result is the scores, and what was learned on the way.
type Result struct {
	// Scores lists the plausible pairs, best first. Its Meaning says how to read a score.
	Scores    *data.Scores
	Diagnosis Diagnosis
	// Method is the one that made the scores: Bayes or Forecast.
	Method string
	// Links is the expected number of links. It is 0 in a forecast, and if
	// the answer is Chance; the scores then still rank the pairs.
	Links float64
	// Beta is the probability that a link passes a cascade on, and Delay the median time that it
	// takes, in the unit of the input. They are 0 in a forecast, and if the tests found no spreading.
	Beta, Delay float64
	// Outside is the share of arrivals, sources aside, that Bayes puts down to causes other than links.
	Outside float64
	// Wild lists the times that were taken to be unknown.
	Wild []WildTime

	steps bool // whether the times of the input are steps
}

// String says in one line what was learned.
func (r *Result) String() string {
	switch {
	case r.Scores.Pairs.Len() == 0:
		return "no links, since no node is reached after another"
	case r.Diagnosis.Answer == Chance:
		return "no links"
	case r.Method == Forecast:
		return fmt.Sprintf("rates for %d pairs", r.Scores.Pairs.Len())
	case r.Diagnosis.Answer == Association:
		return fmt.Sprintf("about %.0f associations", r.Links)
	}
	delay := fmt.Sprintf("%.3g", r.Delay)
	if r.steps {
		delay += " (in steps)"
	}
	return fmt.Sprintf("about %.0f links, β = %.2g, median delay %s, %.0f%% of arrivals from outside the network",
		r.Links, r.Beta, delay, 100*r.Outside)
}

// meaning says how to read a score. It is a probability only if the posterior's model fits.
func (r *Result) meaning() string {
	const onlyRanks = "A score of bayes only ranks the pairs here, since "
	switch {
	case r.Method == Forecast:
		return "A score of forecast is the number of arrivals that the pair accounts for when predicting who comes next."
	case r.Diagnosis.Answer != Spreading:
		return onlyRanks + "it assumes spreading, which the cascades do not show."
	case r.Outside > mostOutside:
		return onlyRanks + "more than a tenth of the arrivals come from outside the network."
	}
	return "A score of bayes is the probability of a link, provided that the times are exact."
}

// Best is how many pairs are worth keeping: none if the answer is Chance, and otherwise the expected number of
// links. A forecast has no such number, so it keeps 5 for each node. If it is directed, it is meant for
// predictions, which need the weak pairs too, so it keeps all.
func (r *Result) Best() int {
	const perNode = 5
	switch {
	case r.Method == Bayes || r.Diagnosis.Answer == Chance:
		return int(math.Round(r.Links))
	case r.Scores.Directed:
		return r.Scores.Pairs.Len()
	}
	return min(perNode*r.Scores.Nodes.Len(), r.Scores.Pairs.Len())
}

// Head returns the n best pairs, or all if there are fewer.
func (r *Result) Head(n int) *data.Scores {
	return pick(r.Scores, table.Range(0, min(n, r.Scores.Pairs.Len())))
}

// conclude sorts the pairs, and says what their scores mean.
// Ties go by rate and then by lot, since the order of the nodes may give the answer away.
func (r *Result) conclude(stream *random.Stream) {
	s := r.Scores
	scores, rates := s.Pairs.Weights, data.Links{Weights: s.Rates}
	order := table.Range(0, len(scores))
	random.Shuffle(stream, order)
	slices.SortFunc(order, func(a, b int32) int {
		if scores[a] != scores[b] {
			return cmp.Compare(scores[b], scores[a])
		}
		return cmp.Compare(rates.Weight(int(b)), rates.Weight(int(a)))
	})
	r.Scores = pick(s, order)
	r.Scores.Meaning = r.meaning()
}

// pick copies some scores, with only the pairs at some positions.
func pick(s *data.Scores, positions []int32) *data.Scores {
	picked := *s
	picked.Pairs.From = graphs.Pick(s.Pairs.From, positions)
	picked.Pairs.To = graphs.Pick(s.Pairs.To, positions)
	picked.Pairs.Weights = graphs.Pick(s.Pairs.Weights, positions)
	picked.Rates = graphs.Pick(s.Rates, positions)
	return &picked
}
