//go:build unix

package command

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/stages"
)

func TestPlanningBlamesTheParameter(t *testing.T) {
	n := newNotebook(t)
	n.write("../b", "")
	n.write("fit.py", "rate = os.environ['sharing']  # repeated")
	set := func(name string) func(*Params) {
		return func(p *Params) { p.Variables = map[string]string{name: "1"} }
	}
	for _, c := range []struct {
		param, says string
		change      func(*Params)
	}{
		{"run", "needs a command", func(p *Params) { p.Run = " " }},
		{"writes", "within", func(p *Params) { p.Writes = one("../out.csv") }},
		{"writes", "within", func(p *Params) { p.Writes = one("") }},
		{"kind", "one kind", func(p *Params) { p.Kind = stages.ByOutput{"a": "table"} }},
		{"kind", `"train"?`, func(p *Params) {
			p.Writes = stages.ByOutput{"train": "a.csv"}
			p.Kind = stages.ByOutput{"trian": "table"}
		}},
		{"files", "outside", func(p *Params) { p.Files = []string{"../b"} }},
		{"files", "outside", func(p *Params) { p.Files = []string{n.path("fit.py")} }},
		{"files", "datasets", func(p *Params) { p.Files = []string{"karate"} }},
		{"files", "no file matches", func(p *Params) { p.Files = []string{"*.R"} }},
		{"env", "cannot name", func(p *Params) { p.Env = []string{"A=1"} }},
		{"env", "also a parameter", func(p *Params) { set("N")(p); p.Env = []string{"N"} }},
		{"programs", "bare name", func(p *Params) { p.Programs = []string{"bin/tool"} }},
		{"my-rate", "cannot name", set("my-rate")},
		{"REWEAVE_SEED", "each job", set("REWEAVE_SEED")},
		{"timout", `"timeout"?`, set("timout")},
		{"shairng", "no such parameter", set("shairng")},
		{"repeat", "beside with", set("repeat")},
		{"memory", "needs go beside with", set("memory")},
	} {
		p := params("true", "fit.py")
		c.change(&p)
		_, _, err := n.plan(p, stages.Kinds{"network": data.KindNetwork})
		blamed, ok := errors.AsType[*stages.ParamError](err)
		if !ok || blamed.Param != c.param || !strings.Contains(err.Error(), c.says) {
			t.Errorf("got %v, want an error for %s that says %s", err, c.param, c.says)
		}
	}
}

func TestAVariableMayBeMentionedAnywhere(t *testing.T) {
	n := newNotebook(t)
	n.write("lib/fit.py", "os.environ['sharing']")
	n.write("far.sh", "echo $depth")
	p := params("echo $((k + 1)); sh "+n.path("far.sh"), "lib")
	p.Variables = map[string]string{"k": "1", "sharing": "1", "depth": "1", "OMP_PROC_BIND": "true"}
	n.deps(p)
}

// follows checks whether a change alters what a command sees.
func (n *notebook) follows(want bool, what string, p Params, change func()) {
	n.Helper()
	before := n.deps(p)
	change()
	if changed := !reflect.DeepEqual(before, n.deps(p)); changed != want {
		n.Errorf("%s, with %s: the key changes: %v", p.Run, what, changed)
	}
}

func (n *notebook) followsFile(want bool, p Params, name, text string) {
	n.Helper()
	n.follows(want, name, p, func() { n.write(name, text) })
}

func TestTheKeyFollowsWhatTheCommandNames(t *testing.T) {
	n := newNotebook(t)
	n.putOnPath("tools")
	n.write("own/run.sh", "tool")
	n.write("own/shebang", "#!/usr/bin/env tool\n")
	n.write("tools/wrapper", "#!/usr/bin/env -S tool -x\n")
	tool := n.path("tools/tool")
	version := 0
	for script, seen := range map[string]bool{
		"tool | cat":               true,
		"x=$(nice -n 5 tool)":      true,
		"$RUNNER x":                true,
		"wrapper":                  true,
		"sh own/run.sh":            true,
		"cd own; ./shebang":        true,
		"other --script=" + tool:   true,
		"other < " + tool:          true,
		"echo tool":                true,
		"# tool":                   false,
		"toolbox tool.txt my/tool": false,
		"echo >> " + tool:          false,
		`cat "$root"` + tool:       false,
	} {
		p := params(script)
		if strings.Contains(script, "own") {
			p.Files = []string{"own"}
		}
		if strings.Contains(script, "RUNNER") {
			p.Variables = map[string]string{"RUNNER": "tool --fast"}
		}
		n.write(tool, "#!/bin/sh\n")
		version++
		n.followsFile(seen, p, tool, fmt.Sprintln("#!/bin/sh\n#", version))
	}
	p := params("true")
	p.Programs = []string{"tool"}
	n.followsFile(true, p, tool, "#!/bin/sh\n# listed")
	p = params("true")
	p.Variables = map[string]string{"DATA": n.path("far.csv")}
	n.followsFile(true, p, "far.csv", "1")
}

func TestTheKeyFollowsOnlyDeclaredVariables(t *testing.T) {
	n := newNotebook(t)
	p := params("true")
	p.Env = []string{"PASSED"}
	n.follows(true, "an empty variable", p, func() { t.Setenv("PASSED", "") })
	n.follows(true, "a variable", p, func() { t.Setenv("PASSED", "1") })
	n.follows(false, "another variable", p, func() { t.Setenv("UNDECLARED", "1") })
}

func TestTheKeyHoldsNoLocation(t *testing.T) {
	install := func() stages.Dependencies {
		n := newNotebook(t)
		n.write("bin/language", "#!/bin/sh\n")
		n.write("bin/tool", "#!"+n.path("bin/language")+"\nthe same\n")
		t.Setenv("PATH", "/nowhere:"+n.path("bin"))
		return n.deps(params("tool"))
	}
	here, there := install(), install()
	if len(here.Installed) < 2 || len(here.Facts) > 0 || !reflect.DeepEqual(here, there) {
		t.Errorf("got %v and %v", here, there)
	}
}

// putOnPath puts one of the notebook's folders before the system's on PATH.
func (n *notebook) putOnPath(folder string) { n.Setenv("PATH", n.path(folder)+":/usr/bin:/bin") }

func TestWhatCannotBeInputIsLeftOut(t *testing.T) {
	n := newNotebook(t)
	t.Setenv("HOME", n.path("home"))
	t.Setenv("TMPDIR", n.path("temporary"))
	n.write("home/notes", "")
	n.write("temporary/mine", "")
	p := params(`cd /; ls /tmp /tmp/ /dev /dev/zero /dev/stderr /proc/uptime /sys "$HOME" ~/ $((4 / 2)) s/a/b/ //` +
		" /u https://example.org/usr " + n.path("temporary"))
	p.Env = []string{"HOME"}
	expect(t, n.deps(p).Facts)
	n.followsFile(true, params("cat "+n.path("temporary/mine")), "temporary/mine", "1")
}

func TestAFolderThatIsTooLargeIsRefused(t *testing.T) {
	n := newNotebook(t)
	n.write("large/sparse", "")
	if err := os.Truncate(n.path("large/sparse"), 11<<30); err != nil {
		t.Skip(err)
	}
	_, _, err := n.plan(params("ls "+n.path("large")), nil)
	if !strings.Contains(fmt.Sprint(err), "names the folder "+n.path("large")) {
		t.Errorf("got %v", err)
	}
}

func TestANamedFolderLeavesOutReportsAndCaches(t *testing.T) {
	n := newNotebook(t)
	n.write("project/a.csv", "")
	n.write("project/.reweave/files.json", "")
	p := params("ls " + n.path("project"))
	for _, name := range []string{"claims.json", "page/.cells.json", "page/t.csv", "c/v1/a.rwpack", "__pycache__/a.pyc"} {
		n.followsFile(false, p, "project/"+name, "1")
	}
	n.followsFile(true, p, "project/.hidden/claims.json", "1")
}

func TestDataIsInEveryMachinesKeyAndProgramsAreNot(t *testing.T) {
	n := newNotebook(t)
	n.write("tool", "#!/bin/sh\n")
	n.write("a.csv", "1")
	facts := n.deps(params(n.path("tool") + " " + n.path("a.csv"))).Facts
	if len(facts) != 1 || facts[0].Name != n.path("a.csv") || !facts[0].External {
		t.Errorf("got %v", facts)
	}
}

func TestALockFileStandsForWhatIsInstalled(t *testing.T) {
	n := newNotebook(t)
	n.putOnPath("nowhere")
	n.write("env.lock", "")
	n.write("bin/tool", "#!/bin/sh\n# 1")
	n.write("enter", "#!/bin/sh\nPATH=$PWD/bin:$PATH exec \"$@\"\n")
	n.environment.Launcher = "./enter"
	p := params("tool")
	n.followsFile(true, p, "bin/tool", "#!/bin/sh\n# 2")

	n.environment.Files = []string{"env.lock"}
	n.followsFile(false, p, "bin/tool", "#!/bin/sh\n# 3")
	deps := n.deps(p)
	expect(t, deps.Files, "env.lock")
	expect(t, deps.Installed)
}

func TestPythonIsAskedInsideTheLauncher(t *testing.T) {
	n := newNotebook(t)
	site := n.newVenv("venv")
	n.write("env.lock", "")
	n.write("venv/bin/tool", "#!"+n.path("venv/bin/python3")+"\n")
	n.write(site+"editable.pth", n.path("project"))
	n.write("project/mine.py", "")
	n.environment.Launcher = "env PATH=$PWD/venv/bin:/bin PYTHONPATH=$PWD/lib"
	for version, script := range []string{"python3 fit.py", "tool"} {
		for _, locks := range [][]string{nil, {"env.lock"}} {
			n.environment.Files = locks
			text := fmt.Sprint(version, locks)
			n.followsFile(true, params(script), "lib/module.py", text)
			n.followsFile(true, params(script), "project/mine.py", text)
			n.followsFile(locks == nil, params(script), site+"installed.py", text)
		}
	}
}

func TestPythonIsAskedWithTheJobsHiddenFiles(t *testing.T) {
	n := newNotebook(t)
	n.putOnPath("shims")
	n.write(".python-version", "a")
	n.write("versions/a", "1")
	n.write("shims/python", "#!/bin/sh\necho reweave packages $(cat "+n.path("versions")+"/$(cat .python-version))\n")
	n.write("shims/tool", "#!/bin/sh\n")
	n.followsFile(true, params("tool", ".python-version"), "versions/a", "2")
}

func TestEachThingIsLookedUpOnceARun(t *testing.T) {
	n := newNotebook(t)
	n.write("bin/python3", "#!/bin/sh\necho asked >> "+n.path("tally")+"\n")
	t.Setenv("PATH", n.path("bin"))
	project := &stages.Project{Files: projectFiles{n}}
	for i := range 5 {
		p := params(fmt.Sprint("python3 $N ", i%2))
		p.Variables = map[string]string{"N": fmt.Sprint(i)}
		if err := Stage.Inspect(project, p, new(stages.Dependencies)); err != nil {
			t.Fatal(err)
		}
	}
	tally, _ := os.ReadFile(n.path("tally"))
	expect(t, strings.Fields(string(tally)), "asked")
}

// newVenv makes a Python environment without packages, and returns its site-packages.
func (n *notebook) newVenv(name string) string {
	n.Helper()
	if err := exec.Command("python3", "-m", "venv", "--without-pip", n.path(name)).Run(); err != nil {
		n.Skip("needs python3: ", err)
	}
	found, _ := filepath.Glob(n.path(name + "/lib/*/site-packages"))
	return found[0] + "/"
}

func TestTheKeyFollowsPythonsPackages(t *testing.T) {
	n := newNotebook(t)
	site := n.newVenv("venv")
	n.newVenv("twin")
	t.Setenv("PATH", n.path("twin/bin"))
	p := params("python3 fit.py")
	n.follows(false, "an equal environment", p, func() { t.Setenv("PATH", n.path("venv/bin")) })

	n.followsFile(true, p, site+"lib-1.0.dist-info/METADATA", "")
	n.followsFile(false, p, site+"__pycache__/x.pyc", "")
	n.write(site+"lib-1.0.dist-info/direct_url.json", `{"url": "file:///lib", "dir_info": {}}`)
	n.followsFile(true, p, site+"lib-1.0.dist-info/RECORD", "lib/a.py,sha256=1,1\n")
	n.followsFile(false, p, site+"lib-1.0.dist-info/RECORD", "../../../bin/lib,sha256=2,2\nlib/a.py,sha256=1,1\n")

	n.write(site+"by_path.pth", n.path("project/src"))
	n.followsFile(true, p, "project/src/mine/deep/a.py", "1")
	n.followsFile(false, p, "project/src/mine/__pycache__/a.pyc", "1")

	origin := `{"url": "file://` + n.path("flat") + `", "dir_info": {"editable": true}}`
	n.write(site+"hooked-0.1.dist-info/direct_url.json", origin)
	n.write(site+"hooked-0.1.dist-info/top_level.txt", "hooked\n")
	n.followsFile(true, p, "flat/hooked/a.py", "1")
	n.followsFile(false, p, "flat/scripts/other.py", "1")

	p.Variables = map[string]string{"PYTHONPATH": n.path("loose")}
	n.followsFile(true, p, "loose/module.py", "1")

	n.putOnPath("nowhere")
	n.followsFile(true, params(". "+n.path("venv/bin/activate")+"; python x"), site+"more-2.dist-info/METADATA", "")
}

func TestTheKeyFollowsRsPackages(t *testing.T) {
	if _, err := exec.LookPath("Rscript"); err != nil {
		t.Skip("needs R")
	}
	n := newNotebook(t)
	n.write("library/mine/DESCRIPTION", "Version: 1.0")
	p := params("Rscript fit.R")
	p.Variables = map[string]string{"R_LIBS": n.path("library")}
	n.followsFile(true, p, "library/mine/DESCRIPTION", "Version: 1.1")
}
