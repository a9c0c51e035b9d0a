package serve_test

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/reweave/reweave/cli/serve"
	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/internal/progress"
	"github.com/reweave/reweave/pipelines"
	"github.com/reweave/reweave/runner"
	"github.com/reweave/reweave/runner/store"
	"github.com/reweave/reweave/stages"
	"github.com/reweave/reweave/stages/builtin"
)

// patience only bounds a test that fails. None waits for it when all is well.
const patience = 2 * time.Minute

type countParams struct {
	To   int    `min:"0" max:"1000000000" doc:"The last number."`
	Then string `oneof:"end,fail,hang,panic,panic-early" doc:"What to do after counting."`
}

// countStage counts the jobs that it starts too. One that hangs does so until the file "go" is beside the notebook.
func countStage(started *atomic.Int64) *stages.Stage {
	return stages.New(stages.Spec[countParams, struct{}, *data.Table]{
		Name: "count", Doc: "Counts from 1.", Defaults: countParams{To: 3, Then: "end"},
		Check: func(p countParams, _ stages.Kinds) (stages.Traits, error) {
			if p.Then == "panic-early" {
				panic("it cannot count")
			}
			return stages.Traits{}, nil
		},
		Run: func(env *stages.Env, p countParams, _ struct{}) (*data.Table, error) {
			started.Add(1)
			env.Log.Stdout = fmt.Sprintf("counting to %d\n", p.To)
			switch p.Then {
			case "fail":
				return nil, errors.New("it lost count")
			case "panic":
				panic("it lost its head")
			case "hang":
				progress.Report(env.Context, 0.4)
				awaitFile(env.Context, filepath.Join(env.Project.Folder, "go"))
			}
			column := data.Numbers("n")
			for i := range p.To {
				column.Numbers = append(column.Numbers, float64(i+1))
			}
			return &data.Table{Columns: []data.Column{column}}, nil
		},
	})
}

func awaitFile(ctx context.Context, path string) {
	for ctx.Err() == nil {
		if _, err := os.Stat(path); err == nil {
			return
		}
		time.Sleep(10 * time.Millisecond)
	}
}

const sample = `title: Sample
params:
  last: 11 # how far
  then: end
cells:
  - text: |
      Some **prose**.

  # About counting.
  - id: numbers
    stage: count
    with: {to: $last, then: $then}

  - table: all
    from: numbers

  - id: other
    stage: count
`

// A site is a served notebook, in a folder of its own.
type site struct {
	*testing.T
	dir, url string
	stop     func()
	started  atomic.Int64 // jobs of the stage count
}

func newSite(t *testing.T, notebook string, files ...string) *site {
	s := &site{T: t, dir: t.TempDir()}
	s.write("n.yaml", notebook)
	for i := 0; i < len(files); i += 2 {
		s.write(files[i], files[i+1])
	}
	s.start()
	return s
}

func (s *site) must(err error) {
	s.Helper()
	if err != nil {
		s.Fatal(err)
	}
}

func (s *site) start() {
	cache, err := store.Open(filepath.Join(s.dir, "cache"))
	s.must(err)
	ctx, cancel := context.WithCancel(context.Background())
	ready, ended := make(chan string), make(chan error)
	go func() {
		ended <- serve.Serve(ctx, serve.Options{
			Path: filepath.Join(s.dir, "n.yaml"), DataFolder: filepath.Join(s.dir, "data"), Run: runner.Options{Store: cache, Threads: 2},
			Compile: pipelines.Options{Stages: append(builtin.Stages(), countStage(&s.started))},
			Command: func(*pipelines.Plan) string { return "reweave run n.yaml" },
		}, func(url string) { ready <- url })
	}()
	select {
	case s.url = <-ready:
	case err := <-ended:
		s.Fatal(err)
	}
	s.stop = sync.OnceFunc(func() {
		cancel()
		s.must(errors.Join(<-ended, cache.Close()))
	})
	s.Cleanup(s.stop)
}

// write saves by rename, as many editors do.
func (s *site) write(name, text string) {
	path := filepath.Join(s.dir, name)
	s.must(os.MkdirAll(filepath.Dir(path), 0o777))
	s.must(os.WriteFile(path+"~", []byte(text), 0o666))
	s.must(os.Rename(path+"~", path))
}

func (s *site) text() string {
	text, err := os.ReadFile(filepath.Join(s.dir, "n.yaml"))
	s.must(err)
	return string(text)
}

func (s *site) change(old, replacement string) {
	s.write("n.yaml", strings.Replace(s.text(), old, replacement, 1))
}

func (s *site) wantText(want string) {
	s.Helper()
	if got := s.text(); got != want {
		s.Fatalf("the file has\n%s\nwant\n%s", got, want)
	}
}

func (s *site) call(path string, body any) (*http.Response, string) {
	method, content := http.MethodGet, []byte(nil)
	if body != nil {
		method = http.MethodPost
		content, _ = json.Marshal(body)
	}
	request, err := http.NewRequest(method, s.url+path, bytes.NewReader(content))
	s.must(err)
	response, err := http.DefaultClient.Do(request)
	s.must(err)
	defer response.Body.Close()
	answer, err := io.ReadAll(response.Body)
	s.must(err)
	return response, string(answer)
}

// await follows the events until a description of the page holds all of some texts, and returns it.
// The description has a line "NAME is STATE" for each cell, followed by its output.
func (s *site) await(wanted ...string) string {
	s.Helper()
	response, err := (&http.Client{Timeout: patience}).Get(s.url + "events")
	s.must(err)
	defer response.Body.Close()
	parts, page := map[string]any{}, ""
	for lines := bufio.NewReader(response.Body); ; {
		line, err := lines.ReadString('\n')
		if err != nil {
			s.Fatalf("the page never had %q:\n%s", wanted, page)
		}
		if event, ok := strings.CutPrefix(line, "data: "); ok {
			s.must(json.Unmarshal([]byte(event), &parts))
			page = describe(parts)
		}
		found := 0
		for _, text := range wanted {
			found += min(strings.Count(page, text), 1)
		}
		if found == len(wanted) {
			return page
		}
	}
}

func describe(parts map[string]any) string {
	var page strings.Builder
	state := parts["run"].(map[string]any)["state"]
	fmt.Fprintf(&page, "the run is %v\nat the top: %v\n", state, parts["mistakes"])
	if state != "running" {
		fmt.Fprintln(&page, "the run has ended")
	}
	for _, key := range parts["order"].([]any) {
		cell := parts[fmt.Sprint("cell ", key)].(map[string]any)
		fmt.Fprintf(&page, "%v is %v: %v %v\n%v\n", cell["name"], cell["label"], cell["detail"], cell["mistakes"], parts[fmt.Sprint("output ", key)])
	}
	return page.String()
}

// edit sends an edit, and checks that the answer holds a text. That of a saved edit names its revision.
func (s *site) edit(want string, edit map[string]any) {
	s.Helper()
	if response, answer := s.call("edit", edit); !strings.Contains(answer, want) {
		s.Fatalf("%v gave %s: %s, want %q", edit, response.Status, answer, want)
	}
}

func (s *site) wantStarted(want int64) {
	s.Helper()
	if got := s.started.Load(); got != want {
		s.Fatalf("%d jobs have started, want %d", got, want)
	}
}

// eventually waits for a condition, and says whether it came to hold.
func eventually(holds func() bool) bool {
	for began := time.Now(); !holds(); time.Sleep(20 * time.Millisecond) {
		if time.Since(began) > patience {
			return false
		}
	}
	return true
}
