package usage

import (
	"regexp"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/reweave/reweave/internal/spell"
)

// joinedJobs matches a number of threads as make spells it, as in -j4.
var joinedJobs = regexp.MustCompile(`^-j(\d+)$`)

// FlagsFirst puts the commands first, then the flags, then the arguments.
// Otherwise urfave/cli would take a flag that follows an argument for an argument.
func FlagsFirst(app *cli.App, args []string) ([]string, error) {
	at := &cli.Command{Name: app.Name, Flags: []cli.Flag{cli.VersionFlag}, Subcommands: app.Commands} // the last one named
	path := args[:1:1]
	var flags, operands []string
	for rest := args[1:]; len(rest) > 0; rest = rest[1:] {
		word := joinedJobs.ReplaceAllString(rest[0], "-j=$1")
		switch {
		case word == "--":
			return slices.Concat(path, flags, rest[:1], operands, rest[1:]), nil
		case len(word) > 1 && word[0] == '-':
			flag, err := findFlag(at, word)
			if err != nil {
				return nil, err
			}
			if flag == cli.HelpFlag && at.Subcommands == nil {
				return append(path, word), nil // an argument would be taken for a help topic
			}
			flags = append(flags, word)
			if !flag.(cli.DocGenerationFlag).TakesValue() || strings.Contains(word, "=") {
				continue
			}
			if len(rest) == 1 {
				return nil, Errorf("%s needs a value", word)
			}
			rest = rest[1:]
			flags = append(flags, rest[0])
		case at.Subcommands == nil:
			operands = append(operands, word)
		case word == "help":
			flags = append(flags, "--help")
		case at.Command(word) == nil:
			return nil, Errorf("unknown command %q; %s", word, spell.Hint(word, CommandNames(at)))
		default:
			at = at.Command(word)
			path = append(path, word)
		}
	}
	return slices.Concat(path, flags, operands), nil
}

// findFlag finds the flag that a word names. It looks in the subcommands too, so that a flag may come
// before its command.
func findFlag(command *cli.Command, word string) (cli.Flag, error) {
	name, _, _ := strings.Cut(strings.TrimLeft(word, "-"), "=")
	for _, flag := range append(FlagsBelow(command), cli.HelpFlag) {
		if slices.Contains(flag.Names(), name) {
			return flag, nil
		}
	}
	return nil, Errorf("%s has no flag %s; %s", command.Name, word, spell.Hint("--"+name, FlagNames(command.Flags)))
}
