package cli

import (
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/reweave/reweave/cli/internal/launch"
	"github.com/reweave/reweave/cli/internal/usage"
	"github.com/reweave/reweave/experiments"
	"github.com/reweave/reweave/runner"
	"github.com/reweave/reweave/runner/slurm"
)

// executorFlags choose where a notebook's jobs run.
func executorFlags() []cli.Flag {
	const group, unset = "Slurm", "the cluster's"
	text := func(name, help string) cli.Flag {
		return &cli.StringFlag{Name: "slurm-" + name, Category: group, Usage: help, DefaultText: unset}
	}
	count := func(name, help string, value, least int) *cli.IntFlag {
		check := func(_ *cli.Context, n int) error {
			if n < least {
				return usage.Errorf("--slurm-%s needs a number of at least %d, not %d", name, least, n)
			}
			return nil
		}
		return &cli.IntFlag{Name: "slurm-" + name, Category: group, Usage: help, Value: value, Base: 10, Action: check}
	}
	cpus := count("cpus", "give each task `N` CPUs", 0, 1)
	cpus.DefaultText = unset
	return []cli.Flag{
		&cli.StringFlag{Name: "executor", Value: "local", Usage: "run the jobs by `NAME`: local or slurm"},
		text("partition", "submit to the partition `NAME`"),
		text("account", "charge the account `NAME`"),
		text("time", "give each task this `TIME`, such as 2:00:00"),
		text("memory", "give each task this `SIZE` of memory, such as 8G"),
		cpus,
		count("tasks", "divide the jobs among at most `N` tasks at a time", 16, 1),
		count("retries", "resubmit a lost task's jobs up to `N` times", 3, 0),
		&cli.StringSliceFlag{
			Name: "slurm-arg", Category: group, KeepSpace: true,
			Usage: "pass an `OPTION` to sbatch, such as --qos=long",
		},
	}
}

// runOnCluster runs the jobs on Slurm if the flags ask for that. The local run then finds their results in the cache.
func runOnCluster(c *cli.Context, n launch.Notebook, options runner.Options) error {
	if c.String("executor") != "slurm" {
		return nil
	}
	cluster := slurm.Cluster{
		Partition: c.String("slurm-partition"),
		Account:   c.String("slurm-account"),
		Time:      c.String("slurm-time"),
		Memory:    c.String("slurm-memory"),
		CPUs:      c.Int("slurm-cpus"),
		Tasks:     c.Int("slurm-tasks"),
		Retries:   c.Int("slurm-retries"),
		Arguments: c.StringSlice("slurm-arg"),
		Worker:    []string{workerName, "--cache", options.Store.Dir()},
		Log:       c.App.ErrWriter,
	}
	return withShellHints(n, cluster.Execute(c.Context, n.Plan, options))
}

// checkExecutor refuses an unknown executor, and flags for Slurm that would have no effect.
func checkExecutor(c *cli.Context) error {
	executor := c.String("executor")
	if executor != "local" && executor != "slurm" {
		return usage.Errorf("--executor is local or slurm, not %q", executor)
	}
	for _, name := range c.LocalFlagNames() {
		if strings.HasPrefix(name, "slurm-") && executor != "slurm" {
			return usage.Errorf("--%s needs --executor slurm", name)
		}
	}
	for _, option := range c.StringSlice("slurm-arg") {
		if !strings.HasPrefix(option, "-") {
			return usage.Errorf("--slurm-arg needs one whole option, such as --qos=long, not %q", option)
		}
	}
	return nil
}

const workerName = "slurm-task"

// workerCommand is what a cluster's nodes run.
func workerCommand(all stageSet) *cli.Command {
	return &cli.Command{
		Name: workerName, Hidden: true, ArgsUsage: "TASK", Flags: []cli.Flag{launch.CacheFlag()},
		Action: func(c *cli.Context) error {
			experiment, err := experiments.Source(experiments.Names()[0]) // they all share their files
			if err != nil {
				return err
			}
			return launch.WithCache(c, func(options runner.Options) error {
				worker := slurm.Worker{Stages: all, Embedded: experiment.Files, Options: options, Log: c.App.ErrWriter}
				return worker.Run(c.Context, c.Args().First())
			})
		},
	}
}
