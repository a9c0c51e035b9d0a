package command

import (
	"cmp"
	_ "embed"
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"strings"

	"github.com/reweave/reweave/internal/list"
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

// isLaunchersOwn matches the two variables to which a launcher adds its own folders.
var isLaunchersOwn = regexp.MustCompile(`^(PATH|LD_LIBRARY_PATH)=`).MatchString

// command gives the process that runs a script in a job's folder, behind the launcher if there is one.
//
// A launcher is a prefix such as `pixi run` or `apptainer exec image.sif`. It
// starts in the notebook's folder and with the user's home, where it finds its
// project, its image and its caches. It is given only `sh FILE`, since some
// launchers split their arguments again. That file enters the job's folder,
// and sets the variables once more, since a container may have dropped them.
func (p Params) command(env *stages.Env, dir folder, script string) *exec.Cmd {
	variables := p.variables(env, dir)
	args := shell(script)
	var err error
	if launcher := strings.TrimSpace(env.Project.Environment.Launcher); launcher != "" {
		inner := list.Without(variables, isLaunchersOwn)
		file := dir.path(".reweave-run.sh")
		err = os.WriteFile(file, fmt.Appendf(nil, `set -e; rm "$0"; cd %s; unset %s; export %s; exec %s`,
			quote(string(dir)), quote(launcherVariables...), quote(inner...), quote(args...)), 0o600)
		variables = append(variables, passThrough(launcherVariables)...)
		args = shell(launcher + " sh " + quote(file))
		dir = folder(env.Project.Folder)
	}
	command := exec.Command(args[0], args[1:]...)
	command.Dir = string(dir)
	command.Env = variables
	command.Err = cmp.Or(command.Err, err) // which starting it reports
	return command
}

// quote spells some words for a shell.
func quote(words ...string) string { return strings.Join(list.Map(words, spell.ShellWord), " ") }
