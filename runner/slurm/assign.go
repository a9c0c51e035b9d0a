package slurm

import (
	"slices"

	"github.com/reweave/reweave/internal/disjoint"
)

// A graph is the jobs that a cache lacks. Each comes after those that it reads.
//
// A job is stored if its result goes into the cache. Any other is transient, and so cheap that several tasks may
// each run it. No stored job may go to two tasks. Jobs that cannot be parted without
// breaking that rule form a group. A leaf is a job that nothing reads, and the
// number of leaves measures how far some work can spread.
type graph []*node

// A node is one job of a graph.
type node struct {
	job     int // its number in the plan
	stored  bool
	gathers bool // it reads all the jobs along some axes
	inputs  []*node

	// These are set by without.
	dropped   bool
	exclusive bool // only one task may run it, since it is stored or needs a job that is
	// uses counts the ways in which stored jobs read it, whether directly or through transient ones.
	// It stops at two: a job with none is a leaf, and one with several is a fork.
	uses int
}

func isExclusive(n *node) bool { return n.exclusive }

// without drops the jobs that a test picks, all that read them, and the transient jobs that are then of no use.
func (g graph) without(picks func(*node) bool) graph {
	for _, n := range g {
		n.dropped = picks(n) || slices.ContainsFunc(n.inputs, func(input *node) bool { return input.dropped })
		n.exclusive = n.stored || slices.ContainsFunc(n.inputs, isExclusive)
	}
	var rest graph
	uses := map[*node]int{}
	for _, n := range slices.Backward(g) {
		n.uses = min(uses[n], 2)
		passed := n.uses
		if n.stored {
			passed = 1
		}
		if n.dropped || passed == 0 {
			continue
		}
		rest = append(rest, n)
		for _, input := range n.inputs {
			uses[input] += passed
		}
	}
	slices.Reverse(rest)
	return rest
}

// nextRound leaves out the jobs that would keep the work from spreading over that many tasks.
func (g graph) nextRound(tasks int) graph {
	if tasks == 1 {
		return g
	}
	// A job that gathers from several that are still to be stored would draw them all into one task.
	g = g.without(func(n *node) bool {
		first := slices.IndexFunc(n.inputs, isExclusive)
		return n.gathers && slices.ContainsFunc(n.inputs[first+1:], isExclusive)
	})
	// A group is wide if it has too many leaves for one task. Such a group runs only as far as its stored forks.
	// Those are in the cache by the next round, so their readers no longer have to share a task.
	_, isWide := g.components(tasks, isExclusive)
	isWideFork := func(n *node) bool { return n.stored && n.uses > 1 && isWide(n) }
	return g.without(func(n *node) bool { return slices.ContainsFunc(n.inputs, isWideFork) })
}

// assign divides the jobs among at most that many tasks. A task is given as its leaves, which imply all that they
// need. Groups that share a transient job go to one task, unless that would be too wide.
func (g graph) assign(tasks int) (targets [][]int) {
	group, _ := g.components(tasks, isExclusive)
	component, isWide := g.components(tasks, func(*node) bool { return true })
	type batch struct {
		leaves []int
		size   int // how many jobs it has in all
	}
	batches := make([]batch, len(group)) // by label
	for _, n := range g {
		b := &batches[component[n.job]]
		if isWide(n) {
			b = &batches[group[n.job]]
		}
		b.size++
		if n.uses == 0 {
			b.leaves = append(b.leaves, n.job)
		}
	}
	batches = slices.DeleteFunc(batches, func(b batch) bool { return b.leaves == nil })
	// Largest first, to the emptiest task. Equal batches thus go round in turn,
	// which gives each task a like share of every cell, whatever its jobs cost.
	slices.SortStableFunc(batches, func(a, b batch) int { return b.size - a.size })
	targets = make([][]int, min(tasks, len(batches)))
	loads := make([]int, len(targets))
	for _, b := range batches {
		emptiest := slices.Index(loads, slices.Min(loads))
		targets[emptiest] = append(targets[emptiest], b.leaves...)
		loads[emptiest] += b.size
	}
	return targets
}

// slack is how many times its fair share a task may get, to save a round or a recomputation.
const slack = 2

// components labels each job with the first one that it is connected to, by way of the inputs that join.
// isWide says whether a job's component has too many leaves for one of that many tasks.
func (g graph) components(tasks int, joins func(input *node) bool) (label []int, isWide func(*node) bool) {
	sets := disjoint.New[int](g[len(g)-1].job + 1)
	for _, n := range g {
		for _, input := range n.inputs {
			if joins(input) {
				sets.Join(n.job, input.job)
			}
		}
	}
	label = sets.Labels()
	leaves := make([]int, len(label))
	total := 0
	for _, n := range g {
		if n.uses == 0 {
			leaves[label[n.job]]++
			total++
		}
	}
	fairShare := (total + tasks - 1) / tasks
	return label, func(n *node) bool { return leaves[label[n.job]] > slack*fairShare }
}
