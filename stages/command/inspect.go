package command

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/reweave/reweave/data"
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
	picked := deps.Files // by a sweep over a glob
	for _, file := range picked {
		// One that was picked by its absolute path needs no place in the job's folder.
		if !filepath.IsLocal(string(file)) && !filepath.IsAbs(string(file)) {
			return stages.Blame("files", outside, file)
		}
	}
	listed := matchAll(project, p.Files)
	own := union(listed, picked)
	machine := p.machine(project, own)
	findings := []*survey.Findings{
		machine.Survey(p.Run, listed...),
		machine.Survey(strings.Join(p.Programs, "\n"), picked...),
		machine.SurveyLauncher(),
	}
	var values []string
	for _, value := range p.Variables {
		if _, err := strconv.ParseFloat(value, 64); err != nil { // a number names nothing, and a sweep may have thousands
			values = append(values, value)
		}
	}
	slices.Sort(values)
	for _, value := range values {
		findings = append(findings, machine.Survey(value))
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

// machine gives this machine as the command sees it. Settings share one, and so all its answers, unless they differ in
// what may select an interpreter's packages. That is a hidden file, such as .python-version, or a variable in
// capitals. A variable that the command mentions is taken to be its own, so a sweep over N asks Python only once.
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
	type view string
	return data.Derive(&project.Memo, view(strings.Join(selectors, "\x00")), func() *survey.Machine {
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
