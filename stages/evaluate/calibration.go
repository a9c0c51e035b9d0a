package evaluate

import (
	"errors"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/data/table"
	"github.com/reweave/reweave/stages"
)

// Calibration sorts the pairs into ten bins by a score that is a probability.
// For each bin with any pairs it gives the midpoint (bin), their mean score
// (predicted), the share that are links (observed) and their number (pairs).
// Nodes and directions are matched as in [Reconstruction].
func Calibration(scores *data.Scores, truth *data.Network) (*data.Table, error) {
	return run(new(stages.Env), Params{Per: "bin"}, inputs{Scores: scores, Truth: truth})
}

func perBin(env *stages.Env, _ Params, in inputs) (*data.Table, error) {
	const bins = 10
	t, err := targetOf(env, in)
	if err != nil {
		return nil, err
	}
	listed, err := t.listing(in.Scores)
	if err != nil {
		return nil, err
	}
	var sum, links, pairs [bins]float64
	bin := func(score float64) int { return min(int(score*bins), bins-1) }
	pairs[0] = float64(t.pairs - len(listed))
	for _, entry := range listed {
		if entry.score < 0 || entry.score > 1 {
			return nil, errors.New("per: bin needs scores that are probabilities, such as those of method: bayes")
		}
		sum[bin(entry.score)] += entry.score
		pairs[bin(entry.score)]++
	}
	for _, p := range t.links {
		links[bin(listed.score(p))]++
	}
	rows := table.New(make([]data.Column, 4)...)
	for b, n := range pairs {
		for i, value := range []float64{(float64(b) + 0.5) / bins, sum[b] / n, links[b] / n, n} {
			if n > 0 {
				rows.Columns[i].Numbers = append(rows.Columns[i].Numbers, value)
			}
		}
	}
	return rows, nil
}
