package survey

import (
	_ "embed"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/stages"
)

// An interpreter describes its own packages, since behind a launcher it may see
// files that reweave cannot. It answers with lines of the form "reweave PART HASH".

//go:embed packages.py
var pythonQuestion string

// rQuestion hashes the DESCRIPTION of each package, which gives its version and the time when it was built.
const rQuestion = `f <- tempfile(); described <- Sys.glob(file.path(.libPaths(), "*", "DESCRIPTION")); ` +
	`writeLines(c(R.version.string, tools::md5sum(described)), f); ` +
	`writeLines(c("", paste("reweave packages", tools::md5sum(f))))`

// interpreterName matches the file name of a Python, in its first group, or of an R.
var interpreterName = regexp.MustCompile(`^(?:(python|pypy)|R|Rscript)[0-9.]*$`)

var answerLine = regexp.MustCompile(`(?m)^reweave (\S+) ?(.*)$`)

// interpreter records the packages of a program, and reports whether it is a Python or an R that answers.
func (s *survey) interpreter(program string, from origin) bool {
	name := strings.TrimSuffix(filepath.Base(program), ".exe")
	match := interpreterName.FindStringSubmatch(name)
	if match == nil {
		return false
	}
	type asked string
	answers := answerLine.FindAllStringSubmatch(data.Derive(&s.memo, asked(program), func() string {
		if match[1] != "" {
			return s.Ask(program, "-c", pythonQuestion)
		}
		return s.Ask(program, "--slave", "-e", rQuestion)
	}), -1)
	for _, answer := range answers {
		if answer[1] == "source" || !s.isLocked(from) { // a lock file never stands for source that can be edited
			s.Installed = append(s.Installed, stages.Fact{Name: answer[1] + " of " + name, Value: answer[2]})
		}
	}
	return answers != nil
}
