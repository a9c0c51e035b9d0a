package slurm

import (
	"slices"
	"testing"

	"pgregory.net/rapid"
)

func (g *graph) add(stored bool, inputs ...int) int {
	n := &node{job: len(*g), stored: stored}
	for _, input := range inputs {
		n.inputs = append(n.inputs, (*g)[input])
	}
	*g = append(*g, n)
	return len(*g) - 1
}

// chains adds that many in-memory values, each with two stored readers that also read the inputs.
func (g *graph) chains(n int, inputs ...int) {
	for range n {
		value := append([]int{g.add(false, inputs...)}, inputs...)
		g.add(true, value...)
		g.add(true, value...)
	}
}

// play runs a graph to its end, and counts the tasks of each round and the runs of each job.
func play(g graph, tasks int) (rounds, runs []int) {
	runs = make([]int, len(g))
	for {
		cached := func(n *node) bool { return n.stored && runs[n.job] > 0 }
		for _, n := range g {
			n.inputs = slices.DeleteFunc(n.inputs, cached)
		}
		rest := g.without(cached)
		if len(rest) == 0 {
			return rounds, runs
		}
		assigned := rest.nextRound(tasks).assign(tasks)
		rounds = append(rounds, len(assigned))
		for _, targets := range assigned {
			needed := map[int]bool{}
			for stack := targets; len(stack) > 0; stack = stack[1:] {
				if j := stack[0]; !needed[j] {
					needed[j] = true
					for _, input := range g[j].inputs {
						stack = append(stack, input.job)
					}
					runs[j]++
				}
			}
		}
	}
}

func TestAssign(t *testing.T) {
	for name, test := range map[string]struct {
		build    func(*graph)
		rounds   []int
		mostRuns int
	}{
		"a line is one task": {func(g *graph) { g.add(true, g.add(true, g.add(true))) }, []int{1}, 1},
		"a job that thousands read goes first": {func(g *graph) {
			g.chains(2000, g.add(true, g.add(true)))
		}, []int{1, 4}, 1},
		"a job that gathers thousands goes last": {func(g *graph) {
			var inputs []int
			for range 100_000 {
				inputs = append(inputs, g.add(true))
			}
			gathering := g.add(true, inputs...)
			(*g)[gathering].gathers = true
			g.add(true, gathering)
		}, []int{4, 1}, 1},
		"whole subgraphs need one round": {func(g *graph) {
			for range 10 {
				g.chains(20, g.add(true))
			}
		}, []int{4}, 1},
		"an in-memory value that all read is made in each task": {func(g *graph) {
			for value := g.add(false); len(*g) < 100; {
				g.chains(1, g.add(true, value))
			}
		}, []int{4}, 4},
	} {
		var g graph
		test.build(&g)
		if rounds, runs := play(g, 4); !slices.Equal(rounds, test.rounds) || slices.Max(runs) != test.mostRuns {
			t.Errorf("%s: got the rounds %v, and up to %d runs of a job", name, rounds, slices.Max(runs))
		}
	}
}

func TestEachStoredJobRunsOnce(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var g graph
		g.add(true)
		for range rapid.IntRange(0, 60).Draw(t, "jobs") {
			inputs := rapid.SliceOfN(rapid.IntRange(0, len(g)-1), 0, 3).Draw(t, "inputs")
			added := g.add(rapid.Bool().Draw(t, "stored"), inputs...)
			g[added].gathers = rapid.Bool().Draw(t, "gathers")
		}
		tasks := rapid.IntRange(1, 9).Draw(t, "tasks")
		rounds, runs := play(g, tasks)
		for j, n := range g {
			if n.stored && runs[j] != 1 || slices.Max(rounds) > tasks {
				t.Fatalf("job %d ran %d times, in the rounds %v", j, runs[j], rounds)
			}
		}
	})
}
