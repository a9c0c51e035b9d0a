package cli

import (
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/reweave/reweave/cli/internal/launch"
	"github.com/reweave/reweave/experiments"
	"github.com/reweave/reweave/runner"
)

func reproduceCommand(all stageSet) *cli.Command {
	return &cli.Command{
		Name: "reproduce", Usage: "reproduce the papers, and check their claims",
		ArgsUsage: "[" + strings.Join(experiments.Names(), "] [") + "]", Flags: reportFlags(),
		Description: "Public data sets are downloaded once into the cache. " +
			"REWEAVE_DATA names a folder to search first.",
		Action: func(c *cli.Context) error {
			names := c.Args().Slice()
			if len(names) == 0 {
				names = experiments.Names()
			}
			notebooks, err := launch.OpenExperiments(c, all, names)
			if err != nil {
				return err
			}
			return launch.WithCache(c, func(options runner.Options) error { return runAndReport(c, notebooks, options) })
		},
	}
}
