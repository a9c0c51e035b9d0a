package layout

import (
	"fmt"
	"slices"
	"strings"

	"github.com/reweave/reweave/data/formats/internal/cell"
	"github.com/reweave/reweave/data/formats/internal/reading"
	"github.com/reweave/reweave/data/formats/internal/sheet"
	"github.com/reweave/reweave/internal/spell"
)

// A cell may hold a list, such as the authors of a paper. The option split says what parts its items.

// findList returns which of two columns holds lists, as 0 or 1, or else -1.
// Without the option, it asks about a column that seems to.
func findList(s *sheet.Sheet, columns ...int) (int, error) {
	if reading.Names(s.Split) {
		which := 0
		if countIn(s, columns[1], s.Split) > countIn(s, columns[0], s.Split) {
			which = 1
		}
		s.Notef("split the lists in column %s", spell.Quote(s.Option(columns[which])))
		return which, nil
	}
	for _, column := range columns {
		if separator := listSeparator(s, column); separator != "" && s.Split == "" && !s.Strict {
			return -1, reading.Ask(fmt.Sprintf("the cells of column %s may be lists", spell.Quote(s.Option(column))),
				reading.Proposal{Meaning: "each item of a list is a node", With: reading.Options{Split: separator}},
				reading.Proposal{Meaning: "each whole cell is a node", With: reading.Options{Split: reading.None}})
		}
	}
	return -1, nil
}

func countIn(s *sheet.Sheet, column int, separator string) int {
	n := 0
	for _, text := range s.Cells(column) {
		n += strings.Count(text, sheet.SeparatorNamed(separator))
	}
	return n
}

// listSeparator returns what seems to part lists in a column, or nothing.
func listSeparator(s *sheet.Sheet, column int) string {
	cells := s.Cells(column)
	areMany := func(test func(string) bool) bool { return 10*cell.HowMany(cells, test) > len(cells) }
	for _, separator := range []string{";", "|", ",", " and ", "space"} {
		holding := func(n int) func(string) bool {
			return func(text string) bool { return strings.Count(text, sheet.SeparatorNamed(separator)) >= n }
		}
		// A name seldom holds a semicolon or a bar. It may hold one comma, as "Lee, Ann" does, and many spaces.
		fits := areMany(holding(1))
		switch separator {
		case ",", " and ":
			fits = areMany(holding(2)) && !cell.All(cells, holding(2)) || fits && cell.All(cells, isBracketed)
		case "space":
			fits = fits && cell.All(cells, func(text string) bool { return cell.All(strings.Fields(text), cell.IsDigits) })
		}
		// A compound id, such as chr1|7, always has the same parts.
		varies := slices.ContainsFunc(cells, holding(2)) && !cell.All(cells, holding(2))
		if fits && (len(cells) < 3 || varies && (separator == ";" || separator == "|") || itemsRecur(cells, separator)) {
			return separator
		}
	}
	return ""
}

func isBracketed(text string) bool {
	return strings.HasPrefix(text, "[") && strings.HasSuffix(text, "]")
}

// timesIn returns the times in a cell. That has several if it is a list in brackets, as pandas writes one.
func timesIn(s *sheet.Sheet, text string) []string {
	if reading.Names(s.Split) && isBracketed(text) {
		return itemsOf(text, s.Split)
	}
	return []string{text}
}

// proposeListedArrivals proposes that each row is a cascade, with a list of nodes and a list of their times.
func proposeListedArrivals(s *sheet.Sheet) []reading.Proposal {
	columns := s.Besides()
	isList := func(i int) bool { return s.Holds(i, isBracketed) }
	isTime := func(i int) bool { return timeWords().MatchString(s.Heading(i)) }
	cascade := slices.IndexFunc(columns, func(i int) bool { return !isList(i) && couldNameRows(s, i) })
	node := slices.IndexFunc(columns, func(i int) bool { return isList(i) && !isTime(i) })
	time := slices.IndexFunc(columns, func(i int) bool { return isList(i) && isTime(i) })
	if min(cascade, node, time) < 0 {
		return nil
	}
	with := reading.Options{
		Cascade: s.Option(columns[cascade]), Node: s.Option(columns[node]), Time: s.Option(columns[time]), Split: ",",
	}
	return []reading.Proposal{{Meaning: "each row is a cascade, with lists of its nodes and their times", With: with}}
}

// itemsRecur tells whether some item stands at different places in the lists, as no part of a compound id does.
func itemsRecur(cells []string, separator string) bool {
	place := map[string]int{}
	for _, text := range cells {
		for i, item := range itemsOf(text, separator) {
			if earlier, ok := place[item]; ok && earlier != i {
				return true
			}
			place[item] = i
		}
	}
	return false
}

// itemsOf splits a list, which may be written as Python or JSON writes one: ['a', 'b'].
func itemsOf(list, option string) []string {
	padding := " \t\u00a0"
	if isBracketed(list) {
		list = list[1 : len(list)-1]
		padding += `'"`
	}
	var items []string
	for item := range strings.SplitSeq(list, sheet.SeparatorNamed(option)) {
		item = strings.Trim(item, padding)
		last := len(items) - 1
		switch {
		case last >= 0 && endsName(item) && !strings.HasSuffix(items[last], ".") && sheet.SeparatorNamed(option) == ",":
			items[last] += ", " + item
		case item != "":
			items = append(items, item)
		}
	}
	return items
}

var initials = reading.Pattern(`^(\p{Lu}\.[- ]?)+$`)

// endsName tells whether an item is only initials. They belong to the surname before, as in "Ash, A.B., Birch, C.".
func endsName(item string) bool { return strings.HasSuffix(item, ".") && initials().MatchString(item) }
