package reports

import (
	"cmp"
	"net/url"
	"path/filepath"
	"slices"

	"github.com/reweave/reweave/pipelines"
	"github.com/reweave/reweave/stages"
	"github.com/reweave/reweave/views/words"
)

// sources lists the code, the files and the data sets that a step's results depend on.
func (r *Renderer) sources(step *pipelines.Step) []Source {
	code, _ := step.Stage.Code() // the run has hashed it already
	sources := []Source{{Kind: "stage", Name: step.Stage.Name, Hash: code}}
	files := flatMap(step.Settings, func(s pipelines.Setting) []stages.File { return s.Files })
	datasets := flatMap(step.Settings, func(s pipelines.Setting) []stages.Dataset { return s.Datasets })
	slices.Sort(files)
	slices.Sort(datasets)
	for _, file := range slices.Compact(files) {
		sources = append(sources, fileSource(string(file), r.results.Hash(file)))
	}
	for _, name := range slices.Compact(datasets) {
		d := r.plan.Datasets[name]
		source := Source{Kind: "data set", Name: string(name), Credit: d.Credit, Terms: d.Terms}
		source.Hash = r.results.DatasetHash(name)
		source.File = words.If(source.Hash == "", d.File)
		source.URL = publicURL(cmp.Or(d.URLs...))
		sources = append(sources, source)
	}
	return sources
}

// publicURL returns an address, or nothing if it may hold a password, a token or a local path.
func publicURL(address string) string {
	u, err := url.Parse(address)
	if err != nil || u.RawQuery != "" || u.User != nil || u.Scheme != "http" && u.Scheme != "https" {
		return ""
	}
	return address
}

// fileSource describes an input file. One outside the notebook's folder is given by its name alone.
func fileSource(name, hash string) Source {
	if !filepath.IsLocal(name) {
		name = filepath.Base(name)
	}
	return Source{Kind: "file", Name: name, Hash: hash}
}
