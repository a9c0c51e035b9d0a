package command

import (
	"context"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/reweave/reweave/internal/spell"
	"github.com/reweave/reweave/stages"
	"github.com/reweave/reweave/stages/command/internal/process"
	"github.com/reweave/reweave/stages/command/internal/software"
)

// A launcher is a prefix such as `pixi run` or `apptainer exec image.sif`. It
// starts in the notebook's folder and with the user's home, where it finds its
// project, its image and its caches. It is given only `sh FILE`, since some
// launchers split their arguments again. That file enters the scratch folder,
// and sets the variables once more, since a container may have dropped them.

// launcherVariables say where launchers keep their things. Like PATH, they are not in the key.
var launcherVariables = []string{
	"HOME", "USER", "XDG_CACHE_HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_RUNTIME_DIR",
	"APPTAINER_CACHEDIR", "CONDA_ENVS_PATH", "DOCKER_HOST", "MAMBA_ROOT_PREFIX",
	"PIXI_CACHE_DIR", "PIXI_HOME", "UV_CACHE_DIR",
}

// launchFile is the script that a launcher runs, in the scratch folder.
const launchFile = ".reweave-run.sh"

// shellCommand gives the process that runs a script in a scratch folder, behind the launcher if there is one.
func shellCommand(project *stages.Project, text, scratch string, v variables) (process.Command, error) {
	launcher := strings.TrimSpace(project.Environment.Launcher)
	if launcher == "" {
		return process.Command{Args: []string{process.Shell, "-euc", text}, Dir: scratch, Env: v.list()}, nil
	}
	var exported []string
	for _, name := range slices.Sorted(maps.Keys(v)) {
		if !setByLaunchers(name) {
			exported = append(exported, name+"="+spell.ShellWord(v[name]))
		}
	}
	// The script starts on the first line, so that the shell's messages keep their line numbers.
	script := fmt.Appendf(nil, `set -eu; rm "$0"; cd %s; unset %s; export %s; %s`,
		spell.ShellWord(scratch), strings.Join(launcherVariables, " "), strings.Join(exported, " "), text+"\n")
	file := filepath.Join(scratch, launchFile)
	err := os.WriteFile(file, script, 0o600)

	outer := maps.Clone(v)
	for _, name := range launcherVariables {
		outer.passThrough(name)
	}
	args := []string{process.Shell, "-euc", launcher + " sh " + spell.ShellWord(file)}
	return process.Command{Args: args, Dir: project.Folder, Env: outer.list()}, err
}

// setByLaunchers reports whether a variable is a list of folders, to which a launcher adds its own.
func setByLaunchers(name string) bool { return name == "PATH" || name == "LD_LIBRARY_PATH" }

// pathBehindLauncher asks the launcher which PATH it gives to commands. If the
// launcher fails, the answer is empty, and it is left to the job to say why.
func (p Params) pathBehindLauncher(env *stages.Env) string {
	scratch, err := process.NewScratch()
	if err != nil {
		return ""
	}
	defer scratch.Remove()
	command, err := shellCommand(env.Project, `echo; echo "$PATH"`, scratch.Dir, p.variables(env, scratch.Dir))
	if err != nil {
		return ""
	}
	output, _ := command.Run(context.Background()) // with no limit, since a launcher may first install its software
	lines := output.Stdout.Lines(1)
	if len(lines) == 0 {
		return ""
	}
	return lines[len(lines)-1]
}

// surveyLauncher adds the launcher's program, and the files that it names, such as an image.
func surveyLauncher(survey *software.Survey, project *stages.Project) {
	for i, word := range strings.Fields(project.Environment.Launcher) {
		word = strings.Trim(word, `"'`)
		if i == 0 {
			survey.Program(word)
		}
		if !filepath.IsAbs(word) {
			word = filepath.Join(project.Folder, word)
		}
		survey.Argument(word)
	}
}
