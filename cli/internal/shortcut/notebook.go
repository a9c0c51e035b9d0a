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
	// These are its params, by the shape of their values.
	Settings map[string]Settings // mappings, such as the parameters of a stage
	Lists    map[string][]string
	Choices  Settings // single values

	Advice string // a warning about the flags, which is printed after the stages' notes

	// Each of these is the id of a cell that is run beside the result, or is empty.
	Examined string // Shortcut.AdaptReport looks at its value
	Links    string // the network that the result divides, which a file for Gephi holds too
	Remarks  string // one row of numbers, which is printed

	name, title string
	template    []byte
	seed        *int
	stages      []*stages.Stage
	files       Inputs
	omitted     []string
}

// Omit leaves out cells that do not suit the flags or the data.
// Each is known by its first entry, as in "table: result".
func (n *Notebook) Omit(cells ...string) { n.omitted = append(n.omitted, cells...) }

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
