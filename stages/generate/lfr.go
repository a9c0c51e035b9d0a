package generate

import (
	"cmp"
	"math"
	"slices"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/data/table"
	"github.com/reweave/reweave/internal/random"
	"github.com/reweave/reweave/stages"
	"github.com/reweave/reweave/stages/internal/graphs"
)

// LFR draws the benchmark of Lancichinetti, Fortunato and Radicchi (2008),
// whose degrees and group sizes follow power laws. Nodes.Groups records the groups.
//
//  1. Each node draws a degree k. The smallest degree is set so that the mean is MeanDegree.
//  2. It keeps (1 − Mixing) k of its links within its group, rounded at random.
//  3. Groups draw their sizes, and each node takes a place in one that is large enough for those links.
//  4. The ends of links are matched at random, within each group and then between groups.
//
// A few ends can find no partner, as when a group holds an odd number. They are dropped.
func LFR(p Params, seed uint64) (*data.Network, error) {
	if err := checkLFR(p); err != nil {
		return nil, err
	}
	stream := random.New(seed)
	degrees := newPowerLaw(1, p.MaxDegree, p.DegreeExponent).withMean(float64(p.MeanDegree))
	inner := make([]int, p.Nodes)
	var outerEnds []int32
	for i := range inner {
		degree := degrees.draw(&stream)
		inner[i] = int(float64((1-p.Mixing)*float64(degree)) + stream.Float64())
		for range degree - inner[i] {
			outerEnds = append(outerEnds, int32(i))
		}
	}
	sizes := drawSizes(p, &stream)
	group := place(inner, sizes, &stream)

	innerEnds := make([][]int32, len(sizes))
	for i, g := range group {
		for range min(inner[i], sizes[g]-1) {
			innerEnds[g] = append(innerEnds[g], int32(i))
		}
	}
	var links []graphs.Pair
	for _, ends := range innerEnds {
		links = append(links, match(ends, &stream, func(i, j int32) bool { return i != j })...)
	}
	links = append(links, match(outerEnds, &stream, func(i, j int32) bool { return group[i] != group[j] })...)

	network := &data.Network{Nodes: data.Numbered(p.Nodes), Links: sortedLinks(links, p.Nodes)}
	network.Nodes.Groups = group
	return network, nil
}

// drawSizes gives group sizes that add up to the number of nodes, largest
// first. Each is drawn until it leaves a number that groups can still hold.
func drawSizes(p Params, stream *random.Stream) []int {
	law := newPowerLaw(p.MinGroup, p.MaxGroup, p.SizeExponent)
	var sizes []int
	for left := p.Nodes; left > 0; {
		size := law.draw(stream)
		for size > left || !divisible(left-size, p) {
			size = p.MinGroup + stream.IntN(p.MaxGroup-p.MinGroup+1)
		}
		sizes = append(sizes, size)
		left -= size
	}
	slices.Sort(sizes)
	slices.Reverse(sizes)
	return sizes
}

// divisible reports whether groups of the allowed sizes can hold exactly that many nodes.
func divisible(nodes int, p Params) bool {
	fewestGroups := (nodes + p.MaxGroup - 1) / p.MaxGroup
	return fewestGroups*p.MinGroup <= nodes
}

// place gives each node a group. Nodes choose in order of inner degree, highest
// first, among the free places of the groups that are larger than that degree.
// If there is none, they take one in the largest group that is not yet full.
func place(inner, sizes []int, stream *random.Stream) []int32 {
	order := table.Range(0, len(inner))
	slices.SortFunc(order, func(i, j int32) int { return cmp.Or(inner[j]-inner[i], int(i-j)) })
	group := make([]int32, len(inner))
	var free []int32 // the group of each free place
	opened := 0
	for _, i := range order {
		for opened < len(sizes) && (sizes[opened] > inner[i] || len(free) == 0) {
			free = append(free, slices.Repeat([]int32{int32(opened)}, sizes[opened])...)
			opened++
		}
		chosen := stream.IntN(len(free))
		group[i] = free[chosen]
		free[chosen] = free[len(free)-1]
		free = free[:len(free)-1]
	}
	return group
}

// match pairs ends at random into distinct links that are allowed. Where the
// ends a and b cannot be linked, a takes c from a random link c–d, and b tries
// again with d. That keeps every degree.
func match(ends []int32, stream *random.Stream, allowed func(i, j int32) bool) []graphs.Pair {
	const attempts = 200
	random.Shuffle(stream, ends)
	links := make([]graphs.Pair, 0, len(ends)/2)
	var taken graphs.PairSet
	taken.Reset(len(ends) / 2)
	take := func(i, j int32) bool { return allowed(i, j) && taken.Add(graphs.Unordered(i, j)) }
	for ; len(ends) >= 2; ends = ends[2:] {
		a, b := ends[0], ends[1]
		for range attempts {
			if take(a, b) {
				links = append(links, graphs.Unordered(a, b))
				break
			}
			if len(links) == 0 {
				break
			}
			other := &links[stream.IntN(len(links))]
			c, d := other.From, other.To
			if stream.IntN(2) == 0 {
				c, d = d, c
			}
			if take(a, c) {
				taken.Remove(*other)
				*other = graphs.Unordered(a, c)
				a = d
			}
			a, b = b, a
		}
	}
	return links
}

func checkLFR(p Params) error {
	if err := cmp.Or(checkSize(p.Nodes, p.MeanDegree), checkShare("mixing", p.Mixing)); err != nil {
		return err
	}
	mostWithin := int(math.Round((1 - p.Mixing) * float64(p.MaxDegree)))
	switch {
	case p.MaxDegree < p.MeanDegree || p.MaxDegree >= p.Nodes:
		return stages.Blame("max_degree", "must be from the mean degree, %d, to one less than the nodes, %d, not %d",
			p.MeanDegree, p.Nodes-1, p.MaxDegree)
	case p.MinGroup < 1 || p.MinGroup > p.MaxGroup:
		return stages.Blame("min_group", "must be from 1 to max_group, %d, not %d", p.MaxGroup, p.MinGroup)
	case p.MaxGroup >= p.Nodes:
		return stages.Blame("max_group", "must be less than the number of nodes, %d, not %d", p.Nodes, p.MaxGroup)
	case !divisible(p.Nodes, p):
		return stages.Blame("nodes", "groups of %d to %d nodes cannot add up to %d", p.MinGroup, p.MaxGroup, p.Nodes)
	case mostWithin >= p.MaxGroup:
		return stages.Blame("max_group", "a node of degree %d has %d links in its group, too many for a group of %d; "+
			"raise max_group or lower max_degree", p.MaxDegree, mostWithin, p.MaxGroup)
	}
	least := newPowerLaw(1, p.MaxDegree, p.DegreeExponent).mean()
	if least > float64(p.MeanDegree) {
		return stages.Blame("mean_degree", "these degrees have a mean of at least %.3g; "+
			"raise mean_degree or degree_exponent, or lower max_degree", least)
	}
	return nil
}
