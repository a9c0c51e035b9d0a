package evaluate

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/data/table"
	"github.com/reweave/reweave/stages"
	"github.com/reweave/reweave/stages/centrality"
	"github.com/reweave/reweave/stages/internal/graphs"
)

// Communities gives the stage's table for a partition, a network, or one against
// the other. Any of the three values may be nil, and per is as in [Params].
func Communities(partition *data.Partition, network data.Graph, truth data.Value, per string) (*data.Table, error) {
	env := &stages.Env{Context: context.Background()}
	return run(env, Params{Per: per}, inputs{Partition: partition, Network: network, Truth: truth})
}

func measurePartition(env *stages.Env, p Params, in inputs) (*data.Table, error) {
	sizes := tally(in.Partition.Community)
	slices.Sort(sizes)
	var largest, pairs float64
	for _, size := range sizes {
		largest = float64(size)
		if size == 2 {
			pairs++
		}
	}
	median := math.NaN()
	if len(sizes) > 0 {
		median = float64(sizes[(len(sizes)-1)/2]+sizes[len(sizes)/2]) / 2
	}
	row := []float64{float64(len(sizes)), largest, median, pairs}
	if in.Network != nil {
		d, err := divide(env, in.Partition, in.Network)
		if err != nil {
			return nil, err
		}
		row = append(row, d.Modularity(1), mean(slices.DeleteFunc(d.Conductance(), math.IsNaN)))
	}
	if in.Truth != nil {
		agreement, err := compare(env, in, p.Attribute)
		if err != nil {
			return nil, err
		}
		row = append(row, agreement.NMI, agreement.AMI, agreement.ARI)
	}
	return oneRow(row...), nil
}

// mean is NaN of no numbers.
func mean(x []float64) float64 { return graphs.Sum(x) / float64(len(x)) }

// perSize leaves zeros out of the mean conductance, as Figure 6 of Wu, Gu, Qiu and Yang (2017) does.
func perSize(env *stages.Env, _ Params, in inputs) (*data.Table, error) {
	sizes := tally(in.Partition.Community)
	rows := distribution(sizes)
	if in.Network == nil {
		return rows, nil
	}
	d, err := divide(env, in.Partition, in.Network)
	bySize := map[float64][]float64{}
	for c, conductance := range d.conductance {
		if size := float64(sizes[c]); conductance > 0 {
			bySize[size] = append(bySize[size], conductance)
		}
	}
	var means []float64
	for _, size := range rows.Columns[0].Numbers {
		means = append(means, mean(bySize[size]))
	}
	rows.Add(data.Numbers("conductance", means...))
	return rows, err
}

// perCommunity has a row for each community, largest first. Its main members are
// those most strongly linked within it or, without a network, the first.
//
// A partition of one set of a two-mode network has no links within it. There the
// whole strength counts, and the conductance is missing.
func perCommunity(env *stages.Env, params Params, in inputs) (*data.Table, error) {
	p := in.Partition
	var d division
	var ofNetwork []float64 // the strength of each of its nodes
	switch {
	case in.Network == nil:
	case coversOneSet(p, in.Network):
		d.position, _ = locate(p, in.Network) // in doubt, the first set is meant
		d.conductance = slices.Repeat([]float64{math.NaN()}, p.Len())
		ofNetwork = centrality.Strength(in.Network)
	default:
		var err error
		if d, err = divide(env, p, in.Network); err != nil {
			return nil, err
		}
		ofNetwork = centrality.RolesOf(in.Network, d.community).Within
	}
	strength := make([]float64, p.Nodes.Len())
	for node, position := range d.position {
		if position >= 0 {
			strength[position] = ofNetwork[node]
		}
	}

	members := table.Members(p.Community, p.Len())
	var firsts []int32
	var sizes []float64
	var names []string
	for c := range int32(members.Len()) {
		nodes := members.Neighbours(c)
		slices.SortStableFunc(nodes, func(i, j int32) int { return cmp.Compare(strength[j], strength[i]) })
		firsts = append(firsts, nodes[0])
		sizes = append(sizes, float64(len(nodes)))
		names = append(names, nameSome(p.Nodes, nodes, params.AllMembers))
	}
	rows := table.New(p.Table().Column("community").Pick(firsts), data.Numbers("", sizes...), data.Texts("", names...))
	if in.Network != nil {
		rows.Add(data.Numbers("conductance", d.conductance...))
	}
	return rows, nil
}

// nameSome spells all of some nodes, or else the first few with a count of the rest.
func nameSome(nodes data.Nodes, some []int32, all bool) string {
	most := 5
	if all {
		most = len(some)
	}
	var labels []string
	for _, i := range some[:min(len(some), most)] {
		labels = append(labels, nodes.Label(int(i)))
	}
	text := strings.Join(labels, "; ") // a name may hold a comma
	if len(some) > most {
		text += fmt.Sprintf(" and %d more", len(some)-most)
	}
	return text
}
