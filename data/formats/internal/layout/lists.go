package layout

import (
	"errors"
	"slices"
	"strconv"
	"strings"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/data/formats/internal/cell"
	"github.com/reweave/reweave/data/formats/internal/ids"
	"github.com/reweave/reweave/data/formats/internal/reading"
	"github.com/reweave/reweave/data/formats/internal/sheet"
)

// Two layouts have a list of any length in each row. In an adjacency list
// (adjlist) a node is followed by its neighbours:
//
//	ann bo cy
//	bo cy
//
// In baskets a row holds the members of one event, which has no name.

// isAdjacencyList looks for that format's signature: there is no header, each node starts exactly one row, and either
// the rows differ in length or every mention is returned. A file that starts like a weighted link never has it.
func isAdjacencyList(s *sheet.Sheet) bool {
	first := slices.IndexFunc(s.Sample, func(row []string) bool { return cell.Width(row) > 2 })
	if s.Headings != nil || s.Strict || s.Kind == data.KindTwoMode || first < 0 || !s.IsDistinct(0) ||
		cell.Width(s.Sample[first]) == 3 && cell.IsNumber(s.Sample[first][2]) {
		return false
	}
	var heads, all ids.Set
	var forth, back []uint64 // each mention as a pair of numbers, and the pair that would return it
	err := s.Rows(func(row []string) error {
		if n := heads.Len(); int(heads.Number(headOf(row[0]))) != n {
			return errRepeatedHead
		}
		head := uint64(all.Number(headOf(row[0])))
		for _, id := range row[1:max(1, cell.Width(row))] {
			neighbour := uint64(all.Number(id))
			forth = append(forth, head<<32|neighbour)
			back = append(back, neighbour<<32|head)
		}
		return nil
	})
	if err != nil || all.Len() > heads.Len() {
		return false
	}
	if slices.ContainsFunc(s.Sample, func(row []string) bool { return cell.Width(row) != cell.Width(s.Sample[0]) }) {
		return true
	}
	slices.Sort(forth)
	slices.Sort(back)
	return slices.Equal(forth, back) && len(slices.Compact(forth)) == len(back) && len(back) > heads.Len()
}

// headOf drops the colon that may follow the node that starts a row.
func headOf(text string) string { return strings.TrimSuffix(text, ":") }

var errRepeatedHead = errors.New("a node starts two rows")

// numberedColumns returns the first columns whose headings differ only in their number, as Friend1 and Friend2 do.
func numberedColumns(s *sheet.Sheet) []int {
	for i, heading := range s.Headings {
		stem := sheet.Stem(heading)
		isNumbered := func(column int) bool { return sheet.Stem(s.Heading(column)) == stem && s.Heading(column) != stem }
		if stem != "" && isNumbered(i) && isNumbered(i+1) && !s.Unnamed() {
			return slices.DeleteFunc(s.Columns(), func(column int) bool { return !isNumbered(column) })
		}
	}
	return nil
}

func readAdjacencyList(s *sheet.Sheet) (data.Value, error) {
	s.Summary.Format += ", adjacency list"
	head, err := s.Chosen(sheet.Source)
	if err != nil {
		return nil, err
	}
	heads := []int{head}
	if !fillInOrder(s, heads) {
		return nil, errNoRows
	}
	return readLists(s, heads[0], numberedColumns(s))
}

func readBaskets(s *sheet.Sheet) (data.Value, error) {
	if s.Kind != data.KindTwoMode {
		return nil, reading.OtherKind(data.KindTwoMode)
	}
	s.Summary.Format += ", one event a row"
	column, err := s.Chosen(sheet.Source)
	switch {
	case err != nil:
		return nil, err
	case column >= 0:
		return readLists(s, -1, []int{column})
	}
	return readLists(s, -1, numberedColumns(s))
}

// readLists links the head of each row to its members or, if head is -1, the members to the row's number.
// The members are in the given columns or, if there are none, in all the others.
func readLists(s *sheet.Sheet, head int, columns []int) (data.Value, error) {
	if err := s.Filter(); err != nil {
		return nil, err
	}
	if columns != nil {
		s.NoteIgnored(s.Besides(append(columns, head)...))
	}
	skipsIndex := s.IsIndex(0)
	membersOf := func(members, row []string) []string {
		for i, text := range row {
			switch _, listed := slices.BinarySearch(columns, i); {
			case i == head || text == "" || columns != nil && !listed || i == 0 && skipsIndex:
			case reading.Names(s.Split):
				members = append(members, itemsOf(text, s.Split)...)
			default:
				members = append(members, text)
			}
		}
		return members
	}
	var members []string
	for _, row := range s.Sample { // nothing but a filler ends a row twice
		members = membersOf(members[:0], row)
		if last := len(members) - 1; last > 0 && (members[last] == members[last-1] || cell.IsMissing(members[last])) {
			if err := checkFiller(s, members[last:]); err != nil {
				return nil, err
			}
		}
	}
	links := newLinkList(s, s.Capacity, false)
	rows := 0
	s.Ragged = true
	err := s.Each(func(row []string) error {
		rows++
		id := headOf(sheet.At(row, head))
		if head >= 0 {
			if id == "" {
				return errors.New("the row does not start with a node")
			}
			links.add(&link{ends: [2]string{id, ""}}) // which may have no neighbours
		}
		members = membersOf(members[:0], row)
		for _, member := range members {
			if head < 0 {
				links.add(&link{ends: [2]string{member, strconv.Itoa(rows)}})
			} else {
				links.add(&link{ends: [2]string{id, member}})
			}
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	links.flush()
	return links.value(s)
}
