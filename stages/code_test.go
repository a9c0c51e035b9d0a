package stages

import (
	"io/fs"
	"os"
	"runtime/debug"
	"strings"
	"testing"
	"testing/fstest"
)

func TestCodeCoversWhatAStageImportsAndNothingElse(t *testing.T) {
	hash := func(edited, version string) string {
		trees := map[string]fs.FS{"stages": fstest.MapFS{}, "internal": fstest.MapFS{}}
		for name, text := range map[string]string{
			"stages/a/a.go":      `package a; import ("math"; "example.org/lib/sub"; "` + module + `internal/k")`,
			"stages/a/a_test.go": "package a",
			"stages/b/b.go":      "package b",
			"internal/k/k.go":    "package k",
			"internal/k/k.s":     "RET",
		} {
			if name == edited {
				text += "\n// edited"
			}
			top, rest, _ := strings.Cut(name, "/")
			trees[top].(fstest.MapFS)[rest] = &fstest.MapFile{Data: []byte(text)}
		}
		c := codebase{trees: trees, modules: []*debug.Module{{Path: "example.org/lib", Version: version}}}
		sum, err := c.hash(module + "stages/a")
		if err != nil {
			t.Fatal(err)
		}
		return sum
	}
	base := hash("", "v1")
	for name, matters := range map[string]bool{"stages/a/a.go": true, "internal/k/k.go": true, "internal/k/k.s": true, "stages/a/a_test.go": false, "stages/b/b.go": false} {
		if (hash(name, "v1") != base) != matters {
			t.Errorf("%s should matter: %v", name, matters)
		}
	}
	if hash("", "v2") == base {
		t.Error("a library's version should matter")
	}
}

func TestTheProgramCarriesEverySourceFile(t *testing.T) {
	for top, tree := range builtinCode().trees {
		err := fs.WalkDir(os.DirFS("../"+top), ".", func(name string, _ fs.DirEntry, err error) error {
			if err == nil && (strings.HasSuffix(name, ".go") || strings.HasSuffix(name, ".s")) {
				_, err = fs.Stat(tree, name)
			}
			return err
		})
		if err != nil {
			t.Errorf("%s: %v", top, err)
		}
	}
}
