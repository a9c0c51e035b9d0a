// Package cli is the reweave command. It is public so that a program with
// stages of its own can be that command too.
package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"runtime"
	"runtime/debug"
	"slices"
	"syscall"

	"github.com/urfave/cli/v2"

	"github.com/reweave/reweave/stages"
)

// Main runs the command line with these stages, and exits.
func Main(all ...*stages.Stage) {
	if os.Getenv("GOGC") == "" {
		relaxCollector()
	}
	endings := []os.Signal{os.Interrupt, syscall.SIGTERM}
	if !signal.Ignored(syscall.SIGHUP) { // listening for it would undo nohup
		endings = append(endings, syscall.SIGHUP)
	}
	ctx, stop := signal.NotifyContext(context.Background(), endings...)
	context.AfterFunc(ctx, stop) // a second Ctrl-C ends the process at once
	app := newApp(all)
	args, err := flagsFirst(app, os.Args)
	if err == nil {
		err = app.RunContext(ctx, args)
	}
	_, misuse := errors.AsType[usageError](err)
	switch {
	case err == nil:
		os.Exit(0)
	case ctx.Err() != nil:
		fmt.Fprintln(os.Stderr, "reweave: interrupted; finished work is in the cache")
		os.Exit(130)
	}
	fmt.Fprintln(os.Stderr, "reweave:", err)
	if misuse {
		os.Exit(2)
	}
	os.Exit(1)
}

// stageSet is the stages that this program was built with.
type stageSet []*stages.Stage

func (all stageSet) named(name string) *stages.Stage {
	if i := slices.IndexFunc(all, func(s *stages.Stage) bool { return s.Name == name }); i >= 0 {
		return all[i]
	}
	return nil
}

func newApp(all stageSet) *cli.App {
	return &cli.App{
		Name:    "reweave",
		Usage:   "reproducible notebooks that rebuild networks from cascades and find communities",
		Version: version(),
		Commands: slices.Concat(
			category("Notebooks", reproduceCommand(all), runCommand(all), planCommand(all), verifyCommand(all), serveCommand(all), initCommand()),
			category("Your own data", inferCommand(all), projectCommand(all), clusterCommand(all), communitiesCommand(all), describeCommand()),
			category("Reference and upkeep", cacheCommand(), stagesCommand(all), schemaCommand(all), completionCommand(), workerCommand(all)),
		),
		DisableSliceFlagSeparator: true,
		ExitErrHandler:            func(*cli.Context, error) {},
	}
}

func category(name string, commands ...*cli.Command) []*cli.Command {
	for _, command := range commands {
		command.Category, command.HideHelpCommand = name, true
		command.OnUsageError = func(_ *cli.Context, err error, _ bool) error { return usageError{err} }
	}
	return commands
}

// usageError is a mistake on the command line.
type usageError struct{ error }

func usagef(format string, args ...any) error { return usageError{fmt.Errorf(format, args...)} }

func version() string {
	if build, ok := debug.ReadBuildInfo(); ok && build.Main.Version != "" && build.Main.Version != "(devel)" {
		return build.Main.Version + " " + runtime.Version()
	}
	return "devel " + runtime.Version()
}
