package pipelines

import (
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/reweave/reweave/yamltree"
)

// ReadFile reads the notebook at a path. The paths in it are relative to its folder.
func ReadFile(path string) (Source, error) {
	text, err := readText(Folder(""), path)
	return Source{Path: path, Text: text, Files: Folder(filepath.Dir(path))}, err
}

// readText stops just past the size limit, which is enough to refuse the file.
func readText(files fs.FS, name string) ([]byte, error) {
	file, err := files.Open(name)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return io.ReadAll(io.LimitReader(file, yamltree.MaxBytes+1))
}

// Folder opens paths as users write them. Unlike os.DirFS, it takes absolute
// paths and those that begin with "..".
type Folder string

// Open opens the file at f.Path(name).
func (f Folder) Open(name string) (fs.File, error) { return os.Open(f.Path(name)) }

// Stat describes the file at f.Path(name).
func (f Folder) Stat(name string) (fs.FileInfo, error) { return os.Stat(f.Path(name)) }

// Path locates a name that is relative to the folder.
func (f Folder) Path(name string) string {
	if f == "" || f == "." || filepath.IsAbs(name) {
		return name
	}
	// Not filepath.Join, which would undo ".." without regard to symbolic links.
	return string(f) + string(filepath.Separator) + filepath.FromSlash(name)
}
