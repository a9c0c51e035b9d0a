package runner

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"hash"
	"io"
	"io/fs"
	"os"
	"slices"
	"sync"

	"github.com/reweave/reweave/pipelines"
	"github.com/reweave/reweave/stages"
)

// inputFiles hashes each of a notebook's files once in a run.
type inputFiles struct {
	plan    *pipelines.Plan
	library *Library
	hashed  sync.Map // by stages.File or stages.Dataset
	lacking sync.Map // by stages.Dataset
}

// fileDigest is what the key holds of a file: its SHA-256, and whether it is executable.
type fileDigest struct{ hash, mode string }

// digestOf reads a file to its end and closes it. It takes the two results of an Open call.
func digestOf(file fs.File, err error) (fileDigest, error) {
	if err != nil {
		return fileDigest{}, err
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return fileDigest{}, err
	}
	h := sha256.New()
	mode := ""
	if info.Mode()&0o100 != 0 {
		mode = " executable"
	}
	_, err = io.Copy(h, file)
	return fileDigest{hex.EncodeToString(h.Sum(nil)), mode}, err
}

// once gives the digest of a file or a data set, and reads it only for the first job that asks.
func (f *inputFiles) once(name any, open func() (fs.File, error)) (fileDigest, error) {
	known, ok := f.hashed.Load(name)
	if !ok {
		hash := sync.OnceValues(func() (fileDigest, error) { return digestOf(open()) })
		known, _ = f.hashed.LoadOrStore(name, hash)
	}
	return known.(func() (fileDigest, error))()
}

func (f *inputFiles) file(name stages.File) (fileDigest, error) {
	return f.once(name, func() (fs.File, error) { return f.plan.Files.Open(string(name)) })
}

// datasetHash trusts a pin, so that cached results need neither the file nor a network.
func (f *inputFiles) datasetHash(name stages.Dataset) (string, error) {
	if pin := f.plan.Datasets[name].SHA256; pin != "" {
		return pin, nil
	}
	found, err := f.once(name, func() (fs.File, error) { return f.fetch(context.Background(), name) })
	return found.hash, err
}

// fetch opens a data set. It remembers one that is missing, so that a run tries each download once.
func (f *inputFiles) fetch(ctx context.Context, name stages.Dataset) (fs.File, error) {
	if missing := f.missing(name); missing != nil {
		return nil, missing
	}
	path, err := f.library.Locate(ctx, f.plan.Datasets[name])
	if err != nil {
		if missing, ok := errors.AsType[*Missing](err); ok {
			missing.Name = name
			f.lacking.Store(name, missing)
		}
		return nil, err
	}
	return os.Open(path)
}

// locateAll finds all of a job's data sets before it runs, so that its error names each one that is missing.
func (f *inputFiles) locateAll(ctx context.Context, names []stages.Dataset) error {
	if len(names) < 2 {
		return nil // the job will find out by itself
	}
	var errs []error
	for _, name := range names {
		file, err := f.fetch(ctx, name)
		if err == nil {
			err = file.Close()
		}
		errs = append(errs, err)
	}
	return errors.Join(errs...)
}

// missing says why the run had to go without a data set, or is nil.
func (f *inputFiles) missing(name stages.Dataset) *Missing {
	missing, _ := f.lacking.Load(name)
	known, _ := missing.(*Missing)
	return known
}

// jobFiles opens the files that one job declared, and notices if they have
// changed since they went into its key.
type jobFiles struct {
	*inputFiles
	setting *pipelines.Setting
	mu      sync.Mutex
	opened  []*checkedFile
}

func (f *jobFiles) Open(name stages.File) (fs.File, error) {
	if !slices.Contains(f.setting.Files, name) {
		return nil, fmt.Errorf("%s is not among the files in the job's key", name)
	}
	known, _ := f.file(name)
	file, err := f.plan.Files.Open(string(name))
	if err != nil {
		return nil, err
	}
	return f.watch(&checkedFile{File: file, name: string(name), want: known.hash}), nil
}

func (f *jobFiles) Fetch(ctx context.Context, name stages.Dataset) (fs.File, error) {
	if !slices.Contains(f.setting.Datasets, name) {
		return nil, fmt.Errorf("%s is not named by a parameter of the type stages.Dataset", name)
	}
	hash, _ := f.datasetHash(name)
	file, err := f.fetch(ctx, name)
	if err != nil {
		return nil, err
	}
	pinned := f.plan.Datasets[name].File
	return f.watch(&checkedFile{File: renamed{file, pinned}, name: pinned, want: hash}), nil
}

// watch hashes a file as the stage reads it, and keeps it for verify.
func (f *jobFiles) watch(file *checkedFile) fs.File {
	f.mu.Lock()
	defer f.mu.Unlock()
	file.hash = sha256.New()
	f.opened = append(f.opened, file)
	return file
}

// verify fails if a file that the job opened is no longer the one in its key. It is called once the job
// has ended.
func (f *jobFiles) verify() error {
	var err error
	for _, file := range f.opened {
		err = errors.Join(err, file.Close())
	}
	return err
}

// checkedFile compares what was read with the hash in the key.
type checkedFile struct {
	fs.File
	name, want string
	hash       hash.Hash
	end        error // what ended the reading, which is io.EOF if the file is unchanged
	closed     bool
}

func (c *checkedFile) Read(p []byte) (int, error) {
	if c.end != nil {
		return 0, c.end
	}
	n, err := c.File.Read(p)
	c.hash.Write(p[:n])
	c.end = err
	if errors.Is(err, io.EOF) && hex.EncodeToString(c.hash.Sum(nil)) != c.want {
		c.end = fmt.Errorf("%s changed during the run; run again", c.name)
	}
	return n, c.end
}

// Close reads whatever the stage left unread, since only the whole file has a hash to compare.
func (c *checkedFile) Close() error {
	_, err := io.Copy(io.Discard, c)
	if !c.closed {
		c.closed = true
		_ = c.File.Close() // it was only read
	}
	return err
}

// renamed gives a download, which is stored under its hash, its own name back.
type renamed struct {
	fs.File
	name string
}

type renamedInfo struct {
	fs.FileInfo
	name string
}

func (r renamed) Stat() (fs.FileInfo, error) {
	info, err := r.File.Stat()
	return renamedInfo{info, r.name}, err
}

func (r renamedInfo) Name() string { return r.name }
