//go:build unix

package command

import (
	"os/exec"
	"strings"
	"testing"
)

func runInShell(t *testing.T, script string) (string, error) {
	t.Helper()
	args := shell(script)
	command := exec.Command(args[0], args[1:]...)
	command.Dir = t.TempDir()
	output, err := command.Output()
	return string(output), err
}

// stubborn is a writer like Python and R: when it is cut off, it survives the signal and exits with 1.
const stubborn = `sh -c 'trap "" PIPE; while echo y; do :; done; exit 1'`

func TestACrashInsideAPipeFails(t *testing.T) {
	for _, script := range []string{
		"sh -c 'echo half; exit 3' | cat",
		"echo a | sh -c 'cat; exit 3' | cat",
		"sh -c 'echo half; exit 3' | head -5",
		"sh -c 'seq 100000; exit 3' | sort | head -1",
		"sh -c 'seq 5000; exit 3' | sort | head -1",
		"{ sh -c 'exit 3'; echo unreached; } | cat",
		"x=$(sh -c 'exit 3' | cat)",
		"x=$(sh -c 'exit 3'; echo a | cat)",
		"sh -c 'exit 3' | cat || exit",
		"f() { exit 3; }\nf </dev/null |\n cat",
		"(yes | head -1; sh -c 'exit 3'; echo unreached)",
		"f() { sh -c 'exit 3' | head -1; echo unreached; }; f",
		"exit 3 # |",
		"exit 1 # |",
		"x=$(" + stubborn + " | head -1; exit 1)",
	} {
		for _, before := range []string{"", "yes | head -1\n", stubborn + " | head -1\n"} {
			for _, after := range []string{"", "\necho unreached"} {
				output, err := runInShell(t, before+script+after)
				if err == nil || strings.Contains(output, "unreached") {
					t.Errorf("%s: got %q, %v", before+script+after, output, err)
				}
			}
		}
	}
	// A script that dies of SIGPIPE by itself has not finished its work.
	if _, err := runInShell(t, "yes | head -1; bash -eo pipefail -c 'yes | head -1; echo more'; true"); err == nil {
		t.Error("a script that ended early passed")
	}
}

func TestOtherPipesSucceed(t *testing.T) {
	for script, want := range map[string]string{
		"yes | head -1":                                       "y\n",
		"yes | cat | head -2 | sort -u":                       "y\n",
		"yes | grep -m1 y":                                    "y\n",
		"while :; do echo y; done | head -n 1":                "y\n",
		stubborn + " | head -1":                               "y\n",
		"x=$(yes | head -1); echo $x":                         "y\n",
		"f() { yes | head -1; }; f":                           "y\n",
		"for i in 1; do (yes | head -1); done":                "y\n",
		"set -euo pipefail; yes | head -1":                    "y\n",
		"echo y > f; echo f | while read f; do head $f; done": "y\n",
		"printf abc | { head -c 1; cat; }":                    "abc",

		"echo a | grep z | sort || echo 0":                "0\n",
		"false | grep -c '' || true":                      "0\n",
		"if false | cat; then echo y; else echo n; fi":    "n\n",
		"! false | grep x; echo y":                        "y\n",
		"set +e; false | cat; yes | head -1; false; true": "y\n",
		"time echo y | cat":                               "y\n",
		`echo 'a\nb' | cat; echo -n $#`:                   "a\nb\n0",
		"echo a | cat\necho $LINENO":                      "a\n2\n",
	} {
		for after, more := range map[string]string{"": "", "\necho more": "more\n"} {
			if output, err := runInShell(t, script+after); err != nil || output != want+more {
				t.Errorf("%s: got %q, %v", script+after, output, err)
			}
		}
	}
}
