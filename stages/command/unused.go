package command

import (
	"errors"
	"maps"
	"reflect"
	"regexp"
	"slices"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/internal/list"
	"github.com/reweave/reweave/internal/spell"
	"github.com/reweave/reweave/stages"
	"github.com/reweave/reweave/stages/command/internal/survey"
)

// Any parameter that the stage does not know becomes a variable, so a misspelt
// one would pass without a word. A variable in lower case must therefore be
// mentioned by the command or by one of its files. One in capitals need not be,
// since libraries read such variables.

// checkMentioned blames each variable in lower case that the command and its files do not mention.
func (p Params) checkMentioned(project *stages.Project, files []stages.File) (err error) {
	for _, name := range slices.Sorted(maps.Keys(p.Variables)) {
		if !hasCapital(name) && !p.mentions(project, files, name) {
			fields := list.Without(stages.Fields(reflect.TypeFor[Params]()), func(f stages.Field) bool { return f.Extra })
			known := list.Map(fields, func(f stages.Field) string { return f.Name })
			err = errors.Join(err, stages.Blame(name, "neither run nor files uses such a variable, and the stage has "+
				"no such parameter; %s\nrepeat, sweep, gather and needs go beside with, and the seed comes in $REWEAVE_SEED",
				spell.Hint(name, known)))
		}
	}
	return err
}

// mentions reports whether the command or one of some files holds a name as a whole word.
// A compiled program is taken to hold every name, since its strings may run together.
func (p Params) mentions(project *stages.Project, files []stages.File, name string) bool {
	type mention struct {
		name, run string
		file      stages.File
	}
	return slices.ContainsFunc(append([]stages.File{""}, files...), func(file stages.File) bool {
		return data.Derive(&project.Memo, mention{name, p.Run, file}, func() bool {
			contents := survey.Read(project, string(file))
			isCompiled := contents.IsProgram && contents.Script == ""
			return isCompiled || regexp.MustCompile(`\b`+name+`\b`).MatchString(p.Run+" "+contents.Script)
		})
	})
}
