package cli

import (
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/reweave/reweave/pipelines"
	"github.com/reweave/reweave/stages"
)

func flagFields(stage *stages.Stage, hidden []string) []stages.Field {
	if stage == nil {
		return nil // a program may leave out a built-in stage
	}
	return slices.DeleteFunc(slices.Clone(stage.Params), func(f stages.Field) bool { return slices.Contains(hidden, f.Name) })
}

func flagName(field stages.Field) string { return strings.ReplaceAll(field.Name, "_", "-") }

// stageFlags makes a flag of each of a stage's parameters.
func stageFlags(stage *stages.Stage, hidden []string) []cli.Flag {
	var flags []cli.Flag
	for _, field := range flagFields(stage, hidden) {
		name, usage, byDefault := flagName(field), strings.ReplaceAll(field.Doc, "`", ""), paramDefault(stage, field)
		category := "Stage " + stage.Name + ":"
		if field.Scalar().Kind() == reflect.Bool {
			if field.Type.Kind() == reflect.Pointer || byDefault != "" {
				usage += " --" + name + "=false says no."
			}
			flags = append(flags, &cli.BoolFlag{Name: name, Usage: usage, Category: category, DisableDefaultText: true})
			continue
		}
		if field.OneOf != nil {
			usage += " One of " + paramType(field) + "."
		}
		flags = append(flags, &cli.StringFlag{Name: name, Usage: usage, Category: category, DefaultText: byDefault})
	}
	return flags
}

// flagParams gives the flags that were set as parameters, each as "name: value".
func flagParams(c *cli.Context, stage *stages.Stage, hidden []string) []string {
	var params []string
	for _, field := range flagFields(stage, hidden) {
		if name := flagName(field); c.IsSet(name) {
			params = append(params, field.Name+": "+pipelines.Quote(flagText(c, field)))
		}
	}
	return params
}

func flagText(c *cli.Context, field stages.Field) string {
	if field.Scalar().Kind() == reflect.Bool {
		return strconv.FormatBool(c.Bool(flagName(field)))
	}
	text := c.String(flagName(field))
	if i := slices.IndexFunc(field.OneOf, func(choice string) bool { return strings.EqualFold(choice, text) }); i >= 0 {
		return field.OneOf[i]
	}
	return text
}

// mention matches a parameter in a stage's message: `name` or `name: value`, or the one that it starts by blaming.
var mention = regexp.MustCompile("`([a-z_]+)(?:: ([^`]+))?`|^([a-z_]+): ")

// readers say which command reads each kind of file.
var readers = map[string]string{"network": "`reweave cluster`", "two-mode": "`reweave communities` or `reweave project`", "cascades": "`reweave infer`"}

// asFlags respells the parameters that a stage's message mentions as this command's flags.
func asFlags(c *cli.Context, message string) string {
	return mention.ReplaceAllStringFunc(message, func(text string) string {
		m := mention.FindStringSubmatch(text)
		name, value := strings.ReplaceAll(m[1]+m[3], "_", "-"), m[2]
		switch {
		case name == "kind" && readers[value] != "":
			return readers[value]
		case !slices.ContainsFunc(c.Command.Flags, func(f cli.Flag) bool { return f.Names()[0] == name }):
			return text
		case m[3] != "":
			return "--" + name + ": "
		case value == "" || value == "true":
			return "--" + name
		case value == "false":
			return "--" + name + "=false"
		}
		return "--" + name + " " + value
	})
}

// flagError is a stage's error in the words of the command line.
type flagError struct {
	error
	message string
}

func (e flagError) Error() string { return e.message }
func (e flagError) Unwrap() error { return e.error }

func withFlags(c *cli.Context, err error) error { return flagError{err, asFlags(c, err.Error())} }
