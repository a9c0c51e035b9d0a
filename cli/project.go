package cli

import (
	_ "embed"

	"github.com/urfave/cli/v2"

	"github.com/reweave/reweave/cli/internal/shortcut"
	"github.com/reweave/reweave/data"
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
		Uses:     []shortcut.Use{loadTwoMode(), {Stage: "project"}},
		Adapt: func(c *cli.Context, n *shortcut.Notebook) {
			if !c.IsSet("max-links") && !c.IsSet("report") { // nothing is clustered, so more fits in 2 GB
				n.Settings["project"]["max_links"] = "50000000"
			}
			n.Settings["cluster"] = shortcut.Settings{}
			chooseDivided(n, "result")
			draw(n, "result")
		},
		AdaptReport: func(_ *cli.Context, n *shortcut.Notebook, values shortcut.Values) {
			if values["result"].(*data.Network).Links.Len() > mostDrawnLinks {
				draw(n, "two-mode")
				n.Omit("figure", "weights")
				n.Omit("table", "result")
			}
		},
	}.Command(all)
}
