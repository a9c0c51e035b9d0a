package shortcut

import (
	"bytes"
	"embed"
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"strings"
	"testing/fstest"

	"github.com/reweave/reweave/pipelines"
	"github.com/reweave/reweave/stages"
	"github.com/reweave/reweave/yamltree"
)

// The embedded notebooks lack their title and params, which [notebook.text] puts first.
//
//go:embed notebooks
var notebooks embed.FS

// settings are single values by name.
type settings = map[string]string

// A notebook is an embedded notebook, fitted to one command line.
type notebook struct {
	name, title string
	seed        *int
	stages      []*stages.Stage
	files       inputs

	// Both of these are params: those that are mappings, and those that are single values.
	settings map[string]settings
	choices  settings
	omitted  []cellName // the cells that do not suit the flags or the data

	advice string // on the flags, for standard error

	// These cells are wanted beside the result, if they are not empty.
	examined []string // what the report is fitted to
	links    string   // what a partition divides, for a file that holds both
	remarks  string   // one row of figures, for standard error
}

// A cellName is the first entry of a cell, as in "id: result" or "table: result".
type cellName struct{ key, id string }

func (n *notebook) omit(key string, ids ...string) {
	for _, id := range ids {
		n.omitted = append(n.omitted, cellName{key, id})
	}
}

// text is the notebook as YAML, with its prose and views or without.
func (n *notebook) text(whole bool) []byte {
	params := map[string]string{}
	for name, values := range n.settings {
		params[name] = mapping(values)
	}
	for name, value := range n.choices {
		params[name] = pipelines.Quote(value)
	}
	var text bytes.Buffer
	fmt.Fprintln(&text, "title:", pipelines.Quote(n.title))
	if n.seed != nil {
		fmt.Fprintln(&text, "seed:", *n.seed)
	}
	fmt.Fprintln(&text, "params:")
	for _, name := range slices.Sorted(maps.Keys(params)) {
		fmt.Fprintf(&text, "  %s: %s\n", name, params[name])
	}
	text.WriteString(n.body(whole))
	return text.Bytes()
}

// body is the embedded file without the lines of the cells that are omitted.
func (n *notebook) body(whole bool) string {
	text, _ := notebooks.ReadFile("notebooks/" + n.name + ".yaml") // it is embedded, and tested
	lines := slices.Collect(strings.Lines(string(text)))
	cells := new(yamltree.Reader).Parse(n.name, text).Get("cells")
	ends := append(slices.Clone(cells.ItemLines[1:]), len(lines)+1)
	for i, cell := range slices.Backward(cells.Items) {
		first := cell.Entries[0]
		isStage := first.Key.Text == "id"
		if !whole && !isStage || slices.Contains(n.omitted, cellName{first.Key.Text, first.Value.Text}) {
			lines = slices.Delete(lines, cells.ItemLines[i]-1, ends[i]-1)
		}
	}
	return strings.Join(lines, "")
}

// mapping spells settings as YAML on one line.
func mapping(values settings) string {
	var entries []string
	for _, name := range slices.Sorted(maps.Keys(values)) {
		entries = append(entries, name+": "+pipelines.Quote(values[name]))
	}
	return "{" + strings.Join(entries, ", ") + "}"
}

// compile plans the whole notebook, or else its stage cells alone, so that no result is stored for a view.
func (n *notebook) compile(whole bool) (*pipelines.Plan, error) {
	source := pipelines.Source{Path: n.name + ".yaml", Text: n.text(whole), Files: n.files}
	return pipelines.Compile(source, pipelines.Options{Stages: n.stages})
}

// inputs holds the files that a notebook reads, under the paths that it gives them.
type inputs map[string]input

func (files inputs) Open(path string) (fs.File, error) {
	in, ok := files[path]
	if !ok {
		return nil, &fs.PathError{Op: "open", Path: path, Err: fs.ErrNotExist}
	}
	return fstest.MapFS{"input": {Data: in.content}}.Open("input")
}
