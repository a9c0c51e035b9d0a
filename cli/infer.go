package cli

import (
	"cmp"
	_ "embed"

	"github.com/urfave/cli/v2"

	"github.com/reweave/reweave/cli/internal/shortcut"
	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/stages/load"
	"github.com/reweave/reweave/stages/score"
)

//go:embed infer.yaml
var inferNotebook []byte

// inferCommand rebuilds a network from cascades.
func inferCommand(all stageSet) *cli.Command {
	forNetworks := []string{
		"directed", "relation", "source", "target", "weight", "weighted", "min_degree", "min_degree_second", "giant",
	}
	return shortcut.Shortcut{
		Name:     "infer",
		Usage:    "rebuild a network from cascades: source,target,score, best first",
		Argument: "CASCADES",
		Title:    "The network behind",
		Template: inferNotebook,
		Uses: []shortcut.Use{
			{Stage: load.Stage, Fixed: shortcut.Settings{"kind": "cascades"}, Hidden: hiddenLoadParams(forNetworks...)},
			{Stage: score.Stage, Fixed: shortcut.Settings{"best": "true"}, Hidden: []string{"best"}},
		},
		Adapt:       adaptInfer,
		AdaptReport: adaptInferReport,
	}.Command(all)
}

// adaptInfer has the page diagnose the arrivals that are scored.
func adaptInfer(_ *cli.Context, n *shortcut.Notebook) {
	n.Choices["untimed"] = cmp.Or(n.Settings["score"]["untimed"], "keep")
	n.Examined = "answer"
}

// adaptInferReport leaves out the cells that need pairs if there are none, and those on influence if nothing spreads.
func adaptInferReport(c *cli.Context, n *shortcut.Notebook, values shortcut.Values) {
	scores := values["result"].(*data.Scores)
	showDetails(c, n, scores.Nodes)
	n.Lists["influence-columns"] = []string{"node", "influence"} // and not the attributes
	if scores.Nodes.Labels != nil {
		n.Lists["influence-columns"] = []string{"node", "node_label", "influence"}
	}
	empty := scores.Pairs.Len() == 0
	if empty {
		n.Omit("id: details", "id: groups", "id: members", "id: bars")
		n.Omit("figure: network", "figure: scores", "figure: checks")
		n.Omit("table: communities", "table: result")
	}
	if empty || values["answer"].Table().Columns[0].Texts[0] != "spreading" {
		n.Omit("id: influence", "id: influential", "table: influential")
	}
}
