package serve

import (
	"embed"
	"encoding/json"
	"fmt"
	"net/http"
	"strconv"

	"github.com/reweave/reweave/cli/serve/internal/live"
	"github.com/reweave/reweave/cli/serve/internal/starter"
	"github.com/reweave/reweave/pipelines"
	"github.com/reweave/reweave/stages"
	"github.com/reweave/reweave/views"
)

var (
	//go:embed assets
	assets embed.FS
	//go:embed toolbar.html
	toolbar string
)

// head and toolbar are what turns a report's page into the live notebook.
const head = `
<link rel="icon" href="data:,">
<link rel="stylesheet" href="assets/live.css">
<script type="module" src="assets/main.js"></script>`

// maxEdit leaves room for the largest notebook twice, escaped.
const maxEdit = 8 << 20

// A server answers the requests of a notebook's page. It ignores a failure to write an answer, which means that the
// browser has gone.
type server struct{ notebook *live.Notebook }

// handler serves a notebook that may use some stages.
func handler(notebook *live.Notebook, all []*stages.Stage) http.Handler {
	s := server{notebook}
	mux := http.NewServeMux()
	mux.HandleFunc("GET /{$}", s.page)
	mux.Handle("GET /assets/", http.FileServerFS(assets))
	mux.HandleFunc("GET /events", s.events)
	mux.Handle("GET /language", answer(func(*http.Request) (any, error) { return language(all), nil }))
	mux.Handle("GET /starter", answer(s.starter))
	mux.HandleFunc("GET /files/{version}/{path...}", s.file)
	mux.Handle("GET /results/{key}", answer(s.results))
	mux.HandleFunc("GET /results/{key}/download", s.download)
	mux.Handle("POST /edit", http.MaxBytesHandler(answer(s.edit), maxEdit))
	mux.HandleFunc("POST /stop", func(http.ResponseWriter, *http.Request) { notebook.Stop() })
	mux.HandleFunc("POST /run", func(http.ResponseWriter, *http.Request) { notebook.Resume() })
	return mux
}

func (s server) page(w http.ResponseWriter, _ *http.Request) {
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	parts, _, _ := s.notebook.State()
	fmt.Fprint(w, parts["frame"])
}

// language describes what can be written in a notebook.
func language(all []*stages.Stage) any {
	return map[string]any{
		"schema":      pipelines.Schema(all),
		"kindsOfKeys": views.KindsOfKeys,
		"starters":    starter.List(all),
	}
}

func (s server) starter(r *http.Request) (any, error) {
	above, _ := strconv.Atoi(r.FormValue("after")) // without a key, the cell is the first
	return starter.Write(r.FormValue("name"), s.notebook.Surroundings(above))
}

func (s server) edit(r *http.Request) (any, error) {
	var edit live.Edit
	if err := json.NewDecoder(r.Body).Decode(&edit); err != nil {
		return nil, err
	}
	return s.notebook.Save(edit)
}

// An answer is a handler that sends a value as JSON, or else an error as text.
type answer func(*http.Request) (any, error)

func (a answer) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	value, err := a(r)
	if err != nil {
		http.Error(w, err.Error(), http.StatusUnprocessableEntity)
		return
	}
	w.Header().Set("Content-Type", "application/json")
	_ = json.NewEncoder(w).Encode(value)
}
