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

func partitionColumns(given inputSet) []string {
	names := append(make([]string, 0, 9), "groups", "largest", "median_size", "pairs")
	if given.has(hasNetwork) {
		names = append(names, "modularity", "conductance")
	}
	if given.has(trueGroups) {
		names = append(names, "nmi", "ami", "ari")
	}
	return names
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
	row := append(make([]float64, 0, 9), float64(len(sizes)), largest, median, pairs)
	if in.Network != nil {
		d, err := divide(env, in.Partition, in.Network)
		if err != nil {
			return nil, err
		}
		mixing := d.mixing()
		var mean runningMean
		for _, conductance := range mixing.Conductance() {
			if !math.IsNaN(conductance) {
				mean.add(conductance)
			}
		}
		row = append(row, mixing.Modularity(1), mean.value())
	}
	if in.Truth != nil {
		agreement, err := compare(env, in, p.Attribute)
		if err != nil {
			return nil, err
		}
		row = append(row, agreement.NMI, agreement.AMI, agreement.ARI)
	}
	return oneRow(partitionColumns(in.set()), row...), nil
}

// withConductance names the columns of a table that gains one from a network.
func withConductance(names ...string) func(inputSet) []string {
	return func(given inputSet) []string {
		if given.has(hasNetwork) {
			return append(slices.Clip(names), "conductance")
		}
		return names
	}
}

// perSize leaves zeros out of the mean conductance, as Figure 6 of Wu, Gu, Qiu and Yang (2017) does.
func perSize(env *stages.Env, _ Params, in inputs) (*data.Table, error) {
	sizes := tally(in.Partition.Community)
	rows := distribution("size", sizes)
	if in.Network == nil {
		return rows, nil
	}
	d, err := divide(env, in.Partition, in.Network)
	if err != nil {
		return nil, err
	}
	means := make([]runningMean, rows.Len())
	for c, conductance := range d.mixing().Conductance()[:len(sizes)] {
		if conductance > 0 {
			row, _ := slices.BinarySearch(rows.Column("size").Numbers, float64(sizes[c]))
			means[row].add(conductance)
		}
	}
	column := data.Numbers("conductance")
	for _, mean := range means {
		column.Numbers = append(column.Numbers, mean.value())
	}
	rows.Add(column)
	return rows, nil
}

// perCommunity has a row for each community, largest first. Its main members are
// those most strongly linked within it or, without a network, the first.
func perCommunity(env *stages.Env, params Params, in inputs) (*data.Table, error) {
	p := in.Partition
	strength, conductance, err := weighMembers(env, p, in.Network)
	if err != nil {
		return nil, err
	}
	members := table.Members(p.Community, p.Len())
	sizes := data.Numbers("size")
	names := data.Texts("members")
	for c := range int32(p.Len()) {
		nodes := members.Neighbours(c)
		sortHighestFirst(nodes, strength)
		sizes.Numbers = append(sizes.Numbers, float64(len(nodes)))
		names.Texts = append(names.Texts, nameSome(p.Nodes, nodes, params.AllMembers))
	}
	rows := &data.Table{Columns: []data.Column{communityNames(p), sizes, names}}
	if in.Network != nil {
		rows.Add(data.Numbers("conductance", conductance...))
	}
	return rows, nil
}

// weighMembers gives each node's strength within its community, and each community's conductance.
// A partition of one set of a two-mode network has no links within it. There the whole
// strength counts, and the conductance is missing.
func weighMembers(env *stages.Env, p *data.Partition, network data.Graph) (strength, conductance []float64, err error) {
	strength = make([]float64, p.Nodes.Len())
	if network == nil {
		return strength, nil, nil
	}
	g := graphs.ViewOf(network)
	var ofNetwork []float64
	var positions []int32
	if g.TwoMode && p.Second == 0 && g.To.Len() > 0 {
		conductance = slices.Repeat([]float64{math.NaN()}, p.Len())
		ofNetwork = centrality.Strength(network)
		positions = p.Nodes.Find(g.From)
		if likeness(p.Nodes, g.To) > likeness(p.Nodes, g.From) {
			positions = append(slices.Repeat([]int32{-1}, g.From.Len()), p.Nodes.Find(g.To)...)
		}
	} else {
		d, err := divide(env, p, network)
		if err != nil {
			return nil, nil, err
		}
		conductance = d.mixing().Conductance()[:p.Len()]
		ofNetwork = centrality.RolesOf(network, d.community).Within
		positions = positionsIn(p, g)
	}
	for node, i := range positions {
		if i >= 0 {
			strength[i] = ofNetwork[node]
		}
	}
	return strength, conductance, nil
}

// sortHighestFirst keeps the order of their numbers among nodes that tie.
func sortHighestFirst(nodes []int32, value []float64) {
	slices.SortFunc(nodes, func(i, j int32) int { return cmp.Or(cmp.Compare(value[j], value[i]), int(i-j)) })
}

// communityNames has a row for each community, with its name or else its number.
func communityNames(p *data.Partition) data.Column {
	if p.Names != nil {
		return data.Texts("community", p.Names[:p.Len()]...)
	}
	numbers := make([]float64, p.Len())
	for c := range numbers {
		numbers[c] = float64(c)
	}
	return data.Numbers("community", numbers...)
}

// positionsIn gives the position in the partition of each of the network's nodes, or −1.
func positionsIn(p *data.Partition, g graphs.View) []int32 {
	sets := setsOf(p)
	positions := sets[0].Find(g.From)
	if !g.TwoMode {
		return positions
	}
	for _, i := range sets[1].Find(g.To) {
		if i >= 0 {
			i += int32(sets[0].Len())
		}
		positions = append(positions, i)
	}
	return positions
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

type runningMean struct{ sum, count float64 }

func (m *runningMean) add(x float64) {
	m.sum += x
	m.count++
}

// value is NaN if nothing was added.
func (m *runningMean) value() float64 { return m.sum / m.count }
