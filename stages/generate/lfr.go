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
// Some ends find no partner, as when a group is too small, and are dropped. So a network whose mean
// degree or mixing is not within 3% of what was asked is drawn again, with an aim that makes up for
// the miss. If none comes that near, the parameters are refused.
func LFR(p Params, seed uint64) (*data.Network, error) {
	if err := checkLFR(p); err != nil {
		return nil, err
	}
	const tolerance = 0.03
	stream := random.New(seed)
	aimDegree, aimMixing := float64(p.MeanDegree), p.Mixing
	attempts := min(max(2_000_000/(p.Nodes*p.MeanDegree), 6), 200) // a small network varies more, and costs less
	var degree, mixing float64
	for attempt := range attempts {
		links, between, group := drawLFR(p, aimDegree, aimMixing, &stream)
		count := float64(max(len(links), 1))
		degree, mixing = 2*count/float64(p.Nodes), float64(between)/count
		if math.Abs(degree/float64(p.MeanDegree)-1) <= tolerance &&
			math.Abs(mixing-p.Mixing) <= max(tolerance*p.Mixing, 0.5/count) { // links are whole
			return &data.Network{Nodes: plantedNodes(data.Numbered(p.Nodes).IDs, group), Links: sortedLinks(links, p.Nodes)}, nil
		}
		// The steps shrink, so that chance misses average out (Robbins and Monro, 1951).
		aimDegree = min(aimDegree+(float64(p.MeanDegree)-degree)/float64(attempt+1), float64(p.MaxDegree))
		aimMixing = min(max(aimMixing+(p.Mixing-mixing)/float64(attempt+1), 0), 1)
	}
	return nil, stages.Blame("mean_degree", "groups of %d to %d nodes have no room for these links: the last of %d draws "+
		"had a mean degree of %.3g for %d, and a mixing of %.3g for %g; lower mean_degree, or make the groups larger "+
		"for links within them or more numerous for links between them",
		p.MinGroup, p.MaxGroup, attempts, degree, p.MeanDegree, mixing, p.Mixing)
}

// drawLFR takes the four steps of [LFR] once. It also counts the links between groups.
func drawLFR(
	p Params, meanDegree, mixing float64, stream *random.Stream,
) (links []graphs.Pair, between int, group []int32) {
	degrees := newPowerLaw(1, p.MaxDegree, p.DegreeExponent).withMean(meanDegree)
	inner := make([]int, p.Nodes)
	var outerEnds []int32
	for i := range inner {
		degree := degrees.draw(stream)
		inner[i] = int(float64((1-mixing)*float64(degree)) + stream.Float64())
		for range degree - inner[i] {
			outerEnds = append(outerEnds, int32(i))
		}
	}
	sizes := drawSizes(p, stream)
	group = place(inner, sizes, stream)

	innerEnds := make([][]int32, len(sizes))
	for i, g := range group {
		for range min(inner[i], sizes[g]-1) {
			innerEnds[g] = append(innerEnds[g], int32(i))
		}
	}
	for _, ends := range innerEnds {
		links = append(links, match(ends, stream, func(i, j int32) bool { return i != j })...)
	}
	outer := match(outerEnds, stream, func(i, j int32) bool { return group[i] != group[j] })
	return append(links, outer...), len(outer), group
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
