package command

import (
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/stages"
	"github.com/reweave/reweave/stages/command/internal/script"
	"github.com/reweave/reweave/stages/command/internal/software"
)

// inspect finds what a command can see besides its parameters and inputs. It is
// called for each setting of a sweep, so all that it reads goes through the project's memo.
func inspect(project *stages.Project, p Params, deps *stages.Dependencies) error {
	parsed, err := parse(project, p.Run)
	if err != nil {
		return stages.Blame("run", "the shell cannot read this: %v", err)
	}
	listed, err := matchAll(project, p.Files)
	if err != nil {
		return stages.Blame("files", "%v", err)
	}
	locks, err := matchAll(project, project.Environment.Files)
	if err != nil {
		return errors.New("environment: " + err.Error())
	}
	// The dependencies already hold the file that a sweep over a glob has picked.
	own := union(listed, deps.Files)
	if err := p.checkFiles(own, listed); err != nil {
		return err
	}
	survey := p.survey(project, parsed, own)
	installed, err := survey.Facts()
	if err != nil {
		return err
	}
	deps.Files = union(own, slices.Concat(locks, survey.OwnPrograms))
	// A variable that steers software, as HOME does, goes into the key with what is installed.
	variables := p.passed(func(name string) bool { return !steersSoftware(name) })
	deps.Facts = slices.Concat(variables, environmentFacts(project.Environment))
	deps.Installed = slices.Concat(installed, p.passed(steersSoftware))
	return p.checkMentioned(project, append(slices.Clip(own), survey.Texts()...))
}

func parse(project *stages.Project, text string) (*script.Script, error) {
	type source string
	type result struct {
		script *script.Script
		err    error
	}
	parsed := data.Derive(&project.Memo, source(text), func() result {
		s, err := script.Parse(text)
		return result{s, err}
	})
	return parsed.script, parsed.err
}

// matchAll lists the files that some names, folders and globs stand for. Settings share the list.
func matchAll(project *stages.Project, names []string) ([]stages.File, error) {
	if len(names) == 0 {
		return nil, nil
	}
	type patterns string
	type result struct {
		files []stages.File
		err   error
	}
	matched := data.Derive(&project.Memo, patterns(strings.Join(names, "\x00")), func() result {
		files, err := matchEach(project, names)
		return result{slices.Clip(files), err}
	})
	return matched.files, matched.err
}

// matchEach insists that each name stands for at least one file.
func matchEach(project *stages.Project, names []string) ([]stages.File, error) {
	var all []stages.File
	for _, name := range names {
		files, err := project.Match(name)
		switch {
		case errors.Is(err, fs.ErrNotExist):
			return nil, errors.New("there is no file " + name +
				"; paths are relative to the notebook, and a pinned data set goes in datasets: [NAME]")
		case err != nil:
			return nil, err
		case len(files) == 0:
			return nil, errors.New("no file matches " + name + "; a folder or a glob passes over hidden files")
		}
		all = append(all, files...)
	}
	return union(nil, all), nil
}

// union adds more files to a tidy list: one that is in order, with each file once and in one spelling.
// It changes neither argument.
func union(tidy, more []stages.File) []stages.File {
	if len(more) == 0 {
		return tidy
	}
	all := slices.Concat(tidy, more)
	for i, file := range all {
		all[i] = stages.File(filepath.ToSlash(filepath.Clean(string(file))))
	}
	slices.Sort(all)
	return slices.Compact(all)
}

// checkFiles makes sure that each file has a place of its own in the scratch folder.
// One that a sweep has picked by its absolute path needs none: the command reads it where it lies.
func (p Params) checkFiles(own, listed []stages.File) error {
	for _, file := range own {
		name := string(file)
		if !filepath.IsLocal(name) && (!filepath.IsAbs(name) || slices.Contains(listed, file)) {
			return stages.Blame("files",
				"%q is outside the notebook's folder; link to it there, or load it as an input", name)
		}
		for _, written := range p.Writes {
			if sameFile(written, name) {
				return stages.Blame("writes", "%s is also in files; give the result another name", written)
			}
		}
	}
	return nil
}

// sameFile ignores case, as some file systems do.
func sameFile(a, b string) bool { return strings.EqualFold(filepath.Clean(a), filepath.Clean(b)) }

// environmentFacts lists what the notebook's environment adds to the key, besides its lock files.
func environmentFacts(environment stages.Environment) []stages.Fact {
	var facts []stages.Fact
	if environment.Launcher != "" {
		facts = append(facts, stages.Fact{Name: "the launcher", Value: environment.Launcher})
	}
	if len(environment.Path) > 0 {
		facts = append(facts, stages.Fact{Name: "the environment's path", Value: strings.Join(environment.Path, "\n")})
	}
	return facts
}

// passed lists those of the user's variables that the command sees, and whose names pass a test.
func (p Params) passed(test func(name string) bool) []stages.Fact {
	var facts []stages.Fact
	for _, name := range p.Env {
		value, set := os.LookupEnv(name)
		if set && test(name) {
			facts = append(facts, stages.Fact{Name: "$" + name, Value: value, External: true})
		}
	}
	return facts
}

// survey finds the programs, packages and files that the command takes from this machine.
func (p Params) survey(project *stages.Project, parsed *script.Script, own []stages.File) *software.Survey {
	survey := &software.Survey{
		Machine:  p.machine(project, own),
		Variable: p.declared,
		OwnFiles: own,
		Pinned:   len(project.Environment.Files) > 0,
	}
	survey.Script(parsed)
	for _, name := range p.Programs {
		survey.Program(name)
	}
	for _, value := range slices.Sorted(maps.Values(p.Variables)) {
		survey.Argument(value)
	}
	if !survey.Pinned {
		surveyLauncher(survey, project)
	}
	return survey
}

// selectors are the files by which a folder selects an interpreter or its packages.
var selectors = []stages.File{".python-version", ".tool-versions", ".Renviron", ".Rprofile"}

// machine gives this machine as the command sees it. Settings share one, and so
// all its answers, unless they differ in something that steers software.
func (p Params) machine(project *stages.Project, own []stages.File) *software.Machine {
	steering := p.steeringVariables()
	dir := ""
	if slices.ContainsFunc(selectors, func(file stages.File) bool { return slices.Contains(own, file) }) {
		dir = project.Folder
	}
	type view struct{ path, variables, dir string }
	key := view{p.Path, strings.Join(steering.list(), "\x00"), dir}
	return data.Derive(&project.Memo, key, func() *software.Machine {
		return newMachine(project, Params{Path: key.path, Variables: steering}, key.dir)
	})
}

// steeringVariables gives those of the declared variables that steer software. There are usually none.
func (p Params) steeringVariables() variables {
	steering := variables{}
	for _, name := range slices.AppendSeq(slices.Clip(p.Env), maps.Keys(p.Variables)) {
		value, set := p.declared(name)
		if set && steersSoftware(name) {
			steering[name] = value
		}
	}
	return steering
}

func newMachine(project *stages.Project, p Params, dir string) *software.Machine {
	env := &stages.Env{Project: project}
	machine := &software.Machine{
		Path:    p.searchPath(project),
		Env:     func(scratch string) []string { return p.variables(env, scratch).list() },
		Dir:     dir,
		Own:     project.Files,
		OwnPath: map[string]string{},
	}
	for _, folder := range project.Environment.Path {
		if filepath.IsLocal(folder) {
			machine.OwnPath[filepath.Join(project.Folder, folder)] = folder
		}
	}
	if project.Environment.Launcher != "" && len(project.Environment.Files) == 0 {
		machine.Path = p.pathBehindLauncher(env)
	}
	return machine
}
