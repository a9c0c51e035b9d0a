package cli

import (
	"cmp"
	_ "embed"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/reweave/reweave/cli/internal/shortcut"
	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/stages/project"
)

//go:embed project.yaml
var projectNotebook []byte

// projectCommand projects a two-mode network onto one of its node sets.
func projectCommand(all stageSet) *cli.Command {
	return shortcut.Shortcut{
		Name:     "project",
		Usage:    "project a two-mode network onto one node set: source,target,weight",
		Argument: "TWO_MODE",
		Title:    "The projection of",
		Template: projectNotebook,
		Uses:     []shortcut.Use{loadTwoMode(), {Stage: project.Stage}},
		Adapt: func(c *cli.Context, n *shortcut.Notebook) {
			if !c.IsSet("max-links") && !c.IsSet("report") { // nothing is clustered, so more fits in 2 GB
				n.Settings["project"]["max_links"] = "50000000"
			}
			n.Settings["cluster"] = shortcut.Settings{}
			chooseDivided(n, "result")
			draw(n, "result")
		},
		AdaptReport: func(c *cli.Context, n *shortcut.Notebook, values shortcut.Values) {
			projection := values["result"].(*data.Network)
			showDetails(c, n, projection.Nodes)
			n.Choices["weights"] = explainWeights(c)
			if projection.Links.Len() > mostDrawnLinks {
				n.Omit("id: details", "figure: weights", "table: result")
				draw(n, "two-mode")
			}
		},
	}.Command(all)
}

// weightMeanings says what a link's weight is in each projection. docs/projection.md has the formulas.
var weightMeanings = map[string]string{
	"swp": "the number of events that its two nodes share",
	"ctp": "the number of events that its two nodes share",
	"hwp": "a sum over the events that its two nodes share, in which an event of k members counts 1/(k − 1)",
	"iercp": "a sum over the events that its two nodes share, in which an event of k members counts 1/k, " +
		"times the mean of 1/n for the two nodes, where a node has n events. So small events and quiet nodes count most",
	"wrap": "a sum over the events that its two nodes share, in which an event of k members counts 1/k, " +
		"divided by the number of events of the node that the link leaves",
	"unweighted": "always 1, however many events its two nodes share",
	"jaccard":    "the number of events that both of its nodes have, over the number that either has",
	"overlap":    "the number of events that its two nodes share, over the number of the node with fewer",
	"cosine":     "the number of events that its two nodes share, over the geometric mean of their numbers of events",
}

// explainWeights says what the weights of the projection that the flags choose mean.
func explainWeights(c *cli.Context) string {
	if c.IsSet("phi") || c.IsSet("psi") {
		return "A link's weight is a sum of `psi` over the events that its two nodes share, times the nodes' `phi`. " +
			"These are the rates that the projection was given."
	}
	name := cmp.Or(strings.ToLower(c.String("projection")), "iercp")
	return "A link's weight (`" + name + "`) is " + weightMeanings[name] + ". " +
		"That is for a file without weights; the manual's page on projection has the formula for one with them."
}
