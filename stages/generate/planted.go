package generate

import (
	"cmp"
	"math"
	"slices"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/internal/random"
	"github.com/reweave/reweave/stages"
	"github.com/reweave/reweave/stages/internal/graphs"
)

// PlantedTwoMode draws the benchmark of Wu, Gu, Qiu and Yang (2017), in our
// reading. Both sets are split into groups of the given sizes, which
// Nodes.Groups records. Each pair within a group is linked with probability p.
// Then a share 1 − mu of the links, to the nearest whole number, move to
// distinct uniform pairs between groups. The second set's ids follow the first's.
func PlantedTwoMode(groups []int, p, mu float64, seed uint64) (*data.TwoMode, error) {
	between, err := checkPlanted(groups, p, mu)
	if err != nil {
		return nil, err
	}
	stream := random.New(seed)
	var group []int32
	var links []graphs.Pair
	for g, size := range groups {
		links = appendGroup(links, &stream, len(group), size, p)
		group = append(group, slices.Repeat([]int32{int32(g)}, size)...)
	}
	moving := int(math.Round((1 - mu) * float64(len(links))))
	if moving > between {
		return nil, noRoom(moving, between)
	}
	random.Shuffle(&stream, links)
	n := len(group)
	var taken graphs.PairSet
	taken.Reset(moving)
	for moved := 0; moved < moving; {
		link := graphs.Pair{From: int32(stream.IntN(n)), To: int32(stream.IntN(n))}
		if group[link.From] != group[link.To] && taken.Add(link) {
			links[moved] = link
			moved++
		}
	}
	ids := data.Numbered(2 * n).IDs
	return &data.TwoMode{
		First:  plantedNodes(ids[:n:n], group),
		Second: plantedNodes(ids[n:], group),
		Links:  sortedLinks(links, n),
	}, nil
}

// plantedNodes records the groups, also as the attribute planted. That is text, since its numbers are only names.
func plantedNodes(ids []string, group []int32) data.Nodes {
	names := data.Numbered(int(slices.Max(group)) + 1).IDs
	attribute := data.Column{Name: "planted", IsText: true, Texts: names, Index: group}
	return data.Nodes{IDs: ids, Groups: group, Attributes: []data.Column{attribute}}
}

// sortedLinks lists the links in order of their ends, so that their order tells nothing of how they were drawn.
func sortedLinks(links []graphs.Pair, nodes int) data.Links {
	sorted := data.Links{From: make([]int32, len(links)), To: make([]int32, len(links))}
	for e, link := range links {
		sorted.From[e], sorted.To[e] = link.From, link.To
	}
	rows := data.NewAdjacency(nodes, sorted, false)
	for i := range int32(nodes) {
		slices.Sort(rows.Neighbours(i))
		for e := rows.Start[i]; e < rows.Start[i+1]; e++ {
			sorted.From[e] = i
		}
	}
	sorted.To = rows.To
	return sorted
}

// appendGroup takes each of a group's size² pairs with probability p. It skips
// from one success to the next, so that sparse groups cost only their links.
func appendGroup(links []graphs.Pair, stream *random.Stream, first, size int, p float64) []graphs.Pair {
	if p == 0 {
		return links
	}
	logMiss := math.Log1p(-p)
	at := -1.0
	for {
		at += 1 + math.Floor(math.Log(1-stream.Float64())/logMiss)
		if at >= float64(size*size) {
			return links
		}
		links = append(links, graphs.Pair{From: int32(first + int(at)/size), To: int32(first + int(at)%size)})
	}
}

// checkPlanted also returns the number of pairs between groups.
func checkPlanted(groups []int, p, mu float64) (int, error) {
	if len(groups) == 0 || slices.Min(groups) < 1 {
		return 0, stages.Blame("groups", "needs one or more sizes, each at least 1")
	}
	if err := cmp.Or(checkShare("p", p), checkShare("mu", mu)); err != nil {
		return 0, err
	}
	var nodes, within int
	for _, size := range groups {
		if size > maxNodes/2-nodes {
			return 0, stages.Blame("groups", "the sizes add up to more than the limit of %d nodes a side; lower them",
				maxNodes/2)
		}
		nodes += size
		within += size * size
	}
	links := p * float64(within)
	if links > maxLinks {
		return 0, stages.Blame("groups", "these sizes make about %.0f links, over the limit of %d; lower them, or p",
			links, maxLinks)
	}
	between := nodes*nodes - within
	moving := int(math.Round((1 - mu) * links))
	if moving > between {
		return 0, noRoom(moving, between)
	}
	return between, nil
}

func checkShare(param string, share float64) error {
	if share >= 0 && share <= 1 {
		return nil
	}
	return stages.Blame(param, "must lie between 0 and 1, not %g", share)
}

func noRoom(moving, between int) error {
	return stages.Blame("mu", "about %d links must move, but there are only %d pairs between groups; "+
		"raise mu, lower p or add a group", moving, between)
}
