package pipelines

import (
	"cmp"
	"embed"
	"path/filepath"

	"github.com/reweave/reweave/data/table"
	"github.com/reweave/reweave/stages"
	"github.com/reweave/reweave/views"
	"github.com/reweave/reweave/yamltree"
)

// header is the top level of a notebook.
type header struct {
	Version     int                `min:"1" doc:"The version of the notebook format."`
	Title       string             `doc:"The title of the report."`
	Seed        int                `doc:"Every random stream derives from it. The default is 1."`
	Params      *yamltree.Node     `doc:"Values that cells take as $name, and that --set overrides."`
	Quick       *yamltree.Node     `doc:"Params that --quick overrides."`
	Labels      map[string]string  `doc:"How the report shows the names of axes, values and measures."`
	Style       views.Style        `doc:"The size of every figure and of its text."`
	Datasets    *yamltree.Node     `doc:"Pinned data sets by name, or the path of a YAML file of them."`
	Environment stages.Environment `doc:"How every command finds its software."`
	Cells       *yamltree.Node     `required:"true" doc:"Prose, stages, tables, figures, claims and values, in reading order."`
}

// A compiler turns one notebook into a plan. Its methods fail at a mistake, as package [yamltree] describes.
type compiler struct {
	*Plan
	options Options

	params      map[string]*yamltree.Node
	substituted int              // how many nodes params have been put into, which is limited
	settings    int              // in all the steps so far, which is limited too
	ids         map[string]*Cell // by kind and id
	waiting     []*Step          // those being planned, each of which reads the next
}

// Compile checks a notebook and plans its jobs. Its error is of the type [Errors].
func Compile(source Source, options Options) (plan *Plan, err error) {
	defer yamltree.Catch(&err)
	if source.Files == nil {
		source.Files = embed.FS{} // which is empty
	}
	c := &compiler{
		Plan:    &Plan{files: map[stages.File]bool{}, steps: map[string]*Step{}},
		options: options,
		ids:     map[string]*Cell{},
	}
	c.Source = source
	c.Quick = options.Quick
	c.readCells(c.readHeader(yamltree.Read(source.Path, source.Text)))
	return c.Plan, nil
}

// readHeader reads all but the cells, which it returns. The params come first, since any other value may refer to one.
func (c *compiler) readHeader(top *yamltree.Node) *yamltree.Node {
	top.Expect(yamltree.Mapping, "a notebook")
	// In a notebook of a newer format, the other checks would only give confusing errors.
	if version := top.Get("version"); version != nil && table.NewLevel(version.Text).Number > Version {
		version.Fail("this reweave reads notebooks up to version %d; upgrade it", Version)
	}
	c.readParams(top.Get("params"), top.Get("quick"))
	top = c.substitute(top, 0)
	h := header{Seed: 1}
	top.Decode("the notebook", &h)
	c.Title = cmp.Or(h.Title, c.Name())
	c.Labels = h.Labels
	c.Style = h.Style
	c.Seed = *cmp.Or(c.options.Seed, &h.Seed)
	c.readDatasets(h.Datasets)

	c.Project = &stages.Project{Files: c.Files, Environment: h.Environment}
	if folder, ok := c.Files.(interface{ Path(name string) string }); ok { // a Folder, or something that embeds one
		c.Project.Folder, _ = filepath.Abs(folder.Path(".")) // without it, a command says that it has no folder
	}
	for _, pattern := range top.Get("environment").Get("files").AsList() {
		c.addFiles(c.matchFiles(pattern)...)
	}
	return h.Cells
}

// readCells reads the cells, plans the steps, and checks the views against them.
// It fails with the mistakes of all cells.
func (c *compiler) readCells(cells *yamltree.Node) {
	cells.Expect(yamltree.List, "cells")
	_, spans := FindCells(cells.File.Lines)
	for i, n := range cells.Items {
		cell := &Cell{Span: Span{Line: n.Line}}
		if len(spans) == len(cells.Items) {
			cell.Span = spans[i]
		}
		cell.Locate(n)
		cell.try(func() { c.readCell(cell) })
		c.Cells = append(c.Cells, cell)
	}
	for _, cell := range c.Cells {
		if cell.Step != nil {
			c.planStep(cell.Step)
		}
	}
	c.checkViews()
	yamltree.Each(c.Cells, func(cell *Cell) { yamltree.Raise(cell.mistakes) })
}
