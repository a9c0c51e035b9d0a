package cli

import "github.com/urfave/cli/v2"

func projectCommand(all stageSet) *cli.Command {
	return shortcut{
		name: "project", usage: "project a two-mode network onto one node set: source,target,weight", argument: "TWO_MODE",
		title: "The projection of %s",
		cells: func(*cli.Context) []shortcutCell {
			return []shortcutCell{loadTwoMode(), {id: "result", stage: "project", from: "two-mode"}}
		},
		views: func(*cli.Context) string { return projectViews },
	}.command(all)
}

func loadTwoMode() shortcutCell {
	return shortcutCell{id: "two-mode", stage: "load", with: []string{"kind: two-mode"}, hidden: unreadParams(append(cascadeParams(), "directed")...)}
}

const projectViews = `  - {id: groups, stage: cluster, from: {network: result, two_mode: two-mode}}
  - {figure: network, from: result, kind: network, communities: groups, caption: "The projection, coloured by community."}
  - {figure: weights, from: result, kind: histogram, x: weight, caption: The weights of its links.}
  - {table: result, from: result, caption: The links.}
`
