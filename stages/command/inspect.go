package command

import (
	"context"
	"errors"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/data/table"
	"github.com/reweave/reweave/internal/list"
	"github.com/reweave/reweave/stages"
	"github.com/reweave/reweave/stages/command/internal/process"
	"github.com/reweave/reweave/stages/command/internal/survey"
)

// inspect finds what a command can see besides its parameters and inputs. It is
// called for each setting of a sweep, so all that it reads goes through the project's memo.
func inspect(project *stages.Project, p Params, deps *stages.Dependencies) error {
	for _, name := range p.Files {
		switch files, err := project.Match(name); {
		case !filepath.IsLocal(name):
			return stages.Blame("files", outside, name)
		case err != nil && !errors.Is(err, fs.ErrNotExist):
			return stages.Blame("files", "%v", err)
		case files == nil:
			return stages.Blame("files", "no file matches %s; paths are relative to the notebook, a folder or "+
				"a glob passes over hidden files, and a pinned data set goes in datasets: [NAME]", name)
		}
	}
	swept := deps.Files // by a glob under sweep
	for _, file := range swept {
		// One that is named by its absolute path needs no place in the job's folder.
		if !filepath.IsLocal(string(file)) && !filepath.IsAbs(string(file)) {
			return stages.Blame("files", outside, file)
		}
	}

	// Everything that the command can read may name a program or a file: its text, its scripts and its variables.
	listed := matchAll(project, p.Files)
	own := union(listed, swept)
	machine := p.machine(project, own)
	findings := []*survey.Findings{
		machine.Survey(p.Run, listed...),
		machine.Survey(strings.Join(p.Programs, "\n"), swept...),
		machine.SurveyLauncher(),
	}
	for _, value := range append(slices.Sorted(maps.Values(p.Variables)), deps.Inherited...) {
		if table.NewLevel(value).IsText() { // a number names nothing, and a sweep may have thousands
			findings = append(findings, machine.Survey(value))
		}
	}
	var scripts []stages.File
	for _, found := range findings {
		if found.Err != nil {
			return stages.Blame("run", "%v", found.Err)
		}
		own = append(own, found.Files...)
		scripts = append(scripts, found.Scripts...)
		deps.Facts = append(deps.Facts, found.Facts...)
		deps.Installed = append(deps.Installed, found.Installed...)
	}

	// The notebook's environment, and the user's variables that are passed on, count as they are written.
	environment := project.Environment
	deps.Files = union(own, matchAll(project, environment.Files))
	if environment.Launcher != "" || environment.Path != nil {
		value := quote(environment.Launcher, quote(environment.Path...))
		deps.Facts = append(deps.Facts, stages.Fact{Name: "path or launcher", Value: value})
	}
	for _, name := range p.Env {
		value, set := os.LookupEnv(name)
		fact := stages.Fact{Name: "$" + name, Value: value, External: true}
		if filepath.IsAbs(value) { // a location, such as HOME, is another on every machine
			deps.Installed = append(deps.Installed, fact)
		} else if set {
			deps.Facts = append(deps.Facts, fact)
		}
	}
	return p.checkMentioned(project, append(own, scripts...))
}

const outside = "%q is outside the notebook's folder; link to it there, or load it as an input"

// matchAll lists in order the files that some names, folders and globs stand for.
// Planning reports any error elsewhere.
func matchAll(project *stages.Project, names []string) (all []stages.File) {
	for _, name := range names {
		files, _ := project.Match(name)
		all = append(all, files...)
	}
	return union(all)
}

// union lists files in order, each once and in one spelling.
func union(lists ...[]stages.File) []stages.File {
	all := slices.Concat(lists...)
	for i, file := range all {
		all[i] = stages.File(path.Clean(string(file)))
	}
	slices.Sort(all)
	return slices.Compact(all)
}

// machine describes the programs and packages that the command would find. Asking Python for its packages is slow, so
// settings share one description unless they differ in something that may select other packages. That is a hidden
// file, such as .python-version, or the value of a variable in capitals, such as CONDA_ENV. If the command mentions
// the variable, it is taken to be for the command's own use, so a sweep over N asks Python only once.
func (p Params) machine(project *stages.Project, own []stages.File) *survey.Machine {
	selectors := append([]string{p.Path}, p.Env...)
	for name, value := range p.Variables {
		if !hasCapital(name) {
			continue
		}
		if p.mentions(project, own, name) {
			value = ""
		}
		selectors = append(selectors, name+"="+value)
	}
	var hidden []stages.File
	for _, file := range own {
		if file[0] == '.' {
			hidden = append(hidden, file)
			selectors = append(selectors, string(file))
		}
	}
	slices.Sort(selectors)
	type machineKey string
	return data.Derive(&project.Memo, machineKey(strings.Join(selectors, "\x00")), func() *survey.Machine {
		machine := &survey.Machine{Project: project, Passed: p.Env}
		machine.Ask = func(args ...string) string { return p.ask(project, hidden, quote(args...)) }
		path := p.searchPath(project)
		if project.Environment.Launcher != "" {
			// The launcher's own PATH comes first. If the launcher fails, the notebook's programs are still found.
			printed := p.ask(project, hidden, `echo; echo "$PATH"`)
			path = printed[strings.LastIndex(printed, "\n")+1:] + ":" + path
		}
		// A relative folder would lie in the job's own.
		machine.Path = list.Only(filepath.SplitList(path), filepath.IsAbs)
		return machine
	})
}

// ask runs a script as a job with those files would, and gives what it prints. A failure is no error,
// since the job would fail too, and say why. There is no time limit, since a launcher may first install its software.
func (p Params) ask(project *stages.Project, files []stages.File, script string) string {
	scratch, err := process.NewScratch()
	if err != nil {
		return ""
	}
	defer process.Remove(scratch)
	dir := folder(scratch)
	for _, name := range files {
		_ = dir.within(name).copy(project.Files.Open(string(name)))
	}
	output, _ := process.Run(context.Background(), p.command(&stages.Env{Project: project}, dir, script))
	return output.Stdout.Last(loggedLines)
}
