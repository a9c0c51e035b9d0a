package cli

import (
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"
	"time"

	"github.com/dustin/go-humanize"
	"github.com/urfave/cli/v2"

	"github.com/reweave/reweave/cli/internal/launch"
	"github.com/reweave/reweave/cli/internal/usage"
	"github.com/reweave/reweave/internal/spell"
	"github.com/reweave/reweave/runner"
	"github.com/reweave/reweave/runner/slurm"
	"github.com/reweave/reweave/runner/store"
)

func cacheCommand(all stageSet) *cli.Command {
	info := &cli.Command{Name: "info", Usage: "say where the cache is and what it holds"}
	verify := &cli.Command{
		Name: "verify", Usage: "check every file of the cache against its hash",
		Flags: []cli.Flag{usage.Switch("repair", "remove what is damaged")},
	}
	gc := &cli.Command{
		Name: "gc", Usage: "remove the results and downloads that were used least recently",
		Flags: []cli.Flag{
			&cli.StringFlag{
				Name: "older-than", Usage: "remove what has not been used for `AGE`, such as 12h or 7d",
				Value: "30d", DefaultText: "30d, unless --max-size is given",
			},
			&cli.StringFlag{Name: "max-size", Usage: "shrink the cache to `SIZE`, such as 500MB or 2GiB"},
			usage.Switch("dry-run", "only say what would be removed"),
		},
	}
	return &cli.Command{
		Name: "cache", Usage: "inspect, check, trim or share the cache",
		Subcommands: category("",
			onCache(info, cacheInfo), onCache(verify, cacheVerify), onCache(gc, cacheGC),
			pushCommand(all), pullCommand(),
		),
	}
}

// onCache completes a command whose action needs the open cache.
func onCache(command *cli.Command, action func(*cli.Context, *store.Store) error) *cli.Command {
	command.Flags = append(command.Flags, launch.CacheFlag())
	command.Action = func(c *cli.Context) error {
		return launch.WithCache(c, func(options runner.Options) error { return action(c, options.Store) })
	}
	return command
}

func byteSize(n int64) string { return humanize.Bytes(uint64(n)) }

// amount words an amount, as in "3 results (12 kB)".
func amount(a store.Amount, noun string) string {
	return fmt.Sprintf("%s (%s)", spell.Count(a.Count, noun), byteSize(a.Bytes))
}

func amounts(c store.Contents) string {
	return amount(c.Results, "result") + " and " + amount(c.Downloads, "download")
}

func cacheInfo(c *cli.Context, cache *store.Store) error {
	held, err := cache.Info()
	if err != nil {
		return err
	}
	w := c.App.Writer
	fmt.Fprintf(w, "folder     %s\n", cache.Dir())
	fmt.Fprintf(w, "format     %s\n", store.PackFolder)
	fmt.Fprintf(w, "results    %d (%s)\n", held.Results.Count, byteSize(held.Results.Bytes))
	fmt.Fprintf(w, "downloads  %d (%s)\n", held.Downloads.Count, byteSize(held.Downloads.Bytes))
	fmt.Fprintf(w, "size       %s\n", byteSize(held.Bytes()))
	return nil
}

func cacheVerify(c *cli.Context, cache *store.Store) error {
	damaged, err := cache.Verify(c.Context, c.Bool("repair"))
	for _, path := range damaged {
		fmt.Fprintln(c.App.Writer, "damaged:", path)
	}
	if err != nil {
		return err
	}
	if len(damaged) > 0 && !c.Bool("repair") {
		return fmt.Errorf("found %s; runs recompute what they need, and cache verify --repair removes the damage now",
			spell.Count(len(damaged), "damaged file"))
	}
	held, err := cache.Info()
	if err != nil {
		return err
	}
	fmt.Fprintln(c.App.Writer, "intact:", amounts(held))
	return nil
}

func cacheGC(c *cli.Context, cache *store.Store) error {
	policy := store.Policy{DryRun: c.Bool("dry-run")}
	var sizeErr, ageErr error
	if c.IsSet("max-size") {
		policy.MaxSize, sizeErr = parseMaxSize(c.String("max-size"))
	}
	if c.IsSet("older-than") || !c.IsSet("max-size") {
		policy.MaxAge, ageErr = parseAge(c.String("older-than"))
	}
	if err := errors.Join(sizeErr, ageErr); err != nil {
		return err
	}
	removed, err := cache.GC(c.Context, policy)
	if err != nil {
		return err
	}
	verb := "would remove"
	if !policy.DryRun {
		verb = "removed"
		slurm.RemoveExpired(cache.Dir())
	}
	fmt.Fprintln(c.App.Writer, verb, amounts(removed))
	return nil
}

func parseMaxSize(text string) (*int64, error) {
	size, err := humanize.ParseBytes(text)
	// The parser skips commas, and would read 1,5GB as 15GB.
	if err != nil || size > math.MaxInt64 || strings.Contains(text, ",") {
		return nil, usage.Errorf("--max-size needs a size such as 500MB or 2GiB, not %q", text)
	}
	return new(int64(size)), nil
}

// parseAge reads a Go duration, or a number of days.
func parseAge(text string) (*time.Duration, error) {
	duration := text
	number, inDays := strings.CutSuffix(text, "d")
	days, err := strconv.ParseFloat(number, 64)
	if inDays && err == nil {
		duration = fmt.Sprintf("%fh", 24*days)
	}
	age, err := time.ParseDuration(duration)
	if err != nil || age < 0 {
		return nil, usage.Errorf("--older-than needs an age such as 90m, 12h or 7d, not %q", text)
	}
	return &age, nil
}
