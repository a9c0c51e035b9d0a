package multilevel

import (
	"github.com/reweave/reweave/data"
)

// nullModel gives the graph on which a passes out_a in_b/W² to b by chance.
func nullModel(network *data.Network) *graph {
	g := newGraph(network, shares(network.Links))
	for v := range g.nodes {
		node := &g.nodes[v]
		node.send, node.receive = node.exit, node.enter
	}
	return g
}

// modularity is the objective −Q of [Louvain] and [Leiden]. It reads Q off the masses that the search keeps.
type modularity struct{ resolution float64 }

func (q modularity) cost(modules []mass) float64 {
	cost := -1.0
	for i := range modules {
		m := &modules[i]
		cost += m.exit + q.resolution*m.send*m.receive
	}
	return cost
}

func (q modularity) pricer() pricer { return q }
func (modularity) start([]mass)     {}

func (modularity) move(node, from, to *mass, left, joined float64) {
	from.remove(node, left)
	to.add(node, joined)
}

func (q modularity) choose(node *mass, from int32, links *tally, modules []mass) (int32, float64) {
	send, receive := q.resolution*node.send, q.resolution*node.receive
	home := &modules[from]
	stay := links.flow[from] - send*(home.receive-node.receive) - receive*(home.send-node.send)
	best, most := from, stay+1e-12*(node.exit+send+receive)
	for _, to := range links.modules {
		m := &modules[to]
		if pull := links.flow[to] - send*m.receive - receive*m.send; pull > most {
			best, most = to, pull // never from, where the node counts against itself
		}
	}
	return best, stay - most
}
