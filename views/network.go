package views

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/data/table"
	"github.com/reweave/reweave/figure"
	"github.com/reweave/reweave/figure/diagram"
	"github.com/reweave/reweave/stages"
	"github.com/reweave/reweave/views/where"
	"github.com/reweave/reweave/views/words"
	"github.com/reweave/reweave/yamltree"
)

// NetworkKeys are the keys of a figure of the kind network.
type NetworkKeys struct {
	Communities string `doc:"What colours a network's nodes: a cell that gives partitions, or planted."`
	Size        string `doc:"The node attribute or measure that sizes a network's nodes. The default is degree, or strength for scores."`
	Top         int    `min:"1" doc:"Draws only this many of a network's heaviest links."`
	Layers      bool   `doc:"Puts the two node sets of a two-mode network in two rows."`
	Weights     bool   `doc:"Writes the weights on a network's links."`
	Names       *bool  `doc:"Writes the names of a network's nodes. The default is all of a small one, and the hubs of a larger one."`

	partition *Selection // the results that Communities names, or nil
}

const (
	networkTakes = "communities color size top layers weights names"
	planted      = "planted" // as Communities, the groups that a generated network was made with
	namedNodes   = 60        // the size up to which a network's nodes are named by default
)

// checkNetwork makes sure that each panel has one network, and one partition if any.
func (p *Plot) checkNetwork(n *Notebook) {
	if p.Color != "" && p.Communities != "" {
		n.Fail(p.At("color"), "color and communities both colour the nodes; keep one of the two")
	}
	scopes := p.openNetwork(n)
	if scopes == nil {
		return
	}
	var axes []string
	for _, v := range scopes {
		axes = append(axes, v.selection.axes...)
	}
	if !n.areAxes(p.namedKeys(), axes) {
		return
	}
	filter := p.Where
	fixed := p.Panels
	for _, v := range scopes {
		v.selection.Where = filter.Only(v.selection.HasAxis)
		if !v.filter(v.selection.Where) {
			return
		}
		p.checkPanels(v, 1)
		if axis := v.looseAxis(fixed, nil); axis != "" {
			n.Fail(p.At("from"), "a panel shows one network, but these differ in %s; "+
				"pick one with where, or add it to panels", v.describe(axis))
		}
		// A partition is joined to its network on the axes that they share.
		fixed = slices.Concat(fixed, p.axes)
	}
}

// openNetwork gives the scope of the networks, and then that of any partitions. It returns nil after a mistake.
func (p *Plot) openNetwork(n *Notebook) []*scope {
	networks := n.newScope(&p.Selection, written(p.Located, "from"), true)
	if networks == nil || !networks.gives(p.At("from"), data.KindNetwork, data.KindScores, data.KindTwoMode) {
		return nil
	}
	if p.Layers && !networks.gives(p.At("layers"), data.KindTwoMode) {
		return nil
	}
	if p.Communities == "" || p.Communities == planted && !n.HasStage(planted) {
		return []*scope{networks}
	}
	p.partition = new(Selection)
	partitions := n.newScope(p.partition, written(p.Located, "communities"), true)
	if partitions == nil || !partitions.gives(p.At("communities"), data.KindPartition) {
		return nil
	}
	return []*scope{networks, partitions}
}

// gives says whether every source is of one of the kinds, which the key at a node needs.
func (v *scope) gives(at *yamltree.Node, kinds ...data.Kind) bool {
	for _, source := range v.selection.sources {
		if !slices.Contains(kinds, source.Kind) {
			var names []string
			for _, kind := range kinds {
				names = append(names, string(kind))
			}
			v.Fail(at, "%s gives %s, but this needs %s", source.ID, source.Kind, strings.Join(names, " or "))
			return false
		}
	}
	return true
}

// jobs has a row for each job that passes the filter.
func (s *Selection) jobs() rows { return newJobs(s.sources).rows().where(s.Where) }

// value is the result of the first row's job.
func (r rows) value(run *Run) (data.Value, error) {
	return r.jobs.value(run.Results, r.job[r.index[0]])
}

func (p *Plot) drawNetworks(ctx context.Context, run *Run, d *Drawing) error {
	networks := p.jobs().by(p.Panels...)
	d.arrange(networks, 1)
	for i := range networks.len() {
		if err := p.drawPanels(ctx, run, d, networks.key(i), networks.rows(i)); err != nil {
			return err
		}
	}
	return nil
}

// drawPanels draws one network, once for each of its partitions.
func (p *Plot) drawPanels(ctx context.Context, run *Run, d *Drawing, key []table.Level, network rows) error {
	if p.partition == nil {
		return p.drawNetwork(ctx, run, d, key, network)
	}
	point := table.Row(network.points, int(network.index[0]))
	var samePoint where.Filter
	for i, axis := range p.axes {
		if p.partition.HasAxis(axis) && point[i].Text != "" {
			sameLevel := table.Condition{Name: axis, Values: point[i : i+1]}
			samePoint = append(samePoint, where.Condition{Condition: sameLevel})
		}
	}
	partitions := p.partition.jobs().where(samePoint).by(p.Panels...)
	if partitions.len() == 0 {
		return fmt.Errorf("%s has no partition at %s; leave it out with where",
			p.Communities, d.labels.Point(p.axes, point))
	}
	for i := range partitions.len() {
		for k, name := range p.Panels {
			if !p.HasAxis(name) {
				key[k] = partitions.key(i)[k]
			}
		}
		if err := p.drawNetwork(ctx, run, d, key, network, partitions.rows(i)); err != nil {
			return err
		}
	}
	return nil
}

// drawNetwork draws a panel from the job of a network, and then that of its partition if it has one.
func (p *Plot) drawNetwork(ctx context.Context, run *Run, d *Drawing, key []table.Level, jobs ...rows) error {
	values := make([]data.Value, 2)
	for i, job := range jobs {
		value, err := job.value(run)
		if errors.Is(err, stages.ErrUnavailable) {
			d.addPanel(p, key, figure.Panel{Plot: diagram.Network{}}, true)
			d.note(reasons(err.Error())...)
			return nil
		}
		if err != nil {
			return err
		}
		values[i] = value
	}
	g := newGraph(values[0])
	drawn := g.picture(p.Top)
	if len(drawn.Links) < g.links.Len() {
		d.note("Only the " + words.Count(p.Top, "heaviest link") + " of each network are drawn.")
	}
	look, err := p.readLook(ctx, run, g, values)
	if err != nil {
		return err
	}
	drawn, kept := drawn.Excerpt()
	look.apply(&drawn, kept, d)
	drawn.Layers = p.Layers
	drawn.Weights = p.Weights
	drawn.Naming = p.naming(len(drawn.Nodes))
	d.addPanel(p, key, figure.Panel{Plot: drawn}, false)
	d.record(p.Panels, key, p.linkColumns(drawn, look, kept)...)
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
