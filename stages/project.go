package stages

import (
	"errors"
	"io/fs"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/reweave/reweave/data"
)

// Project is what surrounds a notebook: its folder, and the software that it pins.
type Project struct {
	// Files opens paths as the notebook writes them.
	Files fs.FS
	// Folder is the absolute path of the notebook's folder, or empty if it has none.
	// It must never enter a key, so that results move between machines.
	Folder      string
	Environment Environment
	// Memo keeps what [Spec.Inspect] has looked up, for one run.
	Memo data.Memo

	matched sync.Map // the names that Match was asked for
}

// Environment says how every command of a notebook finds its software.
type Environment struct {
	Files    []string `doc:"The lock files that pin the software. They stand in the key for what is installed."`
	Path     []string `doc:"Folders, relative to the notebook, to put first on PATH."`
	Launcher string   `doc:"A prefix for every command, such as pixi run."`
}

// PathFolders gives the absolute paths of the folders that the environment puts on PATH.
func (p *Project) PathFolders() []string {
	var folders []string
	for _, folder := range p.Environment.Path {
		if !filepath.IsAbs(folder) {
			folder = filepath.Join(p.Folder, folder)
		}
		folders = append(folders, folder)
	}
	return folders
}

// Dependencies are what a job can see of its project and its machine. Its key holds the files and both kinds of fact.
type Dependencies struct {
	// Inherited is given to [Spec.Inspect]. It has the job's value on each axis
	// of text that comes from its inputs, since such a value may name a file or a program.
	Inherited []string
	// Files are the notebook's files that the job may open.
	Files []File
	// Facts are anything else, such as environment variables. Only a hash of each value is kept.
	Facts []Fact
	// Installed describes the software on this machine. A packed artifact records
	// it, so that its results are found on a machine with other software.
	Installed []Fact
}

// Fact is a named value. A stage lists its facts in a fixed order.
type Fact struct {
	Name, Value string
	// External says that the value comes from outside the notebook, so that an artifact cannot carry it.
	External bool
}

// Match lists in order the files that a name stands for: the file itself, every
// file below a folder, or the files that match a glob such as data/**/*.csv.
// A folder or a glob passes over hidden files, caches and reports, and a glob
// may match nothing. A plain name that is not there gives [fs.ErrNotExist].
func (p *Project) Match(name string) ([]File, error) {
	type pattern string
	type matches struct {
		files []File
		err   error
	}
	found := data.Derive(&p.Memo, pattern(name), func() matches {
		p.matched.Store(name, true)
		files, err := p.match(name)
		return matches{files, err}
	})
	return found.files, found.err
}

// Patterns lists in order the names that Match has been asked for.
func (p *Project) Patterns() []string {
	var patterns []string
	for name := range p.matched.Range {
		patterns = append(patterns, name.(string))
	}
	slices.Sort(patterns)
	return patterns
}

func (p *Project) match(name string) ([]File, error) {
	info, err := fs.Stat(p.Files, name)
	switch {
	case err == nil && info.IsDir():
		return p.glob(name, "**")
	case err == nil && info.Mode().IsRegular():
		return []File{File(name)}, nil
	case err == nil:
		return nil, errors.New(name + " is neither a plain file nor a folder")
	case strings.ContainsAny(name, "*?[{"):
		return p.glob(doublestar.SplitPattern(name))
	}
	return nil, err
}

func (p *Project) glob(folder, pattern string) ([]File, error) {
	names, err := doublestar.Glob(subfolder{p.Files, folder}, pattern,
		doublestar.WithFilesOnly(), doublestar.WithNoHidden(), doublestar.WithFailOnIOErrors())
	var files []File
	for _, name := range names {
		if !p.liesInGenerated(folder, name) {
			files = append(files, File(path.Join(folder, name)))
		}
	}
	slices.Sort(files)
	return slices.Compact(files), err
}

// liesInGenerated reports whether a file below a folder is generated, or a folder on the way to it.
func (p *Project) liesInGenerated(folder, name string) bool {
	for isFolder := false; name != "."; name, isFolder = path.Dir(name), true {
		if p.IsGenerated(path.Join(folder, name), isFolder) {
			return true
		}
	}
	return false
}

// cacheFiles matches the names in Python's caches and in reweave's.
var cacheFiles = regexp.MustCompile(`^__pycache__$|^reweave-slurm-|\.rw(pack|used|memo|data|temp)$`)

// IsGenerated reports whether a file or a folder is part of a cache, or of a report. Were
// such files among a notebook's inputs, each run would change what the next one reads.
func (p *Project) IsGenerated(name string, isFolder bool) bool {
	// Each is known by a neighbour that only reweave writes.
	var sign string
	switch base := path.Base(name); {
	case isFolder && !cacheFiles.MatchString(base):
		sign = path.Join(name, ".cells.json")
	case base == "index.html" || base == "claims.json" || base == "run.json":
		sign = path.Join(name, "../.reweave")
	case base == "installed.json":
		sign = path.Join(name, "../../ro-crate-metadata.json")
	default:
		return cacheFiles.MatchString(base)
	}
	type present string
	return data.Derive(&p.Memo, present(sign), func() bool {
		_, err := fs.Stat(p.Files, sign)
		return err == nil
	})
}

// subfolder is like [fs.Sub], but takes an absolute folder too, and one that begins with "..".
type subfolder struct {
	files  fs.FS
	folder string
}

func (s subfolder) Open(name string) (fs.File, error) { return s.files.Open(path.Join(s.folder, name)) }
