package cli

import (
	"fmt"
	"io"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/reweave/reweave/cli/internal/usage"
)

// completionCommand prints a script for a shell's completion. The scripts
// are static, since the stock ones run the command line that is being completed.
func completionCommand() *cli.Command {
	return &cli.Command{
		Name: "completion", Usage: "print a script that completes commands and flags", ArgsUsage: "bash|zsh|fish",
		Description: "In bash or zsh: source <(reweave completion bash). " +
			"In fish: reweave completion fish | source.",
		Action: func(c *cli.Context) error {
			switch c.Args().First() {
			case "fish":
				script, err := c.App.ToFishCompletion()
				fmt.Fprint(c.App.Writer, script)
				return err
			case "zsh":
				fmt.Fprintln(c.App.Writer, "autoload -U +X compinit bashcompinit && compinit && bashcompinit")
				fallthrough
			case "bash":
				printBashCompletion(c.App.Writer, &cli.Command{Subcommands: c.App.Commands})
				return nil
			}
			return usage.AllKnown("shell", c.Args().Slice(), []string{"bash", "zsh", "fish"})
		},
	}
}

// The cases between these two match PLACE:COMMAND:WORD, where WORD is the one being completed.
const (
	bashOpening = `_reweave() {
  local word=${COMP_WORDS[COMP_CWORD]} choices=
  case $COMP_CWORD:${COMP_WORDS[1]}:$word in
`
	bashClosing = `  esac
  COMPREPLY=($(compgen -W "$choices" -- "$word"))
}
complete -o default -F _reweave reweave
`
)

func printBashCompletion(w io.Writer, program *cli.Command) {
	offer := func(pattern string, choices []string) {
		if choices != nil {
			fmt.Fprintf(w, "    %s) choices='%s' ;;\n", pattern, strings.Join(choices, " "))
		}
	}
	fmt.Fprint(w, bashOpening)
	offer("1:*", usage.CommandNames(program))
	for _, command := range program.VisibleCommands() {
		offer("*:"+command.Name+":-*", usage.FlagNames(usage.FlagsBelow(command)))
		offer("2:"+command.Name+":*", usage.CommandNames(command))
	}
	fmt.Fprint(w, bashClosing)
}
