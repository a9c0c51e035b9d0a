// Package serve shows a notebook in a browser, and keeps it current.
//
// The YAML file is the only state. The page's edits are written to it, and any
// change to it or to its input files starts a new run, for which the cache
// spares whatever did not change. Start at [Serve]. routes.go joins the page, which begins at
// assets/main.js, to the notebook, which is in internal/live.
package serve

import (
	"context"
	"crypto/rand"
	"fmt"
	"html/template"
	"net"
	"net/http"
	"strconv"
	"time"

	"github.com/reweave/reweave/cli/serve/internal/live"
	"github.com/reweave/reweave/pipelines"
	"github.com/reweave/reweave/reports"
	"github.com/reweave/reweave/runner"
)

// Options says which notebook to serve, and how to run it.
type Options struct {
	Path    string // of the notebook
	Compile pipelines.Options
	Run     runner.Options // its Data is made from DataFolder
	// DataFolder is searched for pinned data sets.
	DataFolder string
	// Command gives the shell command that writes a plan's report.
	Command func(*pipelines.Plan) string
	// Port is on the loopback interface. Zero takes any that is free.
	Port int
}

// Serve runs until ctx ends. Once it listens, it calls ready with the page's
// URL, which holds the token that every request needs.
func Serve(ctx context.Context, options Options, ready func(url string)) error {
	if _, err := pipelines.ReadFile(options.Path); err != nil {
		return err
	}
	listener, err := net.Listen("tcp", net.JoinHostPort("127.0.0.1", strconv.Itoa(options.Port)))
	if err != nil {
		return fmt.Errorf("%w; choose another port", err)
	}
	serving, stop := context.WithCancelCause(ctx)
	notebook := live.Open(serving, live.Options(options), reports.Page{Head: head, Toolbar: template.HTML(toolbar)})
	token := rand.Text()
	server := &http.Server{
		Handler:           guard(token, handler(notebook, options.Compile.Stages)),
		ReadHeaderTimeout: 10 * time.Second,
	}
	go func() { stop(server.Serve(listener)) }()
	ready("http://" + listener.Addr().String() + "/" + token + "/")
	notebook.Follow()
	if ctx.Err() == nil { // the server has failed
		return context.Cause(serving)
	}
	return server.Close()
}
