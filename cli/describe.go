package cli

import (
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/reweave/reweave/cli/internal/launch"
	"github.com/reweave/reweave/cli/internal/shortcut"
	"github.com/reweave/reweave/cli/internal/usage"
	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/data/formats"
	"github.com/reweave/reweave/stages"
	"github.com/reweave/reweave/stages/load"
)

// hiddenLoadParams lists the parameters of load that no command offers as a flag, and some more.
func hiddenLoadParams(more ...string) []string {
	return append([]string{"file", "dataset", "kind", "community"}, more...)
}

// cascadeParams lists the parameters of load that apply only to cascades.
func cascadeParams() []string { return []string{"cascade", "node", "time", "date_order", "steps"} }

// describeCommand says how a file is read, and what it holds.
func describeCommand() *cli.Command {
	hidden := hiddenLoadParams("weighted", "min_degree", "min_degree_second", "giant")
	return &cli.Command{
		Name: "describe", Usage: "say how a file is read, and what it holds", ArgsUsage: "[FILE]",
		Flags: slices.Concat([]cli.Flag{
			usage.Switch("two-mode", "read it as a two-mode network"),
			usage.Switch("cascades", "read it as cascades"),
			usage.Switch("json", "print JSON"),
		}, usage.StageFlags(load.Stage, hidden), launch.CommonFlags()),
		Action: func(c *cli.Context) error {
			var params load.Params
			if err := setFields(c, usage.Offered(load.Stage, hidden), &params); err != nil {
				return usage.Error{Err: err}
			}
			return describe(c, params.Options)
		},
	}
}

func describe(c *cli.Context, options formats.Options) error {
	var kind data.Kind
	switch {
	case c.Bool("two-mode") && c.Bool("cascades"):
		return usage.Errorf("--two-mode and --cascades exclude each other")
	case c.Bool("two-mode"):
		kind = data.KindTwoMode
	case c.Bool("cascades"):
		kind = data.KindCascades
	}
	files, err := shortcut.ReadInputs(c)
	if err != nil {
		return err
	}
	v, summary, err := formats.Read(files["file"].Name, files["file"].Content, kind, options)
	if nodes, given := files["nodes"]; given && err == nil {
		err = formats.ReadAttributes(v, &summary, nodes.Name, nodes.Content, options)
	}
	if err != nil {
		return shortcut.WithFlags(c, err)
	}
	return printDescription(c, load.DescriptionOf(v, summary))
}

func printDescription(c *cli.Context, description load.Description) error {
	fmt.Fprintln(c.App.ErrWriter, description.Summary)
	if c.Bool("json") {
		return launch.PrintJSON(c.App.Writer, description)
	}
	hidden := []string{"notes", "doubts", "summary"} // which have just been printed
	if description.Kind == data.KindCascades || description.Kind == data.KindPartition {
		hidden = append(hidden, "directed", "weighted", "edges", "giant_nodes", "giant_edges", "self_loops")
	}
	table := newTable(c)
	for field, value := range reflect.ValueOf(description).Fields() {
		name, optional := strings.CutSuffix(field.Tag.Get("json"), ",omitempty")
		if slices.Contains(hidden, name) || optional && value.IsZero() {
			continue
		}
		if names, isList := reflect.TypeAssert[[]string](value); isList {
			value = reflect.ValueOf(strings.Join(names, ", "))
		}
		fmt.Fprintf(table, "%s\t%v\n", name, value)
	}
	return table.Flush()
}

// setFields fills the struct that target points to from the flags that were set.
func setFields(c *cli.Context, fields []stages.Field, target any) error {
	for _, field := range fields {
		text, isSet := usage.Given(c, field)
		if !isSet {
			continue
		}
		value, err := field.Parse(text)
		if err != nil {
			return err
		}
		if field.Type.Kind() == reflect.Pointer {
			value = value.Addr()
		}
		reflect.ValueOf(target).Elem().FieldByIndex(field.Index).Set(value)
	}
	return nil
}
