package multilevel

import (
	"context"
	"math"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/stages/internal/graphs"
)

// Leiden maximises the modularity of [Louvain] as Traag, Waltman and van Eck (2019) do: it merges
// only connected parts of modules, so that a part can still leave. The parts grow greedily.
// Every module that it returns is connected.
//
// After each climb it moves single nodes, and climbs again if that gained 0.001. Until its climbs
// have covered half a million links they cost little, and it is enough that the last gained 0.01%.
func Leiden(ctx context.Context, network *data.Network, resolution float64, trials Trials) ([]int32, float64, error) {
	module, _, err := best(ctx, trials, strengths(network), func(s *search[strength]) float64 {
		s.goal = &modularity{resolution: resolution, leads: true}
		s.moveNodes(s.base)
		for covered, again := 0, true; again && ctx.Err() == nil; {
			before := s.gain
			s.climb(true)
			if covered == 0 && s.repeats(trials.Seed) {
				return math.Inf(1)
			}
			climbed := s.gain
			s.moveNodes(s.base)
			covered += network.Links.Len()
			again = s.gain-climbed > 0.001 || covered < 500_000 && s.gain-before > 1e-4*before
		}
		return -s.gain
	})
	if err != nil {
		return nil, 0, err
	}
	module = pieces(network, module)
	return module, graphs.Modularity(network, module, resolution), nil
}
