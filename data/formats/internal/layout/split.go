package layout

import (
	"strings"

	"github.com/reweave/reweave/data/formats/internal/cell"
	"github.com/reweave/reweave/data/formats/internal/reading"
	"github.com/reweave/reweave/data/formats/internal/sheet"
)

// A cell may hold a list, such as the authors of a paper. The option split says what parts its items.

// findList returns which of two columns holds lists, as 0 or 1, or else -1.
// Without the option, it asks about a column that seems to.
func findList(s *sheet.Sheet, columns ...int) (int, error) {
	if reading.Names(s.Split) {
		which := 0
		if holding(s.Cells(columns[1]), s.Split, 1) > holding(s.Cells(columns[0]), s.Split, 1) || columns[0] < 0 {
			which = 1
		}
		s.Notef("split the lists in %s", s.Name(columns[which]))
		return which, nil
	}
	for _, column := range columns {
		if separator := listSeparator(s.Cells(column)); separator != "" && s.Split == "" && !s.Strict {
			return -1, reading.Ask("the cells of "+s.Name(column)+" may be lists",
				reading.If("each item of a list is a node", reading.Options{Split: separator}),
				reading.If("each whole cell is a node", reading.Options{Split: reading.None}))
		}
	}
	return -1, nil
}

// holding counts the cells that hold a separator at least n times.
func holding(cells []string, separator string, n int) int {
	separator = sheet.SeparatorNamed(separator)
	return cell.HowMany(cells, func(text string) bool { return strings.Count(text, separator) >= n })
}

// listSeparator returns what seems to part lists in some cells, or nothing. Lists vary in length, and their items
// recur in other places, whereas a compound id such as chr1|7 always has the same parts. One of these signs is enough
// for a semicolon or a bar. Commas need both, as in "Lee, Ann" they are part of a name, and spaces part only numbers.
func listSeparator(cells []string) string {
	for _, separator := range []string{";", "|", ",", "space"} {
		lists, long := holding(cells, separator, 1), holding(cells, separator, 2)
		vary := 2*lists > len(cells) && long > 0 && long < len(cells)
		switch {
		case lists == 0:
		case separator == "space" && !cell.IsDigits(strings.ReplaceAll(strings.Join(cells, ""), " ", "")):
		case separator == ",":
			if cell.All(cells, isBracketed) || vary && itemsRecur(cells, separator) {
				return separator
			}
		case vary || itemsRecur(cells, separator):
			return separator
		}
	}
	return ""
}

func isBracketed(text string) bool {
	return strings.HasPrefix(text, "[") && strings.HasSuffix(text, "]")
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
