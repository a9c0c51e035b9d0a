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
	if err := checkEvenSize(nodes, meanDegree); err != nil {
		return nil, err
	}
	m := meanDegree / 2
	stream := random.New(seed)
	from, to := make([]int32, 0, nodes*m), make([]int32, 0, nodes*m)
	for i := range int32(m + 1) {
		for j := range i {
			from = append(from, i)
			to = append(to, j)
		}
	}
	chosenBy := make([]int32, nodes) // the last node that linked to each
	for i := int32(m + 1); int(i) < nodes; i++ {
		// An end of a random link is a node drawn in proportion to its degree.
		ends := [2][]int32{from, to}
		earlier := len(from)
		for len(from) < earlier+m {
			end := stream.IntN(2 * earlier)
			j := ends[end%2][end/2]
			if chosenBy[j] != i {
				chosenBy[j] = i
				from = append(from, i)
				to = append(to, j)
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
	if err := checkEvenSize(nodes, meanDegree); err != nil {
		return nil, err
	}
	m := meanDegree / 2
	stream := random.New(seed)
	from := make([]int32, nodes*m)
	to := make([]int32, nodes*m)
	for e := range from {
		from[e] = int32(e / m)
		to[e] = int32((e/m + e%m + 1) % nodes)
	}
	// A link never moves its near end, so node i keeps the links i·m to (i + 1)·m − 1.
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

// checkEvenSize is for the models in which each node brings meanDegree/2 links.
func checkEvenSize(nodes, meanDegree int) error {
	const maxMeanDegree = 1000 // rewiring a link scans the links of both its ends
	if meanDegree < 2 || meanDegree%2 != 0 || meanDegree > maxMeanDegree {
		return stages.Blame("mean_degree", "must be an even number from 2 to %d, not %d", maxMeanDegree, meanDegree)
	}
	return checkSize(nodes, meanDegree)
}

func checkSize(nodes, meanDegree int) error {
	switch {
	case nodes > maxNodes:
		return stages.Blame("nodes", "%d is over the limit of %d; draw a smaller network, or load one from a file",
			nodes, maxNodes)
	case meanDegree < 1:
		return stages.Blame("mean_degree", "must be at least 1, not %d", meanDegree)
	case meanDegree >= nodes:
		return stages.Blame("mean_degree", "%d needs at least %d nodes, not %d", meanDegree, meanDegree+1, nodes)
	case nodes*meanDegree/2 > maxLinks:
		return stages.Blame("nodes", "%d nodes of mean degree %d make %d links, over the limit of %d; lower either",
			nodes, meanDegree, nodes*meanDegree/2, maxLinks)
	}
	return nil
}
