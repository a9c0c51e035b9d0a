package evaluate

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/stages"
)

// Communities measures a partition, a network, or one against the other. Any
// of the three values may be nil. per chooses the rows:
//
//   - "" gives one. A partition has groups, largest, median_size and pairs
//     (communities of two); with a network also [Modularity] and mean [Conductance]; with the
//     truth also [NMI]. A network alone has nodes, edges, mean_degree,
//     total_weight and max_weight.
//   - "size" gives size, count and share for each community size; with a
//     network also the mean conductance, zeros left out (NaN if all are zero).
//   - "degree" gives degree, count and share for each degree in a network:
//     out-degree if it is directed, and over both sets if it is two-mode.
func Communities(partition *data.Partition, network data.Graph, truth data.Value, per string) (*data.Table, error) {
	inputs := stages.Kinds{}
	if partition != nil {
		inputs["partition"] = partition.Kind()
	}
	if network != nil {
		inputs["network"] = network.Kind()
	}
	if truth != nil {
		inputs["truth"] = truth.Kind()
	}
	names, err := communityColumns(inputs, per)
	if err != nil {
		return nil, err
	}
	var columns [][]float64
	switch {
	case per == "degree":
		columns = distributionOf(viewGraph(network).degrees())
	case per == "size":
		columns, err = communitiesBySize(partition, network)
	case partition == nil:
		columns = summariseNetwork(viewGraph(network))
	default:
		columns, err = summarisePartition(partition, network, truth)
	}
	if err != nil {
		return nil, err
	}
	table := &data.Table{Columns: make([]data.Column, len(names))}
	for i, name := range names {
		table.Columns[i] = data.Numbers(name, columns[i]...)
	}
	return table, nil
}

// communityColumns names the columns that Communities gives for these inputs, or says why it gives none.
func communityColumns(inputs stages.Kinds, per string) ([]string, error) {
	partition, network, truth := inputs["partition"] != "", inputs["network"] != "", inputs["truth"]
	switch {
	case per != "" && per != "size" && per != "degree":
		return nil, stages.Blame("per", "communities are measured per size or per degree, not per %s", per)
	case per == "degree" && (!network || partition || truth != ""):
		return nil, stages.Blame("per", "degree needs a network and no other input")
	case per == "degree":
		return []string{"degree", "count", "share"}, nil
	case per == "size" && (!partition || truth != ""):
		return nil, stages.Blame("per", "size needs a partition, with or without its network, and no truth")
	case per == "size" && network:
		return []string{"size", "count", "share", "conductance"}, nil
	case per == "size":
		return []string{"size", "count", "share"}, nil
	case !partition && truth != "":
		return nil, errors.New("there is a truth but nothing to compare with it; connect a partition or scores")
	case !partition && !network:
		return nil, errors.New("there is nothing to measure; connect a partition or a network")
	case !partition:
		return []string{"nodes", "edges", "mean_degree", "total_weight", "max_weight"}, nil
	}
	names := []string{"groups", "largest", "median_size", "pairs"}
	if network {
		names = append(names, "modularity", "conductance")
	}
	switch truth {
	case "":
		return names, nil
	case data.KindPartition, data.KindNetwork, data.KindTwoMode:
		return append(names, "nmi"), nil
	}
	return nil, fmt.Errorf("the truth for a partition is a partition or a network with planted groups, not %s", truth)
}

func summariseNetwork(g graphView) [][]float64 {
	var ends, total, heaviest, meanDegree float64
	degrees := g.degrees()
	for _, degree := range degrees {
		ends += float64(degree)
	}
	if len(degrees) > 0 {
		meanDegree = ends / float64(len(degrees))
	}
	for e := range g.links.Len() {
		total, heaviest = total+g.links.Weight(e), max(heaviest, g.links.Weight(e))
	}
	return [][]float64{{float64(len(degrees))}, {float64(g.links.Len())}, {meanDegree}, {total}, {heaviest}}
}

func summarisePartition(partition *data.Partition, network data.Graph, truth data.Value) ([][]float64, error) {
	sizes := tallyInts(partition.Community)
	var largest, pairs float64
	for _, size := range sizes {
		if largest = max(largest, float64(size)); size == 2 {
			pairs++
		}
	}
	median := math.NaN()
	if slices.Sort(sizes); len(sizes) > 0 {
		median = float64(sizes[(len(sizes)-1)/2]+sizes[len(sizes)/2]) / 2
	}
	columns := [][]float64{{float64(len(sizes))}, {largest}, {median}, {pairs}}
	if network != nil {
		weights, err := weighCommunities(partition, network)
		if err != nil {
			return nil, err
		}
		var mean runningMean
		for _, conductance := range weights.conductance() {
			if !math.IsNaN(conductance) {
				mean.add(conductance)
			}
		}
		columns = append(columns, []float64{weights.modularity()}, []float64{mean.value()})
	}
	if truth == nil {
		return columns, nil
	}
	nmi, err := NMI(partition, truth)
	return append(columns, []float64{nmi}), err
}

func communitiesBySize(partition *data.Partition, network data.Graph) ([][]float64, error) {
	sizes := tallyInts(partition.Community)
	columns := distributionOf(sizes)
	if network == nil {
		return columns, nil
	}
	conductances, err := Conductance(partition, network)
	if err != nil {
		return nil, err
	}
	means := make([]runningMean, len(columns[0]))
	for c, conductance := range conductances {
		if conductance > 0 {
			row, _ := slices.BinarySearch(columns[0], float64(sizes[c]))
			means[row].add(conductance)
		}
	}
	column := make([]float64, len(means))
	for row, mean := range means {
		column[row] = mean.value()
	}
	return append(columns, column), nil
}

// distributionOf gives three columns: the values that occur, in order, and the count and share of each.
func distributionOf(values []int32) [][]float64 {
	var distinct, counts, shares []float64
	for value, count := range tallyInts(values) {
		if count > 0 {
			distinct = append(distinct, float64(value))
			counts = append(counts, float64(count))
			shares = append(shares, float64(count)/float64(len(values)))
		}
	}
	return [][]float64{distinct, counts, shares}
}

// tallyInts counts how often each of 0, 1, 2, … occurs.
func tallyInts(values []int32) []int32 {
	if len(values) == 0 {
		return nil
	}
	counts := make([]int32, slices.Max(values)+1)
	for _, value := range values {
		counts[value]++
	}
	return counts
}

type runningMean struct{ sum, count float64 }

func (m *runningMean) add(x float64) { m.sum, m.count = m.sum+x, m.count+1 }

// value is NaN if nothing was added.
func (m *runningMean) value() float64 { return m.sum / m.count }
