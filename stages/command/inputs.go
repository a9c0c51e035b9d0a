package command

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/data/formats"
	"github.com/reweave/reweave/stages"
)

// checkInputs makes sure that no file or result takes the name of an input's file.
func (p Params) checkInputs(inputs stages.Kinds) error {
	for input, kind := range inputs {
		name := input + "." + p.InputFormat
		if filepath.Base(name) != name {
			return fmt.Errorf("the input %q cannot name a file", input)
		}
		if kind == data.KindFile {
			continue // its extension is not known yet
		}
		if slices.ContainsFunc(p.Files, sameFileAs(name)) {
			return stages.Blame("files", "%s is also the name of an input's file; rename it", name)
		}
		if p.writes(name) {
			return stages.Blame("writes", "%s is also the name of an input's file; choose another", name)
		}
	}
	return nil
}

// writes reports whether the command leaves a result in the file of that name.
func (p Params) writes(name string) bool {
	return slices.ContainsFunc(slices.Collect(maps.Values(p.Writes)), sameFileAs(name))
}

// sameFileAs ignores case, as some file systems do.
func sameFileAs(a string) func(string) bool {
	return func(b string) bool { return strings.EqualFold(filepath.Clean(a), filepath.Clean(b)) }
}

// folder is the scratch folder that one job runs in.
type folder string

func (f folder) path(name string) string { return filepath.Join(string(f), name) }

// fill puts the command's files, data sets and inputs in the folder.
func (f folder) fill(env *stages.Env, p Params, in inputs) error {
	for _, name := range p.copied(env) {
		original, err := env.Files.Open(name)
		if err != nil {
			return err
		}
		if err := f.copy(string(name), original); err != nil {
			return err
		}
	}
	for _, name := range p.Datasets {
		if err := f.fetch(env, name); err != nil {
			return err
		}
	}
	for name, value := range in.Named {
		if err := f.writeInput(name, p.InputFormat, value); err != nil {
			return err
		}
	}
	for _, name := range p.Writes {
		if err := f.makeRoom(name); err != nil {
			return err
		}
	}
	return nil
}

// copied lists the keyed files that belong in the folder. A lock file does not,
// unless the command lists it too: it may be an image of many gigabytes.
func (p Params) copied(env *stages.Env) []stages.File {
	locks := matchAll(env.Project, env.Project.Environment.Files)
	listed := matchAll(env.Project, p.Files)
	return slices.DeleteFunc(slices.Clone(env.KeyedFiles), func(file stages.File) bool {
		isOnlyALock := slices.Contains(locks, file) && !slices.Contains(listed, file)
		return isOnlyALock || !filepath.IsLocal(string(file))
	})
}

func (f folder) fetch(env *stages.Env, name stages.Dataset) error {
	original, err := env.Files.Fetch(env.Context, name)
	if err != nil {
		return err
	}
	info, err := original.Stat()
	if err != nil {
		return errors.Join(err, original.Close())
	}
	return f.copy(filepath.Base(info.Name()), original)
}

// copy copies a file into the folder, and closes it.
func (f folder) copy(name string, original fs.File) error {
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
	return f.create(name, mode, func(w io.Writer) error {
		// Without its ReadFrom, the file takes our buffer instead of allocating a large one.
		_, err := io.CopyBuffer(struct{ io.Writer }{w}, original, make([]byte, min(info.Size()+1, 1<<18)))
		return err
	})
}

// writeInput writes a file as its own bytes, and any other value as a table, with its nodes' attributes beside it.
func (f folder) writeInput(name, format string, value data.Value) error {
	if file, isFile := value.(*data.File); isFile {
		return f.create(name+filepath.Ext(file.Name), 0o600, func(w io.Writer) error {
			_, err := io.Copy(w, file.Reader())
			return err
		})
	}
	write := func(name string, value data.Value) error {
		return f.create(name+"."+format, 0o600, func(w io.Writer) error { return formats.Write(w, format, value) })
	}
	for suffix, nodes := range nodeSets(value) {
		if len(nodes.Attributes) == 0 {
			continue
		}
		table := &data.Table{Columns: []data.Column{data.Texts("node", nodes.IDs...)}}
		table.Add(nodes.Attributes...)
		if err := write(name+"."+suffix, table); err != nil {
			return err
		}
	}
	return write(name, value)
}

// create writes a new file, and never replaces one.
func (f folder) create(name string, mode fs.FileMode, write func(io.Writer) error) error {
	if err := f.makeParent(name); err != nil {
		return err
	}
	// O_NONBLOCK means nothing to a regular file, but spares the four system calls that would set and unset it.
	file, err := os.OpenFile(f.path(name), os.O_WRONLY|os.O_CREATE|os.O_EXCL|syscall.O_NONBLOCK, mode)
	if errors.Is(err, fs.ErrExist) {
		return fmt.Errorf("two of the command's files, data sets and inputs are named %s; rename one", name)
	}
	if err != nil {
		return err
	}
	return errors.Join(write(file), file.Close())
}

// makeRoom prepares the place of a result. An input must not lie there, where it would pass for the result.
func (f folder) makeRoom(name string) error {
	if _, err := os.Lstat(f.path(name)); err == nil {
		return fmt.Errorf("writes: %s is also the name of an input or a data set; give the result another name", name)
	}
	return f.makeParent(name)
}

func (f folder) makeParent(name string) error {
	parent := filepath.Dir(name)
	if parent == "." {
		return nil
	}
	return os.MkdirAll(f.path(parent), 0o700)
}
