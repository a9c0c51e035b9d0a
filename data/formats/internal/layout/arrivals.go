package layout

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/data/formats/internal/cell"
	"github.com/reweave/reweave/data/formats/internal/reading"
	"github.com/reweave/reweave/data/formats/internal/sheet"
)

// A list of arrivals (csv) has one in each row:
//
//	cascade,node,time
//	flu,ann,3
//
// Its evidence is that options or headings leave one column for each role. With
// no headings the columns are in this order, unless another looks more like the time.

// arrivalColumns are the columns of a list of arrivals. The cascade is -1 if the file is one cascade.
type arrivalColumns struct{ cascade, node, time int }

func isArrivalList(s *sheet.Sheet) bool {
	_, evident, err := findArrivals(s)
	return evident || err != nil // reading then reports the error
}

func namedArrivalColumns(s *sheet.Sheet) ([]int, error) {
	return s.Find(
		sheet.Choice{Role: sheet.Cascade, Option: s.Cascade},
		sheet.Choice{Role: sheet.Node, Option: s.Node},
		sheet.Choice{Role: sheet.Time, Option: s.Time})
}

func listsLinks(s *sheet.Sheet) bool { return headsEnds(s) && sheet.Cascade.In(s.Headings) < 0 }

func findArrivals(s *sheet.Sheet) (c arrivalColumns, evident bool, err error) {
	found, err := namedArrivalColumns(s)
	if err != nil {
		return c, false, err
	}
	c = arrivalColumns{found[0], found[1], found[2]}
	if c.time < 0 && !s.Unnamed() {
		c.time = onlyTimeColumn(s, s.Besides(found...))
	}
	var open []*int
	for _, column := range []*int{&c.cascade, &c.node, &c.time} {
		if *column < 0 && (column != &c.cascade || s.Cascade != reading.None) {
			open = append(open, column)
		}
	}
	free := s.Besides(c.cascade, c.node, c.time)
	if len(open) == 0 || len(free) < len(open) {
		return c, len(open) == 0, nil
	}
	for i, column := range open {
		*column = free[i]
	}
	if !s.Unnamed() {
		return c, len(free) == 1 && !listsLinks(s), nil
	}
	looksLikeTime := func(i int) bool { return i != c.time && (holdsTimes(s, i) || holdsFractions(s, i)) }
	timeIsRivalled := !holdsTimes(s, c.time) && !risesInCascades(s, c) && slices.ContainsFunc(free, looksLikeTime)
	hasOtherShape := len(free) > len(open)+1 || len(free) > len(open) && differInLength(s)
	return c, !hasOtherShape && !timeIsRivalled && !holdsWords(s, c.time), nil
}

// risesInCascades tells whether many rows have the cascade of the row before, and a later time.
func risesInCascades(s *sheet.Sheet, c arrivalColumns) bool {
	rises := 0
	for i := 1; i < len(s.Sample) && c.cascade >= 0; i++ {
		before, row := s.Sample[i-1], s.Sample[i]
		earlier, _ := cell.Point.Number(sheet.At(before, c.time))
		later, _ := cell.Point.Number(sheet.At(row, c.time))
		if sheet.At(before, c.cascade) == sheet.At(row, c.cascade) && earlier < later {
			rises++
		}
	}
	return 2*rises >= len(s.Sample)
}

// onlyTimeColumn returns the only one of some columns that holds dates or, among three at most, numbers. Or else -1.
func onlyTimeColumn(s *sheet.Sheet, columns []int) int {
	holding := func(test func(string) bool) []int {
		return slices.DeleteFunc(slices.Clone(columns), func(i int) bool { return !s.Holds(i, test) })
	}
	if dates := holding(cell.IsDate); len(dates) == 1 {
		return dates[0]
	}
	if numbers := holding(cell.IsNumber); len(numbers) == 1 && len(s.Besides()) <= 3 {
		return numbers[0]
	}
	return -1
}

// proposeArrivalList proposes columns for the roles that are open.
func proposeArrivalList(s *sheet.Sheet) []reading.Proposal {
	const mostUnnamedColumns = 6 // wider rows with no header are lists or a matrix
	var proposals []reading.Proposal
	if listsLinks(s) {
		proposals = append(proposals, reading.Proposal{Kind: data.KindNetwork})
	}
	found, err := namedArrivalColumns(s)
	if err != nil || s.Headings == nil && s.Widest() > mostUnnamedColumns {
		return nil
	}
	if listed := proposeListedArrivals(s); listed != nil {
		return listed
	}
	propose := func(meaning, cascade string, node, time int) {
		with := reading.Options{Cascade: cascade, Node: s.Option(node), Time: s.Option(time)}
		proposals = append(proposals, reading.Proposal{Meaning: meaning, With: with})
	}
	times := likelyTimes(s, found)
	for i, time := range times {
		most := 2 // readings with this time
		if i == 0 {
			most = 4
		}
		readings := rankArrivalColumns(s, arrivalColumns{found[0], found[1], time})
		for _, c := range readings[:min(len(readings), most)] {
			meaning := fmt.Sprintf("each %s spreads from one %s to another", columnName(s, c.cascade), columnName(s, c.node))
			propose(meaning, s.Option(c.cascade), c.node, time)
		}
	}
	if len(times) > 0 && len(s.Besides()) <= 4 && !isRagged(s) {
		for _, node := range likelyIDs(s, found[1], times[0]) {
			if isDistinct(s, node) {
				propose("the whole file is one cascade", reading.None, node, times[0])
			}
		}
	}
	return proposals
}

// likelyTimes returns the time's column if that was found, or else the few free ones that look most like it.
func likelyTimes(s *sheet.Sheet, found []int) []int {
	const most = 3
	if found[2] >= 0 {
		return found[2:]
	}
	var times []int
	for _, test := range []func(*sheet.Sheet, int) bool{holdsTimes, namesTime, holdsFractions} {
		for _, column := range s.Besides(slices.Concat(times, found)...) {
			if test(s, column) {
				times = append(times, column)
			}
		}
	}
	if times == nil {
		times = slices.DeleteFunc(s.Besides(found...), func(i int) bool { return !s.Holds(i, cell.IsNumber) })
		slices.Reverse(times) // since the time usually comes last
	}
	return times[:min(len(times), most)]
}

var timeWords = reading.Pattern(`(?i)time|date|year|day|week|month`)

func namesTime(s *sheet.Sheet, column int) bool {
	return timeWords().MatchString(s.Heading(column)) && s.Holds(column, cell.IsQuantity)
}

// likelyIDs returns a role's column if that was found, or else those beside the time that could hold ids.
func likelyIDs(s *sheet.Sheet, found, time int) []int {
	const most = 24
	if found >= 0 {
		return []int{found}
	}
	columns := slices.DeleteFunc(s.Besides(time), func(i int) bool {
		return len(s.Cells(i)) == 0 || !couldHoldIDs(s, i) || namesTime(s, i)
	})
	return columns[:min(len(columns), most)]
}

// rankArrivalColumns fills in the cascade and the node in each way that could be right, the likeliest first.
func rankArrivalColumns(s *sheet.Sheet, known arrivalColumns) []arrivalColumns {
	var readings []arrivalColumns
	fit := map[arrivalColumns]float64{}
	for _, cascade := range likelyIDs(s, known.cascade, known.time) {
		for _, node := range likelyIDs(s, known.node, known.time) {
			if cascade != node && (len(s.Sample) < 3 || !determines(s, cascade, node)) {
				c := arrivalColumns{cascade, node, known.time}
				readings = append(readings, c)
				fit[c] = crossing(s, cascade, node)
			}
		}
	}
	// Two columns fit as well either way round, and those readings stay together.
	slices.SortStableFunc(readings, func(x, y arrivalColumns) int {
		return cmp.Or(cmp.Compare(fit[y], fit[x]), (x.cascade+x.node)-(y.cascade+y.node))
	})
	return readings
}

// crossing measures how far two columns behave as cascades and nodes do: each value has many
// partners, unlike a link or a remark, and few rows repeat a pair, unlike a rating or a language.
func crossing(s *sheet.Sheet, a, b int) float64 {
	pairs := float64(countPairs(s, a, b))
	partners := pairs / float64(max(1, len(valuesIn(s, a))+len(valuesIn(s, b))))
	unrepeated := pairs / float64(len(s.Sample))
	return partners * unrepeated * unrepeated
}
