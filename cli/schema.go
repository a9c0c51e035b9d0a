package cli

import (
	"github.com/urfave/cli/v2"

	"github.com/reweave/reweave/cli/internal/launch"
	"github.com/reweave/reweave/pipelines"
)

// schemaCommand prints the JSON Schema of notebooks.
func schemaCommand(all stageSet) *cli.Command {
	return &cli.Command{
		Name: "schema", Usage: "print the JSON Schema of notebooks, for completion in editors",
		Description: "Save it as reweave.schema.json, and begin a notebook with\n" +
			"# yaml-language-server: $schema=reweave.schema.json",
		Action: func(c *cli.Context) error { return launch.PrintJSON(c.App.Writer, pipelines.Schema(all)) },
	}
}
