package centrality

import (
	"math"
	"slices"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/data/table"
	"github.com/reweave/reweave/stages/internal/graphs"
)

// Roles says how each node stands towards the communities (Guimerà and Amaral, 2005).
// With s_ic the weight of the links between i and the community c, whichever way they point:
//
//	participation_i = 1 − Σ_c (s_ic / Σ_d s_id)²
//
// WithinZ is the standard score of Within among the members of the node's
// community. Both are 0 where they would divide by 0.
type Roles struct {
	Participation []float64
	Within        []float64 // s_ic for the node's own community
	WithinZ       []float64
}

// RolesOf takes the community of each node, numbered from 0.
func RolesOf(graph data.Graph, community []int32) Roles {
	g := graphs.ViewOf(graph)
	if g.Len() == 0 {
		return Roles{}
	}
	adjacency := g.Neighbours()
	weights := data.Links{Weights: adjacency.Weights}
	roles := Roles{Participation: make([]float64, g.Len()), Within: make([]float64, g.Len())}
	toCommunity := make([]float64, slices.Max(community)+1)
	for i := range int32(g.Len()) {
		for e, j := range adjacency.Neighbours(i) {
			toCommunity[community[j]] += weights.Weight(int(adjacency.Start[i]) + e)
		}
		roles.Within[i] = toCommunity[community[i]]
		var sum, squares float64
		for _, j := range adjacency.Neighbours(i) {
			weight := toCommunity[community[j]]
			toCommunity[community[j]] = 0
			sum += weight
			squares += float64(weight * weight)
		}
		if sum > 0 {
			roles.Participation[i] = 1 - squares/(sum*sum)
		}
	}
	roles.WithinZ = standardScores(roles.Within, community, len(toCommunity))
	return roles
}

// standardScores gives (x − mean)/deviation within each community.
func standardScores(x []float64, community []int32, communities int) []float64 {
	const rounding = 1e-12 // a smaller relative deviation comes from the order of a sum
	members := table.Members(community, communities)
	scores := make([]float64, len(x))
	for c := range int32(communities) {
		sample := graphs.Pick(x, members.Neighbours(c))
		mean := table.Mean(sample)
		deviation := table.StandardError(sample) * math.Sqrt(float64(len(sample)-1))
		for _, i := range members.Neighbours(c) {
			if deviation > rounding*x[i] {
				scores[i] = (x[i] - mean) / deviation
			}
		}
	}
	return scores
}
