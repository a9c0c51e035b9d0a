// Package generate draws synthetic networks: scale-free, small-world, and
// two-mode with planted groups.
package generate

import (
	"slices"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/internal/random"
	"github.com/reweave/reweave/stages"
)

// The largest network that is drawn.
const (
	maxNodes = 10_000_000
	maxLinks = 20_000_000
)

// BarabasiAlbert grows a scale-free network (Barabási and Albert, 1999). It
// starts from a complete graph on m + 1 nodes, where m = meanDegree/2. Each
// later node links to m distinct earlier ones, drawn in proportion to degree.
func BarabasiAlbert(nodes, meanDegree int, seed uint64) (*data.Network, error) {
	if err := checkSize(nodes, meanDegree); err != nil {
		return nil, err
	}
	m, stream := int32(meanDegree/2), random.New(seed)
	from, to := make([]int32, 0, nodes*int(m)), make([]int32, 0, nodes*int(m))
	for i := range m + 1 {
		for j := range i {
			from, to = append(from, i), append(to, j)
		}
	}
	chosenBy := make([]int32, nodes)
	for i := m + 1; int(i) < nodes; i++ {
		// An end of a random link is a node drawn in proportion to its degree.
		ends, earlier := [2][]int32{from, to}, len(from)
		for len(from) < earlier+int(m) {
			end := stream.IntN(2 * earlier)
			if j := ends[end%2][end/2]; chosenBy[j] != i {
				chosenBy[j] = i
				from, to = append(from, i), append(to, j)
			}
		}
	}
	return &data.Network{Nodes: data.Numbered(nodes), Links: data.Links{From: from, To: to}}, nil
}

// WattsStrogatz draws a small-world network (Watts and Strogatz, 1998). Nodes
// on a ring link to their meanDegree nearest. Then, lap by lap from the
// shortest links, each link moves its far end with probability rewire, to a
// uniform node that makes neither a self-loop nor a repeated link.
func WattsStrogatz(nodes, meanDegree int, rewire float64, seed uint64) (*data.Network, error) {
	if err := checkSize(nodes, meanDegree); err != nil {
		return nil, err
	}
	m, stream := meanDegree/2, random.New(seed)
	from, to := make([]int32, nodes*m), make([]int32, nodes*m)
	for e := range from {
		from[e], to[e] = int32(e/m), int32((e/m+e%m+1)%nodes)
	}
	// Link e leaves node e/m for good, so the list serves as the adjacency.
	leadsTo := func(i, j int) bool { return slices.Contains(to[i*m:(i+1)*m], int32(j)) }
	degree := slices.Repeat([]int32{int32(meanDegree)}, nodes)
	for lap := range m {
		for i := range nodes {
			if stream.Float64() >= rewire || int(degree[i]) == nodes-1 {
				continue
			}
			j := i
			for j == i || leadsTo(i, j) || leadsTo(j, i) {
				j = stream.IntN(nodes)
			}
			degree[to[i*m+lap]]--
			degree[j]++
			to[i*m+lap] = int32(j)
		}
	}
	return &data.Network{Nodes: data.Numbered(nodes), Links: data.Links{From: from, To: to}}, nil
}

func checkSize(nodes, meanDegree int) error {
	const maxMeanDegree = 1000 // rewiring a link scans the links of both its ends
	switch {
	case nodes > maxNodes:
		return stages.Blame("nodes", "%d is over the limit of %d; draw a smaller network, or load one from a file", nodes, maxNodes)
	case meanDegree < 2 || meanDegree%2 != 0 || meanDegree > maxMeanDegree:
		return stages.Blame("mean_degree", "must be an even number from 2 to %d, not %d", maxMeanDegree, meanDegree)
	case meanDegree >= nodes:
		return stages.Blame("mean_degree", "%d needs at least %d nodes, not %d", meanDegree, meanDegree+1, nodes)
	case nodes*meanDegree/2 > maxLinks:
		return stages.Blame("nodes", "%d nodes of mean degree %d make %d links, over the limit of %d; lower either",
			nodes, meanDegree, nodes*meanDegree/2, maxLinks)
	}
	return nil
}
