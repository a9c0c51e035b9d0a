package layout

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/data/formats/internal/assemble"
	"github.com/reweave/reweave/data/formats/internal/cell"
	"github.com/reweave/reweave/data/formats/internal/ids"
	"github.com/reweave/reweave/data/formats/internal/reading"
	"github.com/reweave/reweave/data/formats/internal/sheet"
	"github.com/reweave/reweave/internal/disjoint"
	"github.com/reweave/reweave/internal/list"
	"github.com/reweave/reweave/internal/spell"
)

// A check asks if a reading makes no sense. It never chooses another, and none
// applies to a program's output. docs/formats.md lists them all.

// notByChance is how many different numbers it takes to show a pattern.
// Fewer, such as small weights, show one by chance.
const notByChance = 10

// checkLinkOrder checks the ends of links that were taken in order. The rows must be of one length. If there is
// a third column, the first two must hold names, and neither may it be an end nor the three a matrix.
func checkLinkOrder(s *sheet.Sheet, columns []*column) {
	a, b, third := columns[0], columns[1], cmp.Or(s.Besides(columns...)...)
	switch {
	case s.HasFixedOrder:
	case s.Uneven != nil:
		askForEnds(s, "the rows are uneven")
	case third == nil || s.Strict:
	case describesLinks(a) || describesLinks(b),
		a.Holds(cell.IsUnixTime) && holdsNumbers(b) && !b.Holds(cell.IsUnixTime):
		askForEnds(s, "the first two columns do not both hold names")
	case couldBeEnd(s, a, b, third):
		askForEnds(s, third.String()+" could as well hold an end of each link")
	case !b.Holds(cell.IsValue) || !third.Holds(cell.IsValue) || s.Kind == data.KindScores || s.Weight != "":
		// The last two columns cannot be the cells of a matrix.
	case a.IsDistinct() && !s.Unnamed(), // each row has a name of its own, as in a matrix
		b.HasGap() && third.HasGap() && (a.HasGap() || holdsWords(a)): // each column of numbers has a gap
		askForEnds(s, "the rows could as well be those of a matrix")
	}
}

// describesLinks tells whether a column holds dates or measurements, or has a heading such as year or type.
func describesLinks(c *column) bool {
	return holdsDates(c) || c.Mostly(isFraction) || max(sheet.Time.In(c.Heading), sheet.Property.In(c.Heading)) >= 0
}

// couldBeEnd tells whether a third column suits the end of a link as well as a or b does.
func couldBeEnd(s *sheet.Sheet, a, b, third *column) bool {
	first, second, own := a.Values(), b.Values(), third.Values()
	countsRows := sheet.CountsUp(a.Cells, "", 0) || sheet.CountsUp(a.Cells, "", 1)
	switch {
	case slices.Contains(numberedColumns(s), third):
		return true
	case describesLinks(third):
		return false
	case holdsWords(third) && s.Unnamed():
		// The words are types of link only if the first two columns share names, and the third shares none with the second.
		return shared(first, second) == 0 || shared(own, second) > 0
	case holdsWords(third):
		// Under a heading, the words are also taken for types if there are fewer of them than names at either end.
		return countsRows || shared(first, second) == 0 && len(own) >= min(len(first), len(second))
	}
	// Numbers may be names if the first column only counts the rows. They also may if the second column shares
	// most of its values with the third and far fewer with the first, which is then likely a time or a layer.
	return len(own) >= notByChance &&
		(countsRows || 2*shared(own, second) > max(len(own), len(second), 4*shared(first, second)))
}

// shared counts what two sorted lists both hold.
func shared(a, b []string) int {
	return cell.HowMany(a, func(text string) bool {
		_, found := slices.BinarySearch(b, text)
		return found
	})
}

// checkWeights asks about a column with no heading whose numbers could be times: years, Unix times, or ones that rise.
func checkWeights(s *sheet.Sheet, c *column) {
	isYear := func(text string) bool { return cell.IsCompactDate(text + "0101") }
	rises := c.Holds(cell.IsDigits) && slices.IsSortedFunc(c.Cells, ids.Compare) && len(c.Values()) >= notByChance
	mayBeTimes := rises || c.Holds(cell.IsUnixTime) || c.Holds(isYear)
	if mayBeTimes && !s.Strict && !s.HasFixedOrder && s.Kind != data.KindScores {
		s.Ask(c.String()+" may hold weights or times").
			If("they are times", options{Weight: reading.None}).
			If("they are weights", options{Weight: c.Option()})
	}
}

// saysWhichRows tells whether it is settled which rows or cells count.
func saysWhichRows(s *sheet.Sheet) bool {
	return s.Strict || s.Keep+s.Weight != "" || s.Kind == data.KindScores
}

// checkSigns asks about negative weights. The name is what the option keep calls a weight in this layout.
func checkSigns(s *sheet.Sheet, g *assemble.Graph, name string) {
	if !saysWhichRows(s) && slices.ContainsFunc(g.Links.Weights, math.Signbit) {
		s.Ask("some links are negative, as enmities are, and no method here can use those").
			If("only the positive links are ties", options{Keep: name + " > 0"}).
			If("every link is a tie", options{Weight: reading.None})
	}
}

// checkIgnored asks about an ignored column that may say which rows count. A column of signs may, and so may
// any that varies if the file lists every possible pair. If it has few values, the question offers each.
func checkIgnored(s *sheet.Sheet, ignored []*column, listsAll bool) {
	for _, c := range ignored {
		values := c.Values()
		isSign := slices.Contains([]string{"+ -", "-1 1", "-1 0 1"}, strings.Join(values, " "))
		if s.Err != nil || saysWhichRows(s) || len(values) < 2 || !isSign && !listsAll {
			continue
		}
		question := s.AskForColumns(c.String() + " may say which rows count")
		for _, value := range values {
			if !holdsNumbers(c) {
				value = strconv.Quote(value)
			}
			if len(values) <= 3 {
				question.If("only those with "+value+" do", options{Keep: c.Variable() + " == " + value})
			}
		}
		question.If("all rows do", options{Keep: "true"})
		question.Advice = "`keep` (--keep) takes any test of a row. " +
			"Among links, `weight` (--weight) drops those that weigh 0."
	}
}

// listsAllPairs tells whether all nodes are linked to each other, or all within separate groups such as the classes
// of a school. More links than nodes rule out mere pairs and triangles.
func listsAllPairs(g *assemble.Graph) bool {
	nodes, links := g.Nodes.Len(), g.Links.Len()
	if g.Second != nil {
		return links == nodes*g.Second.Len() && links > nodes+g.Second.Len()
	}
	groups := disjoint.New[int32](nodes)
	for e, from := range g.Links.From {
		groups.Join(from, g.Links.To[e])
	}
	pairs := 0
	members := make([]int, nodes)
	for _, group := range groups.Labels() {
		pairs += members[group]
		members[group]++
	}
	return (links == pairs || links == 2*pairs) && pairs > nodes
}

// checkArrivalOrder checks columns that were taken in order: the time is a time, and the others are not.
func checkArrivalOrder(s *sheet.Sheet, time *column) {
	if time == nil {
		return
	}
	holdsTimes := func(c *column) bool { return c.Holds(cell.IsDate) || c.Holds(cell.IsUnixTime) || c.Mostly(isFraction) }
	elsewhere := s.Time == "" && !holdsTimes(time) && slices.ContainsFunc(s.Besides(time), holdsTimes)
	if !s.Strict && (holdsWords(time) || elsewhere) {
		askForArrivals(s, "the times are expected in "+time.String()+", but seem to be elsewhere")
	}
}

// checkArrivals asks if the rows may not be arrivals. If nodes are listed at every time or in every cascade, a column
// of 0 and 1 may mark the real ones. Cascades should also share nodes and have several arrivals. If they do not,
// it asks, or only warns if an option or a heading has named their column.
func checkArrivals(s *sheet.Sheet, c *data.Cascades, ignored []*column) {
	arrivals := len(c.Node)
	marks := list.Only(ignored, holdsBits)
	checkIgnored(s, marks, s.Summary.Merged > arrivals || arrivals == c.Len()*c.Nodes.Len() && c.Len() > 1)
	const problem = "most cascades have one arrival, or no node is in two"
	switch {
	case s.Strict || c.Len() < 3 || 2*arrivals >= 3*c.Len() && arrivals > c.Nodes.Len():
	case s.Cascade != "" || s.Heads(sheet.Cascade):
		s.Doubtf(problem)
	default:
		askForArrivals(s, "with the columns in order, "+problem)
	}
}

// missingWords are what programs write for no value, and what could also be somebody's name.
var missingWords = strings.Fields("NA N/A #N/A NaN nan NULL null None")

// twoLetterCode matches the codes of countries and states.
var twoLetterCode = reading.Pattern(`^[A-Z][A-Z0-9]$`)

// checkMissing asks about a name such as NA that is in more than two pairs, and so would tie unrelated nodes together.
// Among codes of two capitals, NA is one more: that of Namibia, say.
func checkMissing(s *sheet.Sheet, l *pairList) {
	for end, numbers := range [][]int32{l.Links.From, l.Links.To} {
		for _, word := range missingWords {
			if !l.sets[end].Has(word) {
				continue
			}
			node := l.sets[end].Number(word)
			uses := cell.HowMany(numbers, func(n int32) bool { return n == node })
			if uses > 2 && !cell.All(l.sets[end].Nodes().IDs, twoLetterCode().MatchString) {
				askAboutMissing(s, word)
			}
		}
	}
}

// checkFiller asks about a filler: a word or a code, such as NA or 999, that stands in cells with nothing to hold.
func checkFiller(s *sheet.Sheet, cells []string) {
	for _, filler := range slices.Concat(missingWords, strings.Fields("- . -1 9999 999 99 0")) {
		if slices.Contains(cells, filler) {
			askAboutMissing(s, filler)
		}
	}
}

func askAboutMissing(s *sheet.Sheet, word string) {
	if !s.Strict && s.Missing == "" {
		s.Ask(spell.Quote(word)+" may stand for a missing value").
			If(word+" stands for nothing", options{Missing: word}).
			If(word+" means what it says", options{Missing: reading.None})
	}
}

func holdsWords(c *column) bool   { return c.Mostly(cell.IsWord) }
func holdsNumbers(c *column) bool { return c.Holds(cell.IsNumber) }
func holdsDates(c *column) bool   { return c.Holds(cell.IsDate) && !c.Holds(cell.IsClock) }

// holdsBits tells whether a column has no other numbers than 0 and 1. A stray word is a fault, which reading reports.
func holdsBits(c *column) bool {
	isOther := func(text string) bool { return cell.IsNumber(text) && !cell.IsBit(text) }
	return !c.Mostly(func(text string) bool { return !cell.IsBit(text) }) && !slices.ContainsFunc(c.Cells, isOther)
}

// isFraction tells whether a cell is a measurement. A name such as 2.0 is a whole number that pandas respelt.
func isFraction(text string) bool {
	return strings.ContainsAny(strings.TrimSuffix(text, ".0"), ".,") && cell.IsNumber(text)
}
