package pipelines

import (
	"cmp"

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
	Params      yamltree.Raw       `doc:"Values that cells take as $name, and that --set overrides."`
	Quick       yamltree.Raw       `doc:"Params that --quick overrides."`
	Labels      map[string]string  `doc:"How the report shows the names of axes, values and measures."`
	Style       views.Style        `doc:"The size of every figure and of its text."`
	Datasets    yamltree.Raw       `doc:"Pinned data sets by name, or the path of a YAML file of them."`
	Environment stages.Environment `doc:"How every command finds its software."`
	Cells       yamltree.Raw       `required:"true" doc:"Prose, stages, tables, figures, claims and values, in reading order."`
}

// A compiler turns one notebook into a plan, and gathers its mistakes on the way.
type compiler struct {
	yamltree.Reader
	options Options
	plan    *Plan

	params      map[string]*yamltree.Node
	substituted int // how many nodes params have been put into, which is limited
	steps       map[string]*Step
	settings    int // in all the steps so far, which is limited too
}

// Compile checks a notebook and plans its jobs. Its error is of the type [Errors].
func Compile(source Source, options Options) (*Plan, error) {
	if source.Files == nil {
		source.Files = noFiles{}
	}
	c := &compiler{
		options: options,
		plan:    &Plan{Notebook: Notebook{Source: source, Quick: options.Quick}, files: map[stages.File]bool{}},
		steps:   map[string]*Step{},
	}
	if top := c.Parse(source.Path, source.Text); top != nil {
		c.compile(top)
	}
	if err := c.Err(); err != nil {
		return nil, err
	}
	return c.plan, nil
}

// compile reads the params first, since any other value may refer to one. It then reads the cells, plans
// the steps, and checks the views against them.
func (c *compiler) compile(top *yamltree.Node) {
	if !c.Expect(top, yamltree.Mapping, "a notebook") || !c.readable(top.Get("version")) {
		return
	}
	c.readParams(top.Get("params"), top.Get("quick"))
	top = c.substitute(top, 0)
	if c.Failures() > 0 {
		return
	}
	h := header{Seed: 1}
	c.Decode(top, "the notebook", &h)
	c.plan.Title = cmp.Or(h.Title, c.plan.Name())
	c.plan.Labels = h.Labels
	c.plan.Style = h.Style
	c.plan.Seed = *cmp.Or(c.options.Seed, &h.Seed)
	c.readDatasets(h.Datasets.Node)
	c.readProject(h.Environment, top.Get("environment"))
	if h.Cells.Node == nil || !c.Expect(h.Cells.Node, yamltree.List, "cells") {
		return
	}
	_, spans := FindCells(top.File.Lines)
	for i, n := range h.Cells.Node.Items {
		cell := c.readCell(n)
		if len(spans) == len(h.Cells.Node.Items) {
			cell.Span = spans[i]
		}
		c.plan.Cells = append(c.plan.Cells, cell)
	}
	c.checkIDs()
	for _, cell := range c.plan.Cells {
		if cell.Step != nil {
			c.planStep(cell.Step, nil)
		}
	}
	c.checkViews()
}

// readable refuses a notebook of a newer format. It comes before all other checks, which would only give
// confusing errors.
func (c *compiler) readable(version *yamltree.Node) bool {
	if version != nil && table.NewLevel(version.Text).Number > Version {
		c.Fail(version, "this reweave reads notebooks up to version %d; upgrade it", Version)
	}
	return c.Failures() == 0
}

// names gives the name of each item.
func names[T any](items []T, name func(T) string) []string {
	all := make([]string, len(items))
	for i, item := range items {
		all[i] = name(item)
	}
	return all
}
