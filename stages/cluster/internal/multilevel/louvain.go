package multilevel

import (
	"context"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/stages/internal/graphs"
)

// Louvain maximises modularity as Blondel, Guillaume, Lambiotte and Lefebvre
// (2008) do: it moves nodes and merges modules until nothing moves. It returns
// each node's module, and the modularity
//
//	Q = Σ_m (w_m/W − γ out_m in_m/W²)
//
// where W is the total weight, w_m the weight inside module m, and γ the
// resolution. out_m and in_m are the weights that leave from and arrive at the
// module's nodes (Leicht and Newman, 2008); an undirected link runs half each way.
func Louvain(ctx context.Context, network *data.Network, resolution float64, trials Trials) ([]int32, float64, error) {
	module, _, err := best(ctx, trials, strengths(network), func(s *search[strength]) float64 {
		s.goal = &modularity{resolution: resolution}
		s.moveNodes(s.base)
		s.climb(false)
		return -s.gain
	})
	if err != nil {
		return nil, 0, err
	}
	return module, graphs.Modularity(network, module, resolution), nil
}
