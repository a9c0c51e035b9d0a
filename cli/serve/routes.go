package serve

import (
	"embed"
	"encoding/json"
	"errors"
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

type server struct {
	notebook *live.Notebook
	stages   []*stages.Stage
}

// handler serves a notebook with some stages, under the path /TOKEN/.
func handler(notebook *live.Notebook, all []*stages.Stage, token string) http.Handler {
	s := server{notebook, all}
	mux := http.NewServeMux()
	mux.HandleFunc("GET /{$}", s.page)
	mux.Handle("GET /assets/", http.FileServerFS(assets))
	mux.HandleFunc("GET /events", s.events)
	mux.HandleFunc("GET /language", s.language)
	mux.HandleFunc("GET /starter", s.starter)
	mux.HandleFunc("GET /files/{version}/{path...}", s.file)
	mux.HandleFunc("GET /results/{key}", s.results)
	mux.HandleFunc("GET /results/{key}/download", s.download)
	mux.HandleFunc("POST /edit", s.edit)
	mux.HandleFunc("POST /stop", func(http.ResponseWriter, *http.Request) { notebook.Stop() })
	mux.HandleFunc("POST /run", func(http.ResponseWriter, *http.Request) { notebook.Resume() })
	return guard(token, mux)
}

func (s server) page(w http.ResponseWriter, _ *http.Request) {
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	_, _ = w.Write(s.notebook.Page()) // it fails only if the browser has gone
}

// language describes what can be written in a notebook.
func (s server) language(w http.ResponseWriter, _ *http.Request) {
	answer(w, map[string]any{
		"schema":      pipelines.Schema(s.stages),
		"kindsOfKeys": views.KindsOfKeys,
		"starters":    starter.List(s.stages),
	}, nil)
}

func (s server) starter(w http.ResponseWriter, r *http.Request) {
	after, _ := strconv.Atoi(r.FormValue("after")) // without a key, the cell is the first
	text, err := s.notebook.Starter(r.FormValue("name"), after)
	answer(w, text, err)
}

func (s server) edit(w http.ResponseWriter, r *http.Request) {
	var edit live.Edit
	if err := json.NewDecoder(http.MaxBytesReader(w, r.Body, maxEdit)).Decode(&edit); err != nil {
		refuse(w, err)
		return
	}
	saved, err := s.notebook.Save(edit)
	answer(w, saved, err)
}

// answer sends a value as JSON, unless there is an error.
func answer(w http.ResponseWriter, value any, err error) {
	if err != nil {
		refuse(w, err)
		return
	}
	w.Header().Set("Content-Type", "application/json")
	_ = json.NewEncoder(w).Encode(value) // it fails only if the browser has gone
}

func refuse(w http.ResponseWriter, err error) {
	status := http.StatusUnprocessableEntity
	if errors.Is(err, live.ErrConflict) {
		status = http.StatusConflict
	}
	http.Error(w, err.Error(), status)
}
