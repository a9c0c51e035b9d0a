package command

import (
	"cmp"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/reweave/reweave/stages"
	"github.com/reweave/reweave/stages/command/internal/process"
)

const seedVariable = "REWEAVE_SEED"

// threadVariables tell numerical libraries how many threads to start. Left to
// themselves they take every core, in each of the jobs that run at once.
var threadVariables = []string{
	"REWEAVE_THREADS", "OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS",
	"VECLIB_MAXIMUM_THREADS", "NUMBA_NUM_THREADS", "JULIA_NUM_THREADS",
}

// passThrough lists, as NAME=VALUE, those of the user's variables that are set, of some names.
func passThrough(names []string) (list []string) {
	for _, name := range names {
		if value, set := os.LookupEnv(name); set {
			list = append(list, name+"="+value)
		}
	}
	return list
}

// variables lists what a job's command sees, as NAME=VALUE. Of two with one name, the later holds.
func (p Params) variables(env *stages.Env, dir folder) (list []string) {
	set := func(value string, names ...string) {
		for _, name := range names {
			list = append(list, name+"="+value)
		}
	}
	for _, axis := range env.Point {
		if isVariableName(axis.Name) {
			set(axis.Value, axis.Name)
		}
	}
	list = append(list, "LANG=C.UTF-8", "TZ=UTC", "PYTHONHASHSEED=0")
	set(string(dir), process.ScratchVariables...)
	set(fmt.Sprint(max(env.Needs.Threads, 1)), threadVariables...)
	list = append(list, passThrough(p.Env)...)
	for name, value := range p.Variables {
		set(value, name)
	}
	set(p.searchPath(env.Project), "PATH")
	set(fmt.Sprint(env.Seed>>33), seedVariable) // R and NumPy's legacy generator take no more than 31 and 32 bits
	return list
}

// searchPath is the command's PATH, which begins with the folders of the notebook's environment.
func (p Params) searchPath(project *stages.Project) string {
	folders := append(project.PathFolders(), cmp.Or(p.Path, os.Getenv("PATH")))
	return strings.Join(folders, string(filepath.ListSeparator))
}

var isVariableName = regexp.MustCompile(`^[A-Za-z_]\w*$`).MatchString

// hasCapital reports whether software other than the command's own may read a variable of that name.
func hasCapital(name string) bool { return name != strings.ToLower(name) }

func (p Params) checkVariables() error {
	for _, name := range slices.AppendSeq(slices.Clip(p.Env), maps.Keys(p.Variables)) {
		_, isParameter := p.Variables[name]
		isPassed := slices.Contains(p.Env, name)
		param := name
		if isPassed {
			param = "env"
		}
		switch {
		case !isVariableName(name):
			return stages.Blame(param, "%q cannot name an environment variable; use letters, digits and _", name)
		case name == seedVariable:
			return stages.Blame(param, "%s is set for each job; change the notebook's seed instead", name)
		case isParameter && isPassed:
			return stages.Blame(param, "%s is also a parameter; keep one of the two", name)
		}
	}
	return nil
}
