// Package evaluate measures results: scores against the true network,
// cascades by themselves, and communities against a network or the true groups.
package evaluate

import (
	"errors"
	"fmt"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/stages"
)

// Params are the parameters of [Stage].
type Params struct {
	Per string `doc:"Give a row for each bin of probability (with scores), each community size (with a partition) or each degree (with a network), instead of one row in all." oneof:"bin,size,degree"`
}

type inputs struct {
	Scores    *data.Scores    `optional:"true" doc:"Scores of pairs, which with a true network give auc, precision and correlation."`
	Cascades  *data.Cascades  `optional:"true" doc:"Cascades, which alone give gini, cascades and mean_size."`
	Partition *data.Partition `optional:"true" doc:"Communities to measure."`
	Network   data.Graph      `optional:"true" doc:"The network that the communities divide, or one to measure alone."`
	Truth     data.Value      `optional:"true" doc:"The right answer: a network for scores; for a partition, another partition or a network with planted groups."`
}

// Stage chooses its measures by the inputs that it is given.
var Stage = stages.New(stages.Spec[Params, inputs, *data.Table]{
	Name: "evaluate",
	Doc:  "Measure scores, cascades, communities or a network. The inputs decide which measures apply.",
	Check: func(p Params, in stages.Kinds) (stages.Traits, error) {
		columns, err := columnsFor(p, in)
		return stages.Traits{Random: in["scores"] != "" && p.Per == "", Columns: columns}, err
	},
	Run: run,
})

var (
	accuracyColumns    = []string{"auc", "precision", "correlation"}
	calibrationColumns = []string{"bin", "predicted", "observed", "pairs"}
	cascadeColumns     = []string{"gini", "cascades", "mean_size"}
)

func columnsFor(p Params, in stages.Kinds) ([]string, error) {
	switch scores, cascades := in["scores"] != "", in["cascades"] != ""; {
	case scores && (in["truth"] != data.KindNetwork || len(in) > 2):
		return nil, errors.New("scores need a one-mode network as truth, and no other input: from: {scores: …, truth: …}")
	case scores && p.Per == "":
		return accuracyColumns, nil
	case scores && p.Per == "bin":
		return calibrationColumns, nil
	case cascades && len(in) > 1:
		return nil, errors.New("cascades are measured alone; give the other inputs a cell of their own")
	case cascades && p.Per == "":
		return cascadeColumns, nil
	case scores || cascades || p.Per == "bin":
		return nil, stages.Blame("per", "%s does not go with these inputs: bin needs scores, size a partition, and degree a network", p.Per)
	case in["partition"] == "" && in["network"] == "":
		return nil, errors.New("nothing to measure: give scores, cascades, a partition or a network")
	}
	return communityColumns(in, p.Per)
}

func run(env *stages.Env, p Params, in inputs) (*data.Table, error) {
	if c := in.Cascades; c != nil {
		gini, err := Gini(env.Context, c)
		return numberTable(cascadeColumns, []float64{gini, float64(c.Len()), float64(len(c.Node)) / float64(c.Len())}), err
	}
	if in.Scores == nil {
		return Communities(in.Partition, in.Network, in.Truth, p.Per)
	}
	truth, ok := in.Truth.(*data.Network)
	if !ok {
		return nil, fmt.Errorf("scores need a %s as truth", data.KindNetwork)
	}
	in.Scores = closed(in.Scores, truth)
	if t, _, err := newTarget(in.Scores.Nodes, truth); err == nil && t.nodes < max(in.Scores.Nodes.Len(), truth.Nodes.Len()) {
		env.Notef("measured over the %d nodes that the scores (%d) and the truth (%d) share, which have %d of the %d true links",
			t.nodes, in.Scores.Nodes.Len(), truth.Nodes.Len(), len(t.links), truth.Links.Len())
	}
	if in.Scores.Directed && !truth.Directed {
		env.Notef("the truth is undirected, so each pair took the higher of its two scores")
	}
	if p.Per == "bin" {
		return Calibration(in.Scores, truth)
	}
	a, err := Reconstruction(in.Scores, truth, env.Seed)
	return numberTable(accuracyColumns, []float64{a.AUC, a.Precision, a.Correlation}), err
}

func numberTable(names []string, rows ...[]float64) *data.Table {
	t := &data.Table{Columns: make([]data.Column, len(names))}
	for i, name := range names {
		t.Columns[i] = data.Numbers(name, make([]float64, len(rows))...)
		for r, row := range rows {
			t.Columns[i].Numbers[r] = row[i]
		}
	}
	return t
}
