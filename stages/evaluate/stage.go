// Package evaluate measures results: scores against the truth, communities
// against a network or the true groups, and networks and cascades by themselves.
//
// The table of measurements in stage.go says which inputs give which columns,
// and leads to the code for each. docs/measures.md defines every measure.
package evaluate

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/stages"
)

// Params are the parameters of [Stage].
type Params struct {
	Per        string   `doc:"Give a row for each node, community, community size, degree or bin of probability, instead of one row in all." oneof:"node,community,size,degree,bin"`
	Attribute  string   `doc:"The attribute of the truth's nodes that gives their true groups."`
	Measures   []string `doc:"With per: node, the measures to give, if not all. On a large network betweenness takes by far the longest." oneof:"degree,in_degree,out_degree,strength,pagerank,betweenness,core,participation,within_z"`
	Sources    int      `doc:"With per: node, estimate betweenness from this many random nodes. With 0 it is exact." min:"0"`
	AllMembers bool     `doc:"With per: community, name every member, the main ones first."`
}

type inputs struct {
	Scores    *data.Scores    `optional:"true" doc:"Scores of pairs to measure."`
	Cascades  *data.Cascades  `optional:"true" doc:"Cascades to measure alone or, beside held-out ones, those that were learnt from."`
	Partition *data.Partition `optional:"true" doc:"Communities to measure."`
	Network   data.Graph      `optional:"true" doc:"The network that the communities divide, one to measure alone or, beside held-out links, the one that was learnt from."`
	Truth     data.Value      `optional:"true" doc:"For scores: the true network, held-out cascades or other scores. For a partition: another, or a network with planted groups or an attribute."`
}

// Stage chooses its measures by the inputs that it is given.
var Stage = stages.New(stages.Spec[Params, inputs, *data.Table]{
	Name:  "evaluate",
	Doc:   "Measures scores, cascades, communities or a network. The inputs decide which measures apply.",
	Check: check,
	Run:   run,
})

// measurement is one kind of table that the stage gives.
type measurement struct {
	per      string
	needs    inputSet
	optional inputSet
	usage    string // the inputs, for an error message
	random   bool   // it breaks ties at random
	// columns names the columns. It is nil if they depend on the data.
	columns func(inputSet) []string
	run     func(*stages.Env, Params, inputs) (*data.Table, error)
}

var measurements = []measurement{
	{
		needs: hasScores | trueNetwork, optional: hasNetwork, usage: "{scores, truth: a one-mode network}", random: true,
		columns: always(accuracyColumns), run: measureAccuracy,
	},
	{
		needs: hasScores | trueCascades, optional: hasCascades, usage: "{scores, truth: cascades}", random: true,
		columns: predictionColumns, run: measurePrediction,
	},
	{
		needs: hasCascades | trueCascades, usage: "{cascades, truth: cascades}", random: true,
		columns: predictionColumns, run: measurePrediction,
	},
	{
		needs: hasScores | trueScores, usage: "{scores, truth: scores}",
		columns: always(scoreAgreementColumns), run: measureScoreAgreement,
	},
	{
		needs: hasPartition, optional: hasNetwork | trueGroups,
		usage:   "{partition}, with its network, a truth (a partition or a network) or both",
		columns: partitionColumns, run: measurePartition,
	},
	{needs: hasNetwork, usage: "{network}", columns: always(networkColumns), run: measureNetwork},
	{needs: hasScores, usage: "{scores}", columns: always(scoreColumns), run: measureScores},
	{needs: hasCascades, usage: "{cascades}", columns: always(cascadeColumns), run: measureCascades},
	{
		per: "bin", needs: hasScores | trueNetwork, optional: hasNetwork, usage: "{scores, truth: a one-mode network}",
		columns: always(calibrationColumns), run: measureCalibration,
	},
	{per: "degree", needs: hasNetwork, usage: "{network}", columns: always(degreeColumns), run: perDegree},
	{
		per: "size", needs: hasPartition, optional: hasNetwork, usage: "{partition} or {partition, network}",
		columns: withConductance("size", "count", "share"), run: perSize,
	},
	{
		per: "community", needs: hasPartition, optional: hasNetwork, usage: "{partition} or {partition, network}",
		columns: withConductance("community", "size", "members"), run: perCommunity,
	},
	{per: "node", needs: hasNetwork, optional: hasPartition, usage: "{network} or {network, partition}", run: perNode},
	{per: "node", needs: hasScores, usage: "{scores}", run: perScoredNode},
}

func always(names []string) func(inputSet) []string {
	return func(inputSet) []string { return names }
}

// inputSet says which inputs are connected, and of what kind the truth is.
type inputSet uint

const (
	hasScores inputSet = 1 << iota
	hasCascades
	hasPartition
	hasNetwork
	trueNetwork
	trueTwoMode
	truePartition
	trueScores
	trueCascades
	otherTruth

	trueGroups = trueNetwork | trueTwoMode | truePartition
)

func (s inputSet) has(some inputSet) bool { return s&some != 0 }

func connected(scores, cascades, partition, network bool, truth data.Kind) inputSet {
	var set inputSet
	for i, has := range [...]bool{scores, cascades, partition, network} {
		if has {
			set |= 1 << i
		}
	}
	switch truth {
	case "":
		return set
	case data.KindNetwork:
		return set | trueNetwork
	case data.KindTwoMode:
		return set | trueTwoMode
	case data.KindPartition:
		return set | truePartition
	case data.KindScores:
		return set | trueScores
	case data.KindCascades:
		return set | trueCascades
	}
	return set | otherTruth
}

func (in inputs) set() inputSet {
	var truth data.Kind
	if in.Truth != nil {
		truth = in.Truth.Kind()
	}
	return connected(in.Scores != nil, in.Cascades != nil, in.Partition != nil, in.Network != nil, truth)
}

// choose finds the measurement for these inputs, or says which inputs would do.
func choose(per string, given inputSet) (*measurement, error) {
	for i := range measurements {
		m := &measurements[i]
		if m.per == per && given&^m.optional == m.needs {
			return m, nil
		}
	}
	var usages []string
	for _, m := range measurements {
		if m.per == per {
			usages = append(usages, m.usage)
		}
	}
	usage := strings.Join(usages, "; or ")
	switch {
	case per != "":
		return nil, stages.Blame("per", "%s needs from: %s", per, usage)
	case given == 0:
		return nil, errors.New("nothing to measure: give scores, cascades, a partition or a network")
	}
	return nil, fmt.Errorf("no measure takes these inputs; use from: %s", usage)
}

func check(p Params, in stages.Kinds) (stages.Traits, error) {
	has := func(input string) bool { return in[input] != "" }
	given := connected(has("scores"), has("cascades"), has("partition"), has("network"), in["truth"])
	m, err := choose(p.Per, given)
	if err != nil {
		return stages.Traits{}, err
	}
	ofNodes := p.Per == "node" && given.has(hasNetwork)
	switch {
	case given.has(hasScores) && in["network"] == data.KindTwoMode:
		err = errors.New("beside scores, the input network must be one-mode")
	case p.Attribute != "" && (!given.has(hasPartition) || !given.has(trueGroups)):
		err = stages.Blame("attribute", "needs from: {partition, truth}, where the truth has the attribute")
	case len(p.Measures) > 0 && !ofNodes:
		err = stages.Blame("measures", "needs per: node and a network; a table cell chooses among other measures")
	case p.AllMembers && p.Per != "community":
		err = stages.Blame("all_members", "needs per: community")
	case p.Sources > 0 && !ofNodes:
		err = stages.Blame("sources", "needs per: node and a network")
	case slices.ContainsFunc(p.Measures, isRole) && !given.has(hasPartition):
		err = stages.Blame("measures", "participation and within_z need a partition")
	}
	traits := stages.Traits{Random: m.random || p.Sources > 0}
	if m.columns != nil {
		traits.Columns = m.columns(given)
	}
	return traits, err
}

func run(env *stages.Env, p Params, in inputs) (*data.Table, error) {
	m, err := choose(p.Per, in.set())
	if err != nil {
		return nil, err
	}
	return m.run(env, p, in)
}

// oneRow makes a table with a number under each name.
func oneRow(names []string, values ...float64) *data.Table {
	table := &data.Table{Columns: make([]data.Column, len(names))}
	for i, name := range names {
		table.Columns[i] = data.Numbers(name, values[i:i+1:i+1]...)
	}
	return table
}
