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
			Name: "out", Aliases: []string{"o"}, Usage: "write the artifact to `ZIP`", DefaultText: "NAME.zip",
		},
		&cli.StringSliceFlag{Name: "author", Usage: "credit `NAME` in the metadata", KeepSpace: true},
		&cli.StringFlag{Name: "license", Aliases: []string{"licence"}, Usage: "state the licence, by `URL` or name"},
		&cli.TimestampFlag{
			Name: "date", Usage: "give `YYYY-MM-DD` as the day of publication",
			Layout: time.DateOnly, DefaultText: "today",
		},
	}
	return &cli.Command{
		Name: "pack", Usage: "put a notebook, its files, its results and its report in one zip file", ArgsUsage: "FILE",
		Description: "It runs what is not cached. Unpacked anywhere, " +
			"`reweave run FILE --cache cache` then executes no job, and gives the same report.",
		Flags: append(own, launch.WholeNotebookFlags()...),
		Action: launch.OnNotebook(all, func(c *cli.Context, n launch.Notebook, options runner.Options) error {
			compiled, err := launch.CompileOptions(c, all)
			if err != nil {
				return err
			}
			// The report must show the command that works beside the unpacked notebook.
			n.Arguments = launch.FromFile(filepath.Base(n.Path), n.Plan, compiled).Arguments
			return pack(c, n, options)
		}),
	}
}

// pack runs a notebook, and writes it with its files, results and report as one zip file.
func pack(c *cli.Context, n launch.Notebook, options runner.Options) error {
	out := cmp.Or(c.String("out"), n.Name()+".zip")
	var files []string
	for _, file := range n.InputFiles() {
		files = append(files, string(file))
	}
	if err := checkPackable(n, files, out); err != nil {
		return err
	}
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
	scratch, err := os.MkdirTemp("", "reweave-pack-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)
	pictures, err := writeReportIn(c, scratch, n, run)
	if err != nil {
		return err
	}
	date := time.Now().UTC().Truncate(24 * time.Hour)
	if c.IsSet("date") {
		date = *c.Timestamp("date")
	}
	manifest := runner.ManifestOf(run)
	packed := artifact.Artifact{
		Plan:      n.Plan,
		Files:     append(files, pictures...),
		Cache:     options.Store,
		Keys:      manifest.Keys,
		Installed: manifest.Installed,
		Report:    os.DirFS(filepath.Join(scratch, artifact.ReportFolder)),
		Command:   n.Command() + " --cache " + artifact.CacheFolder,
		Version:   launch.Version(),
		Authors:   c.StringSlice("author"),
		Licence:   c.String("license"),
		Date:      date,
	}
	if err := safefile.Write(out, func(w io.Writer) error { return packed.Write(c.Context, w) }); err != nil {
		return err
	}
	fmt.Fprintf(c.App.ErrWriter, "packed %s, its results and its report\n", filepath.Base(n.Path))
	for _, name := range packed.FileNames() {
		fmt.Fprintln(c.App.ErrWriter, "packed", name)
	}
	for _, missing := range run.Progress().Missing {
		fmt.Fprintf(c.App.ErrWriter, "the artifact lacks the results that need %s (%s)\n", missing.File, missing.Reason)
	}
	if names := ambientNames(n.Plan); names != nil {
		fmt.Fprintf(c.App.ErrWriter, "some results depend on %s; that is not packed, and where it differs their jobs will run again\n",
			strings.Join(names, " and "))
	}
	fmt.Fprintf(c.App.ErrWriter, "artifact: %s\nunpacked, it is checked with: %s\n", out, packed.Command)
	return nil
}

// ambientNames lists what the jobs see that an artifact cannot hold, such as the user's variables,
// and files that a command names by their absolute paths.
func ambientNames(plan *pipelines.Plan) []string {
	names := map[string]bool{}
	for _, step := range plan.Steps {
		for _, setting := range step.Settings {
			for _, fact := range setting.Facts {
				if fact.External {
					names[fact.Name] = true
				}
			}
		}
	}
	return slices.Sorted(maps.Keys(names))
}

// checkPackable finds what is sure to go wrong, before any job runs.
func checkPackable(n launch.Notebook, files []string, out string) error {
	folder, onDisk := n.Files.(pipelines.Folder)
	if !onDisk {
		return usage.Errorf("pack takes a notebook's file, and %s is built into reweave", n.Name())
	}
	if _, err := os.Stat(filepath.Dir(out)); err != nil {
		return fmt.Errorf("cannot write %s: %w", out, err)
	}
	target, _ := os.Stat(out)
	for _, name := range append([]string{filepath.Base(n.Path)}, files...) {
		input, err := folder.Stat(name)
		if err == nil && os.SameFile(input, target) {
			return usage.Errorf("the artifact would replace %s, which it is made from; choose another --out", name)
		}
	}
	if err := artifact.CheckFiles(files); err != nil {
		return err
	}
	return artifact.CheckPatterns(n.Project)
}

// writeReportIn writes the report as if the notebook lay in dir, where it will
// lie once unpacked. It returns the files that the report read: the pictures
// in the prose.
func writeReportIn(c *cli.Context, dir string, n launch.Notebook, run *runner.Run) ([]string, error) {
	watched := &watchedFiles{FS: n.Files}
	n.Files = watched
	defer func() { n.Files = watched.FS }()
	n.Origin = reports.Origin{File: filepath.Join(dir, filepath.Base(n.Path))}
	report, err := launch.NewSummary().Add(c.Context, n, run)
	if err != nil {
		return nil, err
	}
	// Times and counts of jobs differ from run to run, so run.json holds only the version.
	runFile := fmt.Appendf(nil, "{\"version\": %q}\n", launch.Version())
	err = reports.Write(filepath.Join(dir, artifact.ReportFolder), runFile, report)
	return watched.opened, err
}

// watchedFiles notes which files are opened.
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
