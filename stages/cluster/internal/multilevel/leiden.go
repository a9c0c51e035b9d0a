package multilevel

import (
	"context"

	"github.com/reweave/reweave/data"
)

// Leiden maximises the modularity of [Louvain] as Traag, Waltman and van Eck
// (2019) do: it merges only connected parts of modules, so that a part can
// still leave, and starts again from its own answer while that gains 0.01%.
// The parts grow greedily. Every module that it returns is connected.
func Leiden(ctx context.Context, network *data.Network, resolution float64, trials Trials) ([]int32, float64, error) {
	g := nullModel(network)
	objective := modularity{resolution}
	module, _, err := trials.best(ctx, g, objective, func(s *search) {
		s.climb(true)
		s.tune(1e-4)
	})
	if err != nil {
		return nil, 0, err
	}
	module, count := g.pieces(module)
	return module, -objective.cost(g.total(module, make([]mass, count))), nil
}
