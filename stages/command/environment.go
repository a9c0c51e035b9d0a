package command

import (
	"crypto/sha256"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"sync"

	"github.com/reweave/reweave/stages"
)

const seedVariable = "REWEAVE_SEED"

// environment lists the command's variables. Of two with one name, the later holds.
func (p Params) environment(dir string, seed uint64) []string {
	variables := []string{"PATH=" + os.Getenv("PATH"), "LANG=C.UTF-8", "TZ=UTC", "PYTHONHASHSEED=0"}
	for _, name := range scratchVariables {
		variables = append(variables, name+"="+dir)
	}
	for _, name := range p.Env {
		if value, ok := os.LookupEnv(name); ok {
			variables = append(variables, name+"="+value)
		}
	}
	for name, value := range p.Variables {
		variables = append(variables, name+"="+value)
	}
	// R and NumPy's legacy generator take no more than 31 and 32 bits.
	return append(variables, seedVariable+"="+strconv.FormatUint(seed>>33, 10))
}

// ambient checks the variables, and gives what the command takes from this machine.
func (p Params) ambient() ([]stages.Fact, error) {
	for name, value := range p.Variables {
		if err := checkVariable(name, name); err != nil {
			return nil, err
		}
		if strings.ContainsRune(value, 0) {
			return nil, stages.Blame(name, "an environment variable cannot hold a zero byte")
		}
	}
	var ambient []stages.Fact
	path, fixed := p.Variables["PATH"]
	if !fixed {
		path = os.Getenv("PATH")
		ambient = append(ambient, stages.Fact{Name: "$PATH", Value: path})
	}
	for _, name := range p.Env {
		if err := checkVariable("env", name); err != nil {
			return nil, err
		}
		if _, taken := p.Variables[name]; taken {
			return nil, stages.Blame("env", "%s is also a parameter; keep one of the two", name)
		}
		if value, ok := os.LookupEnv(name); ok {
			ambient = append(ambient, stages.Fact{Name: "$" + name, Value: value})
		}
	}
	for _, name := range p.Programs {
		digest, err := hashProgram(name, path)
		if err != nil {
			return nil, err
		}
		ambient = append(ambient, stages.Fact{Name: "program " + name, Value: digest})
	}
	return ambient, nil
}

func checkVariable(param, name string) error {
	const digits, letters = "0123456789", "_abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
	switch {
	case name == "" || strings.Contains(digits, name[:1]) || strings.Trim(name, letters+digits) != "":
		return stages.Blame(param, "%q cannot name an environment variable; use letters, digits and _", name)
	case name == seedVariable:
		return stages.Blame(param, "%s is set for each job; change the notebook's seed instead", name)
	}
	return nil
}

// hashProgram hashes the file that the shell would run by that name.
func hashProgram(name, path string) (string, error) {
	if filepath.IsAbs(name) {
		path, name = filepath.Split(name)
	} else if filepath.Base(name) != name {
		return "", stages.Blame("programs", "%q is neither a bare name nor an absolute path; list the notebook's own scripts in files", name)
	}
	for _, dir := range filepath.SplitList(path) {
		if !filepath.IsAbs(dir) {
			continue // it would lie in the scratch folder
		}
		if program, err := exec.LookPath(filepath.Join(dir, name)); err == nil {
			return hashFile(program)
		}
	}
	return "", stages.Blame("programs", "found no program %q in %s", name, path)
}

// digests spares a sweep from reading its interpreter once for each setting.
var digests sync.Map

func hashFile(path string) (string, error) {
	info, err := os.Stat(path)
	if err != nil {
		return "", err
	}
	type version struct {
		info   os.FileInfo
		digest string
	}
	if known, ok := digests.Load(path); ok {
		if v := known.(version); os.SameFile(v.info, info) && v.info.Size() == info.Size() && v.info.ModTime().Equal(info.ModTime()) {
			return v.digest, nil
		}
	}
	file, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer file.Close()
	hash := sha256.New()
	if _, err := io.Copy(hash, file); err != nil {
		return "", err
	}
	digest := string(hash.Sum(nil))
	digests.Store(path, version{info, digest})
	return digest, nil
}
