package cli

import (
	"encoding/json"
	"io"

	"github.com/urfave/cli/v2"

	"github.com/reweave/reweave/pipelines"
)

func schemaCommand(all stageSet) *cli.Command {
	return &cli.Command{
		Name: "schema", Usage: "print the JSON Schema of notebooks, for completion in editors",
		Description: "Save it as reweave.schema.json, and begin a notebook with\n# yaml-language-server: $schema=reweave.schema.json",
		Action:      func(c *cli.Context) error { return printJSON(c.App.Writer, pipelines.Schema(all)) },
	}
}

func printJSON(w io.Writer, value any) error {
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", "  ")
	encoder.SetEscapeHTML(false)
	return encoder.Encode(value)
}
