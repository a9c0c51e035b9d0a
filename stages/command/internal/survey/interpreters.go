package survey

import (
	_ "embed"
	"path/filepath"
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

// interpreter records the packages of a program, and reports whether it is a Python or an R that answers.
func (s *survey) interpreter(program string, from origin) bool {
	isLocked := from == inSoftware && s.isLocked()
	name := strings.TrimSuffix(filepath.Base(program), ".exe")
	var question []string
	switch strings.TrimRight(name, "0123456789.") {
	case "python", "pypy":
		question = []string{program, "-c", pythonQuestion}
	case "R", "Rscript":
		question = []string{program, "--slave", "-e", rQuestion}
	default:
		return false
	}
	type asked string
	answered := false
	for _, line := range data.Derive(&s.memo, asked(program), func() []string { return s.Ask(question...) }) {
		answer, isAnswer := strings.CutPrefix(line, "reweave ")
		part, hash, _ := strings.Cut(answer, " ")
		answered = answered || isAnswer
		if isAnswer && (part == "source" || !isLocked) { // a lock file never stands for source that can be edited
			s.Software = append(s.Software, stages.Fact{Name: part + " of " + name, Value: hash})
		}
	}
	return answered
}
