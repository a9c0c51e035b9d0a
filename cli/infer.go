package cli

import (
	"cmp"
	_ "embed"

	"github.com/urfave/cli/v2"

	"github.com/reweave/reweave/cli/internal/shortcut"
	"github.com/reweave/reweave/data"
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
			{Stage: "load", Fixed: shortcut.Settings{"kind": "cascades"}, Hidden: unreadParams(forNetworks...)},
			{Stage: "score", Hidden: []string{"best"}},
		},
		Adapt:       adaptInfer,
		AdaptReport: adaptInferReport,
	}.Command(all)
}

// adaptInfer chooses what the report compares with shuffled cascades, which depends on the method.
func adaptInfer(c *cli.Context, n *shortcut.Notebook) {
	score := n.Settings["score"]
	if !c.IsSet("edges") {
		score["best"] = "true"
	}
	// The report compares an amount with that of shuffled copies, which it must exceed by a factor, the margin.
	// Only the posterior chooses how many links there are. Otherwise the copies get as many, but weaker ones.
	n.Choices["amount"] = "total_score"
	n.Choices["unit"] = `"Total score"`
	n.Choices["margin"] = "1.1"
	n.Choices["scores-caption"] = "The scores of those links, which only rank them."
	if cmp.Or(score["method"], "bayes") != "bayes" {
		return
	}
	n.Choices["scores-caption"] = "The probabilities of those links."
	if !c.IsSet("edges") {
		n.Choices["amount"] = "links"
		n.Choices["unit"] = `"Links"`
		n.Choices["margin"] = "2"
	}
}

// adaptInferReport leaves out the cells that need links, if none were found.
func adaptInferReport(_ *cli.Context, n *shortcut.Notebook, values shortcut.Values) {
	if values["result"].(*data.Scores).Pairs.Len() == 0 {
		n.Omit("id", "groups", "influence", "influential")
		n.Omit("figure", "network", "scores")
		n.Omit("table", "influential")
	}
}
