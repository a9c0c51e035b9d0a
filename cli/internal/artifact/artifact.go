// Package artifact writes notebooks, with all that they read and gave, as one zip
// file for an archive such as Zenodo. The zip is an RO-Crate: a folder that
// describes itself in ro-crate-metadata.json (crate.go). Start with [New].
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
	"maps"
	"os"
	"path"
	"slices"
	"time"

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
	readmeFile   = "README.md"
)

// An Artifact is a finished run of some notebooks, in the form in which somebody else can check it.
type Artifact struct {
	Notebooks []Notebook
	// Files gives, for each path in the artifact, the file on this machine.
	Files map[string]string
	// Results lists what to take from Cache.
	Cache   *store.Store
	Results runner.Manifest
	// Report is the folder of its report.
	Report fs.FS

	Version string // of reweave
	Authors []string
	Licence string // a URL, or a text
	Date    time.Time

	top string // the folder on this machine that becomes the artifact's own
}

// A Notebook is one of an artifact's notebooks.
type Notebook struct {
	*pipelines.Plan
	Arguments string // its path in the artifact and the flags of its run, spelt for a shell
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
	for _, n := range a.Notebooks {
		if text, _ := os.ReadFile(n.Path); !bytes.Equal(text, n.Text) {
			return fmt.Errorf("%s changed during the run; pack again", n.Path)
		}
	}
	z := newArchive(w, a.Date)
	for _, name := range a.fileNames() {
		if err := cmp.Or(ctx.Err(), z.addFile(name, pipelines.Folder(""), a.Files[name])); err != nil {
			return err
		}
	}
	if !a.hasReadme() {
		readme, err := a.readme()
		if err := cmp.Or(err, z.addBytes(readmeFile, readme)); err != nil {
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

func (a *Artifact) fileNames() []string { return slices.Sorted(maps.Keys(a.Files)) }

func (a *Artifact) writeCache(ctx context.Context, z *archive) error {
	done, err := a.Cache.Push(ctx, packFolder{z}, a.Results.Keys)
	if err != nil {
		return err
	}
	if len(done.Damaged) > 0 {
		return errors.New("some of the notebook's results are damaged; run cache verify --repair, and pack again")
	}
	return z.addBytes(path.Join(CacheFolder, runner.InstalledFile), a.Results.Installed)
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
