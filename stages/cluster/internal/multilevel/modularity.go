package multilevel

import (
	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/stages/internal/graphs"
)

// A strength is the share of all weight that leaves from a node or a module, and the share that arrives.
// By chance, a would pass a.out × b.in to b. It is small, since the time goes in fetching it from memory.
type strength struct{ out, in float64 }

func strengths(network *data.Network) *graph[strength] {
	return newGraph(network, graphs.Shares(network.Links), func(out, in float64) strength { return strength{out, in} })
}

// modularity is the objective Q of [Louvain] and [Leiden].
type modularity struct {
	resolution float64
	leads      bool // whether to tell a node's lead, which spares it most visits
}

func (*modularity) start([]strength) {}

func (*modularity) move(node, from, to *strength, _, _ float64) {
	from.out -= node.out
	from.in -= node.in
	to.out += node.out
	to.in += node.in
}

// choose seeks the highest pull, which is the node's flow with a module less what chance would give.
func (q *modularity) choose(node *strength, from int32, links *tally, modules []strength) (int32, float64, float64) {
	out, in := q.resolution*node.out, q.resolution*node.in
	home := modules[from]
	stay := links.flow[from] - out*(home.in-node.in) - in*(home.out-node.out)
	best, most := from, stay+1e-12*(node.out+out+in)
	next := min(stay, 0) // an empty module has no pull
	for _, to := range links.modules {
		flow := links.flow[to]
		if flow <= next || to == from { // so most modules need not be fetched
			continue
		}
		pull := flow - out*modules[to].in - in*modules[to].out
		if pull > most {
			best, most, pull = to, pull, most
		}
		if pull > next {
			next = pull
		}
	}
	if !q.leads {
		next = most
	}
	return best, most - stay, most - next
}
