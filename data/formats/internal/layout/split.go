package layout

import (
	"strings"

	"github.com/reweave/reweave/data/formats/internal/cell"
	"github.com/reweave/reweave/data/formats/internal/reading"
	"github.com/reweave/reweave/data/formats/internal/sheet"
)

// A cell may hold a list, such as the authors of a paper. The option split says what stands between its items.

// findLists returns the function that adds a row's pair. With the option split, it adds one for each item at the end
// whose column holds more lists. Without the option, findLists asks about a column that seems to hold some.
func findLists(s *sheet.Sheet, ends ...*column) (add func(*pairList, pair)) {
	listed, most := 0, -1
	for end, c := range ends {
		if c == nil {
			continue
		}
		checkLists(s, c)
		if n := holding(c.Cells, s.Split, 1); n > most {
			listed, most = end, n
		}
	}
	if !reading.Names(s.Split) {
		return (*pairList).add
	}
	s.Notef("split the lists in %s", ends[listed])
	return func(l *pairList, p pair) {
		items := appendItems(nil, p.ends[listed], s.Split)
		if items == nil { // the other end is still a node
			items = []string{""}
		}
		for _, p.ends[listed] = range items {
			l.add(p)
		}
	}
}

// holding counts the cells that hold a separator at least n times.
func holding(cells []string, separator string, n int) int {
	return cell.HowMany(cells, func(text string) bool { return strings.Count(text, sheet.SeparatorNamed(separator)) >= n })
}

// checkLists asks if names may be lists. Lists vary in length, and their items recur in other places, whereas a
// compound name such as chr1|7 always has the same parts. One of these signs is enough for a semicolon or a bar.
// Commas need both, since "Lee, Ann" is one name, and spaces count only between numbers.
func checkLists(s *sheet.Sheet, c *column) {
	isNumbers := func(text string) bool { return cell.IsDigits(strings.ReplaceAll(text, " ", "")) }
	for _, separator := range []string{";", "|", ",", "space"} {
		lists, long := holding(c.Cells, separator, 1), holding(c.Cells, separator, 2)
		if lists == 0 || s.Split != "" || s.Strict || separator == "space" && !c.Holds(isNumbers) {
			continue
		}
		vary := 2*lists > len(c.Cells) && long > 0 && long < len(c.Cells)
		recur := itemsRecur(c.Cells, separator)
		if vary && recur || (vary || recur) && separator != "," || c.Holds(isBracketed) {
			s.Ask("the cells of "+c.String()+" may be lists").
				If("each item of a list is a node", options{Split: separator}).
				If("each whole cell is a node", options{Split: reading.None})
		}
	}
}

// itemsRecur tells whether some item stands at different places in the lists.
func itemsRecur(cells []string, separator string) bool {
	place := map[string]int{}
	for _, text := range cells {
		for i, item := range appendItems(nil, text, separator) {
			if earlier, ok := place[item]; ok && earlier != i {
				return true
			}
			place[item] = i
		}
	}
	return false
}

func isBracketed(text string) bool {
	return strings.HasPrefix(text, "[") && strings.HasSuffix(text, "]")
}

// appendItems appends the items of a list, which may be written as Python or JSON writes one: ['a', 'b'].
// If there is no separator, the whole cell is one item.
func appendItems(items []string, list, separator string) []string {
	if !reading.Names(separator) && list != "" {
		return append(items, list)
	}
	padding := " \t\u00a0"
	if isBracketed(list) {
		padding += `[]'"`
	}
	for item := range strings.SplitSeq(list, sheet.SeparatorNamed(separator)) {
		if item = strings.Trim(item, padding); item != "" {
			items = append(items, item)
		}
	}
	return items
}
