package cluster

import (
	"context"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/stages/cluster/multilevel"
)

// choose runs Auto.
func choose(ctx context.Context, network *data.Network, p Params, trials multilevel.Trials) (*Result, error) {
	p.Algorithm = Infomap
	return search(ctx, network, p, trials)
}

// undivided reports whether one community holds nine tenths of the nodes of the
// largest connected component.
func undivided(network *data.Network, partition *data.Partition) bool {
	// Infomap's modules never span components, so it is enough to join the modules that touch.
	size := make([]int, partition.Len())
	root := make([]int32, len(size))
	for _, c := range partition.Community {
		size[c]++
		root[c] = c
	}
	find := func(c int32) int32 {
		for root[c] != c {
			c, root[c] = root[c], root[root[c]]
		}
		return c
	}
	for e, from := range network.Links.From {
		if a, b := partition.Community[from], partition.Community[network.Links.To[e]]; a != b {
			a, b = find(a), find(b)
			root[max(a, b)] = min(a, b) // the larger community
		}
	}
	total, largest := make([]int, len(size)), int32(0)
	for c, nodes := range size {
		r := find(int32(c))
		if total[r] += nodes; total[r] > total[largest] {
			largest = r
		}
	}
	return network.Links.Len() > 0 && 10*size[largest] >= 9*total[largest]
}
