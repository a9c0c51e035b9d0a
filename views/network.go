package views

import (
	"cmp"
	"slices"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/data/table"
	"github.com/reweave/reweave/figure"
	"github.com/reweave/reweave/figure/diagram"
	"github.com/reweave/reweave/internal/list"
	"github.com/reweave/reweave/views/tidy"
	"github.com/reweave/reweave/views/words"
)

// NetworkKeys are the keys of a figure of the kind network.
type NetworkKeys struct {
	Communities string   `doc:"What colours a network's nodes: a cell that gives partitions, or planted."`
	Size        string   `doc:"The node attribute or measure that sizes a network's nodes. The default is degree, or strength for scores."`
	Top         int      `min:"1" doc:"Draws only this many of a network's heaviest links."`
	Layers      bool     `doc:"Puts the two node sets of a two-mode network in two rows."`
	Weights     bool     `doc:"Writes the weights on a network's links."`
	Names       *bool    `doc:"Writes the names of a network's nodes. The default is all of a small one, and the hubs of a larger one."`
	Attributes  []string `doc:"The node attributes or measures that the page holds of each node, besides what is drawn. It may name id."`

	partition *tidy.Selection // the results that Communities names, or nil
}

const (
	planted    = "planted" // as Communities, the groups that a generated network was made with
	namedNodes = 60        // the size up to which a network's nodes are named by default
)

// checkNetwork makes sure that each panel has one network, and one partition if any.
func (p *Plot) checkNetwork(n *tidy.Notebook) {
	if p.Color != "" && p.Communities != "" {
		p.Fail("color", "color and communities both colour the nodes; keep one of the two")
	}
	n.FindSources(&p.Selection, p.At("from"), true)
	p.RequireKind("from", "network", "scores", "two-mode")
	if p.Layers {
		p.RequireKind("layers", "two-mode")
	}
	if p.Communities == "" || p.Communities == planted && !n.HasStage(planted) {
		p.checkJobs(&p.Selection)
		return
	}
	p.partition = &tidy.Selection{Located: p.Located}
	n.FindSources(p.partition, p.At("communities"), true)
	p.partition.RequireKind("communities", "partition")
	p.checkJobs(&p.Selection, p.partition)
}

// partitionJob is the column of a partition's job, once it is joined to that of its network.
const partitionJob = tidy.Job + "_"

// networkJobs has a row for each network or, if the plot has partitions, for each network and partition.
func (p *Plot) networkJobs() *data.Table {
	if p.partition == nil {
		return p.Jobs()
	}
	return table.Match(p.Jobs(), p.partition.Jobs(), list.Only(p.Axes(), p.partition.HasAxis)...).Left()
}

// addNetwork draws the panel of the first of some jobs.
func (p painter) addNetwork(jobs *data.Table) {
	network, why := p.Result(p.run, jobs.Column(tidy.Job).Numbers[0])
	var partition data.Value
	if why == "" && p.partition != nil {
		if jobs.Column(partitionJob).Missing(0) {
			p.Fail("communities", "%s has no partition at %s; leave it out with where",
				p.Communities, p.run.Point(jobs, 0, p.Axes()))
		}
		partition, why = p.partition.Result(p.run, jobs.Column(partitionJob).Numbers[0])
	}
	if why != "" {
		p.addPanel(jobs, figure.Panel{Plot: diagram.Network{}}, true)
		p.into.note(words.Sentences(why)...)
		return
	}

	g := newGraph(network)
	drawn := g.diagram()
	if p.Top > 0 && p.Top < len(drawn.Links) {
		slices.SortStableFunc(drawn.Links, func(a, b diagram.Link) int { return cmp.Compare(b.Weight, a.Weight) })
		drawn.Links = drawn.Links[:p.Top]
		p.into.note("Only the " + words.Count(p.Top, "heaviest link") + " of each network are drawn.")
	}
	drawn, kept := drawn.Excerpt()
	drawn.Layers = p.Layers
	drawn.Weights = p.Weights
	rows := list.Map(kept, func(node int) int32 { return int32(node) })
	ends := nodeStyler{p, g, g.attributes(), &drawn, rows}.style(network.Kind(), partition)
	p.addPanel(jobs, figure.Panel{Plot: drawn}, false)
	p.recordLinks(jobs, drawn.Links, ends)
}

// recordLinks makes the data of a drawn network: a row for each link, with some columns of each of its ends.
// The first of those tells the nodes apart, and the names of all are what follows "source" and "target".
func (p painter) recordLinks(jobs *data.Table, links []diagram.Link, ends []data.Column) {
	sources := list.Map(links, func(l diagram.Link) int32 { return int32(l.From) })
	targets := list.Map(links, func(l diagram.Link) int32 { return int32(l.To) })
	rows := table.Pick(table.Select(jobs, p.Panels...), make([]int32, len(links)))
	for i, column := range ends {
		source, target := column.Pick(sources), column.Pick(targets)
		source.Name, target.Name = "source"+column.Name, "target"+column.Name
		rows.Add(source, target)
		if i == 0 {
			rows.Add(data.Numbers("weight", list.Map(links, func(l diagram.Link) float64 { return l.Weight })...))
		}
	}
	p.into.record(rows, p.Panels)
}
