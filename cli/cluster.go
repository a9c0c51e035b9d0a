package cli

import (
	"cmp"
	_ "embed"

	"github.com/urfave/cli/v2"

	"github.com/reweave/reweave/cli/internal/shortcut"
	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/stages/cluster"
	"github.com/reweave/reweave/stages/load"
)

//go:embed cluster.yaml
var clusterNotebook []byte

// clusterCommand finds the communities of a network.
func clusterCommand(all stageSet) *cli.Command {
	return shortcut.Shortcut{
		Name:     "cluster",
		Usage:    "find the communities of a network: node,community",
		Argument: "NETWORK",
		Title:    "The communities of",
		Template: clusterNotebook,
		Uses: []shortcut.Use{
			{Stage: load.Stage, Hidden: hiddenLoadParams(append(cascadeParams(), "min_degree_second")...)},
			{Stage: cluster.Stage, Hidden: []string{"both", "onto"}},
		},
		Adapt: func(_ *cli.Context, n *shortcut.Notebook) {
			n.Links = "network"
			n.Examined = "network"
			n.Lists["categories"] = []string{""} // until the file has been read
		},
		AdaptReport: func(c *cli.Context, n *shortcut.Notebook, values shortcut.Values) {
			showPartitionDetails(c, n, values)
			if needsEvidence(n) {
				omitChance(n)
				n.Omit("id: default", "id: judged")
			}
			if values["network"].(*data.Network).Links.Weights == nil {
				n.Omit("id: strongest", "table: strongest")
			}
		},
	}.Command(all)
}

// needsEvidence says whether the chosen method divides a network only where chance does not explain it.
func needsEvidence(n *shortcut.Notebook) bool {
	return isAuto(n) && cmp.Or(n.Settings["cluster"]["groups"], "0") == "0"
}

// omitChance leaves out the sentence on whether chance could explain the groups.
func omitChance(n *shortcut.Notebook) {
	n.Omit("text: **{{chance}}**", "id: chance", "value: chance")
}
