package views

import (
	"context"
	"errors"
	"fmt"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/data/table"
	"github.com/reweave/reweave/figure"
	"github.com/reweave/reweave/figure/diagram"
	"github.com/reweave/reweave/stages"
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
	networkTakes = "communities color size top layers weights names attributes"
	planted      = "planted" // as Communities, the groups that a generated network was made with
	namedNodes   = 60        // the size up to which a network's nodes are named by default
)

// checkNetwork makes sure that each panel has one network, and one partition if any.
func (p *Plot) checkNetwork(n *tidy.Notebook) {
	if p.Color != "" && p.Communities != "" {
		n.Fail(p.At("color"), "color and communities both colour the nodes; keep one of the two")
	}
	networks := n.Scope(&p.Selection, p.Written("from"), true)
	switch {
	case networks == nil || !networks.Gives(p.At("from"), "network", "scores", "two-mode"):
	case p.Layers && !networks.Gives(p.At("layers"), "two-mode"):
	case p.Communities == "" || p.Communities == planted && !n.HasStage(planted):
		p.checkJobs("network", networks)
	default:
		p.partition = new(tidy.Selection)
		partitions := n.Scope(p.partition, p.Written("communities"), true)
		if partitions != nil && partitions.Gives(p.At("communities"), "partition") {
			p.checkJobs("network", networks, partitions)
		}
	}
}

// partitionJob is the column of a partition's job, once it is joined to that of its network.
const partitionJob = tidy.Job + "_"

// drawNetworks draws each network, once for each of its partitions.
func (p *Plot) drawNetworks(ctx context.Context, run *tidy.Run, d *Drawing) error {
	jobs := p.Jobs()
	if p.partition != nil {
		partitions := p.partition.Jobs()
		jobs = table.Match(jobs, partitions, table.Shared(table.Without(jobs, tidy.Job), partitions)...).Left()
	}
	d.arrange(jobs, p.Panels, 1)
	for _, panel := range table.Split(jobs, p.Panels...) {
		if err := p.drawNetwork(ctx, run, d, panel); err != nil {
			return err
		}
	}
	return nil
}

// readNetwork gives the network of the first of some jobs, and its partition if the plot has any.
func (p *Plot) readNetwork(run *tidy.Run, jobs *data.Table) (network, partition data.Value, err error) {
	network, err = p.Result(run, jobs.Column(tidy.Job).Numbers[0])
	switch {
	case err != nil || p.partition == nil:
	case jobs.Column(partitionJob).Missing(0):
		err = fmt.Errorf("%s has no partition at %s; leave it out with where",
			p.Communities, run.Labels.Point(table.Select(jobs, p.Axes()...), 0))
	default:
		partition, err = p.partition.Result(run, jobs.Column(partitionJob).Numbers[0])
	}
	return network, partition, err
}

// drawNetwork draws the panel of the first of some jobs.
func (p *Plot) drawNetwork(ctx context.Context, run *tidy.Run, d *Drawing, jobs *data.Table) error {
	network, partition, err := p.readNetwork(run, jobs)
	if errors.Is(err, stages.ErrUnavailable) {
		d.addPanel(p, jobs, figure.Panel{Plot: diagram.Network{}}, true)
		d.note(words.Sentences([]string{err.Error()})...)
		return nil
	}
	if err != nil {
		return err
	}
	g := newGraph(network)
	drawn := g.picture(p.Top)
	if len(drawn.Links) < g.links.Len() {
		d.note("Only the " + words.Count(p.Top, "heaviest link") + " of each network are drawn.")
	}
	look, err := p.readLook(ctx, run, g, network.Kind(), partition)
	if err != nil {
		return err
	}
	drawn, kept := drawn.Excerpt()
	drawn.Layers = p.Layers
	drawn.Weights = p.Weights
	drawn.Naming = p.naming(len(drawn.Nodes))
	look.apply(&drawn, kept, d)
	d.addPanel(p, jobs, figure.Panel{Plot: drawn}, false)
	d.recordAt(jobs, p.Panels, p.linkColumns(drawn, look, kept)...)
	return nil
}

// naming chooses which of a network's nodes get their names written.
func (p *Plot) naming(nodes int) diagram.Naming {
	switch {
	case p.Names == nil && nodes > namedNodes:
		return diagram.HubNames
	case p.Names == nil || *p.Names:
		return diagram.AllNames
	}
	return diagram.NoNames
}

// linkColumns is the data of a drawn network: a row for each link, with what the plot's keys say of its ends.
func (p *Plot) linkColumns(n diagram.Network, look nodeLook, kept []int) []data.Column {
	sources, targets := []int32{}, []int32{}
	var weights []float64
	for _, link := range n.Links {
		sources = append(sources, int32(kept[link.From]))
		targets = append(targets, int32(kept[link.To]))
		weights = append(weights, link.Weight)
	}
	ends := func(suffix string, nodes *data.Column) []data.Column {
		source, target := nodes.Pick(sources), nodes.Pick(targets)
		source.Name, target.Name = "source"+suffix, "target"+suffix
		return []data.Column{source, target}
	}
	columns := append(ends("", look.ids), data.Numbers("weight", weights...))
	switch {
	case p.Communities != "":
		columns = append(columns, ends("_community", look.color)...)
	case p.Color != "":
		columns = append(columns, ends("_"+p.Color, look.color)...)
	}
	if p.Size != "" && p.Size != p.Color {
		columns = append(columns, ends("_"+p.Size, look.size)...)
	}
	return columns
}
