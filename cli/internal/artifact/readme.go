package artifact

import (
	"cmp"
	_ "embed"
	"maps"
	"runtime"
	"slices"
	"strings"
	"text/template"

	"github.com/reweave/reweave/pipelines"
	"github.com/reweave/reweave/stages"
)

//go:embed readme.md
var readmeText string

// readme says what is needed to check the artifact, and what to run.
func (a *Artifact) readme() ([]byte, error) {
	var text strings.Builder
	err := template.Must(template.New("").Parse(readmeText)).Execute(&text, struct {
		*Artifact
		Architecture string
	}{a, runtime.GOARCH})
	return []byte(text.String()), err
}

// Title joins those of the notebooks.
func (a *Artifact) Title() string {
	var titles []string
	for _, n := range a.Notebooks {
		titles = append(titles, cmp.Or(n.Title, n.Name()))
	}
	return strings.Join(titles, "; ")
}

// Command builds the report again, once the artifact is unpacked.
func (a *Artifact) Command() string {
	var commands []string
	for _, n := range a.Notebooks {
		commands = append(commands, "reweave run "+n.Arguments+" --cache "+CacheFolder)
	}
	return strings.Join(commands, " && ")
}

// list gives in order, each once, what add finds in the settings of all the notebooks.
func (a *Artifact) list(add func(found map[string]bool, plan *pipelines.Plan, deps *stages.Dependencies)) []string {
	found := map[string]bool{}
	for _, n := range a.Notebooks {
		for _, step := range n.Steps {
			for _, setting := range step.Settings {
				add(found, n.Plan, &setting.Dependencies)
			}
		}
	}
	return slices.Sorted(maps.Keys(found))
}

// Unpackable lists what the jobs see that an artifact cannot hold: the user's
// variables, and the files that a command names by their absolute paths.
func (a *Artifact) Unpackable() []string {
	return a.list(func(found map[string]bool, _ *pipelines.Plan, deps *stages.Dependencies) {
		for _, fact := range deps.Facts {
			if fact.External {
				found[fact.Name] = true
			}
		}
	})
}

// Needs lists, in Markdown, the software and the data sets without which the jobs cannot run.
func (a *Artifact) Needs() []string {
	needs := a.list(func(found map[string]bool, plan *pipelines.Plan, deps *stages.Dependencies) {
		for _, fact := range deps.Installed {
			found["the programs that the notebooks' commands run"] = true
			if name, isInterpreter := strings.CutPrefix(fact.Name, "packages of "); isInterpreter {
				found["`"+strings.TrimRight(name, "0123456789.")+"`, with the packages that the scripts import"] = true
			}
		}
		for _, lock := range plan.Project.Environment.Files {
			found["the software that `"+lock+"` pins"] = true
		}
	})
	for _, n := range a.Notebooks {
		for _, name := range Datasets(n.Plan) {
			needs = append(needs, "the data set `"+n.Datasets[name].File+"`, "+
				"which is downloaded if it has an address, or else sought in the folder that `REWEAVE_DATA` names")
		}
	}
	slices.Sort(needs)
	return slices.Compact(needs)
}
