package layout

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/data/formats/internal/cell"
	"github.com/reweave/reweave/data/formats/internal/ids"
	"github.com/reweave/reweave/data/formats/internal/sheet"
)

// Two layouts have a list of any length in each row. In an adjacency list
// (adjlist) a node, which we call the row's head, is followed by its neighbours:
//
//	ann bo cy
//	bo cy
//
// In baskets a row holds the members of one event, which is known by the row's number.

// isAdjacencyList looks for that layout's signature: the rows differ in length, and each node heads exactly one.
// A file that starts like a weighted link never has it, since its first rows alone would be read as such.
func isAdjacencyList(s *sheet.Sheet) bool {
	first := slices.IndexFunc(s.Sample, func(row []string) bool { return cell.Width(row) > 2 })
	if s.Headings != nil || s.Strict || s.Kind == data.KindTwoMode || first < 0 ||
		!isRagged(s) || !s.First().IsDistinct() ||
		cell.Width(s.Sample[first]) == 3 && cell.IsNumber(s.Sample[first][2]) {
		return false
	}
	var heads, all ids.Set
	rows := 0
	for _, row := range s.Rows {
		rows++
		heads.Number(withoutColon(row[0]))
		for _, name := range row[:cell.Width(row)] {
			all.Number(withoutColon(name))
		}
	}
	return heads.Len() == rows && all.Len() == rows
}

func isRagged(s *sheet.Sheet) bool {
	return slices.ContainsFunc(s.Sample, func(row []string) bool { return cell.Width(row) != cell.Width(s.Sample[0]) })
}

// withoutColon drops the colon that may follow a row's head.
func withoutColon(head string) string { return strings.TrimSuffix(head, ":") }

// numberedColumns returns the first columns whose headings differ only in their number, as Friend1 and Friend2 do.
func numberedColumns(s *sheet.Sheet) []*column {
	for i, heading := range s.Headings {
		stem := sheet.Stem(heading)
		if heading != stem && sheet.Stem(sheet.At(s.Headings, i+1)) == stem && !s.Unnamed() {
			return slices.DeleteFunc(s.Besides(), func(c *column) bool { return c.Index < i || sheet.Stem(c.Heading) != stem })
		}
	}
	return nil
}

// readLists reads an adjacency list or baskets. The option source names the column of heads, or of whole baskets.
// If some columns are numbered, only those hold the lists.
func readLists(s *sheet.Sheet) data.Value {
	head := s.Chosen(sheet.Source)
	listed := numberedColumns(s)
	if s.Format == "baskets" {
		s.Require(data.KindTwoMode)
		s.Summary.Format += ", one event a row"
		if head != nil {
			head, listed = nil, []*column{head}
		}
	} else {
		s.Summary.Format += ", adjacency list"
		head = cmp.Or(head, s.Besides()[0])
	}
	if listed == nil {
		listed = s.Besides()
	}
	s.NoteColumns(append(listed, head))
	isListed := make([]bool, len(s.Columns))
	for _, c := range listed {
		isListed[c.Index] = c != head
	}
	s.AllowsLongRows = true
	rows := 0
	var members []string
	l := readPairs(s, 1, false, func(l *pairList, row []string) error {
		rows++
		members = members[:0]
		for i, text := range row {
			if i >= len(isListed) || isListed[i] {
				members = appendItems(members, text, s.Split)
			}
		}
		p, end := pair{ends: [2]string{1: strconv.Itoa(rows)}}, 0
		if head != nil {
			p, end = pair{ends: [2]string{withoutColon(head.In(row))}}, 1
			if err := checkLoneNode(row, p.ends[0], ""); err != nil {
				return err
			}
			l.add(p) // the head is a node even if it has no neighbours
		}
		for _, p.ends[end] = range members {
			l.add(p)
		}
		// If the last member repeats the one before it, or is a word such as NA, it may only fill out the row.
		if last := len(members) - 1; last > 0 && (members[last] == members[last-1] || cell.IsMissing(members[last])) {
			checkFiller(s, members[last:])
		}
		return nil
	})
	return l.Value()
}
