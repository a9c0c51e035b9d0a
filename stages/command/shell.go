package command

import (
	_ "embed"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/reweave/reweave/internal/spell"
	"github.com/reweave/reweave/stages"
	"github.com/reweave/reweave/stages/command/internal/process"
)

//go:embed pipes.bash
var pipeSettings string

// shell gives the program and the arguments that run a script until a line fails. Only bash is sure to
// notice a failure inside a pipe. Other scripts go to sh, which starts in half the time.
func shell(script string) []string {
	if !strings.Contains(strings.ReplaceAll(script, "||", ""), "|") {
		return []string{process.Shell, "-euc", script}
	}
	// The script starts on the first line, so that the shell's messages keep their line numbers.
	return []string{"bash", "-c", `eval "$1"; shift; ` + script, "bash", pipeSettings}
}

// launcherVariables say where launchers keep their things. Like PATH, they are not in the key.
var launcherVariables = []string{
	"HOME", "USER", "XDG_CACHE_HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_RUNTIME_DIR",
	"APPTAINER_CACHEDIR", "CONDA_ENVS_PATH", "DOCKER_HOST", "MAMBA_ROOT_PREFIX",
	"PIXI_CACHE_DIR", "PIXI_HOME", "UV_CACHE_DIR",
}

// command gives the process that runs a program in a job's folder, behind the launcher if there is one.
//
// A launcher is a prefix such as `pixi run` or `apptainer exec image.sif`. It
// starts in the notebook's folder and with the user's home, where it finds its
// project, its image and its caches. It is given only `sh FILE`, since some
// launchers split their arguments again. That file enters the job's folder,
// and sets the variables once more, since a container may have dropped them.
func (p Params) command(env *stages.Env, dir string, args []string) (process.Command, error) {
	v := p.variables(env, dir)
	launcher := strings.TrimSpace(env.Project.Environment.Launcher)
	if launcher == "" {
		return process.Command{Args: args, Dir: dir, Env: v.list()}, nil
	}
	inner := maps.Clone(v)
	delete(inner, "PATH") // a launcher adds its own folders to these two
	delete(inner, "LD_LIBRARY_PATH")
	script := fmt.Appendf(nil, `set -e; rm "$0"; cd %s; unset %s; export %s; exec %s`,
		quote(dir), quote(launcherVariables...), quote(inner.list()...), quote(args...))
	file := filepath.Join(dir, ".reweave-run.sh")
	v.passThrough(launcherVariables)
	outer := process.Command{Args: shell(launcher + " sh " + quote(file)), Dir: env.Project.Folder, Env: v.list()}
	return outer, os.WriteFile(file, script, 0o600)
}

// quote spells some words for a shell.
func quote(words ...string) string {
	quoted := slices.Clone(words)
	for i, word := range words {
		quoted[i] = spell.ShellWord(word)
	}
	return strings.Join(quoted, " ")
}
