package multilevel

import (
	"context"

	"github.com/reweave/reweave/data"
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
	trial := func(s *search) { s.climb(false) }
	module, cost, err := trials.best(ctx, nullModel(network), modularity{resolution}, trial)
	return module, -cost, err
}
