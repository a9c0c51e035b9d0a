package pipelines

import (
	"cmp"
	"encoding/hex"
	"path"
	"path/filepath"
	"strings"

	"github.com/reweave/reweave/stages"
)

// header is the top level of a notebook.
type header struct {
	Version  int               `min:"1" doc:"The version of the notebook format."`
	Title    string            `doc:"The title of the report."`
	Seed     int               `doc:"Every random stream derives from it. The default is 1."`
	Params   raw               `doc:"Values that cells take as $name, and that --set overrides."`
	Quick    raw               `doc:"Params that --quick overrides."`
	Labels   map[string]string `doc:"How the report shows the names of axes, values and measures."`
	Datasets raw               `doc:"Pinned data sets by name, or the path of a YAML file of them."`
	Cells    raw               `required:"true" doc:"Prose, stages, tables, figures and claims, in reading order."`
}

type compiler struct {
	diagnostics
	options Options
	plan    *Plan

	params      map[string]*node
	substituted int
	steps       map[string]*Step
	axes        map[string]*Axis
	settings    int
	found       map[stages.File]bool
}

// Compile checks a notebook and plans its jobs. Its error is of the type [Errors].
func Compile(source Source, options Options) (*Plan, error) {
	c := &compiler{
		options: options,
		plan:    &Plan{Notebook: Notebook{Source: source, Quick: options.Quick}},
		steps:   map[string]*Step{}, axes: map[string]*Axis{}, found: map[stages.File]bool{},
	}
	if top := c.parseYAML(source.Path, source.Text); top != nil {
		c.compile(top)
	}
	if err := c.err(); err != nil {
		return nil, err
	}
	return c.plan, nil
}

func (c *compiler) compile(top *node) {
	if !c.expect(top, mapping, "a notebook") || !c.readable(top.get("version")) {
		return
	}
	c.readParams(top.get("params"), top.get("quick"))
	written := top
	if top = c.substitute(top, 0); c.failures > 0 {
		return
	}
	h := header{Seed: 1}
	c.decode(top, "the notebook", &h)
	c.plan.Title, c.plan.Labels = cmp.Or(h.Title, c.plan.Name()), h.Labels
	c.plan.Seed = *cmp.Or(c.options.Seed, &h.Seed)
	c.readDatasets(h.Datasets.node)
	if h.Cells.node == nil || !c.expect(h.Cells.node, list, "cells") {
		return
	}
	for _, n := range h.Cells.node.items {
		c.plan.Cells = append(c.plan.Cells, c.readCell(n))
	}
	c.markLines(written)
	c.checkIDs()
	for _, cell := range c.plan.Cells {
		if cell.Step != nil {
			c.planStep(cell.Step, nil)
		}
	}
	for _, cell := range c.plan.Cells {
		c.checkView(cell)
	}
}

// readable comes first, since a newer format would only give confusing errors.
func (c *compiler) readable(version *node) bool {
	if version != nil && NewLevel(version.text).Number > Version {
		c.fail(version, "this reweave reads notebooks up to version %d; upgrade it", Version)
	}
	return c.failures == 0
}

func (c *compiler) readDatasets(n *node) {
	if n != nil && n.shape == scalar {
		text, err := readText(c.plan.Files, n.text)
		if err != nil {
			c.fail(n, "%v", err)
			return
		}
		n = c.parseYAML(filepath.Join(filepath.Dir(c.plan.Path), n.text), text)
	}
	c.plan.Datasets = map[stages.Dataset]*Dataset{}
	for _, e := range c.entries(n, "datasets") {
		d := new(Dataset)
		c.decode(e.value, "a data set", d)
		d.SHA256 = strings.ToLower(d.SHA256)
		digest, err := hex.DecodeString(d.SHA256)
		switch {
		case d.SHA256 == "" && (!d.Optional || d.URLs != nil):
			c.fail(e.key, "this data set needs a sha256, so that everyone gets the same bytes")
		case d.SHA256 != "" && (err != nil || len(digest) != 32):
			c.fail(d.at("sha256"), "sha256 needs 64 hexadecimal digits")
		case d.File != "" && (path.Base(d.File) != d.File || !filepath.IsLocal(d.File)):
			c.fail(d.at("file"), "file needs a bare file name, with no folder")
		}
		c.plan.Datasets[stages.Dataset(e.key.text)] = d
	}
}
