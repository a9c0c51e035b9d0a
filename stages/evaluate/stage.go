// Package evaluate measures results: scores against the truth, communities
// against a network or the true groups, and networks and cascades by themselves.
//
// The table of measurements in stage.go says which inputs give which columns,
// and leads to the code for each. docs/measures.md defines every measure.
package evaluate

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/data/table"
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

// measurement is one kind of table that the stage gives. Its lists are words, with spaces between them.
type measurement struct {
	per             string
	needs, optional string // inputs
	truth           string // the kinds that the truth may have
	usage           string // the same, for an error message
	random          bool   // it breaks ties at random
	// columns names the columns in order, unless they depend on the data. An optional input may add more.
	columns string
	more    map[string]string
	run     func(*stages.Env, Params, inputs) (*data.Table, error)
}

var measurements = []measurement{
	{
		needs: "scores truth", truth: "network", optional: "network", usage: "{scores, truth: a one-mode network}",
		columns: "auc precision correlation", random: true, run: measureAccuracy,
	},
	{
		needs: "scores truth", truth: "cascades", optional: "cascades", usage: "{scores, truth: cascades}",
		columns: "hits_at_10 mrr arrivals", more: map[string]string{"cascades": "activity_hits_at_10 activity_mrr"},
		random: true, run: measurePrediction,
	},
	{
		needs: "cascades truth", truth: "cascades", usage: "{cascades, truth: cascades}",
		columns: "hits_at_10 mrr arrivals", random: true, run: measurePrediction,
	},
	{
		needs: "scores truth", truth: "scores", usage: "{scores, truth: scores}",
		columns: "agreement overlap shared", run: measureScoreAgreement,
	},
	{
		needs: "partition", optional: "network truth", truth: "partition network two-mode",
		usage:   "{partition}, with its network, a truth (a partition or a network) or both",
		columns: "groups largest median_size pairs", run: measurePartition,
		more: map[string]string{"network": "modularity conductance", "truth": "nmi ami ari"},
	},
	{
		needs: "network", usage: "{network}",
		columns: "nodes edges mean_degree total_weight max_weight", run: measureNetwork,
	},
	{needs: "scores", usage: "{scores}", columns: "nodes links total_score", run: measureScores},
	{needs: "cascades", usage: "{cascades}", columns: "gini cascades mean_size", run: measureCascades},
	{
		per: "bin", needs: "scores truth", truth: "network", optional: "network",
		usage: "{scores, truth: a one-mode network}", columns: "bin predicted observed pairs", run: perBin,
	},
	{per: "degree", needs: "network", usage: "{network}", columns: "degree count share", run: perDegree},
	{
		per: "size", needs: "partition", optional: "network", usage: "{partition} or {partition, network}",
		columns: "size count share", more: conductance, run: perSize,
	},
	{
		per: "community", needs: "partition", optional: "network", usage: "{partition} or {partition, network}",
		columns: "community size members", more: conductance, run: perCommunity,
	},
	{per: "node", needs: "network", optional: "partition", usage: "{network} or {network, partition}", run: perNode},
	{per: "node", needs: "scores", usage: "{scores}", run: perScoredNode},
}

var (
	conductance = map[string]string{"network": "conductance"}
	inputNames  = []string{"scores", "cascades", "partition", "network", "truth"} // as in the type inputs
)

// choose finds the measurement for some inputs, and its columns. Failing that, it says which inputs would do.
func choose(per string, given stages.Kinds) (_ measurement, columns []string, _ error) {
	var usages []string
	for _, m := range measurements {
		fits := m.per == per && strings.Contains(m.truth, string(given["truth"]))
		for _, name := range inputNames {
			isGiven := given[name] != ""
			fits = fits && (isGiven == strings.Contains(m.needs, name) || strings.Contains(m.optional, name))
			if fits && isGiven {
				m.columns += " " + m.more[name]
			}
		}
		if fits {
			return m, strings.Fields(m.columns), nil
		}
		if m.per == per {
			usages = append(usages, m.usage)
		}
	}
	usage := strings.Join(usages, "; or ")
	err := fmt.Errorf("no measure takes these inputs; use from: %s", usage)
	if per != "" {
		err = stages.Blame("per", "%s needs from: %s", per, usage)
	} else if len(given) == 0 {
		err = errors.New("nothing to measure: give scores, cascades, a partition or a network")
	}
	return measurement{}, nil, err
}

func check(p Params, in stages.Kinds) (stages.Traits, error) {
	m, columns, err := choose(p.Per, in)
	ofNodes := p.Per == "node" && in["network"] != ""
	switch {
	case err != nil:
	case in["scores"] != "" && in["network"] == data.KindTwoMode:
		err = errors.New("beside scores, the input network must be one-mode")
	case p.Attribute != "" && (in["partition"] == "" || in["truth"] == ""):
		err = stages.Blame("attribute", "needs from: {partition, truth}, where the truth has the attribute")
	case len(p.Measures) > 0 && !ofNodes:
		err = stages.Blame("measures", "needs per: node and a network; a table cell chooses among other measures")
	case p.AllMembers && p.Per != "community":
		err = stages.Blame("all_members", "needs per: community")
	case p.Sources > 0 && !ofNodes:
		err = stages.Blame("sources", "needs per: node and a network")
	case slices.ContainsFunc(p.Measures, isRole) && in["partition"] == "":
		err = stages.Blame("measures", "participation and within_z need a partition")
	}
	traits := stages.Traits{Random: m.random || p.Sources > 0}
	if len(columns) > 0 {
		traits.Columns = columns
	}
	return traits, err
}

func run(env *stages.Env, p Params, in inputs) (*data.Table, error) {
	given := stages.Kinds{}
	for i, name := range inputNames {
		if input := reflect.ValueOf(in).Field(i); !input.IsNil() {
			given[name] = input.Interface().(data.Value).Kind()
		}
	}
	m, columns, err := choose(p.Per, given)
	if err != nil {
		return nil, err
	}
	rows, err := m.run(env, p, in)
	if err != nil {
		return nil, err
	}
	for i, name := range columns {
		rows.Columns[i].Name = name
	}
	return rows, nil
}

// oneRow makes a table of some numbers. Its measurement names the columns.
func oneRow(values ...float64) *data.Table {
	columns := make([]data.Column, len(values))
	for i := range values {
		columns[i].Numbers = values[i : i+1 : i+1]
	}
	return table.New(columns...)
}
