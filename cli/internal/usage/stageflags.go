package usage

import (
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/reweave/reweave/internal/list"
	"github.com/reweave/reweave/stages"
)

// FlagOf is the name of a parameter's flag, without its dashes.
func FlagOf(param string) string { return strings.ReplaceAll(param, "_", "-") }

// Offered lists the parameters of a stage that are not hidden.
func Offered(stage *stages.Stage, hidden []string) []stages.Field {
	return list.Without(stage.Params, func(f stages.Field) bool { return slices.Contains(hidden, f.Name) })
}

// StageFlags makes a flag of each of a stage's parameters that is not hidden.
func StageFlags(stage *stages.Stage, hidden []string) (flags []cli.Flag) {
	for _, field := range Offered(stage, hidden) {
		flags = append(flags, newFlag(stage, field))
	}
	return flags
}

func newFlag(stage *stages.Stage, field stages.Field) cli.Flag {
	name := FlagOf(field.Name)
	help := strings.ReplaceAll(field.Doc, "`", "") // urfave/cli would take a quoted word for the value's name
	category := "Stage " + stage.Name + ":"
	if field.Scalar().Kind() == reflect.Bool {
		if field.Type.Kind() == reflect.Pointer || Default(stage, field) != "" {
			help += " --" + name + "=false says no."
		}
		return &cli.BoolFlag{Name: name, Usage: help, Category: category, DisableDefaultText: true}
	}
	if field.OneOf != nil {
		help += " One of " + Values(field) + "."
	}
	return &cli.StringFlag{Name: name, Usage: help, Category: category, DefaultText: Default(stage, field)}
}

// Given is the value of a parameter's flag as a notebook would spell it, and whether the flag was set.
// A choice may be typed in any case.
func Given(c *cli.Context, field stages.Field) (value string, isSet bool) {
	name := FlagOf(field.Name)
	value = fmt.Sprint(c.Value(name))
	for _, choice := range field.OneOf {
		if strings.EqualFold(choice, value) {
			value = choice
		}
	}
	return value, c.IsSet(name)
}
