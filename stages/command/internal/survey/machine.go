package survey

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/stages"
)

// Machine is this machine, as commands with the same environment see it. It looks each thing up once.
type Machine struct {
	Project *stages.Project
	// Path lists the folders on the commands' PATH.
	Path []string
	// Passed names the user's variables that the commands see.
	Passed []string
	// Ask runs a program as a command would, and gives what it prints.
	Ask func(args ...string) string

	memo data.Memo
}

// list gives the names in a folder, in order.
func (m *Machine) list(dir string) []string {
	type listed string
	return data.Derive(&m.Project.Memo, listed(dir), func() []string {
		folder, _ := os.Open(dir + "/") // with the slash, nothing but a folder is opened
		defer folder.Close()
		names, _ := folder.Readdirnames(0)
		slices.Sort(names)
		return names
	})
}

// Find gives the file that the shell would run by a bare name, or else the empty path.
func (m *Machine) Find(name string) string {
	// Nearly every word names no program, which one listing of PATH tells.
	programs := data.Derive(&m.memo, m, func() map[string][]string {
		programs := map[string][]string{}
		for _, dir := range m.Path {
			for _, name := range m.list(dir) {
				name = strings.TrimSuffix(name, ".exe")
				programs[name] = append(programs[name], dir)
			}
		}
		return programs
	})
	for _, dir := range programs[name] {
		if path, err := exec.LookPath(filepath.Join(dir, name)); err == nil {
			return path
		}
	}
	return ""
}

// isOwn reports whether the notebook's author wrote a program on PATH. Such a program is a plain
// file in one of the notebook's path folders, if that is not part of a virtual environment or one of conda's.
func (m *Machine) isOwn(path string) bool {
	dir := filepath.Dir(path)
	isNear := func(name string) bool {
		return slices.Contains(m.list(dir), name) || slices.Contains(m.list(filepath.Dir(dir)), name)
	}
	_, notALink := os.Readlink(path)
	return slices.Contains(m.Project.PathFolders(), dir) &&
		strings.HasPrefix(path, m.Project.Folder+string(os.PathSeparator)) &&
		notALink != nil && !isNear("pyvenv.cfg") && !isNear("conda-meta")
}

// escaped undoes a shell's escapes within a path.
var escaped = strings.NewReplacer(`\ `, " ", `\(`, "(", `\)`, ")")

// pathsAt gives the files and folders that may be meant by the absolute path at the start of a line.
//
// A file's name may hold spaces and marks, so the text cannot tell where the path ends. It is therefore lengthened word
// by word, for as long as some file's path begins that way, and each length that names something counts. If the longest
// is cut short, as /data/run_ is in /data/run_$i.csv, it stands for every path that begins with it.
func (m *Machine) pathsAt(line string) (paths []string) {
	const longestPath = 4096
	line = escaped.Replace(line[:min(len(line), longestPath)])
	var begun []string
	for end := 0; end < len(line); {
		end = wordEnd(line, end+1)
		dir, start := filepath.Split(line[:end])
		var completions []string
		first, _ := slices.BinarySearch(m.list(dir), start)
		for _, name := range m.list(dir)[first:] {
			if start == "" || !strings.HasPrefix(name, start) {
				break
			}
			completions = append(completions, filepath.Join(dir, name))
		}
		_, err := os.Stat(line[:end])
		if err != nil && completions == nil {
			break
		}
		begun = nil
		if err == nil {
			paths = append(paths, filepath.Clean(line[:end]))
		}
		isOpenEnded := strings.IndexAny(line[end:], "$*?[{%") == 0
		if (err != nil || isOpenEnded) && filepath.Clean(dir) != "/" {
			begun = completions
		}
	}
	return append(paths, begun...)
}
