//go:build unix

package command

import (
	"fmt"
	"math/rand/v2"
	"os/exec"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
)

// Ways to print an outside file. FILE is its path, and FOLDER its folder. Its name is run_1.txt.
var fileUses = []string{
	`cat "FILE"`, `cat 'FILE'`, `cat ESCAPED`, `cat <"FILE"`, `exec 3<"FILE"; cat <&3`, `echo "$(cat "FILE")"`,
	`D="FOLDER"; cat "$D"/run_1.txt`, `cd "FOLDER"; cat run_1.txt; cd "$OLDPWD"`, `cat "FOLDER"/*.txt`, `cat "FOLDER"/run_?.txt`,
	`i=1; cat "FOLDER/run_$i.txt"`, `i=1; cat "FOLDER/run_"${i}.txt`, `cat "${unset:-FILE}"`, `dd if="FILE" status=none`,
	`find "FOLDER" -name 'run*' -exec cat {} +`, `for f in "FILE"; do cat "$f"; done`, `cat "FOLDER/../$(basename "FOLDER")/run_1.txt"`,
	`awk 'BEGIN { getline x < "FILE"; print x }'`, `awk -v f="FOLDER/run_" 'BEGIN { getline x < (f 1 ".txt"); print x }'`,
	`ln -s "FILE" link; cat link`, `u="file://FILE"; cat "${u#file://}"`, `list="/nowhere:FILE"; cat "${list#*:}"`,
	`seq 9 | grep -x -f"FILE"`, `cat "INHOME"`, `cat "$PASSED_FILE"`, `cat "$(printenv PASSED_FILE)"`,
}

// Ways to run an outside program, which is called tool, and lies in FOLDER.
var programUses = []string{
	`tool`, `T=tool; $T`, `eval tool`, `eval "tool;"`, `for t in tool; do $t; done`, `find . -maxdepth 0 -exec tool {} \;`,
	`echo | xargs tool`, `env A=1 tool`, `nice -n 1 tool`, `\tool`, `"tool"`, `${unset:-tool}`, "echo `tool`", `(tool)&wait`,
	`awk 'BEGIN { system("tool") }'`, `sh <<END` + "\ntool\nEND", `"$(command -v tool)"`, `"FOLDER/tool"`, `sh "FOLDER"/tool`,
	`. "FOLDER/tool"`, `PATH="FOLDER:$PATH" sh -c 'to""ol'`, `wrapper`, `$PASSED_TOOL`, `f() { "$@"; }; f tool`,
}

// places are where a use may stand. Each makes a command of it.
var places = []func(n *notebook, use string) Params{
	func(_ *notebook, use string) Params { return params(use) },
	func(_ *notebook, use string) Params { return params("{\n" + use + "\n} | cat") },
	func(_ *notebook, use string) Params {
		p := params(`eval "$code"`)
		p.Variables = map[string]string{"code": use}
		return p
	},
	func(n *notebook, use string) Params {
		n.write("lib/step.any", use)
		return params("sh lib/*", "lib")
	},
	func(n *notebook, use string) Params {
		n.write("bin/own", "#!/bin/sh\n"+use)
		n.environment.Path = []string{"bin"}
		return params("own")
	},
}

// However a command spells its use of an outside file or program, an edit that changes its output changes its key.
func TestNoSpellingGoesStale(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	folders := []string{"plain", "with space", "k=3", "a(1)", "é,ü", "v1.2@x", ".hidden"}
	uses := slices.Concat(fileUses, programUses)
	for round := range 4 * len(uses) {
		use := uses[round%len(uses)]
		n, outside := newNotebook(t), newNotebook(t)
		folder := outside.path(folders[random.IntN(len(folders))])
		file := filepath.Join(folder, "run_1.txt")
		t.Setenv("PATH", folder+":/usr/bin:/bin")
		t.Setenv("HOME", outside.dir)
		t.Setenv("PASSED_FILE", file)
		t.Setenv("PASSED_TOOL", "tool")
		outside.write(folder+"/wrapper", "#!/bin/sh\nexec tool\n")
		escaped := strings.NewReplacer(" ", `\ `, "(", `\(`, ")", `\)`).Replace(file)
		spelt := strings.NewReplacer("FOLDER", folder, "PASSED_FILE", "PASSED_FILE", "FILE", file, "ESCAPED", escaped,
			"INHOME", "$HOME"+strings.TrimPrefix(file, outside.dir)).Replace(use)
		p := places[random.IntN(len(places))](n, spelt)
		p.Env = []string{"HOME", "PASSED_FILE", "PASSED_TOOL"}
		p.Run += "\necho x > \"$TMPDIR/out.csv\""
		edit := func(version int) any {
			if round%len(uses) < len(fileUses) {
				outside.write(file, fmt.Sprintln(version))
			} else {
				outside.write(folder+"/tool", fmt.Sprintln("#!/bin/sh\necho", version))
			}
			env, deps, err := n.plan(p, nil)
			if err == nil {
				_, err = run(env, p, inputs{})
			}
			if err != nil || env.Log.Stdout != fmt.Sprintln(version) {
				t.Fatalf("%s in %s: printed %q, %v", spelt, p.Run, env.Log.Stdout, err)
			}
			return deps
		}
		first := edit(1)
		if reflect.DeepEqual(first, edit(2)) {
			t.Errorf("stale: %s in %s", spelt, p.Run)
		}
		if !reflect.DeepEqual(first, edit(1)) {
			t.Errorf("the same files give another key: %s in %s", spelt, p.Run)
		}
	}
}

func TestWhatPythonNamesIsInTheKey(t *testing.T) {
	if _, err := exec.LookPath("/usr/bin/python3"); err != nil {
		t.Skip("needs python3")
	}
	n, outside := newNotebook(t), newNotebook(t)
	n.putOnPath("nowhere")
	outside.write("lib/mine.py", "")
	for version, line := range []string{
		`open("LIB/mine.py")`, `open(r'LIB/mine.py')`, `open(f"LIB/{name}.py")`, `open("LIB/m%s.py" % x)`,
		`sys.path.append("LIB")`, `Path("LIB") / "mine.py"`, `{"path":"LIB/mine.py"}`, `"open(\"LIB/mine.py\")\n",`,
	} {
		n.write("fit.py", strings.ReplaceAll(line, "LIB", outside.path("lib")))
		n.followsFile(true, params("python3 fit.py", "fit.py"), outside.path("lib/mine.py"), fmt.Sprint(version))
	}
	n.followsFile(true, params("PYTHONPATH="+outside.path("lib")+" python3 x"), outside.path("lib/mine.py"), "")
}

func TestADirectiveIsNoComment(t *testing.T) {
	n, outside := newNotebook(t), newNotebook(t)
	header := outside.path("model.h")
	outside.write(header, "")
	n.write("fit.c", `#include "`+header+`"`)
	n.followsFile(true, params("true", "fit.c"), header, "1")
	n.write("fit.c", `# was "`+header+`"`)
	n.followsFile(false, params("true", "fit.c"), header, "2")
}

func TestAJupyterNotebookIsAScriptHoweverLarge(t *testing.T) {
	n := newNotebook(t)
	n.write("far.csv", "1")
	picture := strings.Repeat("iVBOR/w0K+", 200_000)
	n.write("fit.ipynb", `{"image/png": "`+picture+`",`+"\n"+`"source": ["open(\"`+n.path("far.csv")+`\")"]}`)
	n.followsFile(true, params("true", "fit.ipynb"), "far.csv", "2")
}
