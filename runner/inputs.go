package runner

import (
	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/data/table"
	"github.com/reweave/reweave/pipelines"
	"github.com/reweave/reweave/stages"
)

// A fetcher gives the result of a feeder. A job that is being scheduled uses [Run.shared], which keeps one
// copy for all readers. A job that is made again after the feeder's value was freed uses [Run.restore].
type fetcher func(job int) (data.Value, error)

// inputValues gives what a stage gets for each input, which is nil if the cell leaves it out.
func inputValues(env *stages.Env, step *pipelines.Step, job int, fetch fetcher) ([]data.Value, error) {
	inputs := make([]data.Value, len(step.Inputs))
	for i, input := range step.Inputs {
		feeders := step.FeedersOf(job, i)
		var gathered []*data.Table
		for _, feeder := range feeders {
			result, err := fetch(int(feeder))
			if err != nil {
				return nil, blame(int(feeder), err)
			}
			inputs[i] = input.Source(feeder).Pick(result)
			if input.Gathered != nil {
				gathered = append(gathered, data.Details(inputs[i]))
			}
		}
		if input.Gathered != nil {
			inputs[i] = gather(env, input, feeders, gathered)
		}
	}
	return inputs, nil
}

// gather makes one table of the tables of some feeders, with the gathered axes as its first columns.
func gather(env *stages.Env, input pipelines.Input, feeders []int32, tables []*data.Table) *data.Table {
	// The feeders come in the order of input.From.
	var points []*data.Table
	for _, source := range input.From {
		var rows []int32
		for _, feeder := range feeders {
			if input.Source(feeder) == source {
				rows = append(rows, feeder-int32(source.Step.First))
			}
		}
		points = append(points, table.Pick(table.Select(source.Step.Points, input.Gathered...), rows))
	}
	stacked := table.Stack(table.Plain(table.Concat(points...)), tables)
	for i, axis := range input.Gathered {
		if name := stacked.Columns[i].Name; name != axis {
			env.Notef("the results have a column %s of their own, so the gathered axis is named %s", axis, name)
		}
	}
	return stacked
}
