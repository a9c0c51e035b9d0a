package cli

import "github.com/urfave/cli/v2"

func communitiesCommand(all stageSet) *cli.Command {
	return shortcut{
		name: "communities", usage: "project a two-mode network, then find its communities: node,community", argument: "TWO_MODE",
		title: "The communities of %s",
		cells: func(c *cli.Context) []shortcutCell {
			cells := []shortcutCell{
				loadTwoMode(),
				{id: "network", stage: "project", from: "two-mode"},
				{id: "result", stage: "cluster", from: "{network: network, two_mode: two-mode}"},
			}
			if c.Bool("both") {
				return append(cells, shortcutCell{id: "barber", stage: "evaluate", from: "{partition: result, network: two-mode}", hidden: []string{"per"}, aside: true})
			}
			return cells
		},
		views: communityViews,
	}.command(all)
}
