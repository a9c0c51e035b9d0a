package cli

import (
	"cmp"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/urfave/cli/v2"

	"github.com/reweave/reweave/cli/internal/artifact"
	"github.com/reweave/reweave/cli/internal/launch"
	"github.com/reweave/reweave/cli/internal/usage"
	"github.com/reweave/reweave/internal/safefile"
	"github.com/reweave/reweave/pipelines"
	"github.com/reweave/reweave/reports"
	"github.com/reweave/reweave/runner"
)

func packCommand(all stageSet) *cli.Command {
	own := []cli.Flag{
		&cli.StringFlag{
			Name: "out", Aliases: []string{"o"}, Usage: "write the artifact to `ZIP`",
			DefaultText: "NAME.zip, after the first notebook",
		},
		&cli.StringSliceFlag{Name: "add", Usage: "also pack this `FILE`, such as your own README.md", KeepSpace: true},
		&cli.StringSliceFlag{Name: "author", Usage: "credit `NAME` in the metadata", KeepSpace: true},
		&cli.StringFlag{Name: "license", Aliases: []string{"licence"}, Usage: "state the licence, by `URL` or name"},
		&cli.TimestampFlag{
			Name: "date", Usage: "give `YYYY-MM-DD` as the day of publication",
			Layout: time.DateOnly, DefaultText: "today",
		},
	}
	return &cli.Command{
		Name: "pack", Usage: "put notebooks, their files, their results and their report in one zip file",
		ArgsUsage: "FILE…",
		Description: "It runs what is not cached. Unpacked anywhere, " +
			"`reweave run FILE --cache cache` then executes no job, and gives the same report.",
		Flags:  append(own, launch.WholeNotebookFlags()...),
		Action: all.onNotebooks(cli.Args.Slice, pack),
	}
}

// pack runs the notebooks and writes the zip file. It checks their files first, so that a mistake costs no long run.
func pack(c *cli.Context, notebooks []launch.Notebook, options runner.Options) error {
	packed := artifact.New(c.Args().Slice())
	packed.Version = launch.Version()
	packed.Authors = c.StringSlice("author")
	packed.Licence = c.String("license")
	packed.Date = *cmp.Or(c.Timestamp("date"), new(time.Now().UTC().Truncate(24*time.Hour)))
	for _, n := range notebooks {
		if _, onDisk := n.Files.(pipelines.Folder); !onDisk {
			return usage.Errorf("pack takes a notebook's file, and %s is built into reweave", n.Name())
		}
		// The report must show the command that works where the artifact is unpacked.
		packed.Notebooks = append(packed.Notebooks, artifact.Notebook{
			Plan: n.Plan, Arguments: strings.TrimPrefix(unpacked(n, packed).Command(), "reweave run "),
		})
	}
	out := cmp.Or(c.String("out"), notebooks[0].Name()+".zip")
	if err := packed.Collect(c.StringSlice("add"), out); err != nil {
		return err
	}
	scratch, err := os.MkdirTemp("", "reweave-pack-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)
	if err := runForArtifact(c, notebooks, options, packed, scratch); err != nil {
		return err
	}
	if err := safefile.Write(out, func(w io.Writer) error { return packed.Write(c.Context, w) }); err != nil {
		return err
	}
	printPacked(c.App.ErrWriter, packed, out)
	return nil
}

// unpacked gives a notebook the path that it has in an artifact.
func unpacked(n launch.Notebook, packed *artifact.Artifact) launch.Notebook {
	n.Arguments = launch.RunArguments(packed.Place(n.Path), n.Arguments[2:])
	return n
}

// runForArtifact gives an artifact the results of its notebooks. It writes their report as if it were unpacked in dir.
func runForArtifact(
	c *cli.Context, notebooks []launch.Notebook, options runner.Options, packed *artifact.Artifact, dir string,
) error {
	var runs []*runner.Run
	var pages []*reports.Report
	for _, n := range notebooks {
		run, err := execute(c, n, options)
		if err != nil {
			return err
		}
		for _, name := range artifact.Datasets(n.Plan) {
			if n.Datasets[name].SHA256 == "" && run.DatasetHash(name) != "" {
				return fmt.Errorf("the data set %s has no sha256, so its results would not be found without its file; "+
					"add sha256: %s", name, run.DatasetHash(name))
			}
		}
		for _, missing := range run.Progress().Missing {
			fmt.Fprintf(c.App.ErrWriter, "the artifact lacks the results that need %s (%s)\n", missing.File, missing.Reason)
		}
		// The report reads files too: the pictures in the prose.
		watched := &watchedFiles{FS: n.Files}
		n.Files = watched
		n.Origin = reports.Origin{File: filepath.Join(dir, packed.Place(n.Path))}
		report, err := launch.NewSummary().Add(c, unpacked(n, packed), run)
		if err := cmp.Or(err, packed.AddFiles(n.Plan, watched.opened)); err != nil {
			return err
		}
		runs = append(runs, run)
		pages = append(pages, report)
	}
	dir = filepath.Join(dir, artifact.ReportFolder)
	packed.Report = os.DirFS(dir)
	packed.Cache = options.Store
	packed.Results = runner.ManifestOf(runs...)
	// Times and counts of jobs differ from run to run, so run.json holds only the version.
	return reports.Write(dir, fmt.Appendf(nil, "{\"version\": %q}\n", launch.Version()), pages...)
}

func printPacked(w io.Writer, packed *artifact.Artifact, out string) {
	for _, name := range slices.Sorted(maps.Keys(packed.Files)) {
		fmt.Fprintln(w, "packed", name)
	}
	if names := packed.Unpackable(); names != nil {
		fmt.Fprintf(w, "some results depend on %s; that is not packed, and where it differs their jobs will run again\n",
			strings.Join(names, " and "))
	}
	fmt.Fprintf(w, "artifact: %s\nunpacked, it is checked with: %s\n", out, packed.Command())
}

// watchedFiles is a folder that lists the files that are opened in it.
type watchedFiles struct {
	fs.FS
	mu     sync.Mutex
	opened []string
}

func (w *watchedFiles) Open(name string) (fs.File, error) {
	file, err := w.FS.Open(name)
	if err == nil {
		w.mu.Lock()
		defer w.mu.Unlock()
		w.opened = append(w.opened, name)
	}
	return file, err
}
