//go:build unix

package command

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/stages"
)

// notebook stands for a notebook's folder, and plays the planner and the runner.
type notebook struct {
	*testing.T
	dir         string
	environment stages.Environment
}

func newNotebook(t *testing.T) *notebook { return &notebook{T: t, dir: t.TempDir()} }

func (n *notebook) path(name string) string {
	if filepath.IsAbs(name) {
		return name
	}
	return filepath.Join(n.dir, name)
}

// write writes a file, which is executable if it begins with #!.
func (n *notebook) write(name, text string) {
	n.Helper()
	mode := fs.FileMode(0o644)
	if len(text) > 2 && text[:2] == "#!" {
		mode = 0o755
	}
	path := n.path(name)
	if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, []byte(text), mode)); err != nil {
		n.Fatal(err)
	}
}

type projectFiles struct{ *notebook }

func (f projectFiles) Open(name string) (fs.File, error) { return os.Open(f.path(name)) }

func (f projectFiles) Stat(name string) (fs.FileInfo, error) { return os.Stat(f.path(name)) }

// jobFiles finds a data set NAME in the file downloads/NAME.txt.
type jobFiles struct{ *notebook }

func (f jobFiles) Open(name stages.File) (fs.File, error) { return os.Open(f.path(string(name))) }

func (f jobFiles) Fetch(_ context.Context, name stages.Dataset) (fs.File, error) {
	return os.Open(f.path("downloads/" + string(name) + ".txt"))
}

// plan does what planning does for one setting, in a run of its own.
func (n *notebook) plan(p Params, kinds stages.Kinds, swept ...stages.File) (*stages.Env, stages.Dependencies, error) {
	project := &stages.Project{Files: projectFiles{n}, Folder: n.dir, Environment: n.environment}
	deps := stages.Dependencies{Files: swept}
	_, err := Stage.Check(p, kinds)
	if err == nil {
		err = Stage.Inspect(project, p, &deps)
	}
	return &stages.Env{Context: n.Context(), Files: jobFiles{n}, KeyedFiles: deps.Files, Project: project}, deps, err
}

func (n *notebook) env(p Params, swept ...stages.File) *stages.Env {
	n.Helper()
	env, _, err := n.plan(p, nil, swept...)
	if err != nil {
		n.Fatal(err)
	}
	return env
}

func (n *notebook) deps(p Params) stages.Dependencies {
	n.Helper()
	_, deps, err := n.plan(p, nil)
	if err != nil {
		n.Fatal(err)
	}
	return deps
}

type named = map[string]data.Value

func (n *notebook) result(env *stages.Env, p Params, in named) data.Value {
	n.Helper()
	value, err := run(env, p, inputs{in})
	if err != nil {
		n.Fatal(err)
	}
	return value
}

// prints checks what a command writes to its standard output.
func (n *notebook) prints(env *stages.Env, p Params, in named, want string) {
	n.Helper()
	p.Run += "\necho x > " + p.Writes[""]
	n.result(env, p, in)
	if env.Log.Stdout != want {
		n.Errorf("%s\nprinted %q, want %q", p.Run, env.Log.Stdout, want)
	}
}

func params(script string, files ...string) Params {
	p := Stage.Defaults.(Params)
	p.Run = script
	p.Files = files
	p.Writes = one("out.csv")
	return p
}

func one(value string) stages.ByOutput { return stages.ByOutput{"": value} }

func expect[T comparable](t *testing.T, got []T, want ...T) {
	t.Helper()
	if !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

var triangle = &data.Network{
	Nodes: data.Nodes{IDs: []string{"a", "b", "c"}},
	Links: data.Links{From: []int32{0, 0, 1}, To: []int32{1, 2, 2}, Weights: []float64{1, 2, 3}},
}
