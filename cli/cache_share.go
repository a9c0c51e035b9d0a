package cli

import (
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/reweave/reweave/cli/internal/launch"
	"github.com/reweave/reweave/cli/internal/usage"
	"github.com/reweave/reweave/internal/spell"
	"github.com/reweave/reweave/runner"
	"github.com/reweave/reweave/runner/store"
	"github.com/reweave/reweave/runner/store/s3"
)

const aboutRemotes = "REMOTE is a folder, or a bucket as s3://BUCKET/PREFIX. " +
	"A bucket's server and keys are those of the aws command: from the AWS_ variables, or a profile in ~/.aws."

func pushCommand(all stageSet) *cli.Command {
	everything := usage.Switch("all", "send every result in the cache, whichever notebook it came from")
	return &cli.Command{
		Name: "push", Usage: "copy some notebooks' results to a shared cache", ArgsUsage: "REMOTE [NOTEBOOK…]",
		Description: "The results include the data that the notebooks loaded. " + aboutRemotes,
		Flags:       append(launch.NotebookFlags(), everything),
		Action:      all.onNotebooks(cli.Args.Tail, push),
	}
}

// push sends the results of some notebooks to a shared cache or, with --all, every result.
func push(c *cli.Context, notebooks []launch.Notebook, options runner.Options) error {
	if c.Bool("all") == (notebooks != nil) {
		return usage.Errorf("cache push takes a remote, and then either " +
			"the notebooks whose results it sends, or --all for every result in the cache")
	}
	var keys []store.Key
	for _, n := range notebooks {
		dry, err := runner.Preview(c.Context, n.Plan, options)
		if err != nil {
			return err
		}
		if sum := runner.Sum(dry.Status()); toRun(sum) > 0 {
			fmt.Fprintf(c.App.ErrWriter, "%s: the cache has no result for %d of %s; "+
				"run it first, with the same --quick, --set and --seed\n",
				n.Name(), toRun(sum), spell.Count(sum.Total, "job"))
		}
		keys = append(keys, runner.ManifestOf(dry).Keys...)
	}
	// The folder is made even with nothing to push, so that a pull finds it. It
	// is there to be shared, so its permissions are left to the umask.
	remote, err := openRemote(c, func(dir string) error { return os.MkdirAll(dir, 0o777) })
	if err != nil {
		return err
	}
	var done store.Transfer
	if c.Bool("all") {
		done, err = options.Store.PushAll(c.Context, remote)
	} else {
		done, err = options.Store.Push(c.Context, remote, keys)
	}
	for _, name := range done.Mended {
		fmt.Fprintf(c.App.ErrWriter, "mended: %s/%s was damaged in the shared cache\n", store.PackFolder, name)
	}
	if err != nil {
		return err
	}
	printTransfer(c, "pushed", done, "the shared cache")
	if len(done.Damaged) > 0 {
		return errors.New("left out what is damaged in your own cache; run cache verify --repair, and push again")
	}
	return nil
}

func pullCommand() *cli.Command {
	return onCache(&cli.Command{
		Name: "pull", Usage: "copy results from a shared cache", ArgsUsage: "REMOTE",
		Description: "A shared cache is as trusted as those who can write to it. " + aboutRemotes,
	}, pull)
}

// pull copies the intact results of a shared cache, and then fails if any were damaged.
func pull(c *cli.Context, cache *store.Store) error {
	remote, err := openRemote(c, func(dir string) error {
		_, err := os.Stat(dir)
		return err
	})
	if err != nil {
		return err
	}
	done, err := cache.Pull(c.Context, remote)
	for _, name := range done.Damaged {
		fmt.Fprintf(c.App.ErrWriter, "damaged: %s/%s\n", store.PackFolder, name)
	}
	if err != nil {
		return err
	}
	printTransfer(c, "pulled", done, "your cache")
	if len(done.Damaged) > 0 {
		return fmt.Errorf("left out %s; runs recompute what is missing, "+
			"and a push of those results mends the shared cache", spell.Count(len(done.Damaged), "damaged file"))
	}
	return nil
}

// printTransfer says how much was copied, and whether the two caches hold different results for the same jobs,
// as they may after --force.
func printTransfer(c *cli.Context, verb string, done store.Transfer, destination string) {
	fmt.Fprintln(c.App.Writer, verb, amount(done.Moved, "result"))
	if done.Conflicts > 0 {
		fmt.Fprintf(c.App.ErrWriter, "the two caches differ on %s, and %s keeps what it had\n",
			spell.Count(done.Conflicts, "result"), destination)
	}
}

// openRemote opens the shared cache that the first argument names. If that is a folder, it calls prepare on it.
func openRemote(c *cli.Context, prepare func(dir string) error) (store.Remote, error) {
	address := c.Args().First()
	switch {
	case strings.HasPrefix(address, s3.Scheme):
		return s3.Open(c.Context, address)
	case address == "" || strings.Contains(address, "://"):
		return nil, usage.Errorf("a shared cache is a folder, or a bucket as s3://BUCKET/PREFIX")
	}
	return store.Folder(address), prepare(address)
}
