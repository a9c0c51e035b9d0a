package generate

import (
	"math"
	"slices"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/internal/random"
	"github.com/reweave/reweave/stages"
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
	var pairs []pair
	for g, size := range groups {
		pairs = appendGroup(pairs, &stream, len(group), size, p)
		group = append(group, slices.Repeat([]int32{int32(g)}, size)...)
	}
	moved := int(math.Round((1 - mu) * float64(len(pairs))))
	if moved > between {
		return nil, noRoom(moved, between)
	}
	random.Shuffle(&stream, pairs)
	taken := make(map[pair]struct{}, moved)
	for len(taken) < moved {
		if i, j := stream.IntN(len(group)), stream.IntN(len(group)); group[i] != group[j] {
			pairs[len(taken)] = newPair(i, j) // if it is a repeat, the next draw replaces it
			taken[newPair(i, j)] = struct{}{}
		}
	}
	slices.Sort(pairs)
	links := data.Links{From: make([]int32, len(pairs)), To: make([]int32, len(pairs))}
	for e, ends := range pairs {
		links.From[e], links.To[e] = int32(ends>>32), int32(ends)
	}
	ids := data.Numbered(2 * len(group)).IDs
	first, second := data.Nodes{IDs: ids[:len(group):len(group)], Groups: group}, data.Nodes{IDs: ids[len(group):], Groups: group}
	return &data.TwoMode{First: first, Second: second, Links: links}, nil
}

// pair packs the two ends of a link, so that links sort as numbers.
type pair uint64

func newPair(i, j int) pair { return pair(i)<<32 | pair(j) }

// appendGroup takes each of a group's size² pairs with probability p. It skips
// from one success to the next, so that sparse groups cost only their links.
func appendGroup(pairs []pair, stream *random.Stream, first, size int, p float64) []pair {
	if p == 0 {
		return pairs
	}
	logMiss := math.Log1p(-p)
	for at := -1.0; ; {
		at += 1 + math.Floor(math.Log(1-stream.Float64())/logMiss)
		if at >= float64(size*size) {
			return pairs
		}
		pairs = append(pairs, newPair(first+int(at)/size, first+int(at)%size))
	}
}

// checkPlanted also returns the number of pairs between groups.
func checkPlanted(groups []int, p, mu float64) (int, error) {
	if len(groups) == 0 || slices.Min(groups) < 1 {
		return 0, stages.Blame("groups", "needs one or more sizes, each at least 1")
	}
	if !(p >= 0 && p <= 1 && mu >= 0 && mu <= 1) {
		return 0, stages.Blame("p", "p and mu must lie between 0 and 1, not %g and %g", p, mu)
	}
	nodes, within := 0, 0
	for _, size := range groups {
		if size > maxNodes/2-nodes {
			return 0, stages.Blame("groups", "the sizes add up to more than the limit of %d nodes a side; lower them", maxNodes/2)
		}
		nodes, within = nodes+size, within+size*size
	}
	links, between := p*float64(within), nodes*nodes-within
	if links > maxLinks {
		return 0, stages.Blame("groups", "these sizes make about %.0f links, over the limit of %d; lower them, or p", links, maxLinks)
	}
	if moved := int(math.Round((1 - mu) * links)); moved > between {
		return 0, noRoom(moved, between)
	}
	return between, nil
}

func noRoom(moved, between int) error {
	return stages.Blame("mu", "about %d links must move, but there are only %d pairs between groups; raise mu, lower p or add a group",
		moved, between)
}
