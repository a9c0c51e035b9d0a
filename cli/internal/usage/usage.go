// Package usage checks the words of a command line, and reports mistakes in them as an [Error]. Every
// command line first goes through [FlagsFirst]. [StageFlags] offers the parameters of a stage as flags.
package usage

import (
	"fmt"
	"slices"

	"github.com/urfave/cli/v2"

	"github.com/reweave/reweave/internal/spell"
)

// An Error is a mistake on the command line, for which the program exits with status 2.
type Error struct{ Err error }

func (e Error) Error() string { return e.Err.Error() }

// Errorf words an [Error].
func Errorf(format string, args ...any) error { return Error{Err: fmt.Errorf(format, args...)} }

// OneArgument returns the only argument of a command.
func OneArgument(c *cli.Context) (string, error) {
	if c.NArg() != 1 {
		return "", Errorf("%s takes one argument, %s, and was given %d", c.Command.Name, c.Command.ArgsUsage, c.NArg())
	}
	return c.Args().First(), nil
}

// AllKnown refuses the first of some names that is not known, and suggests another.
func AllKnown(noun string, names, known []string) error {
	for _, name := range names {
		if !slices.Contains(known, name) {
			return Errorf("there is no %s %q; %s", noun, name, spell.Hint(name, known))
		}
	}
	return nil
}

// FlagsBelow lists the flags of some commands and of their subcommands.
func FlagsBelow(commands []*cli.Command) []cli.Flag {
	var flags []cli.Flag
	for _, command := range commands {
		flags = slices.Concat(flags, command.Flags, FlagsBelow(command.Subcommands))
	}
	return flags
}

// FlagNames lists the long name of each flag once, with its dashes.
func FlagNames(flags []cli.Flag) []string {
	var names []string
	for _, flag := range flags {
		if name := "--" + flag.Names()[0]; !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	return names
}

// HasFlag says whether one of some flags has that long name.
func HasFlag(flags []cli.Flag, name string) bool { return slices.Contains(FlagNames(flags), "--"+name) }

// CommandNames lists the commands that are not hidden.
func CommandNames(commands []*cli.Command) []string {
	var names []string
	for _, command := range commands {
		if !command.Hidden {
			names = append(names, command.Name)
		}
	}
	return names
}
