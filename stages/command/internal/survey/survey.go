// Package survey finds what a command may take from the machine that it runs on.
//
// What a script will run cannot be decided, so the survey understands no language, and errs towards rerunning. Its
// one rule is that every word counts which names a program on PATH, or a file or a folder by its absolute path. If
// that file is a script, its words count in turn. Python and R are asked for their packages.
//
// Software is known by what it is and never by where it lies, so that the same
// software in another folder gives the same facts. Start at [Machine.Survey].
package survey

import (
	"cmp"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/stages"
)

// Findings are what some texts name. What is not there gives no fact, and is left for the job to report.
type Findings struct {
	// Dependencies has the notebook's own programs on PATH as its Files, other
	// programs and what they bring with them as Installed, and all else as Facts.
	stages.Dependencies
	Scripts []stages.File // the scripts outside the notebook that were read
	Err     error
}

// An origin says where a word stands, which decides how much the word counts for.
type origin int

const (
	// inNotebook is the command, a parameter, or a script of the notebook's.
	inNotebook origin = iota
	// inOutsideScript is a script that was named by its path. The folders that it
	// names are passed over, since such scripts tend to name their whole installation.
	inOutsideScript
	// inSoftware is a program on PATH, or the launcher. All that it names is software, for which a lock file stands.
	inSoftware
)

// A survey follows one text to all that it names.
type survey struct {
	*Machine
	Findings
	visited map[visit]bool
}

type visit struct {
	name string
	from origin
}

// Survey finds what a text and some of the notebook's files name.
func (m *Machine) Survey(text string, files ...stages.File) *Findings {
	key := []byte(text)
	for _, file := range files {
		key = append(append(key, 0), file...)
	}
	return data.Derive(&m.memo, string(key), func() *Findings {
		s := &survey{Machine: m, visited: map[visit]bool{}}
		s.scan(text, inNotebook)
		for _, file := range files {
			s.scan(Read(m.Project, string(file)).Script, inNotebook)
		}
		return &s.Findings
	})
}

// SurveyLauncher finds what the launcher names, such as its program and an image in the notebook's folder.
func (m *Machine) SurveyLauncher() *Findings {
	return data.Derive(&m.memo, inSoftware, func() *Findings {
		s := &survey{Machine: m, visited: map[visit]bool{}}
		launcher := m.Project.Environment.Launcher
		s.scan(launcher, inSoftware)
		for word := range strings.FieldsSeq(launcher) {
			s.file(filepath.Join(m.Project.Folder, strings.Trim(word, `"'`)), inSoftware)
		}
		return &s.Findings
	})
}

// isLocked reports whether lock files stand for what a word names.
func (s *survey) isLocked(from origin) bool {
	return from == inSoftware && len(s.Project.Environment.Files) > 0
}

// notAnInput matches what comes before a slash that begins no input's path:
// a variable, as in "$root"/lib or ${root}/lib, or a redirection, as in >> /var/log/mine.
var notAnInput = regexp.MustCompile(`(\$\w+"|[})]"?|[\s\d]>>? *["']?)$`)

// homeFolder matches the ways to begin a path in the user's home.
var homeFolder = regexp.MustCompile(`(~|\$\{?HOME\}?"?)/`)

// isComment matches a line of comment. One that begins #! or #include is code, and names a file.
var isComment = regexp.MustCompile(`^#[^!\pL]`).MatchString

// scan visits each word of a text, apart from those on a line of comment.
func (s *survey) scan(text string, from origin) {
	if slices.Contains(s.Passed, "HOME") {
		text = homeFolder.ReplaceAllLiteralString(text, os.Getenv("HOME")+"/")
	}
	for line := range strings.Lines(text) {
		line = strings.TrimSpace(line)
		if isComment(line) {
			continue
		}
		for start, end := 0, 0; start < len(line); start = end + 1 {
			end = wordEnd(line, start)
			word := line[start:end]
			slash := strings.IndexByte(word, '/')
			switch {
			case slash < 0:
				s.word(strings.TrimPrefix(word, "-"), from) // as in ${tool:-awk}
			case word[0] == '-', slash == 0 && !notAnInput.MatchString(line[max(start-40, 0):start]): // as in -I/usr/x
				for _, path := range s.pathsAt(line[start+slash:]) {
					s.path(path, from)
				}
			}
		}
	}
}

// wordEnd gives the end of the word that begins at start. A word has letters, digits and the marks _ . / + -
func wordEnd(line string, start int) int {
	return len(line) - len(strings.TrimLeftFunc(line[start:], func(r rune) bool {
		return r > unicode.MaxASCII || unicode.IsLetter(r) || strings.ContainsRune("0123456789_./+-", r)
	}))
}

// word visits the program that a word names, and the value of the user's variable that it names.
func (s *survey) word(word string, from origin) {
	if !s.isNew(word, from) {
		return
	}
	if slices.Contains(s.Passed, word) && word != "PATH" {
		s.scan(os.Getenv(word), from)
	}
	switch path := s.Find(word); {
	case path == "":
		s.interpreter(word, inSoftware) // it may exist only inside a container
	case !s.isOwn(path):
		s.file(path, inSoftware)
	default:
		name, _ := filepath.Rel(s.Project.Folder, path)
		s.Files = append(s.Files, stages.File(filepath.ToSlash(name)))
		s.scan(Read(s.Project, path).Script, inNotebook)
	}
}

// path visits the file or the folder that an absolute path names.
func (s *survey) path(path string, from origin) {
	info, err := os.Stat(path)
	switch {
	case err != nil || isSystemPath(path) || path == filepath.Clean(os.TempDir()) || path == os.Getenv("HOME"):
		// These are no input as a whole, though a file within the temporary folder or the home may be.
	case slices.Contains(s.Path, filepath.Dir(path)) && Read(s.Project, path).IsProgram && !s.isOwn(path):
		s.file(path, inSoftware) // such as /bin/sh
	case !info.IsDir():
		s.file(path, from)
	case from == inNotebook && s.isNew(path, from):
		hash, err := s.hashFolder(path)
		s.Err = cmp.Or(s.Err, err)
		s.Facts = append(s.Facts, stages.Fact{Name: path, Value: hash, External: true})
		s.file(filepath.Join(path, "python"), inSoftware) // the script may put the folder on PATH
	}
}

// file visits a file outside the notebook.
func (s *survey) file(path string, from origin) {
	file := Read(s.Project, path)
	if !file.IsPlain || !s.isNew(path, from) {
		return
	}
	isInterpreter := s.interpreter(path, from)
	switch {
	case isInterpreter && file.Script == "": // its bytes may hold its location, as conda's do
	case s.isLocked(from):
	case from == inSoftware || file.IsProgram:
		s.Installed = append(s.Installed, stages.Fact{Name: "program " + filepath.Base(path), Value: s.hash(path)})
	default:
		s.Facts = append(s.Facts, stages.Fact{Name: path, Value: s.hash(path), External: true})
	}
	if file.Script != "" && !isInterpreter {
		s.Scripts = append(s.Scripts, stages.File(path))
		s.scan(file.Script, max(from, inOutsideScript))
		// A version manager's shim, and a script that activates an environment, lie beside their Python.
		s.file(filepath.Join(filepath.Dir(path), "python"), inSoftware)
	}
}

func (s *survey) isNew(name string, from origin) bool {
	seen := s.visited[visit{name, from}]
	s.visited[visit{name, from}] = true
	return !seen
}
