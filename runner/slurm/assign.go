package slurm

import (
	"slices"

	"github.com/reweave/reweave/internal/disjoint"
)

// A graph is the jobs that a cache lacks. Each comes after those that it reads.
//
// A job is stored if its result goes into the cache. Any other makes an
// in-memory value, which is cheap, so that several tasks may each make their
// own. No stored job may go to two tasks. Jobs that cannot be parted without
// breaking that rule form a group. A leaf is a job that nothing reads, and the
// number of leaves measures how far some work can spread.
type graph []node

// A node is one job of a graph.
type node struct {
	job     int // its number in the plan
	stored  bool
	gathers bool  // it reads all the jobs along some axes
	inputs  []int // indices into the graph
}

// slack is how many times its fair share a task may get, to save a round or a recomputation.
const slack = 2

// nextRound leaves out the jobs that would keep the work from spreading over that many tasks.
func (g graph) nextRound(tasks int) graph {
	if tasks == 1 {
		return g
	}
	return g.beforeGathering().upToWideForks(tasks)
}

// assign divides the jobs among at most that many tasks. A task is given as its
// leaves, which imply all that they need.
func (g graph) assign(tasks int) [][]int {
	batches := g.batches(tasks)
	// Largest first, to the emptiest task. Equal batches thus go round in turn,
	// which gives each task a like share of every cell, whatever its jobs cost.
	slices.SortStableFunc(batches, func(a, b batch) int { return b.size - a.size })
	targets := make([][]int, min(tasks, len(batches)))
	loads := make([]int, len(targets))
	for _, b := range batches {
		emptiest := slices.Index(loads, slices.Min(loads))
		targets[emptiest] = append(targets[emptiest], b.leaves...)
		loads[emptiest] += b.size
	}
	return targets
}

// beforeGathering leaves to a later round each job that gathers from several
// others still to be stored, since it would draw them all into one task.
func (g graph) beforeGathering() graph {
	exclusive := g.exclusive()
	waits := make([]bool, len(g))
	for i, n := range g {
		var joined int
		for _, input := range n.inputs {
			waits[i] = waits[i] || waits[input]
			if exclusive[input] {
				joined++
			}
		}
		waits[i] = waits[i] || n.gathers && joined > 1
	}
	return g.without(waits)
}

// upToWideForks runs a group that is too wide for one task only as far as the
// stored jobs where it forks. In the next round, it falls apart there.
func (g graph) upToWideForks(tasks int) graph {
	uses := g.uses()
	group := g.groups()
	width, total := countLeaves(uses, group)
	limit := slack * fairShare(total, tasks)
	waits := make([]bool, len(g))
	for i, n := range g {
		waits[i] = slices.ContainsFunc(n.inputs, func(input int) bool {
			return waits[input] || g[input].stored && uses[input] > 1 && width[group[input]] > limit
		})
	}
	return g.without(waits)
}

// A batch is work that goes to one task.
type batch struct {
	leaves []int // as numbers in the plan
	size   int   // how many jobs it has in all
}

// batches joins the groups that share in-memory values. If they are too many
// for one task, it cuts them into batches of a fair share each.
func (g graph) batches(tasks int) []batch {
	uses := g.uses()
	group := g.groups()
	component := g.components(func(int) bool { return true })
	width, total := countLeaves(uses, component)
	fair := fairShare(total, tasks)

	groups := make([]batch, len(g)) // by their first job
	for i, n := range g {
		own := &groups[group[i]]
		own.size++
		if uses[i] == 0 {
			own.leaves = append(own.leaves, n.job)
		}
	}
	var batches []batch
	filling := map[int]int{} // by component, an index into batches
	for i, own := range groups {
		if own.leaves == nil {
			continue
		}
		b, begun := filling[component[i]]
		if !begun || width[component[i]] > slack*fair && len(batches[b].leaves) >= fair {
			b = len(batches)
			filling[component[i]] = b
			batches = append(batches, batch{})
		}
		batches[b].leaves = append(batches[b].leaves, own.leaves...)
		batches[b].size += own.size
	}
	return batches
}

func fairShare(total, tasks int) int { return (total + tasks - 1) / tasks }

// countLeaves counts the leaves that have each label, and all of them.
func countLeaves(uses, label []int) (byLabel []int, total int) {
	byLabel = make([]int, len(uses))
	for i := range uses {
		if uses[i] == 0 {
			byLabel[label[i]]++
			total++
		}
	}
	return byLabel, total
}

// uses counts the ways in which stored jobs read each job, whether directly or through in-memory values.
// It stops at two, since all that matters is whether a job is a leaf, has one reader, or is a fork.
func (g graph) uses() []int {
	uses := make([]int, len(g))
	for i, n := range slices.Backward(g) {
		through := uses[i]
		if n.stored {
			through = 1
		}
		for _, input := range n.inputs {
			uses[input] = min(uses[input]+through, 2)
		}
	}
	return uses
}

// exclusive marks the jobs that only one task may run: the stored ones, and those that need one.
func (g graph) exclusive() []bool {
	exclusive := make([]bool, len(g))
	for i, n := range g {
		exclusive[i] = n.stored || slices.ContainsFunc(n.inputs, func(input int) bool { return exclusive[input] })
	}
	return exclusive
}

// groups labels each job with the first one of its group.
func (g graph) groups() []int {
	exclusive := g.exclusive()
	return g.components(func(input int) bool { return exclusive[input] })
}

// components labels each job with the first one that it is connected to, by way
// of the inputs that join.
func (g graph) components(joins func(input int) bool) []int {
	sets := disjoint.New[int](len(g))
	for i, n := range g {
		for _, input := range n.inputs {
			if joins(input) {
				sets.Join(i, input)
			}
		}
	}
	return sets.Labels()
}

// without drops some jobs, which must include all their readers, and the
// in-memory values that are then of no use.
func (g graph) without(dropped []bool) graph {
	needed := make([]bool, len(g))
	for i, n := range slices.Backward(g) {
		needed[i] = needed[i] || n.stored && !dropped[i]
		for _, input := range n.inputs {
			needed[input] = needed[input] || needed[i]
		}
	}
	var rest graph
	index := make([]int, len(g))
	for i, n := range g {
		if !needed[i] {
			continue
		}
		n.inputs = slices.Clone(n.inputs)
		for k, input := range n.inputs {
			n.inputs[k] = index[input]
		}
		index[i] = len(rest)
		rest = append(rest, n)
	}
	return rest
}
