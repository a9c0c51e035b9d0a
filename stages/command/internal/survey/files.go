package survey

import (
	"crypto/sha256"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/stages"
)

// Contents is what the start of a file tells of it.
type Contents struct {
	IsPlain   bool // it is a regular file that can be read
	IsProgram bool
	Script    string // its text, if it may be a script, as any text may but a table
}

// longestScript is the size in bytes from which a text file is taken for data.
// It does not hold for a Jupyter notebook, which keeps its pictures among its code.
const longestScript = 1 << 20

// programSignatures begin a script, and a compiled program for Linux or macOS.
var programSignatures = []string{"#!", "\x7fELF", "\xcf\xfa\xed\xfe", "\xca\xfe\xba\xbe"}

// Read describes a file, given its absolute path or its name in the notebook. It reads each once.
func Read(project *stages.Project, path string) Contents {
	type described string
	return data.Derive(&project.Memo, described(path), func() (c Contents) {
		info, err := fs.Stat(project.Files, path)
		if err != nil || !info.Mode().IsRegular() {
			return c
		}
		file, err := project.Files.Open(path)
		if err != nil {
			return c
		}
		defer file.Close()
		size := min(info.Size(), longestScript)
		extension := filepath.Ext(path)
		if extension == ".ipynb" {
			size = info.Size()
		}
		start, _ := io.ReadAll(io.LimitReader(file, size))
		text := string(start)
		c.IsPlain = true
		c.IsProgram = slices.ContainsFunc(programSignatures, func(s string) bool { return strings.HasPrefix(text, s) })
		if size == info.Size() && extension != ".csv" && extension != ".tsv" && !strings.Contains(text, "\x00") {
			c.Script = text
		}
		return c
	})
}

// interpretersFolder matches the start of a #! line, where installers write their location.
var interpretersFolder = regexp.MustCompile(`^#! *\S*/`)

// hash is the SHA-256 of a file. It leaves out the folder in a #! line, so that moving an environment changes nothing.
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

// isSystemPath matches the root, the usual temporary folders, and the kernel's views, which always change.
var isSystemPath = regexp.MustCompile(
	`^/(dev|dev/shm|tmp|var/tmp)?$|^/(proc|sys|dev/(fd|std(in|out|err)))(/|$)`,
).MatchString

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
