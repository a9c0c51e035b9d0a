package generate

import (
	"cmp"
	"math"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/internal/random"
	"github.com/reweave/reweave/stages"
	"github.com/reweave/reweave/stages/internal/graphs"
)

// Blocks draws a planted partition (Condon and Karp, 2001) with a fixed number
// of links. Node i is in the group i mod blocks, which Nodes.Groups records.
// A share mixing of the links fall on any pair, and the rest on a pair within a group. So about
// mixing × (1 − 1/blocks) of them lie between groups. One block, or a mixing of 1, gives a random graph.
func Blocks(nodes, blocks, meanDegree int, mixing float64, seed uint64) (*data.Network, error) {
	within, err := checkBlocks(nodes, blocks, meanDegree, mixing)
	if err != nil {
		return nil, err
	}
	stream := random.New(seed)
	count := nodes * meanDegree / 2
	links := make([]graphs.Pair, 0, count)
	var taken graphs.PairSet
	taken.Reset(count)
	// Repeats are drawn again, and are commoner within groups. So both kinds of link are counted out.
	between := count - within
	for len(links) < count {
		i, j := stream.IntN(nodes), stream.IntN(nodes)
		if stream.Float64() >= mixing {
			j += i%blocks - j%blocks
		}
		link := graphs.Unordered(int32(i), int32(j))
		left := &between
		if i%blocks == j%blocks {
			left = &within
		}
		if i != j && j < nodes && *left > 0 && taken.Add(link) {
			links = append(links, link)
			*left--
		}
	}
	group := make([]int32, nodes)
	for i := range nodes {
		group[i] = int32(i % blocks)
	}
	return &data.Network{Nodes: plantedNodes(data.Numbered(nodes).IDs, group), Links: sortedLinks(links, nodes)}, nil
}

// checkBlocks also returns the number of links within groups.
func checkBlocks(nodes, blocks, meanDegree int, mixing float64) (int, error) {
	if err := cmp.Or(checkSize(nodes, meanDegree), checkShare("mixing", mixing)); err != nil {
		return 0, err
	}
	if blocks < 1 || blocks > nodes {
		return 0, stages.Blame("blocks", "must be from 1 to the number of nodes, %d, not %d", nodes, blocks)
	}
	size := nodes / blocks // and nodes mod blocks of the groups have one more
	pairsWithin := blocks*data.PairIndex(size, 0) + nodes%blocks*size
	apart := 1 - float64(pairsWithin)/float64(data.PairIndex(nodes, 0))
	within := int(math.Round(float64(nodes*meanDegree/2) * (1 - float64(mixing*apart))))
	if within > pairsWithin {
		return 0, stages.Blame("blocks", "groups of %d nodes have no room for %.3g links a node; "+
			"lower blocks or mean_degree, or raise mixing", size, 2*float64(within)/float64(nodes))
	}
	return within, nil
}
