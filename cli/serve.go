package cli

import (
	"errors"
	"fmt"
	"io/fs"
	"os"

	"github.com/urfave/cli/v2"

	"github.com/reweave/reweave/cli/internal/launch"
	"github.com/reweave/reweave/cli/internal/usage"
	"github.com/reweave/reweave/cli/serve"
	"github.com/reweave/reweave/internal/spell"
	"github.com/reweave/reweave/pipelines"
	"github.com/reweave/reweave/runner"
)

func serveCommand(all stageSet) *cli.Command {
	port := &cli.IntFlag{Name: "port", Usage: "listen on port `N` of 127.0.0.1", DefaultText: "any free port", Base: 10}
	return &cli.Command{
		Name:      "serve",
		Usage:     "show a notebook in a browser, and rerun what you change",
		ArgsUsage: "FILE",
		Flags:     append(launch.WholeNotebookFlags(), port),
		Action:    all.serve,
	}
}

func (all stageSet) serve(c *cli.Context) error {
	path := c.Args().First()
	if _, err := os.Stat(path); errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("%s does not exist; begin it with reweave init %s, or as an empty file",
			path, spell.ShellWord(path))
	}
	port := c.Int("port")
	if port < 0 || port > 65535 {
		return usage.Errorf("--port needs a number from 0 to 65535, not %d", port)
	}
	compile, err := launch.CompileOptions(c, all)
	if err != nil {
		return err
	}
	return launch.WithCache(c, func(run runner.Options) error {
		options := serve.Options{
			Path:       path,
			Compile:    compile,
			Run:        run,
			DataFolder: os.Getenv("REWEAVE_DATA"),
			Command:    func(plan *pipelines.Plan) string { return launch.FromFile(path, plan, compile).Command() },
			Port:       port,
		}
		return serve.Serve(c.Context, options, func(url string) {
			fmt.Fprintf(c.App.ErrWriter, "serving %s until Ctrl-C; open this address, and keep it to yourself:\n", path)
			fmt.Fprintln(c.App.Writer, url)
		})
	})
}
