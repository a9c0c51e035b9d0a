package generate

import (
	"cmp"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/internal/random"
	"github.com/reweave/reweave/stages"
	"github.com/reweave/reweave/stages/internal/graphs"
)

// Blocks draws a planted partition (Condon and Karp, 2001) with a fixed number
// of links. Node i is in the group i mod blocks, which Nodes.Groups records.
// Each link starts at a uniform node. With probability mixing it ends at any
// node, and otherwise at one of the same group. Self-loops and repeats are
// drawn again. One block, or a mixing of 1, gives a random graph.
func Blocks(nodes, blocks, meanDegree int, mixing float64, seed uint64) (*data.Network, error) {
	if err := checkBlocks(nodes, blocks, meanDegree, mixing); err != nil {
		return nil, err
	}
	stream := random.New(seed)
	count := nodes * meanDegree / 2
	links := make([]graphs.Pair, 0, count)
	var taken graphs.PairSet
	taken.Reset(count)
	for len(links) < count {
		i, j := stream.IntN(nodes), stream.IntN(nodes)
		if stream.Float64() >= mixing {
			j += i%blocks - j%blocks
		}
		link := graphs.Unordered(int32(i), int32(j))
		if i != j && j < nodes && taken.Add(link) {
			links = append(links, link)
		}
	}
	network := &data.Network{Nodes: data.Numbered(nodes), Links: sortedLinks(links, nodes)}
	network.Nodes.Groups = make([]int32, nodes)
	for i := range nodes {
		network.Nodes.Groups[i] = int32(i % blocks)
	}
	return network, nil
}

func checkBlocks(nodes, blocks, meanDegree int, mixing float64) error {
	if err := cmp.Or(checkSize(nodes, meanDegree), checkShare("mixing", mixing)); err != nil {
		return err
	}
	if blocks < 1 || blocks > nodes {
		return stages.Blame("blocks", "must be from 1 to the number of nodes, %d, not %d", nodes, blocks)
	}
	within := (1 - mixing) * float64(meanDegree)
	if within > float64(nodes/blocks-1) {
		return stages.Blame("blocks", "groups of %d nodes have no room for %.3g links a node; "+
			"lower blocks or mean_degree, or raise mixing", nodes/blocks, within)
	}
	return nil
}
