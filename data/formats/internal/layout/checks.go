package layout

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/data/formats/internal/cell"
	"github.com/reweave/reweave/data/formats/internal/ids"
	"github.com/reweave/reweave/data/formats/internal/reading"
	"github.com/reweave/reweave/data/formats/internal/sheet"
	"github.com/reweave/reweave/internal/disjoint"
	"github.com/reweave/reweave/internal/spell"
)

// A check asks if a reading makes no sense. It never chooses another, and none
// applies to a program's output. docs/formats.md lists them all.

// notByChance is how many different numbers it takes to show a pattern. Fewer, such as small weights, show one by chance.
const notByChance = 10

// checkLinkOrder checks columns that were taken in order: the rows are even, and no third column upsets the order.
func checkLinkOrder(s *sheet.Sheet, columns []int) error {
	if err := s.Uneven(); err != nil && s.Headings == nil && !s.Ordered {
		return askForEnds(s, err)
	}
	rest := s.Besides(columns...)
	if len(rest) == 0 || s.Ordered || s.Strict {
		return nil
	}
	a, b, third := columns[0], columns[1], rest[0]
	ask := func(problem string, ends ...int) error {
		if len(ends) != 2 {
			return askForEnds(s, s.Blame(errors.New(problem)))
		}
		return askForEnds(s, s.Blame(errors.New(problem)), reading.If("each row links "+s.Name(ends[0])+" to "+s.Name(ends[1]),
			reading.Options{Source: s.Option(ends[0]), Target: s.Option(ends[1])}))
	}
	switch {
	case describesLinks(s, a) || describesLinks(s, b) ||
		s.Holds(a, cell.IsUnixTime) && s.Holds(b, cell.IsNumber) && !s.Holds(b, cell.IsUnixTime):
		return ask("the first two columns do not both hold names", slices.DeleteFunc(s.Besides(), func(i int) bool {
			return describesLinks(s, i) || s.Holds(i, cell.IsUnixTime)
		})...)
	case couldBeEnd(s, a, b, third):
		return ask(s.Name(third) + " could as well hold an end of each link")
	case s.Unnamed() && holdsWords(s, third):
		return ask(s.Name(third)+" holds words, where weights are expected", a, b)
	case s.Holds(b, cell.IsValue) && s.Holds(third, cell.IsValue) && s.Kind != data.KindScores && s.Weight == "" &&
		(s.IsDistinct(a) && !s.Unnamed() || hasGap(s, b) && hasGap(s, third) && (hasGap(s, a) || holdsWords(s, a))):
		return ask("the rows could as well be those of a matrix", a, b)
	}
	return nil
}

// describesLinks tells whether a column holds dates or measurements, or has a heading such as year or type.
func describesLinks(s *sheet.Sheet, column int) bool {
	return s.Holds(column, cell.IsDate) || s.Mostly(column, isFraction) ||
		max(sheet.Time.In(s.Heading(column)), sheet.Remark.In(s.Heading(column))) >= 0
}

// couldBeEnd tells whether a third column suits a link's end as well as a or b does.
func couldBeEnd(s *sheet.Sheet, a, b, third int) bool {
	first, second, own := valuesIn(s, a), valuesIn(s, b), valuesIn(s, third)
	between := first.shared(second)
	switch {
	case slices.Contains(numberedColumns(s), third):
		return true
	case !holdsWords(s, third): // so the first column may count the rows, or be a time or a layer
		countsRows := sheet.IsSequence(s.Cells(a), "", 0) || sheet.IsSequence(s.Cells(a), "", 1)
		return len(own) >= notByChance && s.Holds(third, cell.IsDigits) &&
			(countsRows || 2*own.shared(second) > max(len(own), len(second), 4*between))
	case between > 0:
		return max(own.shared(first), own.shared(second)) > between
	}
	// Between two sets, a few words may give the type of a link. But in person, sex, club each person has one link.
	pairs := values{}
	for _, row := range s.Sample {
		pairs[sheet.At(row, a)+"\x00"+sheet.At(row, b)] = true
	}
	return len(own) > len(second) || len(pairs) == len(first) || own.shared(first)+own.shared(second) > 0
}

// checkWeights asks about a column with no heading whose numbers could be times.
func checkWeights(s *sheet.Sheet, column int) error {
	isYear := func(text string) bool { return len(text) == 4 && cell.IsDigits(text) && text > "1800" && text < "2100" }
	rises := s.Holds(column, cell.IsDigits) && slices.IsSortedFunc(s.Cells(column), ids.Compare) &&
		len(valuesIn(s, column)) >= notByChance
	if s.Strict || s.Ordered || s.Kind == data.KindScores || !rises && !s.Holds(column, cell.IsUnixTime) && !s.Holds(column, isYear) {
		return nil
	}
	return s.Blame(reading.Ask(s.Name(column)+" may hold weights or times",
		reading.If("they are times", reading.Options{Weight: reading.None}),
		reading.If("they are weights", reading.Options{Weight: s.Option(column)})))
}

// checkLinks asks if some rows may be no ties: they are negative, or every possible pair is listed.
func checkLinks(s *sheet.Sheet, v data.Value, weight int, unread []int) error {
	if s.Strict || s.Keep != "" || s.Weight != "" || s.Kind == data.KindScores {
		return nil
	}
	if weight >= 0 && hasNegativeWeights(v) {
		return askAboutSigns(s.Variable(weight) + " > 0")
	}
	varies := false
	for _, column := range unread {
		signs := valuesIn(s, column)
		varies = varies || len(signs) > 1
		switch {
		case maps.Equal(signs, values{"+": true, "-": true}):
			return askAboutSigns(s.Variable(column) + ` == "+"`)
		case signs["-1"] && signs.shared(values{"1": true, "0": true, "-1": true}) == len(signs):
			return askAboutSigns(s.Variable(column) + " > 0")
		}
	}
	if weight >= 0 || !varies || !listsAllPairs(v) {
		return nil
	}
	question := ask(s, errors.New("every possible pair is listed, so another column may say which are linked"), "weight")
	if len(unread) == 1 && s.Holds(unread[0], cell.IsNumber) {
		question.Answers = []reading.Answer{
			reading.If(s.Name(unread[0])+" is the weight, and 0 is no link", reading.Options{Weight: s.Option(unread[0])}),
		}
	}
	question.Answers = append(question.Answers, unweighted)
	question.Advice = "If a word marks the links, say so with `keep` (--keep), as in " + `vote == "yea".`
	return question
}

func hasNegativeWeights(v data.Value) bool {
	var links data.Links
	switch v := v.(type) {
	case *data.Network:
		links = v.Links
	case *data.TwoMode:
		links = v.Links
	}
	return slices.ContainsFunc(links.Weights, func(w float64) bool { return w < 0 })
}

func askAboutSigns(tie string) error {
	return reading.Ask("some links are negative, as enmities are, and no method here can use those",
		reading.If("only the positive links are ties", reading.Options{Keep: tie}),
		reading.If("every link is a tie", reading.Options{Weight: reading.None}))
}

// listsAllPairs tells whether all nodes are linked to each other, or all within separate groups such as the classes
// of a school. More links than nodes rule out mere pairs and triangles.
func listsAllPairs(v data.Value) bool {
	network, ok := v.(*data.Network)
	if !ok {
		t := v.(*data.TwoMode)
		return t.Links.Len() == t.First.Len()*t.Second.Len() && t.Links.Len() > t.First.Len()+t.Second.Len()
	}
	groups := disjoint.New[int32](network.Nodes.Len())
	for e, from := range network.Links.From {
		groups.Join(from, network.Links.To[e])
	}
	pairs := 0
	members := make([]int, network.Nodes.Len())
	for _, group := range groups.Labels() {
		pairs += members[group]
		members[group]++
	}
	if network.Directed {
		pairs *= 2
	}
	return network.Links.Len() == pairs && pairs > network.Nodes.Len()
}

// checkArrivalOrder checks columns that were taken in order: the time is a time, and the others are not.
// Nothing in the cells tells a cascade from a node, so under a header one of the two must be named.
func checkArrivalOrder(s *sheet.Sheet, columns []int, named bool) error {
	time := columns[2]
	looksLikeTimes := func(i int) bool {
		return s.Holds(i, cell.IsDate) || s.Holds(i, cell.IsUnixTime) || s.Mostly(i, isFraction)
	}
	switch {
	case s.Strict && s.Unnamed():
	case !s.Unnamed() && !named && s.Cascade != reading.None:
		return askForArrivals(s, unclear(s, "the cascades and the nodes"))
	case holdsWords(s, time), !looksLikeTimes(time) && s.Time == "" && slices.ContainsFunc(s.Besides(time), looksLikeTimes):
		return askForArrivals(s, s.Blame(fmt.Errorf("the times are expected in %s, but seem to be elsewhere", s.Name(time))))
	}
	return nil
}

// checkArrivals asks if the rows may not be arrivals. Cascades must share nodes and have several arrivals,
// unless an option or a heading has named them. And if nodes recur, no unread column may hold only 0 and 1.
func checkArrivals(s *sheet.Sheet, c *data.Cascades, unread []int) error {
	if s.Strict {
		return nil
	}
	recur := s.Summary.Merged > len(c.Node) || len(c.Node) == c.Len()*c.Nodes.Len() && c.Len() > 1
	for _, column := range unread {
		if recur && s.Keep == "" && maps.Equal(valuesIn(s, column), values{"0": true, "1": true}) {
			return reading.Ask(s.Name(column)+" may say which rows are arrivals",
				reading.If("1 marks an arrival", reading.Options{Keep: s.Variable(column) + " == 1"}),
				reading.If("every row is an arrival", reading.Options{Keep: "true"}))
		}
	}
	const problem = "most cascades have one arrival, or no node is in two"
	switch {
	case c.Len() < 3 || 2*len(c.Node) >= 3*c.Len() && len(c.Node) > c.Nodes.Len():
	case s.Cascade != "" || heads(s, sheet.Cascade):
		s.Doubtf(problem)
	default:
		return askForArrivals(s, s.Blame(fmt.Errorf("with the columns in order, %s", problem)))
	}
	return nil
}

// missingWords are what programs write for no value, and what could also be somebody's name.
var missingWords = []string{"NA", "N/A", "#N/A", "NaN", "nan", "NULL", "null", "None"}

// checkMissing asks about a name such as NA that is in more than two rows, and so would tie unrelated nodes together.
// Among codes of two letters, NA is Namibia. The ends refer to the set.
func checkMissing(s *sheet.Sheet, set *ids.Set, ends []int32) error {
	for _, word := range missingWords {
		if s.Strict || s.Missing != "" || !set.Has(word) {
			continue
		}
		node := set.Number(word)
		isCode := func(id string) bool { return len(id) == 2 && id[0] >= 'A' && id[0] <= 'Z' }
		if cell.HowMany(ends, func(end int32) bool { return end == node }) > 2 && !cell.All(set.Nodes().IDs, isCode) {
			return askAboutMissing(word)
		}
	}
	return nil
}

// checkFiller asks about a word or a code that may fill the cells that have nothing to hold.
func checkFiller(s *sheet.Sheet, cells []string) error {
	for _, filler := range slices.Concat(missingWords, strings.Fields("- . -1 9999 999 99 0")) {
		if !s.Strict && s.Missing == "" && slices.Contains(cells, filler) {
			return askAboutMissing(filler)
		}
	}
	return nil
}

func askAboutMissing(word string) error {
	return reading.Ask(spell.Quote(word)+" may stand for a missing value",
		reading.If(word+" stands for nothing", reading.Options{Missing: word}),
		reading.If(word+" means what it says", reading.Options{Missing: reading.None}))
}

// values is the set of what a column holds in the sample.
type values map[string]bool

func valuesIn(s *sheet.Sheet, column int) values {
	set := values{}
	for _, text := range s.Cells(column) {
		set[text] = true
	}
	return set
}

func (v values) shared(other values) int {
	return cell.HowMany(slices.Collect(maps.Keys(v)), func(text string) bool { return other[text] })
}

func holdsWords(s *sheet.Sheet, column int) bool { return s.Mostly(column, cell.IsWord) }

// hasGap tells whether a column of the sample has a cell that is empty, unknown or 0.
func hasGap(s *sheet.Sheet, column int) bool {
	return len(s.Cells(column)) < len(s.Sample) ||
		slices.ContainsFunc(s.Cells(column), func(text string) bool { return cell.IsUnknown(text) || cell.IsZero(cell.Unticked(text)) })
}

// isFraction tells whether a cell is a measurement. An id such as 2.0 is a whole number that pandas respelt.
func isFraction(text string) bool {
	return strings.ContainsAny(strings.TrimSuffix(text, ".0"), ".,") && cell.IsNumber(text)
}
