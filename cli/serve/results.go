package serve

import (
	"cmp"
	"encoding/json"
	"io"
	"mime"
	"net/http"
	"path"
	"strconv"
	"strings"

	"github.com/reweave/reweave/cli/serve/internal/browse"
	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/data/formats"
)

// file serves what a figure, a table or prose links to.
func (s server) file(w http.ResponseWriter, r *http.Request) {
	content, found := s.notebook.File(r.PathValue("version"), r.PathValue("path"))
	if !found {
		http.NotFound(w, r)
		return
	}
	attach(w, path.Base(r.PathValue("path")))
	_, _ = w.Write(content)
}

// selection finds the job's output that a request names.
func (s server) selection(r *http.Request) (*browse.Selection, error) {
	var place browse.Place
	if err := json.Unmarshal([]byte(cmp.Or(r.FormValue("place"), "{}")), &place); err != nil {
		return nil, err
	}
	key, _ := strconv.Atoi(r.PathValue("key")) // no cell has the key 0
	return s.notebook.Select(key, place)
}

// results gives a page of one job's result.
func (s server) results(r *http.Request) (any, error) {
	selected, err := s.selection(r)
	if err != nil {
		return nil, err
	}
	return selected.Page(), nil
}

// download serves all of one job's result: a file as it is, and any other as CSV.
func (s server) download(w http.ResponseWriter, r *http.Request) {
	var value data.Value
	selected, err := s.selection(r)
	if err == nil {
		value, err = selected.Value()
	}
	if err != nil {
		http.Error(w, err.Error(), http.StatusNotFound)
		return
	}
	if file, ok := value.(*data.File); ok {
		attach(w, file.Name)
		w.Header().Set("Content-Length", strconv.FormatInt(file.Size, 10)) // so that a browser notices a short one
		_, _ = io.Copy(w, file.Reader())
		return
	}
	attach(w, selected.Output.ID()+".csv")
	_, _ = formats.Output{Format: "csv"}.Write(w, data.Details(value))
}

// attach makes a response a download, which an img element can still show.
func attach(w http.ResponseWriter, name string) {
	kind := mime.TypeByExtension(path.Ext(name))
	if !strings.HasPrefix(kind, "image/") {
		kind = "application/octet-stream"
	}
	w.Header().Set("Content-Type", kind)
	w.Header().Set("Content-Security-Policy", filePolicy)
	w.Header().Set("Content-Disposition", mime.FormatMediaType("attachment", map[string]string{"filename": name}))
}
