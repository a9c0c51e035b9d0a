package shortcut

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/reweave/reweave/cli/internal/launch"
	"github.com/reweave/reweave/cli/internal/usage"
	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/data/formats"
	"github.com/reweave/reweave/stages"
)

// WithFlags words an error for the command line, if it is a question about the input
// or blames a parameter that has a flag. Any other error stays as it is.
func WithFlags(c *cli.Context, err error) error {
	if question, ok := errors.AsType[*formats.Question](err); ok {
		return errors.New(question.Explain(func(kind data.Kind, settings []formats.Setting) string {
			command, flags := answeringCommand(c, kind, settings)
			if launch.ForPython() {
				return pythonCall(command.Name, flags)
			}
			return shellCall(command, c.Args().Slice(), flags)
		}))
	}
	blame, ok := errors.AsType[*stages.ParamError](err)
	if ok && usage.HasFlag(c.Command.Flags, usage.FlagOf(blame.Param)) {
		return fmt.Errorf("--%s: %w", usage.FlagOf(blame.Param), blame.Err)
	}
	return err
}

// commandFor names the command that reads each kind of file.
var commandFor = map[data.Kind]string{
	data.KindNetwork:  "cluster",
	data.KindTwoMode:  "communities",
	data.KindCascades: "infer",
}

// answeringCommand returns this command, and its flags with an answer added.
// An answer of another kind needs another command, which keeps the flags that it shares.
func answeringCommand(c *cli.Context, kind data.Kind, settings []formats.Setting) (*cli.Command, []formats.Setting) {
	command := c.Command
	var overruled []string
	switch {
	case kind == "":
	case command.Name == "describe":
		overruled = []string{string(data.KindTwoMode), string(data.KindCascades)}
		if kind != data.KindNetwork {
			settings = slices.Insert(settings, 0, formats.Setting{Name: string(kind), Value: "true"})
		}
	default:
		command = c.App.Command(commandFor[kind])
	}
	for _, setting := range settings {
		overruled = append(overruled, usage.FlagOf(setting.Name))
	}
	var typed []formats.Setting
	for _, flag := range c.Command.Flags {
		name := flag.Names()[0]
		if usage.HasFlag(command.Flags, name) && c.IsSet(name) && !slices.Contains(overruled, name) {
			typed = append(typed, formats.Setting{Name: name, Value: fmt.Sprint(c.Value(name))})
		}
	}
	return command, append(typed, settings...)
}

// shellCall spells a command line so that the command would read its flags back.
func shellCall(command *cli.Command, arguments []string, flags []formats.Setting) string {
	words := append([]string{command.Name}, arguments...)
	for _, setting := range flags {
		name := usage.FlagOf(setting.Name)
		isSwitch := slices.ContainsFunc(command.Flags, func(flag cli.Flag) bool {
			_, isBool := flag.(*cli.BoolFlag)
			return isBool && flag.Names()[0] == name
		})
		switch {
		case isSwitch && setting.Value == "true":
			words = append(words, "--"+name)
		case isSwitch || strings.HasPrefix(setting.Value, "-"):
			words = append(words, "--"+name+"="+setting.Value)
		default:
			words = append(words, "--"+name, setting.Value)
		}
	}
	return launch.ShellCommand(words)
}
