package views

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/reweave/reweave/views/tidy"
)

// Title is what a caption calls a figure or a table, which is one of all of a notebook's views.
//
// An id may give the number: fig-s1 is "Figure S1". The other figures are numbered in
// order or, if some ids give numbers, lettered, so that none takes the number of one in a paper.
func Title(all []tidy.View, view tidy.Exhibit) string {
	var unnumbered []tidy.Exhibit
	lettered := false
	for _, other := range all {
		switch other, ok := other.(tidy.Exhibit); {
		case !ok || other.Noun() != view.Noun():
		case numberOf(other) != "":
			lettered = true
		default:
			unnumbered = append(unnumbered, other)
		}
	}
	switch place := slices.Index(unnumbered, view); {
	case place < 0:
		return view.Noun() + " " + numberOf(view)
	case lettered:
		return view.Noun() + " " + strings.Repeat(string(rune('A'+place%26)), place/26+1)
	default:
		return view.Noun() + " " + strconv.Itoa(place+1)
	}
}

// numbered matches a noun and an id that gives a number, such as 4, 4b or s1 after fig- or table-.
var numbered = regexp.MustCompile(`^(?:Figure fig(?:ure)?|Table tab(?:le)?)-([^\d]?)(\d.*)`)

// numberOf is the number that an id gives, or empty.
func numberOf(view tidy.Exhibit) string {
	match := numbered.FindStringSubmatch(view.Noun() + " " + strings.ToLower(view.ID()))
	if match == nil {
		return ""
	}
	return strings.ToUpper(match[1]) + match[2]
}
