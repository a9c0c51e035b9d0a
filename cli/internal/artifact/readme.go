package artifact

import (
	"bytes"
	"cmp"
	_ "embed"
	"io"
	"maps"
	"runtime"
	"slices"
	"strings"
	"text/template"

	"github.com/reweave/reweave/internal/list"
)

//go:embed readme.md
var readmeText string

// readme says what is needed to check the artifact, and what to run.
func (a *Artifact) readme() io.Reader {
	var text bytes.Buffer
	_ = template.Must(template.New("").Parse(readmeText)).Execute(&text, a) // it calls no method that can fail
	return &text
}

// Architecture is that of the program, which is in every key.
func (*Artifact) Architecture() string { return runtime.GOARCH }

// Title joins those of the notebooks.
func (a *Artifact) Title() string {
	return strings.Join(list.Map(a.Notebooks, func(n Notebook) string { return cmp.Or(n.Title, n.Name()) }), "; ")
}

// Command builds the report again, once the artifact is unpacked.
func (a *Artifact) Command() string {
	command := func(n Notebook) string { return "reweave run " + n.Arguments + " --cache " + CacheFolder }
	return strings.Join(list.Map(a.Notebooks, command), " && ")
}

// Unpackable lists what the jobs see that an artifact cannot hold: the user's
// variables, and the files that a command names by their absolute paths.
func (a *Artifact) Unpackable() []string {
	names := map[string]bool{}
	for _, n := range a.Notebooks {
		for _, setting := range settings(n.Plan) {
			for _, fact := range setting.Facts {
				if fact.External {
					names[fact.Name] = true
				}
			}
		}
	}
	return slices.Sorted(maps.Keys(names))
}

// Needs lists, in Markdown, the software and the data sets without which the jobs cannot run.
func (a *Artifact) Needs() []string {
	needs := map[string]bool{}
	for _, n := range a.Notebooks {
		for _, setting := range settings(n.Plan) {
			for _, fact := range setting.Installed {
				needs["the programs that the notebooks' commands run"] = true
				if name, isInterpreter := strings.CutPrefix(fact.Name, "packages of "); isInterpreter {
					needs["`"+strings.TrimRight(name, "0123456789.")+"`, with the packages that the scripts import"] = true
				}
			}
		}
		for _, lock := range n.Project.Environment.Files {
			needs["the software that `"+lock+"` pins"] = true
		}
		for _, name := range Datasets(n.Plan) {
			needs["the data set `"+n.Datasets[name].File+"`, "+
				"which is downloaded if it has an address, or else sought in the folder that `REWEAVE_DATA` names"] = true
		}
	}
	return slices.Sorted(maps.Keys(needs))
}
