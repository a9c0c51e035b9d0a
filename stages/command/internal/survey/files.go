package survey

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/stages"
)

// longestScript is the size in bytes from which a text file is taken for data.
const longestScript = 1 << 20

// ReadStart gives at most so many bytes of a plain file, and none if it cannot be read.
func ReadStart(project *stages.Project, name stages.File, size int64) []byte {
	info, err := fs.Stat(project.Files, string(name))
	if err != nil || !info.Mode().IsRegular() {
		return nil
	}
	file, err := project.Files.Open(string(name))
	if err != nil {
		return nil
	}
	defer file.Close()
	start := make([]byte, min(size, info.Size()))
	n, _ := io.ReadFull(file, start)
	return start[:n]
}

// scriptIn gives the text of a file, given its start, if the file may be a script. Any text may but a table.
func scriptIn(name string, start []byte) string {
	isTable := filepath.Ext(name) == ".csv" || filepath.Ext(name) == ".tsv"
	if isTable || len(start) == longestScript || bytes.IndexByte(start, 0) >= 0 {
		return ""
	}
	return string(start)
}

// contents is what the start of a file tells of it.
type contents struct {
	exists    bool
	isProgram bool
	script    string // its text, if it may be a script
}

// programSignatures begin a script, and a compiled program for Linux or macOS.
var programSignatures = []string{"#!", "\x7fELF", "\xcf\xfa\xed\xfe", "\xca\xfe\xba\xbe"}

// read describes a file, given its absolute path.
func (m *Machine) read(path string) contents {
	type described string
	return data.Derive(&m.Project.Memo, described(path), func() contents {
		start := ReadStart(m.Project, stages.File(path), longestScript)
		begins := func(signature string) bool { return bytes.HasPrefix(start, []byte(signature)) }
		return contents{start != nil, slices.ContainsFunc(programSignatures, begins), scriptIn(path, start)}
	})
}

// interpretersFolder matches the start of a #! line, where installers write their location.
var interpretersFolder = regexp.MustCompile(`^#! *\S*/`)

// hash covers the bytes of a file, apart from the folder in a #! line.
func (m *Machine) hash(path string) string {
	type hashed string
	return data.Derive(&m.Project.Memo, hashed(path), func() string {
		file, _ := os.Open(path) // one that cannot be read counts as empty
		defer file.Close()
		start := make([]byte, 256)
		n, _ := io.ReadFull(file, start)
		hash := sha256.New()
		hash.Write(interpretersFolder.ReplaceAll(start[:n], nil))
		_, _ = io.Copy(hash, file)
		return string(hash.Sum(nil))
	})
}

// systemPaths matches the root, the usual temporary folders, and the kernel's views, which always change.
var systemPaths = regexp.MustCompile(`^/(dev|dev/shm|tmp|var/tmp)?$|^/(proc|sys|dev/(fd|stdin|stdout|stderr))(/|$)`)

// cannotBeInput reports whether a path is no input as a whole. A file within the temporary folder or the home may be.
func (m *Machine) cannotBeInput(path string) bool {
	return systemPaths.MatchString(path) || path == filepath.Clean(os.TempDir()) || path == m.Passed["HOME"]
}

// The most that a named folder may hold, since it is read on every run.
const (
	mostFiles     = 50_000
	mostGigabytes = 10
)

// hashFolder covers the names and the bytes of all the files below a folder. It follows links.
func (m *Machine) hashFolder(root string) (string, error) {
	paths := []string{root}
	var files []string
	var size int64
	for i := 0; i < len(paths); i++ {
		info, err := os.Stat(paths[i])
		switch {
		case err != nil || i > 0 && m.Project.IsGenerated(paths[i], info.IsDir()):
		case info.Mode().IsRegular():
			files = append(files, paths[i])
			size += info.Size()
		default:
			for _, name := range m.list(paths[i]) {
				paths = append(paths, filepath.Join(paths[i], name))
			}
		}
		if len(paths) > mostFiles || size > mostGigabytes<<30 {
			return "", fmt.Errorf("the command or one of its scripts names the folder %s, which has over %d files or "+
				"%d GB, too much to check on every run; name the files or the subfolders that it reads",
				root, mostFiles, mostGigabytes)
		}
	}
	hash := sha256.New()
	for _, file := range files {
		fmt.Fprintf(hash, "%q%s", file, m.hash(file))
	}
	return string(hash.Sum(nil)), nil
}
