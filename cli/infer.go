package cli

import (
	"github.com/urfave/cli/v2"
)

func inferCommand(all stageSet) *cli.Command {
	return shortcut{
		name: "infer", usage: "rebuild a network from cascades: source,target,score, best first", argument: "CASCADES",
		title: "The network behind %s",
		about: "Two nodes are likely to be linked if cascades often reach one soon after the other. A link is inferred, and not observed.",
		cells: func(c *cli.Context) []shortcutCell {
			result := shortcutCell{id: "result", stage: "score", from: "cascades", hidden: []string{"best"}}
			if !c.IsSet("edges") {
				result.with = []string{"best: true"}
			}
			return []shortcutCell{{
				id: "cascades", stage: "load", with: []string{"kind: cascades"},
				hidden: unreadParams("directed", "source", "target", "weight", "weighted", "min_degree", "min_degree_second", "giant"),
			}, result}
		},
		views: func(*cli.Context, bool) string { return inferViews },
	}.command(all)
}

const inferViews = `  - {id: groups, stage: cluster, from: result, with: {trials: 2}}
  - {figure: network, from: result, kind: network, communities: groups, caption: "The inferred links, coloured by community."}
  - {figure: scores, from: result, kind: histogram, x: score, caption: "The scores of those links: probabilities for the method bayes, and otherwise just a ranking."}
  - {table: result, from: result, caption: "The links, best first."}
`
