package command

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"syscall"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/data/formats"
	"github.com/reweave/reweave/stages"
)

// checkPaths makes sure that every file has a place of its own in the scratch folder.
func (p Params) checkPaths(inputs stages.Kinds) error {
	if strings.TrimSpace(p.Run) == "" {
		return stages.Blame("run", "needs a command")
	}
	writes := filepath.Clean(p.Writes)
	if !filepath.IsLocal(writes) || writes == "." {
		return stages.Blame("writes", "needs a file within the scratch folder, such as out.csv, not %q", p.Writes)
	}
	for _, file := range p.Files {
		switch name := filepath.Clean(string(file)); {
		case !filepath.IsLocal(name):
			return stages.Blame("files", "%q is outside the notebook's folder; put a link to it there, or load it and connect it as an input", file)
		case name == writes:
			return stages.Blame("writes", "%s is also in files; give the result another name", p.Writes)
		case p.isInput(name, inputs):
			return stages.Blame("files", "%s is also the name of an input's file; rename it", file)
		}
	}
	if p.isInput(writes, inputs) {
		return stages.Blame("writes", "%s is also the name of an input's file; give the result another name", p.Writes)
	}
	return nil
}

// isInput ignores case, as some file systems do.
func (p Params) isInput(name string, inputs stages.Kinds) bool {
	stem, extension, _ := strings.Cut(strings.ToLower(name), ".")
	return extension == p.InputFormat && inputs[stem] != ""
}

// scratch is the folder that one job runs in.
type scratch string

func newScratch() (scratch, error) {
	parent, err := filepath.Abs(os.TempDir())
	if err != nil {
		return "", err
	}
	dir, err := os.MkdirTemp(parent, "reweave-")
	return scratch(dir), err
}

func (s scratch) path(name string) string { return filepath.Join(string(s), name) }

func (s scratch) fill(files stages.Files, p Params, in inputs) error {
	for _, file := range p.Files {
		if err := s.copy(files, file); err != nil {
			return err
		}
	}
	for _, input := range []struct {
		name    string
		value   data.Value
		present bool
	}{
		{"network", in.Network, in.Network != nil},
		{"two_mode", in.TwoMode, in.TwoMode != nil},
		{"cascades", in.Cascades, in.Cascades != nil},
		{"scores", in.Scores, in.Scores != nil},
		{"partition", in.Partition, in.Partition != nil},
		{"table", in.Table, in.Table != nil},
		{"truth", in.Truth, in.Truth != nil},
	} {
		if !input.present {
			continue
		}
		write := func(w io.Writer) error { return formats.Write(w, p.InputFormat, input.value) }
		if err := s.create(input.name+"."+p.InputFormat, 0o600, write); err != nil {
			return err
		}
	}
	return s.makeParent(p.Writes)
}

func (s scratch) copy(files stages.Files, name stages.File) error {
	original, err := files.Open(name)
	if err != nil {
		return err
	}
	defer original.Close()
	info, err := original.Stat()
	if err != nil {
		return err
	}
	mode := fs.FileMode(0o600)
	if info.Mode()&0o100 != 0 { // the one bit that is in the key
		// A process forked now would inherit the open copy, which could then not be run ("text file busy").
		syscall.ForkLock.RLock()
		defer syscall.ForkLock.RUnlock()
		mode = 0o700
	}
	return s.create(string(name), mode, func(w io.Writer) error {
		// Without its ReadFrom, the file takes our buffer instead of allocating a large one.
		_, err := io.CopyBuffer(struct{ io.Writer }{w}, original, make([]byte, min(info.Size()+1, 1<<18)))
		return err
	})
}

func (s scratch) create(name string, mode fs.FileMode, write func(io.Writer) error) error {
	if err := s.makeParent(name); err != nil {
		return err
	}
	// O_NONBLOCK means nothing to a regular file, but spares the four system calls that would set and unset it.
	file, err := os.OpenFile(s.path(name), os.O_WRONLY|os.O_CREATE|os.O_TRUNC|syscall.O_NONBLOCK, mode)
	if err != nil {
		return err
	}
	return errors.Join(write(file), file.Close())
}

func (s scratch) makeParent(name string) error {
	if parent := filepath.Dir(name); parent != "." {
		return os.MkdirAll(s.path(parent), 0o700)
	}
	return nil
}

func (s scratch) read(name string) ([]byte, error) {
	file, err := os.OpenFile(s.path(name), os.O_RDONLY|syscall.O_NONBLOCK, 0) // a named pipe would block
	if err != nil {
		return nil, err
	}
	defer file.Close()
	info, err := file.Stat()
	switch {
	case err != nil:
		return nil, err
	case !info.Mode().IsRegular():
		return nil, fmt.Errorf("the command's %s is not a regular file", name)
	case info.Size() > maxResultBytes:
		return nil, fmt.Errorf("the command's %s has %d bytes, over the limit of %d; write less, or write Parquet", name, info.Size(), maxResultBytes)
	}
	content := make([]byte, info.Size())
	_, err = io.ReadFull(file, content)
	return content, err
}

const maxResultBytes = 1 << 30

// remove does its best: a leftover in the temporary folder is no reason to fail a job.
func (s scratch) remove() {
	if os.RemoveAll(string(s)) == nil {
		return
	}
	// Some tools make their caches read-only.
	_ = filepath.WalkDir(string(s), func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.IsDir() {
			_ = os.Chmod(path, 0o700)
		}
		return nil
	})
	_ = os.RemoveAll(string(s))
}
