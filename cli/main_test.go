package cli_test

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/reweave/reweave/cli"
	"github.com/reweave/reweave/stages/builtin"
)

// TestMain puts this binary on the PATH as reweave.
func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"reweave": func() { cli.Main(builtin.Stages()...) }})
}

// TestScripts runs each scenario in testdata/script, in a folder and with a cache of its own.
func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir: "testdata/script",
		Setup: func(env *testscript.Env) error {
			repository, err := filepath.Abs("..")
			env.Setenv("REPOSITORY", repository)
			env.Setenv("REWEAVE_CACHE", filepath.Join(env.WorkDir, ".cache"))
			return err
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"replace": replace, "samereport": sameReport},
	})
}

// replace FILE OLD NEW edits a file.
func replace(ts *testscript.TestScript, _ bool, args []string) {
	before, after, found := strings.Cut(ts.ReadFile(args[0]), args[1])
	if !found {
		ts.Fatalf("%s does not hold %q", args[0], args[1])
	}
	ts.Check(os.WriteFile(ts.MkAbs(args[0]), []byte(before+args[2]+after), 0o666))
}

// samereport DIR DIR compares all but run.json.
func sameReport(ts *testscript.TestScript, negated bool, args []string) {
	err := compareReports(ts.MkAbs(args[0]), ts.MkAbs(args[1]))
	if (err != nil) != negated {
		ts.Fatalf("comparing the reports: %v", err)
	}
}

func compareReports(a, b string) error {
	for _, pair := range [][2]string{{a, b}, {b, a}} {
		err := fs.WalkDir(os.DirFS(pair[0]), ".", func(name string, entry fs.DirEntry, err error) error {
			if err != nil || entry.IsDir() || name == "run.json" {
				return err
			}
			one, err := os.ReadFile(filepath.Join(pair[0], name))
			other, otherErr := os.ReadFile(filepath.Join(pair[1], name))
			if err := errors.Join(err, otherErr); err != nil || bytes.Equal(one, other) {
				return err
			}
			return fmt.Errorf("%s differs", name)
		})
		if err != nil {
			return err
		}
	}
	return nil
}
