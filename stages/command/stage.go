// Package command runs a shell command, in any language, as a cached step.
//
// The command sees a scratch folder with copies of its files and inputs, and a
// few variables. What it can see is in the job's key, so a forgotten file is a
// failure instead of a stale result.
//
// Start at [Stage]. Planning calls check, below, and then inspect, which finds
// what goes into the key. A job is one call of run.
package command

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/stages"
)

// Params are the parameters of the command stage. Only Variables move its seed,
// so that tidying a command, or reading another of its files, redraws nothing.
type Params struct {
	Run         string            `doc:"The shell command, which sh runs until a line fails." required:"true" unseeded:"true"`
	Files       []string          `doc:"The files, folders and globs to copy into the scratch folder." unseeded:"true"`
	Datasets    []stages.Dataset  `doc:"The pinned data sets to copy into the scratch folder, each under its file's name." unseeded:"true"`
	Writes      stages.ByOutput   `doc:"The file in which the command leaves its result, or one for each output." required:"true" unseeded:"true"`
	Kind        stages.ByOutput   `doc:"What that file holds, or what each does: by default a file if it is an image, and otherwise a table." oneof:"table,network,two-mode,cascades,scores,partition,file" unseeded:"true"`
	Unverified  []string          `doc:"Files in writes that differ on every run, such as an executed notebook; verify does not compare them." unkeyed:"true"`
	Directed    *bool             `doc:"Whether the links or scores in that file have a direction, if the file does not show it." unseeded:"true"`
	InputFormat string            `doc:"The format of the inputs, each of which is written as NAME.csv or NAME.arrow." oneof:"csv,arrow" unseeded:"true"`
	Env         []string          `doc:"Environment variables to pass through; a change in one reruns the command." unseeded:"true"`
	Programs    []string          `doc:"Programs that the command starts but does not name; a change in one reruns it." unseeded:"true"`
	Path        string            `doc:"Where the shell looks for programs, in place of your own PATH." name:"PATH" unseeded:"true"`
	Timeout     time.Duration     `doc:"How long the command may take; 0s sets no limit." unkeyed:"true"`
	Variables   map[string]string `doc:"Any other parameter becomes an environment variable of the same name." extra:"true"`
}

type inputs struct {
	Named map[string]data.Value `doc:"Arrives as NAME.csv, or for a file as NAME with that file's extension."`
}

// Stage runs a shell command.
var Stage = stages.New(stages.Spec[Params, inputs, data.Value]{
	Name:     "command",
	Doc:      "Runs a shell command in a scratch folder, and reads the files that it writes.",
	Defaults: Params{InputFormat: "csv"},
	Check:    check,
	Inspect:  inspect,
	Run:      run,
})

// check rejects the mistakes that show in the parameters alone.
func check(p Params, _ stages.Kinds) (stages.Traits, error) {
	traits := stages.Traits{Random: true, SeesPoint: true}
	for _, name := range p.outputNames() {
		if name == "" {
			traits.Output = p.kindOf(name)
		} else {
			traits.Outputs = append(traits.Outputs, stages.Output{Name: name, Kind: p.kindOf(name)})
		}
		if slices.Contains(p.Unverified, p.Writes[name]) {
			traits.Unverified = append(traits.Unverified, name)
		}
	}
	switch {
	case strings.TrimSpace(p.Run) == "":
		return traits, stages.Blame("run", "needs a command")
	case len(traits.Unverified) < len(p.Unverified):
		return traits, stages.Blame("unverified", "needs files of writes, each once, and spelt as they are there")
	case slices.ContainsFunc(p.Programs, isRelativePath):
		return traits, stages.Blame("programs",
			"needs bare names or absolute paths; list the notebook's own scripts in files")
	}
	return traits, cmp.Or(p.checkVariables(), p.checkOutputs())
}

func isRelativePath(name string) bool { return !filepath.IsAbs(name) && filepath.Base(name) != name }
