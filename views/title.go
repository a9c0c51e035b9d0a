package views

import (
	"strconv"
	"strings"
	"unicode"

	"github.com/reweave/reweave/views/tidy"
)

// Title is what a caption calls a figure or a table, which is one of all of a notebook's views.
//
// An id may give the number: fig-s1 is "Figure S1". The other figures are numbered in
// order or, if some ids give numbers, lettered, so that none takes the number of one in a paper.
func Title(all []tidy.View, view tidy.Exhibit) string {
	kind := view.Noun()
	if number := numberIn(view.ID(), kind); number != "" {
		return kind + " " + number
	}
	place, unnumbered := 0, 0
	lettered := false
	for _, other := range all {
		switch other, ok := other.(tidy.Exhibit); {
		case !ok || other.Noun() != kind:
		case numberIn(other.ID(), kind) != "":
			lettered = true
		default:
			if other == view {
				place = unnumbered
			}
			unnumbered++
		}
	}
	if lettered {
		return kind + " " + strings.Repeat(string(rune('A'+place%26)), place/26+1)
	}
	return kind + " " + strconv.Itoa(place+1)
}

// numberIn finds a number such as 4, 4b or S1 after a prefix such as fig- or table-.
func numberIn(id, kind string) string {
	kind = strings.ToLower(kind)
	for _, prefix := range []string{kind[:3] + "-", kind + "-"} {
		number, ok := strings.CutPrefix(strings.ToLower(id), prefix)
		digit := strings.IndexFunc(number, unicode.IsDigit)
		if ok && (digit == 0 || digit == 1) {
			return strings.ToUpper(number[:digit]) + number[digit:]
		}
	}
	return ""
}
