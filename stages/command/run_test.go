//go:build unix

package command

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"regexp"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/stages"
)

func TestScratchHoldsOnlyCopies(t *testing.T) {
	n := newNotebook(t)
	temporary := t.TempDir()
	t.Setenv("TMPDIR", temporary)
	n.write("bin/list", "#!/bin/sh\nfind . -type f | sort\n")
	for _, name := range []string{
		"bin/__pycache__/x.pyc", "bin/.hidden", "a.py", "b.txt",
		"forgotten.txt", "swept.gml", "uv.lock", "downloads/pin.txt",
	} {
		n.write(name, "precious")
	}
	n.environment.Files = []string{"uv.lock"}
	p := params(`bin/list; echo damaged > b.txt; mkdir -p ro/x; chmod 500 ro`, "bin", "./b.txt", "*.py", "a.py")
	p.Writes = one("made/out.csv")
	p.InputFormat = "arrow"
	p.Datasets = []stages.Dataset{"pin"}
	n.prints(n.env(p, "./swept.gml"), p, named{"train": triangle},
		"./a.py\n./b.txt\n./bin/list\n./pin.txt\n./swept.gml\n./train.arrow\n")
	if text, _ := os.ReadFile(n.path("b.txt")); string(text) != "precious" {
		t.Errorf("the original now holds %q", text)
	}
	if left, _ := os.ReadDir(temporary); len(left) > 0 {
		t.Errorf("left behind: %v", left)
	}
}

func TestExecutableCopiesRunInParallel(t *testing.T) {
	n := newNotebook(t)
	n.write("go", "#!/bin/sh\nprintf 'x\\n1\\n' > out.csv\n")
	p := params("./go", "go")
	var jobs sync.WaitGroup
	for range 8 {
		env := n.env(p)
		jobs.Go(func() {
			for range 15 {
				if _, err := run(env, p, inputs{}); err != nil {
					t.Error(err)
				}
			}
		})
	}
	jobs.Wait()
}

func TestVariables(t *testing.T) {
	t.Setenv("PASSED", "through")
	t.Setenv("UNDECLARED", "leak")
	for _, launcher := range []string{"", "env -i PATH=/usr/bin:/bin"} {
		n := newNotebook(t)
		n.environment.Launcher = launcher
		p := params(`echo "$label"; echo $PASSED ${UNDECLARED-unset} $REWEAVE_SEED $TZ $OMP_NUM_THREADS
			echo $repeat $N; [ "$PATH" != axis ]; [ "$HOME" -ef . ]; ls -A`)
		p.Env = []string{"PASSED"}
		p.Variables = map[string]string{"label": "$(exit 1) `false` 'x'", "TZ": "CET"}
		env := n.env(p)
		env.Seed = 1<<64 - 1
		env.Needs.Threads = 3
		env.Point = []stages.Fact{{Name: "repeat", Value: "2"}, {Name: "N", Value: "10"}}
		for _, name := range []string{"label", "PATH", "HOME", "REWEAVE_SEED", "no-name"} {
			env.Point = append(env.Point, stages.Fact{Name: name, Value: "axis"})
		}
		n.prints(env, p, nil, p.Variables["label"]+"\n*** unset 2147483647 CET 3\n2 10\n")
	}
}

func TestALauncherStartsInTheNotebooksFolder(t *testing.T) {
	n := newNotebook(t)
	n.write("enter", "#!/bin/sh\nPATH=$PWD/inside:$PATH exec \"$@\"\n")
	n.write("inside/tool", "#!/bin/sh\necho inside\n")
	n.write("bin/other", "#!/bin/sh\necho first\n")
	n.environment = stages.Environment{Path: []string{"bin"}, Launcher: "./enter"}
	p := params("tool; other")
	n.prints(n.env(p), p, nil, "inside\nfirst\n")
}

func TestEveryKindPassesThrough(t *testing.T) {
	n := newNotebook(t)
	values := named{
		"network": triangle,
		"two_mode": &data.TwoMode{
			First:  data.Nodes{IDs: []string{"a", "b"}},
			Second: data.Nodes{IDs: []string{"x"}},
			Links:  data.Links{From: []int32{0, 1}, To: []int32{0, 0}},
		},
		"spread": &data.Cascades{
			Nodes: triangle.Nodes,
			Names: []string{"c1"},
			Start: []int32{0, 3},
			Node:  []int32{0, 1, 2},
			Time:  []float64{0, 1, 2},
		},
		"best":   &data.Scores{Nodes: triangle.Nodes, Pairs: triangle.Links},
		"groups": data.NewPartition(triangle.Nodes, []int32{0, 0, 1}),
		"rows":   &data.Table{Columns: []data.Column{data.Texts("name", "a, b", "=1+1"), data.Numbers("x", 0.1, 2)}},
	}
	for _, format := range []string{"csv", "arrow"} {
		p := params("mkdir -p out; cp *." + format + " out")
		p.InputFormat = format
		p.Writes = stages.ByOutput{}
		p.Kind = stages.ByOutput{}
		for name, value := range values {
			p.Writes[name] = "out/" + name + "." + format
			p.Kind[name] = string(value.Kind())
		}
		got := n.result(n.env(p), p, values).(data.Bundle)
		for name, want := range values {
			if got[name].Kind() != want.Kind() || cells(got[name]) != cells(want) {
				t.Errorf("%s as %s: got %s", name, format, cells(got[name]))
			}
		}
	}
}

func cells(v data.Value) string {
	var text strings.Builder
	for _, column := range v.Table().Columns {
		for row := range column.Len() {
			fmt.Fprintf(&text, "%s=%s\n", column.Name, column.Text(row))
		}
	}
	return text.String()
}

func TestAFileKeepsItsBytes(t *testing.T) {
	n := newNotebook(t)
	content := bytes.Repeat([]byte{0, 0xff, '\r', '\n', 7}, data.ChunkSize/4)
	model, err := data.NewFile("fit.pkl", bytes.NewReader(content), nil)
	if err != nil {
		t.Fatal(err)
	}
	p := params("cp model.pkl plot.PNG")
	p.Writes = one("plot.PNG")
	file := n.result(n.env(p), p, named{"model": model}).(*data.File)
	got, err := io.ReadAll(file.Reader())
	if err != nil || !bytes.Equal(got, content) || file.Name != "plot.PNG" {
		t.Errorf("got %d bytes of %s, %v", len(got), file.Name, err)
	}

	p = params("true")
	p.Writes = one("model.pkl")
	if _, err := run(n.env(p), p, inputs{named{"model": model}}); err == nil {
		t.Error("an input passed for the result")
	}
}

func TestFailures(t *testing.T) {
	n := newNotebook(t)
	for script, want := range map[string]string{
		"echo x > out.csv; echo oops >&2; exit 3": "the command failed: exit status 3\nstandard error:\n  oops",
		"echo so far; echo oops >&2; false":       "standard output:\n  so far\nstandard error:\n  oops",
		"false\nprintf 'x\\n1\\n' > out.csv":      "exit status 1",
		"(echo x; exit 4) | cat > out.csv":        "exit status 4",
		"cat forgotten.txt > out.csv":             "forgotten.txt",
		"no-such-program":                         "no-such-program",
		"seq 100000 >&2; false":                   "standard error:\n  …\n  99971\n",
		`printf 'a\033[2J\007b' >&2; false`:       "  ab",
		`printf '1%%\r99%%\r\n' >&2; false`:       "standard error:\n  99%",
		"echo why >&2":                            "did not write out.csv\nstandard error:\n  why",
		"mkfifo out.csv":                          "not a regular file",
		": > out.csv":                             "out.csv",
	} {
		p := params(script)
		if _, err := run(n.env(p), p, inputs{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", script, err, want)
		}
	}
}

func TestAFailureKeepsItsLog(t *testing.T) {
	p := params("echo out; echo err >&2; sleep 60")
	p.Timeout = time.Second
	env := newNotebook(t).env(p)
	_, err := run(env, p, inputs{})
	if !strings.HasPrefix(fmt.Sprint(err), "the command ran past its timeout of 1s") {
		t.Errorf("got %v", err)
	}
	expect(t, []string{env.Log.Stdout, env.Log.Stderr}, "out\n", "err\n")
}

func TestAMissingProgramFailsTheJobAndNotThePlan(t *testing.T) {
	p := params("echo x > out.csv")
	p.Programs = []string{"no-such-program"}
	if _, err := run(newNotebook(t).env(p), p, inputs{}); !strings.Contains(fmt.Sprint(err), "found no program") {
		t.Errorf("got %v", err)
	}
}

func TestAResultGetsBackWhatAListOfLinksHides(t *testing.T) {
	n := newNotebook(t)
	parties := []data.Column{data.Texts("party", "x", "y", "z")}
	network := &data.Network{
		Nodes:    data.Nodes{IDs: []string{"loner", "a", "b"}, Attributes: parties},
		Links:    data.Links{From: []int32{1, 2}, To: []int32{2, 1}},
		Directed: true,
	}
	in := named{"train": network, "truth": triangle}
	result := func(kind, script string) data.Value {
		p := params(script + " > out.csv")
		p.Kind = one(kind)
		return n.result(n.env(p), p, in)
	}
	p := params("cat train.nodes.csv; head -1 train.csv")
	n.prints(n.env(p), p, in, "node,party\nloner,x\na,y\nb,z\nsource,target,weight\n")

	copied := result("network", "cat train.csv").(*data.Network)
	if !copied.Directed || copied.Links.Len() != 2 || copied.Nodes.Attribute("party").Text(1) != "z" {
		t.Errorf("got %+v", copied)
	}
	partition := result("partition", `printf 'node,community\na,7\nb,7\n'`).(*data.Partition)
	expect(t, partition.Nodes.IDs, "a", "b", "loner")
	expect(t, partition.Community, 0, 0, 1)
	expect(t, []string{partition.Nodes.Attribute("party").Text(2)}, "x")
	scores := result("scores", `printf 'source,target,score\nnew,b,2\n'`).(*data.Scores)
	expect(t, scores.Nodes.IDs, "loner", "a", "b", "new")
	expect(t, network.Nodes.IDs, "loner", "a", "b")
}

func TestAMissingPathFolderFailsTheJobAndNotThePlan(t *testing.T) {
	n := newNotebook(t)
	n.environment.Path = []string{"env/bin"}
	p := params("echo x > out.csv")
	if _, err := run(n.env(p), p, inputs{}); !strings.Contains(fmt.Sprint(err), "env/bin does not exist") {
		t.Errorf("got %v", err)
	}
}

func TestNoSecretAndNoFolderReachesALogOrAnError(t *testing.T) {
	n := newNotebook(t)
	t.Setenv("SHORT", "1")
	t.Setenv("INNER", "hunter")
	for _, secret := range []string{"hunter2-xyzzy", "hunter's xyzzy", "hunter\r\nxyzzy\n"} {
		t.Setenv("TOKEN", secret)
		for _, script := range []string{
			`set -x; test -n "$TOKEN"; pwd`,
			`set -x; printf %s "$TOKEN" | cat; pwd`,
			`printf %s "$TOKEN"; printf %16380s x`, // the log's start falls within the secret
		} {
			p := params(script + "; exit 1")
			p.Env = []string{"SHORT", "INNER", "TOKEN"}
			env := n.env(p)
			_, err := run(env, p, inputs{})
			all := fmt.Sprint(err, env.Log)
			if regexp.MustCompile("hunt|zzy|reweave-job").MatchString(all) || !strings.Contains(all, "exit status 1") {
				t.Errorf("%s: got %.500s", script, all)
			}
		}
	}
}

func TestNoTwoFilesOfAJobShareAName(t *testing.T) {
	n := newNotebook(t)
	n.write("out.csv", "x\n1\n")
	n.write("network.csv", "")
	for _, c := range []struct {
		files       []string
		input, says string
	}{
		{[]string{"./o*.csv"}, "network", "give the result another name"},
		{nil, "out", "give the result another name"},
		{[]string{"network.csv"}, "network", "are named network.csv"},
		{nil, "../network", "cannot name a file"},
	} {
		p := params("true", c.files...)
		if _, err := run(n.env(p), p, inputs{named{c.input: triangle}}); !strings.Contains(fmt.Sprint(err), c.says) {
			t.Errorf("%v with the input %s: got %v", c.files, c.input, err)
		}
	}
}
