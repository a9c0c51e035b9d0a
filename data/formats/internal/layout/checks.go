package layout

import (
	"fmt"
	"maps"
	"slices"
	"strconv"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/data/formats/internal/cell"
	"github.com/reweave/reweave/data/formats/internal/ids"
	"github.com/reweave/reweave/data/formats/internal/reading"
	"github.com/reweave/reweave/data/formats/internal/sheet"
	"github.com/reweave/reweave/internal/spell"
)

// The checks here look at what a layout has read, and ask if it is unlikely to be what the file means.

// checkLinks asks about enmities that were read as ties, and about a list of all pairs that was read as links.
func checkLinks(s *sheet.Sheet, v data.Value, weight int, unused []int) error {
	graph, ok := v.(data.Graph)
	if !ok || s.Strict || s.Keep != "" || s.Weight != "" {
		return nil
	}
	if weight >= 0 && hasNegativeWeights(graph) {
		return askAboutSigns(s.Variable(weight) + " > 0")
	}
	for _, column := range unused {
		signs := valuesIn(s, column)
		switch {
		case len(signs) == 2 && signs["+"] && signs["-"]:
			return askAboutSigns(s.Variable(column) + ` == "+"`)
		case signs["-1"] && signs.shared(values{"1": true, "0": true, "-1": true}) == len(signs):
			return askAboutSigns(s.Variable(column) + " > 0")
		}
	}
	hasZeros := func(column int) bool { return s.Holds(column, cell.IsNumber) && valuesIn(s, column)["0"] }
	if weight < 0 && len(unused) > 0 && listsAllPairs(s, graph, slices.ContainsFunc(unused, hasZeros)) {
		return askWhichPairs(s, unused)
	}
	return nil
}

func linksOf(g data.Graph) data.Links {
	if t, ok := g.(*data.TwoMode); ok {
		return t.Links
	}
	return g.(*data.Network).Links
}

func hasNegativeWeights(g data.Graph) bool {
	return slices.ContainsFunc(linksOf(g).Weights, func(w float64) bool { return w < 0 })
}

func askAboutSigns(tie string) error {
	return reading.Ask("some links are negative, as enmities are, and no method here can use those",
		reading.Proposal{Meaning: "only the positive links are ties", With: reading.Options{Keep: tie}},
		reading.Proposal{Meaning: "every link is a tie, and weighs 1", With: reading.Options{Weight: reading.None}})
}

// listsAllPairs tells whether nearly every possible pair is listed, and none more than once each way.
// With inGroups, it is enough that all pairs are within separate groups, such as the classes of a school.
func listsAllPairs(s *sheet.Sheet, g data.Graph, inGroups bool) bool {
	const leastLinks = 10
	links := linksOf(g)
	if links.Len() < leastLinks || s.Summary.Merged > links.Len() {
		return false
	}
	network, ok := g.(*data.Network)
	if !ok {
		t := g.(*data.TwoMode)
		return min(t.First.Len(), t.Second.Len()) > 1 && 20*links.Len() >= 19*t.First.Len()*t.Second.Len()
	}
	pairs := data.PairIndex(network.Nodes.Len(), 0)
	if network.Directed {
		pairs *= 2
	}
	if complete := 20*links.Len() >= 19*pairs; complete || !inGroups {
		return complete
	}
	// In a complete group, each node has as many neighbours as the next.
	// More links than nodes rule out mere pairs and rings.
	out := data.NewAdjacency(network.Nodes.Len(), links, true)
	for e, from := range links.From {
		if out.Degree(from) != out.Degree(links.To[e]) {
			return false
		}
	}
	return links.Len() > network.Nodes.Len()
}

func askWhichPairs(s *sheet.Sheet, unused []int) error {
	const mostWords = 4
	numeric := slices.DeleteFunc(slices.Clone(unused), func(i int) bool { return !s.Holds(i, cell.IsNumber) })
	question := askForWeight(s, "every possible pair is listed, so another column may say which are linked", numeric)
	question.Open = []string{"weight", "keep"}
	var chosen []reading.Proposal
	for _, column := range unused {
		words := valuesIn(s, column)
		if slices.Contains(numeric, column) || len(words) > mostWords {
			continue
		}
		for _, word := range slices.Sorted(maps.Keys(words)) {
			chosen = append(chosen, proposeKeeping(s.Variable(column), word))
		}
	}
	question.Proposals = append(chosen, question.Proposals...)
	return question
}

// proposeKeeping proposes that one word in a column marks the links.
func proposeKeeping(variable, word string) reading.Proposal {
	literal := strconv.Quote(word)
	if truth := cell.Heading(word); truth == "true" || truth == "false" {
		literal = truth
	}
	return reading.Proposal{
		Meaning: fmt.Sprintf("%s marks a link", spell.Quote(word)),
		With:    reading.Options{Keep: variable + " == " + literal},
	}
}

// missingWords are what programs write for no value, and what could also be somebody's name.
var missingWords = []string{"NA", "N/A", "#N/A", "NaN", "nan", "NULL", "null", "None"}

// isAbsent tells whether a cell names no node.
func isAbsent(s *sheet.Sheet, id string) bool {
	return id == "" || id == s.Missing && id != reading.None
}

// checkMissing asks about a node such as NA that is a hub: it has far more links
// than any other, or its neighbours have no others. The sets number the two ends.
func checkMissing(s *sheet.Sheet, links data.Links, sets [2]*ids.Set) error {
	if s.Strict || s.Missing != "" {
		return nil
	}
	for _, word := range missingWords {
		for end, ends := range []data.Links{links, links.Reversed()} {
			if sets[end].Has(word) && isHub(ends, sets[end].Number(word)) && !areCodes(sets[end]) {
				return askAboutMissing(word)
			}
		}
	}
	return nil
}

func askAboutMissing(word string) error {
	return reading.Ask(fmt.Sprintf("%s appears so often that it may stand for a missing value", spell.Quote(word)),
		reading.Proposal{Meaning: word + " stands for nothing", With: reading.Options{Missing: word}},
		reading.Proposal{Meaning: word + " means what it says", With: reading.Options{Missing: reading.None}})
}

// isHub looks at the links that lead from a node.
func isHub(links data.Links, node int32) bool {
	out, in := map[int32]int{}, map[int32]int{}
	for e, from := range links.From {
		out[from]++
		in[links.To[e]]++
	}
	degree := out[node]
	onlyLinks := 0
	for e, from := range links.From {
		if from == node && in[links.To[e]] == 1 {
			onlyLinks++
		}
	}
	most := 0
	for other := range out {
		if other != node {
			most = max(most, out[other])
		}
	}
	return degree >= 3 && (5*onlyLinks >= 4*degree || degree > 2*most)
}

// areCodes tells whether all ids have two letters, as those of countries do, among which NA is Namibia.
func areCodes(set *ids.Set) bool {
	return cell.All(set.Nodes().IDs, func(id string) bool { return len(id) == 2 && id[0] >= 'A' && id[0] <= 'Z' })
}
