// Package cli is the reweave command. It is public so that a program with
// stages of its own can be that command too.
//
// Start at [Main]. Each command has a file of its name here.
package cli

import (
	"errors"
	"fmt"
	"os"
	"slices"

	"github.com/urfave/cli/v2"

	_ "github.com/reweave/reweave/cli/internal/collector" // for its init
	"github.com/reweave/reweave/cli/internal/launch"
	"github.com/reweave/reweave/cli/internal/usage"
	"github.com/reweave/reweave/stages"
)

// Main runs the command line with these stages, and exits.
func Main(all ...*stages.Stage) {
	ctx := listenForSignals()
	app := newApp(all)
	args, err := usage.FlagsFirst(app, os.Args)
	if err == nil {
		err = app.RunContext(ctx, args)
	}
	_, misuse := errors.AsType[usage.Error](err)
	exit, isShells := errors.AsType[shellExit](err)
	switch {
	case err == nil:
		os.Exit(0)
	case isShells:
		os.Exit(max(exit.ExitCode(), 1))
	case ctx.Err() != nil:
		fmt.Fprintln(os.Stderr, "reweave: interrupted; finished work is in the cache")
		os.Exit(130)
	}
	if !launch.Tell(app.ErrWriter, "error", err.Error()) {
		fmt.Fprintln(os.Stderr, "reweave:", err)
	}
	if misuse {
		os.Exit(2)
	}
	os.Exit(1)
}

// stageSet is the stages that this program was built with.
type stageSet []*stages.Stage

func newApp(all stageSet) *cli.App {
	return &cli.App{
		Name:    "reweave",
		Usage:   "reproducible notebooks that rebuild networks from cascades and find communities",
		Version: launch.Version(),
		Commands: slices.Concat(
			category("Notebooks",
				reproduceCommand(all),
				runCommand(all),
				planCommand(all),
				verifyCommand(all),
				getCommand(all),
				logCommand(all),
				shellCommand(all),
				serveCommand(all),
				diffCommand(),
				packCommand(all),
				initCommand(),
			),
			category("Your own data",
				inferCommand(all),
				projectCommand(all),
				clusterCommand(all),
				communitiesCommand(all),
				describeCommand(),
			),
			category("Reference and upkeep",
				cacheCommand(all),
				stagesCommand(all),
				schemaCommand(all),
				completionCommand(),
				workerCommand(all),
			),
		),
		Writer:                    standardOutput{},
		DisableSliceFlagSeparator: true,
		ExitErrHandler:            func(*cli.Context, error) {},
	}
}

// category puts commands under a heading of the help, and has their mistakes reported alike.
func category(name string, commands ...*cli.Command) []*cli.Command {
	for _, command := range commands {
		command.Category = name
		command.HideHelpCommand = true
		command.Before = usage.CheckArguments
		command.OnUsageError = func(_ *cli.Context, err error, _ bool) error { return usage.Error{Err: err} }
	}
	return commands
}
