package cli

import (
	"reflect"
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
