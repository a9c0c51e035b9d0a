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
	"net"
	"os"
	"path"
	"slices"
	"time"

	"github.com/reweave/reweave/internal/list"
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

// settings lists the settings of all a plan's steps.
func settings(plan *pipelines.Plan) (all []pipelines.Setting) {
	for _, step := range plan.Steps {
		all = append(all, step.Settings...)
	}
	return all
}

// Datasets lists in order the data sets that a plan's jobs read.
func Datasets(plan *pipelines.Plan) (names []stages.Dataset) {
	for _, setting := range settings(plan) {
		names = list.AddNew(names, setting.Datasets...)
	}
	slices.Sort(names)
	return names
}

// Write streams the zip file. Its bytes depend on nothing but the artifact: not
// on the files' times, nor on the order in which the cache was filled.
func (a *Artifact) Write(ctx context.Context, w io.Writer) error {
	for _, n := range a.Notebooks {
		if text, _ := os.ReadFile(n.Path); !bytes.Equal(text, n.Text) {
			return fmt.Errorf("%s changed during the run; pack again", n.Path)
		}
	}
	z := &archive{Writer: zip.NewWriter(w), ctx: ctx, date: a.Date}
	// Results are large, and mostly numbers that more effort would hardly shrink.
	z.RegisterCompressor(zip.Deflate, func(w io.Writer) (io.WriteCloser, error) {
		return flate.NewWriter(w, flate.BestSpeed)
	})
	sizes := map[string]int64{}
	for _, name := range a.fileNames() {
		sizes[name] = z.addFile(name, pipelines.Folder(""), a.Files[name])
	}
	if !a.hasReadme() {
		z.add(readmeFile, plainFile, a.readme())
	}
	done, err := a.Cache.Push(ctx, packFolder{archive: z}, a.Results.Keys)
	if err != nil || done.Damaged != nil {
		return cmp.Or(err, errors.New("some results are damaged; run cache verify --repair, and pack again"))
	}
	z.add(path.Join(CacheFolder, runner.InstalledFile), plainFile, bytes.NewReader(a.Results.Installed))
	err = fs.WalkDir(a.Report, ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			z.addFile(path.Join(ReportFolder, name), a.Report, name)
		}
		return err
	})
	metadata, invalid := a.metadata(sizes)
	z.add(metadataFile, plainFile, bytes.NewReader(metadata))
	return cmp.Or(z.err, err, invalid, z.Close())
}

func (a *Artifact) fileNames() []string { return slices.Sorted(maps.Keys(a.Files)) }

// An archive is a zip file that is being written. After its first error, it adds nothing more.
type archive struct {
	*zip.Writer
	ctx  context.Context
	date time.Time
	err  error
}

// Of a file's permissions, an archive keeps only whether it is executable, which is in the keys.
const plainFile, executableFile = 0o644, 0o755

// add adds a file with some content, and gives its size.
func (z *archive) add(name string, mode fs.FileMode, content io.Reader) (size int64) {
	header := &zip.FileHeader{Name: name, Method: zip.Deflate, Modified: z.date}
	header.SetMode(mode)
	w, err := z.CreateHeader(header)
	if z.err = cmp.Or(z.err, z.ctx.Err(), err); z.err == nil {
		size, z.err = io.Copy(w, content)
	}
	return size
}

// addFile adds a file of a folder, and gives its size.
func (z *archive) addFile(name string, folder fs.FS, source string) int64 {
	file, err := folder.Open(source)
	if err != nil {
		z.err = cmp.Or(z.err, err)
		return 0
	}
	defer file.Close()
	if info, err := file.Stat(); err == nil && info.Mode()&0o100 != 0 {
		return z.add(name, executableFile, file)
	}
	return z.add(name, plainFile, file)
}

// A packFolder is the [store.Remote] inside an archive. It starts empty, so nothing is ever read from it or removed.
type packFolder struct {
	store.Remote
	archive *archive
}

func (packFolder) List(context.Context) ([]store.File, error) { return nil, nil }

func (f packFolder) Write(_ context.Context, name string, parts [][]byte) error {
	content := net.Buffers(parts)
	f.archive.add(path.Join(CacheFolder, store.PackFolder, name), plainFile, &content)
	return f.archive.err
}
