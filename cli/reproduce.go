package cli

import (
	"maps"
	"slices"

	"github.com/urfave/cli/v2"

	"github.com/reweave/reweave/experiments"
	"github.com/reweave/reweave/internal/spell"
	"github.com/reweave/reweave/pipelines"
)

func reproduceCommand(all stageSet) *cli.Command {
	return &cli.Command{
		Name: "reproduce", Usage: "reproduce the papers, and check their claims",
		ArgsUsage: "[reconstruction] [projection] [beyond]", Flags: reportFlags(),
		Description: "Public data sets are downloaded once into the cache. REWEAVE_DATA names a folder to search first.",
		Action: func(c *cli.Context) error {
			names := c.Args().Slice()
			if len(names) == 0 {
				names = experiments.Names()
			}
			notebooks, err := openExperiments(c, all, names)
			if err != nil {
				return err
			}
			return runAndReport(c, notebooks...)
		},
	}
}

// openExperiments gives each experiment the --set and --only flags that it has a use for.
func openExperiments(c *cli.Context, all stageSet, names []string) ([]notebook, error) {
	options, err := compileOptions(c, all)
	if err != nil {
		return nil, err
	}
	var notebooks []notebook
	var params, ids []string
	for i, name := range names {
		source, err := experiments.Source(name)
		if err != nil {
			return nil, usageError{err}
		}
		if slices.Contains(names[:i], name) {
			continue
		}
		own := options
		if len(options.Set) > 0 {
			declared := pipelines.ParamNames(source)
			params, own.Set = append(params, declared...), maps.Clone(options.Set)
			maps.DeleteFunc(own.Set, func(name, _ string) bool { return !slices.Contains(declared, name) })
		}
		plan, err := pipelines.Compile(source, own)
		if err != nil {
			return nil, err
		}
		if ids = append(ids, plan.IDs()...); c.IsSet("only") {
			only := slices.DeleteFunc(plan.IDs(), func(id string) bool { return !slices.Contains(c.StringSlice("only"), id) })
			if len(only) == 0 {
				continue
			}
			if err := plan.Only(only...); err != nil {
				return nil, err
			}
		}
		notebooks = append(notebooks, notebook{plan, commandLine(own, plan, "reproduce", name), source.Path})
	}
	if err := allKnown("param", slices.Sorted(maps.Keys(options.Set)), params); err != nil {
		return nil, err
	}
	return notebooks, allKnown("cell", c.StringSlice("only"), ids)
}

func allKnown(noun string, names, known []string) error {
	for _, name := range names {
		if !slices.Contains(known, name) {
			return usagef("there is no %s %q; %s", noun, name, spell.Hint(name, known))
		}
	}
	return nil
}
