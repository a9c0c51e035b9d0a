package evaluate

import (
	"errors"
	"fmt"
	"slices"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/data/table"
	"github.com/reweave/reweave/internal/progress"
	"github.com/reweave/reweave/stages"
	"github.com/reweave/reweave/stages/centrality"
	"github.com/reweave/reweave/stages/internal/graphs"
)

// perNode has a row for each node of a network: its id, label and community, its measures, and its attributes.
func perNode(env *stages.Env, p Params, in inputs) (*data.Table, error) {
	g := graphs.ViewOf(in.Network)
	nodes := g.Nodes()
	rows := nameNodes(nodes)
	if g.TwoMode {
		mode := append(make([]int32, g.From.Len()), slices.Repeat([]int32{1}, g.To.Len())...)
		rows.Add(data.Column{Name: "mode", IsText: true, Texts: []string{"first", "second"}, Index: mode})
	}
	var roles centrality.Roles
	if in.Partition != nil {
		d, err := divide(env, in.Partition, in.Network)
		if err != nil {
			return nil, err
		}
		roles = centrality.RolesOf(in.Network, d.community)
		rows.Add(membership(in.Partition, d.position)...)
	}
	quick := progress.Part(env.Context, 0, 0) // beside betweenness, the other measures take no time
	for _, name := range nodeMeasures(p, g.Directed, in.Partition != nil) {
		var values []float64
		var err error
		switch name {
		case "participation":
			values = roles.Participation
		case "within_z":
			values = roles.WithinZ
		case "betweenness":
			values, err = betweenness(env, p, in.Network)
		default:
			values, err = centrality.Of(quick, name, in.Network, env.Threads)
		}
		if err != nil {
			return nil, err
		}
		rows.Add(data.Numbers(name, values...))
	}
	rows.Add(nodes.Attributes...)
	return rows, nil
}

// membership gives the community of the nodes at some positions in a partition, and their confidence
// if it has any. Both are missing at the position −1.
func membership(p *data.Partition, positions []int32) []data.Column {
	columns := []data.Column{p.Table().Column("community").Pick(positions)}
	if p.Confidence != nil {
		confidence := data.Numbers("confidence", p.Confidence...)
		columns = append(columns, confidence.Pick(positions))
	}
	return columns
}

func isRole(measure string) bool { return measure == "participation" || measure == "within_z" }

// nodeMeasures names those that were asked for, or else all that apply.
func nodeMeasures(p Params, directed, divided bool) []string {
	if len(p.Measures) > 0 {
		return p.Measures
	}
	names := slices.Clone(centrality.Names)
	if !directed {
		names = slices.DeleteFunc(names, func(name string) bool { return name == "in_degree" || name == "out_degree" })
	}
	if divided {
		names = append(names, "participation", "within_z")
	}
	return names
}

func betweenness(env *stages.Env, p Params, network data.Graph) ([]float64, error) {
	sample := centrality.Sample{Sources: p.Sources, Seed: env.Seed}
	values, err := centrality.Betweenness(env.Context, network, sample, env.Threads)
	if errors.Is(err, centrality.ErrTooLarge) {
		return nil, fmt.Errorf("%w; estimate it with sources: 1000, or list other measures", err)
	}
	if p.Sources > 0 && p.Sources < len(values) {
		env.Notef("betweenness is an estimate from %d random sources", p.Sources)
	}
	return values, err
}

// perScoredNode has a row for each node, the most influential first. A node's
// influence is the sum of the rates, or else the scores, of the pairs that leave it.
func perScoredNode(_ *stages.Env, _ Params, in inputs) (*data.Table, error) {
	rates := &data.Network{Nodes: in.Scores.Nodes, Links: ratesOf(in.Scores), Directed: in.Scores.Directed}
	rows := nameNodes(rates.Nodes)
	rows.Add(data.Numbers("influence", graphs.ViewOf(rates).Strengths(true, false)...))
	rows.Add(rates.Nodes.Attributes...)
	return table.Sort(rows, table.Order{Name: "influence", Descending: true}), nil
}

// nameNodes starts a table with the nodes' ids, and their labels if they have any.
func nameNodes(nodes data.Nodes) *data.Table {
	rows := table.New(data.Texts("node", nodes.IDs...))
	if nodes.Labels != nil {
		rows.Add(data.Texts("node_label", nodes.Labels...))
	}
	return rows
}
