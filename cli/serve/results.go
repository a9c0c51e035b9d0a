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
	"github.com/reweave/reweave/pipelines"
)

// In this file a failure to write is ignored, since it means that the browser has gone.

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

// results serves a page of one job's result.
func (s server) results(w http.ResponseWriter, r *http.Request) {
	asked, err := s.locate(r)
	if err != nil {
		refuse(w, err)
		return
	}
	answer(w, asked.browser.Page(asked.step, asked.place), nil)
}

// download serves all of one job's result: a file as it is, and any other as CSV.
func (s server) download(w http.ResponseWriter, r *http.Request) {
	asked, err := s.locate(r)
	if err != nil {
		refuse(w, err)
		return
	}
	value, err := asked.browser.Value(asked.step, asked.place)
	if err != nil {
		refuse(w, err)
		return
	}
	if file, ok := value.(*data.File); ok {
		attach(w, file.Name)
		w.Header().Set("Content-Length", strconv.FormatInt(file.Size, 10)) // so that a browser notices a short one
		_, _ = io.Copy(w, file.Reader())
		return
	}
	attach(w, asked.step.ID+".csv")
	_, _ = formats.Output{Format: "csv"}.Write(w, data.Details(value))
}

// A location is a place in the results of a stage cell.
type location struct {
	step    *pipelines.Step
	browser *browse.Browser
	place   browse.Place
}

func (s server) locate(r *http.Request) (at location, err error) {
	key, _ := strconv.Atoi(r.PathValue("key")) // no cell has the key 0
	at.step, at.browser, err = s.notebook.Results(key)
	if err != nil {
		return at, err
	}
	err = json.Unmarshal([]byte(cmp.Or(r.FormValue("place"), "{}")), &at.place)
	return at, err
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
