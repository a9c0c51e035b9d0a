package graphs

import (
	"github.com/reweave/reweave/data"
)

// Modularity is [Mixing.Modularity] for communities that are numbered below the number of nodes.
func Modularity(graph data.Graph, community []int32, resolution float64) float64 {
	return ViewOf(graph).Mixing(community, len(community)).Modularity(resolution)
}

// Mixing holds the weight of the links within, leaving and entering each community.
type Mixing struct {
	of       []weights
	directed bool
}

type weights struct{ within, leaving, entering float64 }

// Mixing takes the community of each node, as a number below communities.
func (v View) Mixing(community []int32, communities int) Mixing {
	m := Mixing{of: make([]weights, communities), directed: v.Directed || v.TwoMode}
	ofTargets := community[v.Offset():]
	for e, i := range v.Links.From {
		a, b := community[i], ofTargets[v.Links.To[e]]
		weight := v.Links.Weight(e)
		if a == b {
			m.of[a].within += weight
		} else {
			m.of[a].leaving += weight
			m.of[b].entering += weight
		}
	}
	return m
}

// Modularity is the share of weight within communities, less what chance would put there:
//
//	Q = Σ_c (w_c/W − γ out_c in_c/W²)
//
// W is the total weight, w_c the weight within c, out_c and in_c the strengths of c,
// and γ the resolution. An undirected link counts half in each direction (Newman, 2004),
// and a directed one as it points (Leicht and Newman, 2008). The links of a two-mode
// network point from the first set to the second (Barber, 2007). Without weight, Q is 0.
func (m Mixing) Modularity(resolution float64) float64 {
	var total, q float64
	for _, c := range m.of {
		total += c.within + c.leaving
	}
	if total == 0 {
		return 0
	}
	for _, c := range m.of {
		out := (c.within + c.leaving) / total
		in := (c.within + c.entering) / total
		if !m.directed {
			out = (out + in) / 2
			in = out
		}
		q += c.within/total - float64(resolution*out*in)
	}
	return q
}

// Conductance gives each community's external strength over its total
// strength, whichever way links point. It is NaN for a community with no links.
func (m Mixing) Conductance() []float64 {
	conductance := make([]float64, len(m.of))
	for i, c := range m.of {
		external := c.leaving + c.entering
		conductance[i] = external / (external + c.within + c.within)
	}
	return conductance
}
