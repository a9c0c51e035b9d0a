package runner

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"hash"
	"io"
	"io/fs"
	"maps"
	"os"
	"path"
	"slices"
	"sync"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/pipelines"
	"github.com/reweave/reweave/stages"
)

// inputFiles hashes each of a notebook's files once in a run.
type inputFiles struct {
	plan    *pipelines.Plan
	library *Library
	digests data.Memo // by stages.File or stages.Dataset
	lacking sync.Map  // by stages.Dataset
}

// A fileDigest is what the key holds of a file: its SHA-256, and whether it is executable.
type fileDigest struct {
	hash, mode string
	err        error // why it could not be read
}

// digestOf reads a file to its end and closes it. It takes the two results of an Open call.
func digestOf(file fs.File, err error) (d fileDigest) {
	if err != nil {
		return fileDigest{err: err}
	}
	if info, err := file.Stat(); err == nil && info.Mode()&0o100 != 0 {
		d.mode = " executable"
	}
	d.hash, d.err = finishHash(sha256.New(), file)
	return d
}

// finishHash adds the rest of a file to a hash, and closes the file.
func finishHash(h hash.Hash, file fs.File) (string, error) {
	defer file.Close()
	_, err := io.Copy(h, file)
	return hex.EncodeToString(h.Sum(nil)), err
}

func (f *inputFiles) fileDigest(name stages.File) fileDigest {
	return data.Derive(&f.digests, name, func() fileDigest { return digestOf(f.plan.Files.Open(string(name))) })
}

// datasetDigest trusts a pin, so that cached results need neither the file nor a network.
func (f *inputFiles) datasetDigest(name stages.Dataset) fileDigest {
	if pin := f.plan.Datasets[name].SHA256; pin != "" {
		return fileDigest{hash: pin}
	}
	return data.Derive(&f.digests, name, func() fileDigest { return digestOf(f.fetch(context.Background(), name)) })
}

// fetch opens a data set. It remembers one that is missing, so that a run tries each download once.
func (f *inputFiles) fetch(ctx context.Context, name stages.Dataset) (fs.File, error) {
	if missing := f.missing(name); missing != nil {
		return nil, missing
	}
	path, err := f.library.Locate(ctx, f.plan.Datasets[name])
	if missing, ok := errors.AsType[*Missing](err); ok {
		missing.Name = name
		f.lacking.Store(name, missing)
	}
	if err != nil {
		return nil, err
	}
	return os.Open(path)
}

// missing says why the run had to go without a data set, or is nil.
func (f *inputFiles) missing(name stages.Dataset) *Missing {
	missing, _ := f.lacking.Load(name)
	known, _ := missing.(*Missing)
	return known
}

// allMissing lists the data sets that the run has had to go without.
func (f *inputFiles) allMissing() (all []*Missing) {
	for _, name := range slices.Sorted(maps.Keys(f.plan.Datasets)) {
		if missing := f.missing(name); missing != nil {
			all = append(all, missing)
		}
	}
	return all
}

// jobFiles opens the files that one job declared, and notices if they have
// changed since they went into its key.
type jobFiles struct {
	*inputFiles
	setting *pipelines.Setting
	mu      sync.Mutex
	opened  []io.Closer
}

func (f *jobFiles) Open(name stages.File) (fs.File, error) {
	if !slices.Contains(f.setting.Files, name) {
		return nil, fmt.Errorf("%s is not among the files in the job's key", name)
	}
	file, err := f.plan.Files.Open(string(name))
	if err != nil {
		return nil, err
	}
	return f.watch(file, string(name), f.fileDigest(name)), nil
}

func (f *jobFiles) Fetch(ctx context.Context, name stages.Dataset) (fs.File, error) {
	if !slices.Contains(f.setting.Datasets, name) {
		return nil, fmt.Errorf("%s is not named by a parameter of the type stages.Dataset", name)
	}
	file, err := f.fetch(ctx, name)
	if err != nil {
		return nil, err
	}
	return f.watch(file, f.plan.Datasets[name].File, f.datasetDigest(name)), nil
}

// watch hashes a file as the stage reads it. Closing it reads whatever the stage left
// unread, since only the whole file has a hash to compare with the one in the key.
func (f *jobFiles) watch(file fs.File, name string, keyed fileDigest) fs.File {
	h := sha256.New()
	checked := checkedFile{io.TeeReader(file, h), file, path.Base(name), sync.OnceValue(func() error {
		got, err := finishHash(h, file)
		if got != keyed.hash {
			return cmp.Or(err, fmt.Errorf("%s changed during the run; run again", name))
		}
		return nil
	})}
	f.mu.Lock()
	defer f.mu.Unlock()
	f.opened = append(f.opened, checked)
	return checked
}

// close fails if a file that the job opened is no longer the one in its key. It is called once the job has ended.
func (f *jobFiles) close() (err error) {
	for _, file := range f.opened {
		err = errors.Join(err, file.Close())
	}
	return err
}

// A checkedFile is what watch gives.
type checkedFile struct {
	io.Reader
	file  fs.File
	name  string
	close func() error
}

func (c checkedFile) Close() error { return c.close() }

// Stat gives a download, which is stored under its hash, its own name back.
func (c checkedFile) Stat() (fs.FileInfo, error) {
	info, err := c.file.Stat()
	return renamed{info, c.name}, err
}

type renamed struct {
	fs.FileInfo
	name string
}

func (r renamed) Name() string { return r.name }
