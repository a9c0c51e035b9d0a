// Package artifact writes a notebook, with all that it read and gave, as one zip
// file for an archive such as Zenodo. The zip is an RO-Crate: a folder that
// describes itself in ro-crate-metadata.json (crate.go). Start with [Artifact].
package artifact

import (
	"archive/zip"
	"bytes"
	"cmp"
	"compress/flate"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/reweave/reweave/pipelines"
	"github.com/reweave/reweave/runner"
	"github.com/reweave/reweave/runner/store"
	"github.com/reweave/reweave/stages"
)

// The names that an artifact takes for itself, beside the notebook.
const (
	CacheFolder  = "cache"
	ReportFolder = "out"
	metadataFile = "ro-crate-metadata.json"
)

// An Artifact is a finished run of a notebook, in the form in which somebody else can check it.
type Artifact struct {
	Plan *pipelines.Plan
	// Files are those that the notebook reads, as it names them.
	Files []string
	// Keys are those of its results in Cache, in a fixed order.
	Cache *store.Store
	Keys  []store.Key
	// Installed is the content of [runner.InstalledFile].
	Installed []byte
	// Report is the folder of its report.
	Report fs.FS

	Command string // runs it again, once unpacked
	Version string // of reweave
	Authors []string
	Licence string // a URL, or a text
	Date    time.Time
}

// CheckFiles says which of a notebook's files could not keep their paths in an artifact.
func CheckFiles(names []string) error {
	var faults []error
	for _, name := range names {
		switch {
		case !filepath.IsLocal(name) || slices.Contains(strings.Split(name, "/"), ".."):
			faults = append(faults, fmt.Errorf("%s lies outside the notebook's folder, or has an absolute path; "+
				"put it, or a symbolic link to it, in that folder, and name it there", name))
		case reserved(name):
			return fmt.Errorf("the notebook reads %s, but the artifact needs %s/, %s/ and %s for itself; "+
				"move the file, or name the notebook's files more narrowly",
				name, CacheFolder, ReportFolder, metadataFile)
		}
	}
	return errors.Join(faults...)
}

// reserved reports whether a path is one that the artifact takes for itself.
func reserved(name string) bool {
	top, _, _ := strings.Cut(path.Clean(name), "/")
	return slices.Contains([]string{CacheFolder, ReportFolder, metadataFile}, strings.ToLower(top))
}

// CheckPatterns refuses a folder or a glob that would take in more than its author may know. That is a symbolic
// link out of the notebook's folder which no pattern names, or, once unpacked, one of the artifact's own files.
func CheckPatterns(project *stages.Project) error {
	patterns := project.Patterns()
	isNamed := func(link string) bool {
		return slices.ContainsFunc(patterns, func(p string) bool { return strings.HasPrefix(path.Clean(p)+"/", link+"/") })
	}
	home, _ := filepath.EvalSymlinks(project.Folder) // the notebook was just read there
	for _, pattern := range patterns {
		if path.Clean(pattern) == "." || doublestar.MatchUnvalidated(path.Clean(pattern), metadataFile) {
			return fmt.Errorf("once unpacked, the notebook's %q would also match %s; "+
				"put its files in a folder of their own, and name that", pattern, metadataFile)
		}
		files, _ := project.Match(pattern) // planning has reported any error
		for _, file := range files {
			for name := path.Clean(string(file)); name != "." && !isNamed(name); name = path.Dir(name) {
				_, notALink := os.Readlink(filepath.Join(home, name))
				target, _ := filepath.EvalSymlinks(filepath.Join(home, name))
				if inside, _ := filepath.Rel(home, target); notALink == nil && !filepath.IsLocal(inside) {
					return fmt.Errorf("%s holds %s, a link to %s, which lies outside the notebook's folder; "+
						"to pack it, name %[2]s itself in the notebook, and otherwise remove it", pattern, name, target)
				}
			}
		}
	}
	return nil
}

// Datasets lists in order the data sets that a plan's jobs read.
func Datasets(plan *pipelines.Plan) []stages.Dataset {
	var names []stages.Dataset
	for _, step := range plan.Steps {
		for _, setting := range step.Settings {
			names = append(names, setting.Datasets...)
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// Write streams the zip file. Its bytes depend on nothing but the artifact: not
// on the files' times, nor on the order in which the cache was filled.
func (a *Artifact) Write(ctx context.Context, w io.Writer) error {
	if err := CheckFiles(a.Files); err != nil {
		return err
	}
	z := newArchive(w, a.Date)
	if err := z.addBytes(a.notebookName(), a.Plan.Text); err != nil {
		return err
	}
	for _, name := range a.FileNames() {
		if err := cmp.Or(ctx.Err(), z.addFile(name, a.Plan.Files, name)); err != nil {
			return err
		}
	}
	if err := a.writeCache(ctx, z); err != nil {
		return err
	}
	err := fs.WalkDir(a.Report, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		return z.addFile(path.Join(ReportFolder, name), a.Report, name)
	})
	if err != nil {
		return err
	}
	metadata, err := a.metadata(z.sizes)
	if err != nil {
		return err
	}
	if err := z.addBytes(metadataFile, metadata); err != nil {
		return err
	}
	return z.Close()
}

func (a *Artifact) notebookName() string { return filepath.Base(a.Plan.Path) }

// FileNames lists in order the paths of the files in the artifact, each once.
func (a *Artifact) FileNames() []string {
	var names []string
	for _, name := range a.Files {
		if path.Clean(name) != a.notebookName() {
			names = append(names, path.Clean(name))
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

func (a *Artifact) writeCache(ctx context.Context, z *archive) error {
	done, err := a.Cache.Push(ctx, packFolder{z}, a.Keys)
	if err != nil {
		return err
	}
	if len(done.Damaged) > 0 {
		return errors.New("some of the notebook's results are damaged; run cache verify --repair, and pack again")
	}
	return z.addBytes(path.Join(CacheFolder, runner.InstalledFile), a.Installed)
}

// An archive is a zip file that is being written.
type archive struct {
	*zip.Writer
	date  time.Time
	sizes map[string]int64 // of the files so far
}

func newArchive(w io.Writer, date time.Time) *archive {
	z := &archive{zip.NewWriter(w), date, map[string]int64{}}
	// Results are large, and mostly numbers that more effort would hardly shrink.
	z.RegisterCompressor(zip.Deflate, func(w io.Writer) (io.WriteCloser, error) {
		return flate.NewWriter(w, flate.BestSpeed)
	})
	return z
}

func (z *archive) add(name string, mode fs.FileMode, content io.Reader) error {
	header := &zip.FileHeader{Name: name, Method: zip.Deflate, Modified: z.date}
	header.SetMode(mode)
	w, err := z.CreateHeader(header)
	if err != nil {
		return err
	}
	z.sizes[name], err = io.Copy(w, content)
	return err
}

func (z *archive) addBytes(name string, parts ...[]byte) error {
	var readers []io.Reader
	for _, part := range parts {
		readers = append(readers, bytes.NewReader(part))
	}
	return z.add(name, 0o644, io.MultiReader(readers...))
}

// addFile keeps of a file's permissions only whether it is executable, which is in the keys.
func (z *archive) addFile(name string, folder fs.FS, source string) error {
	file, err := folder.Open(source)
	if err != nil {
		return err
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return err
	}
	if info.Mode()&0o100 != 0 {
		return z.add(name, 0o755, file)
	}
	return z.add(name, 0o644, file)
}

// A packFolder is the [store.Remote] inside an archive. It starts empty, and is only written to.
type packFolder struct{ archive *archive }

func (packFolder) List(context.Context) ([]store.File, error)          { return nil, nil }
func (packFolder) ReadAt(context.Context, string, []byte, int64) error { return errors.ErrUnsupported }
func (packFolder) Remove(context.Context, string) error                { return errors.ErrUnsupported }

func (f packFolder) Write(_ context.Context, name string, parts [][]byte) error {
	return f.archive.addBytes(path.Join(CacheFolder, store.PackFolder, name), parts...)
}
