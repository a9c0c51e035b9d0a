package command

import (
	"bytes"
	"errors"
	"maps"
	"reflect"
	"regexp"
	"slices"
	"strings"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/internal/spell"
	"github.com/reweave/reweave/stages"
	"github.com/reweave/reweave/stages/command/internal/survey"
)

// Any parameter that the stage does not know becomes a variable, so a misspelt
// one would pass without a word. A variable in lower case must therefore be
// mentioned by the command or by one of its files. One in capitals need not be,
// since libraries read such variables.

// checkMentioned blames each variable in lower case that the command and its files do not mention.
func (p Params) checkMentioned(project *stages.Project, files []stages.File) error {
	var errs []error
	for _, name := range slices.Sorted(maps.Keys(p.Variables)) {
		if !hasCapital(name) && !p.mentions(project, files, name) {
			errs = append(errs, stages.Blame(name,
				"the stage has no such parameter, and neither run nor files uses such a variable; %s",
				p.advice(project, files, name)))
		}
	}
	return errors.Join(errs...)
}

// searchedBytes is how much of each file is searched. Beyond it a file is data, and no program.
const searchedBytes = 64 << 20

// mentions reports whether the command or one of some files holds a name as a whole word.
func (p Params) mentions(project *stages.Project, files []stages.File, name string) bool {
	type mention struct {
		name, run string
		file      stages.File
	}
	return slices.ContainsFunc(append([]stages.File{""}, files...), func(file stages.File) bool {
		return data.Derive(&project.Memo, mention{name, p.Run, file}, func() bool {
			text := append(survey.ReadStart(project, file, searchedBytes), " "+p.Run...)
			isCompiled := bytes.IndexByte(text, 0) >= 0 // its strings may run together
			return bytes.Contains(text, []byte(name)) && (isCompiled || regexp.MustCompile(`\b`+name+`\b`).Match(text))
		})
	})
}

// advice suggests what an unused variable was meant to be: a key of the cell, a parameter, or a word of a script.
func (p Params) advice(project *stages.Project, files []stages.File, name string) string {
	switch name {
	case "repeat", "repeats", "sweep", "gather", "from":
		return "write " + strings.TrimSuffix(name, "s") + " beside with, not inside it"
	case "memory", "mem", "threads", "cpus", "cores":
		return "write needs: {memory: 8G, threads: 4} beside with"
	case "seed":
		return "seed the script from $" + seedVariable
	}
	var text string
	for _, field := range stages.Fields(reflect.TypeFor[Params]()) {
		text += field.Name + " "
	}
	text += p.Run
	const mostFiles, scriptBytes = 50, 64 << 10
	for _, file := range files[:min(len(files), mostFiles)] {
		text += " " + string(survey.ReadStart(project, file, scriptBytes))
	}
	if closest, found := spell.Closest(name, regexp.MustCompile(`\w+`).FindAllString(text, -1)); found {
		return `did you mean "` + closest + `"?`
	}
	return `read it as "$` + name + `", or remove it`
}
