package shortcut

import (
	"io/fs"
	"maps"
	"slices"
	"testing/fstest"

	"github.com/goccy/go-yaml"
	"github.com/goccy/go-yaml/ast"
	"github.com/goccy/go-yaml/parser"

	"github.com/reweave/reweave/internal/list"
	"github.com/reweave/reweave/pipelines"
	"github.com/reweave/reweave/stages"
	"github.com/reweave/reweave/yamltree"
)

// Settings are single values by name.
type Settings map[string]string

// A Notebook is a shortcut's template, fitted to one command line.
type Notebook struct {
	// These are its params: those that are mappings, lists and single values.
	Settings map[string]Settings
	Lists    map[string][]string
	Choices  Settings

	Advice string // on the flags, for standard error

	// These cells are run beside the result, if they are named.
	Examined string // what the report is fitted to
	Links    string // what a partition divides, for a file that holds both
	Remarks  string // one row of figures, for standard error

	name, title string
	template    []byte
	seed        *int
	stages      []*stages.Stage
	files       Inputs
	omitted     []string // the first entries of cells, as in "table: result"
}

// Omit leaves out cells that do not suit the flags or the data. Their first entry is "key: id".
func (n *Notebook) Omit(key string, ids ...string) {
	for _, id := range ids {
		n.omitted = append(n.omitted, key+": "+id)
	}
}

// compile plans the whole notebook, or else its stage cells alone, so that no result is stored for a view.
func (n *Notebook) compile(whole bool) (*pipelines.Plan, error) {
	tree, err := n.tree(whole)
	if err != nil {
		return nil, err
	}
	source := pipelines.Source{Path: n.name + ".yaml", Text: []byte(tree.String() + "\n"), Files: n}
	return pipelines.Compile(source, pipelines.Options{Stages: n.stages})
}

// tree is the template with its header, and without the cells that are left out.
// It is a syntax tree, which keeps the comments and layout for the user who extends the notebook.
func (n *Notebook) tree(whole bool) (ast.Node, error) {
	file, err := parser.ParseBytes(n.template, parser.ParseComments)
	if err != nil {
		return nil, err
	}
	header, err := yaml.ValueToNode(n.header())
	if err != nil {
		return nil, err
	}
	top := file.Docs[0].Body.(*ast.MappingNode)
	cells := top.Values[len(top.Values)-1].Value.(*ast.SequenceNode)
	for i, cell := range slices.Backward(cells.Values) {
		first := cell.(*ast.MappingNode).Values[0]
		key := first.Key.GetToken().Value
		if !whole && key != "id" || slices.Contains(n.omitted, key+": "+first.Value.GetToken().Value) {
			cells.Values = slices.Delete(cells.Values, i, i+1)
			cells.ValueHeadComments = slices.Delete(cells.ValueHeadComments, i, i+1)
		}
	}
	top.Values = append(header.(*ast.MappingNode).Values, top.Values...)
	return top, nil
}

// A header is what a template lacks.
type header struct {
	Title  *yamltree.Node
	Seed   *int `yaml:",omitempty"`
	Params map[string]*yamltree.Node
}

func (n *Notebook) header() header {
	params := map[string]*yamltree.Node{}
	for name, value := range n.Choices {
		params[name] = pipelines.Literal(value)
	}
	for name, items := range n.Lists {
		params[name] = &yamltree.Node{Shape: yamltree.List, Items: list.Map(items, pipelines.Literal)}
	}
	for name, settings := range n.Settings {
		entries := list.Map(slices.Sorted(maps.Keys(settings)), func(key string) yamltree.Entry {
			return yamltree.Entry{Key: pipelines.Literal(key), Value: pipelines.Literal(settings[key])}
		})
		params[name] = &yamltree.Node{Shape: yamltree.Mapping, Entries: entries}
	}
	return header{pipelines.Literal(n.title), n.seed, params}
}

// Open opens one of the inputs, by the path that the notebook gives it.
func (n *Notebook) Open(path string) (fs.File, error) {
	for param, in := range n.files {
		if n.Settings["load"][param] == path {
			return fstest.MapFS{"input": {Data: in.Content}}.Open("input")
		}
	}
	return nil, &fs.PathError{Op: "open", Path: path, Err: fs.ErrNotExist}
}
