package live

import (
	"math/rand/v2"
	"testing"
)

func TestNoEdgeRunsThroughAnotherNode(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 500 {
		nodes := make([]*placed, 1+random.IntN(12))
		for row := range nodes {
			nodes[row] = &placed{first: row, last: row}
		}
		var edges [][2]int
		for range len(nodes) {
			from, to := random.IntN(len(nodes)), random.IntN(len(nodes))
			nodes[from].first, nodes[from].last = min(nodes[from].first, to), max(nodes[from].last, to)
			edges = append(edges, [2]int{from, to})
		}
		assignLanes(nodes)
		for _, edge := range edges {
			for row := min(edge[0], edge[1]) + 1; row < max(edge[0], edge[1]); row++ {
				if nodes[row].lane == nodes[edge[0]].lane {
					t.Fatalf("of the edges %v, %v runs through %d", edges, edge, row)
				}
			}
		}
	}
}

func TestAChainTakesOneLane(t *testing.T) {
	if lanes := assignLanes([]*placed{{first: 0, last: 1}, {first: 1, last: 2}, {first: 2, last: 2}}); lanes != 1 {
		t.Errorf("it takes %d", lanes)
	}
}
