package serve

import (
	"bytes"
	"embed"
	"encoding/json"
	"errors"
	"fmt"
	"html/template"
	"mime"
	"net/http"
	"path"
	"reflect"
	"strings"
	"sync"
	"time"
)

//go:embed assets
var assets embed.FS

var templates = sync.OnceValue(func() *template.Template {
	return template.Must(template.ParseFS(assets, "assets/*.html"))
})

// fragment renders one of this package's templates, which fail only through a bug.
func fragment(name string, view any) template.HTML {
	var out strings.Builder
	if err := templates().ExecuteTemplate(&out, name, view); err != nil {
		panic(err)
	}
	return template.HTML(out.String())
}

const (
	maxEdit     = 8 << 20               // bytes; room for the largest notebook twice, escaped
	eventPeriod = 30 * time.Millisecond // at least, between two events
)

func (n *notebook) routes() http.Handler {
	mux := http.NewServeMux()
	mux.HandleFunc("GET /{$}", func(w http.ResponseWriter, _ *http.Request) {
		n.mu.Lock()
		page := n.current.page()
		n.mu.Unlock()
		send(w, "text/html; charset=utf-8", page)
	})
	for name, kind := range map[string]string{"live.js": "text/javascript", "live.css": "text/css"} {
		content, _ := assets.ReadFile("assets/" + name) // it is embedded
		mux.HandleFunc("GET /"+name, func(w http.ResponseWriter, _ *http.Request) { send(w, kind+"; charset=utf-8", content) })
	}
	mux.HandleFunc("GET /events", n.serveEvents)
	mux.HandleFunc("GET /starters", n.serveStarters)
	mux.HandleFunc("GET /files/{version}/{path...}", n.serveFile)
	mux.HandleFunc("GET /rows/{key}", n.serveRows)
	mux.HandleFunc("POST /edit", n.serveEdit)
	mux.HandleFunc("POST /stop", func(http.ResponseWriter, *http.Request) {
		e := n.edition()
		n.update(e.stop)
	})
	mux.HandleFunc("POST /run", func(http.ResponseWriter, *http.Request) {
		n.turn.Lock()
		defer n.turn.Unlock()
		n.reload()
	})
	return mux
}

// send ignores a failure to write, which means that the page has gone.
func send(w http.ResponseWriter, kind string, content []byte) {
	w.Header().Set("Content-Type", kind)
	_, _ = w.Write(content)
}

func sendJSON(w http.ResponseWriter, value any) {
	content, _ := json.Marshal(value) // it holds only text and finite numbers
	send(w, "application/json", content)
}

// serveEvents sends the whole state as a server-sent event, and then the parts that change.
func (n *notebook) serveEvents(w http.ResponseWriter, r *http.Request) {
	send(w, "text/event-stream", []byte("retry: 500\n\n"))
	for sent := map[string]any(nil); ; {
		parts, changed := n.state()
		news := map[string]any{}
		for name := range sent {
			if _, kept := parts[name]; !kept {
				news[name] = nil
			}
		}
		for name, part := range parts {
			if !reflect.DeepEqual(part, sent[name]) {
				news[name] = part
			}
		}
		if sent = parts; len(news) > 0 {
			content, _ := json.Marshal(news) // as in sendJSON
			fmt.Fprintf(w, "data: %s\n\n", content)
		}
		if http.NewResponseController(w).Flush() != nil || !n.sleep(eventPeriod) {
			return
		}
		select {
		case <-changed:
		case <-r.Context().Done():
			return
		}
	}
}

func (n *notebook) serveEdit(w http.ResponseWriter, r *http.Request) {
	var change edit
	if err := json.NewDecoder(http.MaxBytesReader(w, r.Body, maxEdit)).Decode(&change); err != nil {
		http.Error(w, err.Error(), http.StatusBadRequest)
		return
	}
	switch result, err := n.save(change); {
	case errors.Is(err, errConflict):
		http.Error(w, err.Error(), http.StatusConflict)
	case err != nil:
		http.Error(w, err.Error(), http.StatusUnprocessableEntity)
	default:
		sendJSON(w, result)
	}
}

// serveFile serves only what a cell has rendered, and never a path on disk.
func (n *notebook) serveFile(w http.ResponseWriter, r *http.Request) {
	var content []byte
	found := false
	n.mu.Lock()
	for _, c := range n.current.cells {
		if !found && c.output != nil && c.output.version == r.PathValue("version") {
			content, found = c.output.Files[r.PathValue("path")]
		}
	}
	n.mu.Unlock()
	if !found {
		http.NotFound(w, r)
		return
	}
	attach(w, path.Base(r.PathValue("path")))
	http.ServeContent(w, r, r.PathValue("path"), time.Time{}, bytes.NewReader(content))
}

// attach makes a response a download, which an img element can still show.
func attach(w http.ResponseWriter, name string) {
	kind := "application/octet-stream"
	if path.Ext(name) == ".svg" {
		kind = "image/svg+xml"
	}
	w.Header().Set("Content-Type", kind)
	w.Header().Set("Content-Security-Policy", filePolicy)
	w.Header().Set("Content-Disposition", mime.FormatMediaType("attachment", map[string]string{"filename": name}))
}
