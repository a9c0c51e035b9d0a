package layout

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/data/formats/internal/cell"
	"github.com/reweave/reweave/data/formats/internal/reading"
	"github.com/reweave/reweave/data/formats/internal/sheet"
	"github.com/reweave/reweave/internal/spell"
)

// An edge list (csv) has one link in each row:
//
//	source,target,weight
//	ann,bo,2
//
// Its evidence is that options or headings name both ends, or that there are
// only two columns for them, or that no other column rivals the first two and
// the rows could not as well be those of a matrix.

// linkColumns are the columns of an edge list. The weight is -1 if there is none.
type linkColumns struct{ source, target, weight int }

func isEdgeList(s *sheet.Sheet) bool {
	_, evident, err := findEnds(s)
	return evident || err != nil // reading then reports the error
}

// findEnds returns the likeliest columns of a link's two ends, and whether they are evident.
func findEnds(s *sheet.Sheet) (c linkColumns, evident bool, err error) {
	found, err := s.Find(
		sheet.Choice{Role: sheet.Source, Option: s.Source},
		sheet.Choice{Role: sheet.Target, Option: s.Target},
		sheet.Choice{Role: sheet.Weight, Option: s.Weight})
	if err != nil {
		return c, false, err
	}
	c = linkColumns{found[0], found[1], found[2]}
	if c.source >= 0 && c.target >= 0 {
		return c, s.Source != "" || s.Target != "" || headsEnds(s), nil
	}
	if s.Source == "" && s.Target == "" && listsArrivals(s) {
		return c, false, nil
	}
	switch free := s.Besides(c.weight); {
	case len(free) < 2 && s.Weight == "":
		c.weight = -1
	case len(free) > 2: // one heading alone is then no evidence: a paper's Source is not a link's
		if s.Source == "" {
			c.source = -1
		}
		if s.Target == "" {
			c.target = -1
		}
	}
	free := s.Besides(c.source, c.target, c.weight)
	for _, end := range []*int{&c.source, &c.target} {
		if *end >= 0 {
			continue
		}
		if len(free) == 0 {
			return c, false, nil
		}
		*end, free = free[0], free[1:]
	}
	return c, len(free) == 0 || s.Declared != "" || areUnrivalled(s, c.source, c.target, free), nil
}

// headsEnds tells whether headings name the two ends of a link. id1 and id2 do not if there is also an id3.
func headsEnds(s *sheet.Sheet) bool {
	source, target := sheet.Source.In(s.Headings), sheet.Target.In(s.Headings)
	isThird := func(column int) bool { return areSiblings(s, target, column) }
	return source >= 0 && target >= 0 && !slices.ContainsFunc(s.Besides(source, target), isThird)
}

// listsArrivals tells whether the headings are those of cascades.
func listsArrivals(s *sheet.Sheet) bool {
	return sheet.Time.In(s.Headings) >= 0 &&
		(s.Named("cascade") >= 0 || s.Kind == data.KindNetwork && sheet.Cascade.In(s.Headings) >= 0)
}

// areUnrivalled tells whether columns a and b hold the ends of links, and the others only describe them.
func areUnrivalled(s *sheet.Sheet, a, b int, others []int) bool {
	isEnd := func(column int) bool {
		heading := s.Heading(column)
		measures := s.Holds(column, cell.IsNumber) && slices.ContainsFunc(s.Cells(column), isFraction)
		return couldHoldIDs(s, column) && !measures && !sheet.Relation.Heads(heading) && !sheet.Time.Heads(heading)
	}
	namesThing := func(column int) bool { return sheet.NamesThing(s.Heading(column)) }
	switch {
	case len(others) > 3 || len(others) > 2 && !s.Unnamed(), // too few of the cells would be read
		!isEnd(a) || !isEnd(b),
		couldBeCounts(s, a, b, others),
		s.Unnamed() && holdsTimes(s, a) && !holdsTimes(s, b) && !holdsWords(s, b), // the time comes first
		s.Headings == nil && (differInLength(s) || len(others) > 1 && isRagged(s)),
		!s.Unnamed() && areSiblings(s, b, others[0]):
		return false
	case namesThing(a) && namesThing(b) && !slices.ContainsFunc(others, namesThing),
		reading.Names(s.Split) && (countIn(s, a, s.Split) > 0 || countIn(s, b, s.Split) > 0):
		return true
	}
	return !slices.ContainsFunc(others, func(other int) bool { return rivals(s, other, a, b) }) &&
		!listsRecords(s, a, b, others)
}

// couldBeCounts tells whether the rows could be those of a narrow matrix. That has
// zeros everywhere, whereas links seldom have both a hub called 0 and weights of 0.
func couldBeCounts(s *sheet.Sheet, a, b int, others []int) bool {
	isSparse := func(column int) bool { return 10*cell.HowMany(s.Cells(column), cell.IsZero) > len(s.Sample) }
	return !s.Strict && s.Kind != data.KindScores && s.Weight == "" &&
		s.Holds(a, cell.IsNumber) && (isSparse(a) || isSparse(b)) && slices.ContainsFunc(others, isSparse)
}

// rivals tells whether a column could as well be an end as a or b.
func rivals(s *sheet.Sheet, column, a, b int) bool {
	own := valuesIn(s, column)
	if !holdsWords(s, column) { // small numbers, such as weights, are ids by chance
		return len(own) >= 10 && max(overlap(s, column, a), overlap(s, column, b)) > max(0.5, 2*overlap(s, a, b))
	}
	if 5*own.shared(valuesIn(s, a, b)) >= len(own) {
		return true
	}
	// Words may give the type of a link. They must then have fewer values than the ends, and neither
	// end may be a mere property of the other, as the second column is in person, gender, event.
	return !shareNodes(s, a, b) && (len(own) > len(valuesIn(s, b)) || determines(s, a, b) || determines(s, b, a))
}

// shareNodes tells whether two columns evidently name one set of nodes.
func shareNodes(s *sheet.Sheet, a, b int) bool {
	return s.Kind != data.KindTwoMode && overlap(s, a, b) > 0
}

// listsRecords tells whether each row seems to describe its first cell, with whole numbers, rather than a link.
func listsRecords(s *sheet.Sheet, a, b int, others []int) bool {
	if len(s.Sample) < 3 || !isDistinct(s, a) || holdsWords(s, b) {
		return false
	}
	if !s.Unnamed() {
		return !shareNodes(s, a, b)
	}
	const notByChance = 20
	countsRows := sheet.IsSequence(s.Cells(a), "", 0) || sheet.IsSequence(s.Cells(a), "", 1)
	last := others[len(others)-1]
	return (len(others) > 1 || countsRows && len(s.Sample) >= notByChance && len(valuesIn(s, last)) >= notByChance) &&
		s.Holds(last, cell.IsDigits) && !holdsTimes(s, last)
}

// findWeight returns the column of weights in a sheet with no headings.
// That is the first free one after either end, if it has numbers.
func findWeight(s *sheet.Sheet, c linkColumns) (int, error) {
	free := slices.DeleteFunc(s.Besides(c.source, c.target), func(i int) bool { return i < min(c.source, c.target) })
	if len(free) == 0 || !slices.ContainsFunc(s.Cells(free[0]), cell.IsNumber) {
		return -1, nil
	}
	if !s.ThirdIsWeight && s.Kind != data.KindScores && mayBeTimes(s, free[0]) {
		return -1, reading.Ask(fmt.Sprintf("column %d may hold weights or times", free[0]+1),
			reading.Proposal{Meaning: "they are times", With: reading.Options{Weight: reading.None}},
			reading.Proposal{Meaning: "they are weights", With: reading.Options{Weight: s.Option(free[0])}})
	}
	return free[0], nil
}

// mayBeTimes tells whether a column holds Unix times, or years, or many whole numbers that never fall.
func mayBeTimes(s *sheet.Sheet, column int) bool {
	const many = 20
	isYear := func(text string) bool { return len(text) == 4 && cell.IsDigits(text) && text > "1800" && text < "2100" }
	counts := s.Holds(column, cell.IsDigits) && rises(s, column)
	return s.Holds(column, cell.IsUnixTime) || s.Holds(column, isYear) || counts && len(valuesIn(s, column)) >= many
}

// proposeEdgeList proposes the likeliest pairs of columns: those that name the same nodes, and then those of words.
func proposeEdgeList(s *sheet.Sheet) []reading.Proposal {
	const mostColumns, mostPairs = 12, 4
	var proposals []reading.Proposal
	if listsArrivals(s) {
		proposals = append(proposals, reading.Proposal{Kind: data.KindCascades})
	}
	columns := slices.DeleteFunc(s.Besides(), func(i int) bool {
		return !couldHoldIDs(s, i) || len(s.Sample) > 2 && len(valuesIn(s, i)) == 1
	})
	columns = columns[:min(len(columns), mostColumns)]
	type pair struct {
		a, b int
		fit  float64
	}
	fit := func(column int) float64 {
		switch {
		case holdsWords(s, column) || sheet.NamesThing(s.Heading(column)):
			return 0.1
		case holdsTimes(s, column):
			return -0.5
		}
		return 0
	}
	var pairs []pair
	for i, a := range columns {
		for _, b := range columns[i+1:] {
			p := pair{a, b, fit(a) + fit(b)}
			if s.Kind != data.KindTwoMode { // a few shared values, such as 0 and 1, say little
				p.fit += overlap(s, a, b) * float64(min(len(valuesIn(s, a)), len(valuesIn(s, b))))
			}
			if listSeparator(s, b) != "" { // authors come before their papers
				p.a, p.b = b, a
			}
			pairs = append(pairs, p)
		}
	}
	slices.SortStableFunc(pairs, func(x, y pair) int { return cmp.Compare(y.fit, x.fit) })
	most := mostPairs
	if couldBeLists(s) { // any pair would then leave most of the cells unread
		most = 1
	}
	for _, p := range pairs[:min(len(pairs), most)] {
		proposals = append(proposals, reading.Proposal{
			Meaning: fmt.Sprintf("each row links its %s to its %s", columnName(s, p.a), columnName(s, p.b)),
			With:    reading.Options{Source: s.Option(p.a), Target: s.Option(p.b)},
		})
	}
	return proposals
}

func columnName(s *sheet.Sheet, column int) string {
	if s.Heading(column) == "" {
		return fmt.Sprintf("cell %d", column+1)
	}
	return spell.Quote(s.Heading(column))
}
