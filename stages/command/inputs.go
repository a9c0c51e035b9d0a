package command

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"syscall"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/data/formats"
	"github.com/reweave/reweave/stages"
)

// A folder is the scratch folder that one job runs in.
type folder string

func (f folder) path(name string) string { return filepath.Join(string(f), name) }

// fill puts the command's files, data sets and inputs in the folder, and makes the folders of its results.
func (f folder) fill(env *stages.Env, p Params, in inputs) error {
	var errs []error
	locks := matchAll(env.Project, env.Project.Environment.Files)
	listed := matchAll(env.Project, p.Files)
	for _, name := range env.KeyedFiles {
		// A lock file is copied only if the command lists it too, since it may be an image of many gigabytes.
		if filepath.IsLocal(string(name)) && (!slices.Contains(locks, name) || slices.Contains(listed, name)) {
			errs = append(errs, f.within(name).copy(env.Files.Open(name)))
		}
	}
	for _, name := range p.Datasets {
		errs = append(errs, f.copy(env.Files.Fetch(env.Context, name)))
	}
	for name, value := range in.Named {
		errs = append(errs, f.writeInput(name, p.InputFormat, value))
	}
	for _, name := range p.Writes {
		f.within(stages.File(name))
		if _, err := os.Lstat(f.path(name)); err == nil { // it would pass for the result
			return fmt.Errorf("writes: %s is also one of the command's files, data sets or inputs; "+
				"give the result another name", name)
		}
	}
	return errors.Join(errs...)
}

// within makes the folder in which a file belongs. If that fails, so does the writing of the file.
func (f folder) within(name stages.File) folder {
	parent := filepath.Dir(f.path(string(name)))
	if parent != string(f) {
		_ = os.MkdirAll(parent, 0o700)
	}
	return folder(parent)
}

// copy copies a file into the folder under its own name, and closes it. It takes the two results of an Open call.
func (f folder) copy(original fs.File, err error) error {
	if err != nil {
		return err
	}
	defer original.Close()
	info, err := original.Stat()
	if err != nil {
		return err
	}
	executable := info.Mode() & 0o100 // the one bit that is in the key
	if executable != 0 {
		// A process forked now would inherit the open copy, which could then not be run ("text file busy").
		syscall.ForkLock.RLock()
		defer syscall.ForkLock.RUnlock()
	}
	return f.create(info.Name(), executable, copyOf(original))
}

func copyOf(r io.Reader) func(io.Writer) error {
	return func(w io.Writer) error {
		_, err := io.Copy(w, r)
		return err
	}
}

// writeInput writes a file as its own bytes, and any other value as a table, with its nodes' attributes beside it.
func (f folder) writeInput(name, format string, value data.Value) error {
	if file, isFile := value.(*data.File); isFile {
		return f.create(name+filepath.Ext(file.Name), 0, copyOf(file.Reader()))
	}
	err := f.create(name+"."+format, 0, func(w io.Writer) error { return formats.Write(w, format, value) })
	for suffix, nodes := range nodeSets(value) {
		if nodes != nil && len(nodes.Attributes) > 0 {
			table := &data.Table{Columns: []data.Column{data.Texts("node", nodes.IDs...)}}
			table.Add(nodes.Attributes...)
			err = cmp.Or(err, f.writeInput(name+"."+suffix, format, table))
		}
	}
	return err
}

// create writes a new file that only its owner may use, and never replaces one.
func (f folder) create(name string, executable fs.FileMode, write func(io.Writer) error) error {
	if filepath.Base(name) != name {
		return fmt.Errorf("the input %q cannot name a file", name)
	}
	// O_NONBLOCK means nothing to a regular file, but spares the four system calls that would set and unset it.
	file, err := os.OpenFile(f.path(name), os.O_WRONLY|os.O_CREATE|os.O_EXCL|syscall.O_NONBLOCK, 0o600|executable)
	if errors.Is(err, fs.ErrExist) {
		return fmt.Errorf("two of the command's files, data sets and inputs are named %s; rename one", name)
	}
	if err != nil {
		return err
	}
	return cmp.Or(write(file), file.Close())
}
