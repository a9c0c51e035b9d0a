// Package girvannewman finds communities by removing the links between them.
// Start with [Find]; betweenness.go keeps each link's betweenness up to date.
package girvannewman

import (
	"context"
	"fmt"
	"slices"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/internal/progress"
	"github.com/reweave/reweave/stages/internal/graphs"
)

// The largest network that Find takes.
const (
	MaxNodes = 4096
	MaxLinks = 20_000
)

// Find removes, again and again, the link with the most betweenness
// (Newman and Girvan, 2004). Of the sets of components on the way it returns
// the first with the highest modularity, as each node's component, and that
// modularity.
//
// Betweenness counts the paths of fewest hops, whatever their direction, and is
// divided by the link's weight (Newman, 2004). Of equal links the first goes.
// Modularity is that of the whole network, with its weights and directions.
// There must be a link, and weights must be positive and finite.
func Find(ctx context.Context, network *data.Network, resolution float64) ([]int32, float64, error) {
	n := network.Nodes.Len()
	switch {
	case n > MaxNodes || network.Links.Len() > MaxLinks:
		return nil, 0, fmt.Errorf("girvan-newman takes up to %d nodes and %d links, and this network has %d and %d; "+
			"the algorithm leiden seeks the same modularity at any size", MaxNodes, MaxLinks, n, network.Links.Len())
	case n <= 64:
		return divide[[1]uint64](ctx, network, resolution)
	case n <= 128:
		return divide[[2]uint64](ctx, network, resolution)
	case n <= 256:
		return divide[[4]uint64](ctx, network, resolution)
	case n <= 512:
		return divide[[8]uint64](ctx, network, resolution)
	case n <= 1024:
		return divide[[16]uint64](ctx, network, resolution)
	case n <= 2048:
		return divide[[32]uint64](ctx, network, resolution)
	default:
		return divide[[64]uint64](ctx, network, resolution)
	}
}

// divide is Find for a network whose nodes fit in an S.
func divide[S set](ctx context.Context, network *data.Network, resolution float64) ([]int32, float64, error) {
	c := newComponents(network, resolution)
	b := newBetweenness[S](network.Nodes.Len(), c.pairs)
	for s := range b.views {
		if from := &b.views[s]; c.label[s] == 0 && s > 0 && from.count[0] == 0 {
			var component []int
			for d := range from.rings {
				component = members(component, from.ring(d))
			}
			c.split(component)
		}
	}
	best := slices.Clone(c.label)
	highest := graphs.Modularity(network, c.label, resolution)
	for ceiling := c.ceiling(); len(b.links) > 0 && ceiling > highest; {
		if err := ctx.Err(); err != nil {
			return nil, 0, err
		}
		left := float64(len(b.links)) / float64(c.pairs.Len())
		progress.Report(ctx, 1-left*left) // a cut costs less as the links grow fewer
		if !b.cut(b.busiest()) {
			continue
		}
		c.split(b.near)
		ceiling = c.ceiling()
		if modularity := graphs.Modularity(network, c.label, resolution); modularity > highest+1e-12 {
			highest = modularity
			copy(best, c.label)
		}
	}
	return best, highest, nil
}
