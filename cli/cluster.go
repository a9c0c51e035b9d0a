package cli

import "github.com/urfave/cli/v2"

func clusterCommand(all stageSet) *cli.Command {
	return shortcut{
		name: "cluster", usage: "find the communities of a network: node,community", argument: "NETWORK",
		title: "The communities of %s",
		cells: func(*cli.Context) []shortcutCell {
			return []shortcutCell{
				{id: "network", stage: "load", hidden: unreadParams(append(cascadeParams(), "min_degree_second")...)},
				{id: "result", stage: "cluster", from: "network", hidden: []string{"both"}},
			}
		},
		views: func(*cli.Context) string { return qualityCell + communityViews },
	}.command(all)
}

const qualityCell = "  - {id: quality, stage: evaluate, from: {partition: result, network: network}}\n"

const communityViews = `  - {figure: network, from: network, kind: network, communities: result, caption: "The network, coloured by community."}
  - {figure: sizes, from: result, kind: histogram, x: community, sizes: true, caption: The sizes of the communities.}
  - {table: quality, from: quality, caption: How good the partition is.}
  - {table: result, from: result, caption: Each node's community. The largest is 0.}
`
