package reports

import (
	"cmp"
	"errors"
	"slices"
	"strconv"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/pipelines"
	"github.com/reweave/reweave/reports/figure"
	"github.com/reweave/reweave/reports/rows"
	"github.com/reweave/reweave/stages"
)

// namedNodes is the size up to which a network's nodes are named by default.
const namedNodes = 60

func (r *Renderer) drawNetworks(p *pipelines.Plot, d *drawing) error {
	networks := jobs(&p.Selection, nil).By(p.Panels...)
	d.arrange(networks, 1)
	for _, network := range networks {
		partitions := []*rows.Set{nil}
		if p.Partition() != nil {
			if partitions = jobs(p.Partition(), sharedAxes(network, p.Partition())).By(p.Panels...); len(partitions) == 0 {
				_, job := network.Job()
				return errors.New(p.Communities + " has no partition of " + r.plan.Describe(job) + "; leave it out with where")
			}
		}
		for _, partition := range partitions {
			key := slices.Clone(network.Key)
			for i, name := range p.Panels {
				if !p.HasAxis(name) {
					key[i] = partition.Key[i]
				}
			}
			if err := r.drawNetwork(p, key, network, partition, d); err != nil {
				return err
			}
		}
	}
	return nil
}

func jobs(s *pipelines.Selection, also pipelines.Filter) *rows.Set {
	return rows.Select(collect(s.Steps(), rows.Jobs), s.Axes(), slices.Concat(s.Where, also))
}

// sharedAxes asks for the results of another cell at the same point as a job.
func sharedAxes(set *rows.Set, other *pipelines.Selection) (filter pipelines.Filter) {
	step, job := set.Job()
	for i, axis := range step.Axes {
		if other.HasAxis(axis.Name) {
			filter = append(filter, pipelines.Condition{Name: axis.Name, Values: axis.Levels[step.Levels(job)[i]:][:1]})
		}
	}
	return filter
}

func (r *Renderer) drawNetwork(p *pipelines.Plot, key []pipelines.Level, network, partition *rows.Set, d *drawing) error {
	values := make([]data.Value, 2)
	for i, set := range []*rows.Set{network, partition} {
		if set == nil {
			continue
		}
		_, job := set.Job()
		var err error
		if values[i], err = r.results.Value(job); errors.Is(err, stages.ErrUnavailable) {
			d.Panels, d.notes = append(d.Panels, figure.Panel{Title: r.panelTitle(p, key, "", true), Plot: figure.Network{}}), append(d.notes, sentence(err))
			return nil
		} else if err != nil {
			return err
		}
	}
	g := newGraph(values[0])
	groups := slices.Concat(collect(g.sides, plantedGroups)...)
	switch communities, _ := values[1].(*data.Partition); {
	case communities != nil:
		groups, d.keys = g.groups(communities), append(d.keys, r.labels.name("community"))
	case p.Communities == "":
		clear(groups)
	case !slices.ContainsFunc(groups, func(group string) bool { return group != "" }):
		return errors.New("this network has no planted groups; give communities the id of a cell that clusters it")
	default:
		d.keys = append(d.keys, r.labels.name("group"))
	}
	drawn := g.picture(groups, p.Top)
	if len(drawn.Links) < g.links.Len() {
		d.notes = append(d.notes, "Only the "+count(p.Top, "heaviest link")+" of each network are drawn.")
	}
	drawn = drawn.Excerpt()
	drawn.Layers, drawn.Weights, drawn.Names = p.Layers, p.Weights, *cmp.Or(p.Names, new(len(drawn.Nodes) <= namedNodes))
	d.Panels = append(d.Panels, figure.Panel{Title: r.panelTitle(p, key, "", false), Plot: drawn})
	recordLinks(drawn, p, key, &d.data)
	return nil
}

// A graph is a network, a two-mode network or scores. Its nodes are numbered through all its sides.
type graph struct {
	sides    []data.Nodes
	links    data.Links
	offset   int // of the side where links end
	directed bool
}

func newGraph(value data.Value) graph {
	switch v := value.(type) {
	case *data.TwoMode:
		return graph{sides: []data.Nodes{v.First, v.Second}, links: v.Links, offset: v.First.Len()}
	case *data.Scores:
		return graph{sides: []data.Nodes{v.Nodes}, links: v.Listed(), directed: v.Directed}
	}
	v := value.(*data.Network)
	return graph{sides: []data.Nodes{v.Nodes}, links: v.Links, directed: v.Directed}
}

func plantedGroups(nodes data.Nodes) []string {
	groups := make([]string, nodes.Len())
	for i, group := range nodes.Groups {
		groups[i] = strconv.Itoa(int(group))
	}
	return groups
}

// groups matches nodes by id. A partition of one node set colours the side of
// a two-mode network that has more of its nodes, or else is closer in size.
func (g graph) groups(p *data.Partition) (groups []string) {
	split := p.Nodes.Len() - p.Second
	named := func(side data.Nodes, from, to int) []string {
		return collect(data.Nodes{IDs: p.Nodes.IDs[from:to]}.Find(side), func(i int32) string {
			if i < 0 {
				return ""
			}
			return strconv.Itoa(int(p.Community[from+int(i)]))
		})
	}
	found := func(groups []string) int { return len(without(groups, func(group string) bool { return group == "" })) }
	first, last := named(g.sides[0], 0, split), g.sides[len(g.sides)-1]
	switch {
	case len(g.sides) == 1:
		return first
	case p.Second > 0:
		return append(first, named(last, split, p.Nodes.Len())...)
	}
	second := named(last, 0, split)
	if cmp.Or(found(second)-found(first), len(first)-len(second)) > 0 {
		clear(first)
	} else {
		clear(second)
	}
	return append(first, second...)
}

// picture keeps the top heaviest links, or all if top is 0.
func (g graph) picture(groups []string, top int) figure.Network {
	n := figure.Network{Directed: g.directed, Links: make([]figure.Link, g.links.Len())}
	for s, side := range g.sides {
		for i := range side.Len() {
			n.Nodes = append(n.Nodes, figure.Node{ID: side.IDs[i], Name: side.Label(i), Group: groups[len(n.Nodes)], Second: s == 1})
		}
	}
	for e := range n.Links {
		n.Links[e] = figure.Link{From: int(g.links.From[e]), To: g.offset + int(g.links.To[e]), Weight: g.links.Weight(e)}
	}
	if top > 0 && top < len(n.Links) {
		slices.SortStableFunc(n.Links, func(a, b figure.Link) int { return cmp.Compare(b.Weight, a.Weight) })
		n.Links = n.Links[:top]
	}
	return n
}

func recordLinks(n figure.Network, p *pipelines.Plot, key []pipelines.Level, into *records) {
	ids := collect(n.Nodes, func(node figure.Node) string { return node.ID })
	sources, targets := collect(n.Links, func(l figure.Link) int32 { return int32(l.From) }), collect(n.Links, func(l figure.Link) int32 { return int32(l.To) })
	ends := func(suffix string, texts []string) []data.Column {
		return []data.Column{{Name: "source" + suffix, IsText: true, Texts: texts, Index: sources}, {Name: "target" + suffix, IsText: true, Texts: texts, Index: targets}}
	}
	columns := append(ends("", ids), data.Numbers("weight", collect(n.Links, func(l figure.Link) float64 { return l.Weight })...))
	if p.Communities != "" {
		columns = append(columns, ends("_community", collect(n.Nodes, func(node figure.Node) string { return node.Group }))...)
	}
	into.add(p.Panels, key, columns...)
}
