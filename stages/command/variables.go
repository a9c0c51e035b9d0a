package command

import (
	"cmp"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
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

// variables are the environment variables of a process, by name.
type variables map[string]string

// list gives the variables as a process takes them.
func (v variables) list() []string {
	list := make([]string, 0, len(v))
	for name, value := range v {
		list = append(list, name+"="+value)
	}
	slices.Sort(list)
	return list
}

// passThrough adds those of the user's variables that are set, of some names.
func (v variables) passThrough(names []string) variables {
	for _, name := range names {
		if value, set := os.LookupEnv(name); set {
			v[name] = value
		}
	}
	return v
}

// variables gives what a job's command sees. Of two with one name, the later holds.
func (p Params) variables(env *stages.Env, dir string) variables {
	v := make(variables, 24)
	for _, axis := range env.Point {
		if isVariableName(axis.Name) && !strings.ContainsRune(axis.Value, 0) {
			v[axis.Name] = axis.Value
		}
	}
	v["LANG"] = "C.UTF-8"
	v["TZ"] = "UTC"
	v["PYTHONHASHSEED"] = "0"
	for _, name := range process.ScratchVariables {
		v[name] = dir
	}
	for _, name := range threadVariables {
		v[name] = strconv.Itoa(max(env.Needs.Threads, 1))
	}
	maps.Copy(v.passThrough(p.Env), p.Variables)
	v["PATH"] = p.searchPath(env.Project)
	// R and NumPy's legacy generator take no more than 31 and 32 bits.
	v[seedVariable] = strconv.FormatUint(env.Seed>>33, 10)
	return v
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
	for name, value := range p.Variables {
		if err := checkVariableName(name, name); err != nil {
			return err
		}
		if strings.ContainsRune(value, 0) {
			return stages.Blame(name, "an environment variable cannot hold a zero byte")
		}
	}
	for _, name := range p.Env {
		if err := checkVariableName("env", name); err != nil {
			return err
		}
		if _, taken := p.Variables[name]; taken {
			return stages.Blame("env", "%s is also a parameter; keep one of the two", name)
		}
	}
	return nil
}

func checkVariableName(param, name string) error {
	switch {
	case !isVariableName(name):
		return stages.Blame(param, "%q cannot name an environment variable; use letters, digits and _", name)
	case name == seedVariable:
		return stages.Blame(param, "%s is set for each job; change the notebook's seed instead", name)
	}
	return nil
}
