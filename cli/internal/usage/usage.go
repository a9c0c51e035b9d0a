// Package usage checks the words of a command line, and reports mistakes in them as an [Error]. Every
// command line first goes through [FlagsFirst]. [StageFlags] offers the parameters of a stage as flags.
package usage

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/reweave/reweave/internal/list"
	"github.com/reweave/reweave/internal/spell"
)

// An Error is a mistake on the command line, for which the program exits with status 2.
type Error struct{ Err error }

func (e Error) Error() string { return e.Err.Error() }

// Errorf words an [Error].
func Errorf(format string, args ...any) error { return Error{Err: fmt.Errorf(format, args...)} }

// CheckArguments makes sure that a command has as many arguments as its usage line shows. Those from the first
// bracket on are optional, and "…" stands for any number more.
func CheckArguments(c *cli.Context) error {
	shown := c.Command.ArgsUsage
	required, _, _ := strings.Cut(shown, "[")
	tooMany := c.NArg() > len(strings.Fields(shown)) && !strings.Contains(shown, "…")
	if c.Command.Subcommands == nil && (tooMany || c.NArg() < len(strings.Fields(required))) {
		shown = cmp.Or(shown, "only flags ("+strings.Join(FlagNames(c.Command.Flags), ", ")+")")
		return Errorf("%s takes %s, and was given %s", c.Command.Name, shown, spell.Count(c.NArg(), "argument"))
	}
	return nil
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
func FlagsBelow(commands ...*cli.Command) (flags []cli.Flag) {
	for _, command := range commands {
		flags = slices.Concat(flags, command.Flags, FlagsBelow(command.Subcommands...))
	}
	return flags
}

// FlagNames lists the long name of each flag once, with its dashes.
func FlagNames(flags []cli.Flag) (names []string) {
	for _, flag := range flags {
		names = list.AddNew(names, "--"+flag.Names()[0])
	}
	return names
}

// HasFlag says whether one of some flags has that long name.
func HasFlag(flags []cli.Flag, name string) bool { return slices.Contains(FlagNames(flags), "--"+name) }

// CommandNames lists a command's subcommands that are not hidden.
func CommandNames(command *cli.Command) []string {
	return list.Map(command.VisibleCommands(), func(c *cli.Command) string { return c.Name })
}

// Switch is a flag that takes no value.
func Switch(name, help string) *cli.BoolFlag {
	return &cli.BoolFlag{Name: name, Usage: help, DisableDefaultText: true}
}
