package cli_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

var (
	codeBlock = regexp.MustCompile("(?ms)^```(\\w+)\n(.*?)^```")
	link      = regexp.MustCompile(`\]\(([^)#:]+)[#)]`)
	// These run until stopped, take long, or need a service, and have tests of their own.
	testedElsewhere = regexp.MustCompile(`reweave (serve|reproduce|completion)|--executor|s3://|https://`)
)

// TestDocs follows the manual's links, and runs its commands and whole notebooks beside the example data.
func TestDocs(t *testing.T) {
	pages, _ := filepath.Glob("../docs/*.md")
	for _, page := range append(pages, "../README.md", "../CONTRIBUTING.md") {
		t.Run(filepath.Base(page), func(t *testing.T) {
			t.Parallel()
			dir, text := t.TempDir(), mustRead(t, page)
			for _, target := range link.FindAllStringSubmatch(text, -1) {
				if _, err := os.Stat(filepath.Join(filepath.Dir(page), target[1])); err != nil {
					t.Error(err)
				}
			}
			if err := os.CopyFS(dir, os.DirFS("../examples/data")); err != nil {
				t.Fatal(err)
			}
			for i, block := range codeBlock.FindAllStringSubmatch(text, -1) {
				language, code := block[1], block[2]
				if language == "yaml" && strings.Contains("\n"+code, "\ncells:") && !testedElsewhere.MatchString(code) {
					mustWrite(t, code, dir, fmt.Sprint(i, ".yaml"))
					mustRun(t, dir, "reweave", "run", fmt.Sprint(i, ".yaml"), "--quick", "--strict")
				}
				for line := range strings.Lines(code) {
					line, _, _ = strings.Cut(line, "#")
					isCommand := language == "sh" && strings.HasPrefix(line, "reweave ")
					if isCommand && !testedElsewhere.MatchString(line) {
						mustRun(t, dir, "reweave", strings.Fields(line)[1:]...)
					}
				}
			}
		})
	}
}

func TestExampleNotebooks(t *testing.T) {
	for example, program := range map[string]string{
		"sweep.yaml":                 "reweave",
		"journal.yaml":               "reweave",
		"claims.yaml":                "reweave",
		"attributes/attributes.yaml": "reweave",
		"artifact/artifact.yaml":     "python3",
		"jupyter/jupyter.yaml":       "jupyter-execute",
		"command/command.yaml":       "sh",
		"own-method/own-method.yaml": "python3",
	} {
		t.Run(example, func(t *testing.T) {
			if _, err := exec.LookPath(program); err != nil {
				t.Skip(err)
			}
			t.Parallel()
			dir, path := t.TempDir(), filepath.Join(repository(t), "examples", example)
			mustRun(t, dir, "reweave", "run", path, "--quick", "--strict")
			if again := mustRun(t, dir, "reweave", "run", path, "--quick"); !strings.Contains(again, " 0 ran") {
				t.Errorf("the second run said %s", again)
			}
		})
	}
}
