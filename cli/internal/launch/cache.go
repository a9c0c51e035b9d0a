package launch

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"

	"github.com/urfave/cli/v2"

	"github.com/reweave/reweave/runner"
	"github.com/reweave/reweave/runner/store"
)

// CacheFlag names the cache's folder.
func CacheFlag() cli.Flag {
	return &cli.StringFlag{
		Name:        "cache",
		Usage:       "keep results in `DIR`",
		DefaultText: "$REWEAVE_CACHE, or else reweave in your cache folder",
	}
}

// WithCache opens the cache for as long as use takes, and then closes it, which saves what was finished.
// The options hold the cache, and all else that the flags say about how to run jobs.
func WithCache(c *cli.Context, use func(runner.Options) error) error {
	dir := cmp.Or(c.String("cache"), os.Getenv("REWEAVE_CACHE"))
	if dir == "" {
		home, err := os.UserCacheDir()
		if err != nil {
			return fmt.Errorf("%w; name a cache folder with --cache", err)
		}
		dir = filepath.Join(home, "reweave")
	}
	cache, err := store.Open(dir)
	if err != nil {
		return err
	}
	library := runner.NewLibrary(os.Getenv("REWEAVE_DATA"), cache.Dir())
	err = use(runner.Options{Store: cache, Threads: c.Int("jobs"), Data: library})
	return cmp.Or(err, cache.Close())
}
