//go:build unix

package command

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/stages"
)

// folder stands for a notebook's folder.
type folder string

func (f folder) Open(name stages.File) (fs.File, error) {
	return os.Open(filepath.Join(string(f), string(name)))
}

func (folder) Fetch(context.Context, stages.Dataset) (fs.File, error) {
	return nil, stages.ErrUnavailable
}

func (f folder) write(t *testing.T, name, text string, mode fs.FileMode) {
	t.Helper()
	path := filepath.Join(string(f), name)
	if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, []byte(text), mode)); err != nil {
		t.Fatal(err)
	}
}

func params(script string, files ...stages.File) Params {
	p := Stage.Defaults.(Params)
	p.Run, p.Files, p.Writes = script, files, "out.csv"
	return p
}

// column runs a job whose result is a table, and returns its first column.
func column(t *testing.T, env *stages.Env, p Params, in inputs) []string {
	t.Helper()
	value, err := run(env, p, in)
	if err != nil {
		t.Error(err)
		return nil
	}
	var cells []string
	for row := range value.Table().Len() {
		cells = append(cells, value.Table().Columns[0].Text(row))
	}
	return cells
}

func expect(t *testing.T, got []string, want ...string) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

var triangle = &data.Network{
	Nodes: data.Nodes{IDs: []string{"a", "b", "c"}},
	Links: data.Links{From: []int32{0, 0, 1}, To: []int32{1, 2, 2}, Weights: []float64{1, 2, 3}},
}

func TestScratchHoldsOnlyCopies(t *testing.T) {
	notebook, temporary := folder(t.TempDir()), t.TempDir()
	t.Setenv("TMPDIR", temporary)
	notebook.write(t, "bin/list", "#!/bin/sh\nfind . -type f | sort\n", 0o755)
	notebook.write(t, "data.txt", "precious", 0o444)
	notebook.write(t, "forgotten.txt", "", 0o644)
	p := params(`found=$(bin/list); echo damaged > data.txt; printf 'file\n%s\n' "$found" > made/out.csv; mkdir -p ro/x; chmod 500 ro`, "bin/list", "./data.txt")
	p.Writes, p.InputFormat = "made/out.csv", "arrow"
	got := column(t, &stages.Env{Context: t.Context(), Files: notebook}, p, inputs{Network: triangle, Truth: triangle})
	expect(t, got, "./bin/list", "./data.txt", "./network.arrow", "./truth.arrow")
	if text, _ := os.ReadFile(filepath.Join(string(notebook), "data.txt")); string(text) != "precious" {
		t.Errorf("the original now holds %q", text)
	}
	if left, _ := os.ReadDir(temporary); len(left) > 0 {
		t.Errorf("left behind: %v", left)
	}
}

func TestExecutableCopiesRunInParallel(t *testing.T) {
	notebook := folder(t.TempDir())
	notebook.write(t, "go", "#!/bin/sh\nprintf 'x\\n1\\n' > out.csv\n", 0o755)
	var jobs sync.WaitGroup
	for range 8 {
		jobs.Go(func() {
			for range 15 {
				expect(t, column(t, &stages.Env{Context: t.Context(), Files: notebook}, params("./go", "go"), inputs{}), "1")
			}
		})
	}
	jobs.Wait()
}

func TestEnvironment(t *testing.T) {
	t.Setenv("PASSED", "through")
	t.Setenv("UNDECLARED", "leak")
	p := params(`printf '%s\n' value "$label" "$PASSED" "${UNDECLARED-unset}" "$REWEAVE_SEED" "$TZ" > out.csv`)
	p.Env, p.Variables = []string{"PASSED"}, map[string]string{"label": "$(exit 1) `false` 'x'", "TZ": "CET"}
	got := column(t, &stages.Env{Context: t.Context(), Seed: 1<<64 - 1}, p, inputs{})
	expect(t, got, p.Variables["label"], "through", "unset", "2147483647", "CET")
}

func TestEveryKindPassesThrough(t *testing.T) {
	twoMode := &data.TwoMode{First: data.Nodes{IDs: []string{"a", "b"}}, Second: data.Nodes{IDs: []string{"x"}}, Links: data.Links{From: []int32{0, 1}, To: []int32{0, 0}}}
	cascades := &data.Cascades{Nodes: triangle.Nodes, Names: []string{"c1"}, Start: []int32{0, 3}, Node: []int32{0, 1, 2}, Time: []float64{0, 1, 2}}
	scores := &data.Scores{Nodes: triangle.Nodes, Pairs: triangle.Links}
	partition := data.NewPartition(triangle.Nodes, []int32{0, 0, 1})
	table := &data.Table{Columns: []data.Column{data.Texts("name", "a, b"), data.Numbers("x", 0.1)}}
	in := inputs{Network: triangle, TwoMode: twoMode, Cascades: cascades, Scores: scores, Partition: partition, Table: table}
	for _, format := range []string{"csv", "arrow"} {
		for _, want := range []data.Value{triangle, twoMode, cascades, scores, partition, table} {
			p := params(fmt.Sprintf("cp %s.%s out.%[2]s", strings.ReplaceAll(string(want.Kind()), "-", "_"), format))
			p.Kind, p.InputFormat, p.Writes = string(want.Kind()), format, "out."+format
			got, err := run(&stages.Env{Context: t.Context()}, p, in)
			if err != nil || got.Kind() != want.Kind() || spell(got) != spell(want) {
				t.Errorf("%s as %s: got %v, %v", want.Kind(), format, got, err)
			}
		}
	}
}

func spell(v data.Value) (text string) {
	for _, c := range v.Table().Columns {
		for row := range c.Len() {
			text += c.Name + "=" + c.Text(row) + "\n"
		}
	}
	return text
}

func TestFailures(t *testing.T) {
	for script, want := range map[string]string{
		"echo x > out.csv; echo oops >&2; exit 3": "the command failed: exit status 3\nstandard error:\n  oops",
		"false\nprintf 'x\\n1\\n' > out.csv":      "exit status 1",
		"cat forgotten.txt > out.csv":             "forgotten.txt",
		"seq 100000 >&2; false":                   "standard error:\n  …\n  99971\n",
		`printf 'a\033[2Jb' >&2; false`:           "a[2Jb",
		"echo why >&2":                            "did not write out.csv\nstandard error:\n  why",
		"mkfifo out.csv":                          "not a regular file",
		": > out.csv":                             "out.csv: ",
		"echo x > out.csv; sleep 60 &":            "left a process running",
	} {
		if _, err := run(&stages.Env{Context: t.Context()}, params(script), inputs{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", script, err, want)
		}
	}
}

// A grandchild holds a named pipe open, so the pipe's end shows that it has gone.
func TestChildrenEnd(t *testing.T) {
	for _, how := range []string{"cancel", "timeout", "finish"} {
		pipe := filepath.Join(t.TempDir(), "pipe")
		if err := syscall.Mkfifo(pipe, 0o600); err != nil {
			t.Fatal(err)
		}
		p := params(`exec 3> "$pipe"; sh -c 'sleep 600; :' 2> /dev/null & echo started >&3; [ $how = finish ] || wait; echo x > out.csv`)
		p.Variables = map[string]string{"pipe": pipe, "how": how}
		if how == "timeout" {
			p.Timeout = time.Second
		}
		ctx, cancel := context.WithCancel(t.Context())
		defer cancel()
		result := make(chan error)
		go func() {
			_, err := run(&stages.Env{Context: ctx}, p, inputs{})
			result <- err
		}()
		reader, err := os.Open(pipe)
		if err != nil {
			t.Fatal(err)
		}
		defer reader.Close()
		if _, err := reader.Read(make([]byte, 1)); err != nil {
			t.Fatal(err)
		}
		if how == "cancel" {
			cancel()
		}
		if _, err := io.ReadAll(reader); err != nil {
			t.Fatal(err)
		}
		want := map[string]string{"cancel": "context canceled", "timeout": "the command ran past its timeout of 1s", "finish": "<nil>"}[how]
		if got := fmt.Sprint(<-result); got != want {
			t.Errorf("%s: got %s, want %s", how, got, want)
		}
	}
}

func TestCheckBlamesTheParameter(t *testing.T) {
	for _, c := range []struct {
		param  string
		change func(*Params)
	}{
		{"run", func(p *Params) { p.Run = " " }},
		{"writes", func(p *Params) { p.Writes = "../out.csv" }},
		{"writes", func(p *Params) { p.Writes = "" }},
		{"writes", func(p *Params) { p.Writes = "network.csv" }},
		{"writes", func(p *Params) { p.Files = []stages.File{"./out.csv"} }},
		{"files", func(p *Params) { p.Files = []stages.File{"a/../../b"} }},
		{"files", func(p *Params) { p.Files = []stages.File{"/data/b"} }},
		{"files", func(p *Params) { p.Files = []stages.File{"Network.csv"} }},
		{"env", func(p *Params) { p.Env = []string{"A=1"} }},
		{"env", func(p *Params) { p.Env, p.Variables = []string{"n"}, map[string]string{"n": "1"} }},
		{"my-rate", func(p *Params) { p.Variables = map[string]string{"my-rate": "1"} }},
		{"REWEAVE_SEED", func(p *Params) { p.Variables = map[string]string{"REWEAVE_SEED": "1"} }},
		{"programs", func(p *Params) { p.Programs = []string{"no-such-program"} }},
		{"programs", func(p *Params) { p.Programs = []string{"bin/tool"} }},
	} {
		p := params("true")
		c.change(&p)
		_, err := Stage.Check(p, stages.Kinds{"network": data.KindNetwork})
		if blamed, ok := errors.AsType[*stages.ParamError](err); !ok || blamed.Param != c.param {
			t.Errorf("%+v: got %v, want an error for %s", p, err, c.param)
		}
	}
}

func TestAmbientFollowsWhatTheCommandSees(t *testing.T) {
	tools := folder(t.TempDir())
	tools.write(t, "tool", "version 1", 0o755)
	t.Setenv("PATH", string(tools))
	p := params("tool")
	p.Env, p.Programs = []string{"PASSED"}, []string{"tool"}
	changes := func(change func()) bool {
		before, err1 := Stage.Check(p, nil)
		change()
		after, err2 := Stage.Check(p, nil)
		if err := errors.Join(err1, err2); err != nil {
			t.Fatal(err)
		}
		return !reflect.DeepEqual(before.Ambient, after.Ambient)
	}
	if !changes(func() { t.Setenv("PASSED", "") }) || !changes(func() { t.Setenv("PASSED", "1") }) {
		t.Error("a declared variable is not in the key")
	}
	if !changes(func() { tools.write(t, "tool", "version 1.1", 0o755) }) {
		t.Error("a program is not in the key")
	}
	if !changes(func() { t.Setenv("PATH", "/nowhere:"+string(tools)) }) {
		t.Error("PATH is not in the key")
	}
	p.Variables = map[string]string{"PATH": string(tools)}
	if changes(func() { t.Setenv("UNDECLARED", "1"); t.Setenv("PATH", "/elsewhere") }) {
		t.Error("a variable that the command cannot see is in the key")
	}
}

func TestAResultGetsBackWhatAListOfLinksHides(t *testing.T) {
	network := &data.Network{Nodes: data.Nodes{IDs: []string{"loner", "a", "b"}}, Links: data.Links{From: []int32{1, 2}, To: []int32{2, 1}}, Directed: true}
	result := func(kind, script string) data.Value {
		p := params(script + " > out.csv")
		p.Kind = kind
		value, err := run(&stages.Env{Context: t.Context()}, p, inputs{Network: network})
		if err != nil {
			t.Fatal(err)
		}
		return value
	}
	if copied := result("network", "cat network.csv").(*data.Network); !copied.Directed || copied.Links.Len() != 2 {
		t.Errorf("got %+v", copied.Links)
	}
	partition := result("partition", `printf 'node,community\na,7\nb,7\n'`).(*data.Partition)
	expect(t, []string{fmt.Sprint(partition.Nodes.IDs, partition.Community)}, "[a b loner] [0 0 1]")
	scores := result("scores", `printf 'source,target,score\nnew,b,2\n'`).(*data.Scores)
	expect(t, []string{fmt.Sprint(scores.Nodes.IDs, scores.Pairs, network.Nodes.IDs)}, "[loner a b new] {[3] [2] [2]} [loner a b]")
}
