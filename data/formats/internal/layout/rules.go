// Package layout says what the rows of a file mean.
//
// A layout is one way in which people arrange links or arrivals in rows. Each has
// a name, which is its value of the option format, and a file that reads it.
// The first of five rules that applies chooses the layout and its columns:
//
//  1. the options, and then a format's signature;
//  2. known headings, whatever other columns there are;
//  3. a matrix: names along both edges and numbers within, or a bare square of numbers;
//  4. two or three columns, in their documented order;
//  5. otherwise, a question.
//
// The checks in checks.go may turn a reading into a question, but never into
// another reading, so more rows never change what a file means. Start with [Read].
package layout

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/data/formats/internal/reading"
	"github.com/reweave/reweave/data/formats/internal/sheet"
)

// Read reads a sheet as the kind of value that was asked for, or else as the kind that it declares.
func Read(s *sheet.Sheet) (data.Value, error) {
	s.Kind = cmp.Or(s.Kind, declaredKind(s))
	switch s.Kind {
	case data.KindTable:
		return readTable(s)
	case data.KindPartition:
		return readPartition(s)
	case data.KindCascades:
		return readCascades(s)
	}
	return readLinks(s)
}

// declaredKind returns the kind that the options, the format or the headings imply, or nothing for a network.
func declaredKind(s *sheet.Sheet) data.Kind {
	switch {
	case s.Declared == "bip" || s.Format == "baskets":
		return data.KindTwoMode
	case s.Source != "" || headsLinks(s):
		return ""
	case s.Cascade != "" || s.Time != "" || s.Format == "panel" || heads(s, sheet.Cascade) && heads(s, sheet.Time):
		return data.KindCascades
	case (s.Node != "" || heads(s, sheet.Node)) && (s.Community != "" || s.Named("community") >= 0):
		return data.KindPartition
	}
	return ""
}

// readLinks applies the rules to a network, a two-mode network or scores.
func readLinks(s *sheet.Sheet) (data.Value, error) {
	columns, err := s.Find(sheet.Source, sheet.Target, sheet.Weight)
	if err != nil {
		return nil, err
	}
	isList := s.Format != "" || s.Declared != "" || s.Ordered || s.Source+s.Target != "" || reading.Names(s.Weight)
	switch {
	// 1. The options, and then a signature.
	case s.Format == "matrix":
		return readMatrix(s)
	case s.Format == "adjlist", !isList && isAdjacencyList(s):
		return readAdjacencyList(s)
	case s.Format == "baskets":
		return readBaskets(s)
	case s.Format != "" && s.Format != "csv":
		return nil, fmt.Errorf("the layout %s cannot hold links", s.Format)

	// 2. Known headings, or options in their place.
	case min(columns[0], columns[1]) >= 0 && (s.Source+s.Target != "" || headsLinks(s)):
		return readEdgeList(s, columns)
	case !isList && headsArrivals(s):
		return nil, reading.OtherKind(data.KindCascades)

	// 3. A matrix.
	case !isList && isMatrix(s):
		return readMatrix(s)
	}

	// 4. Two or three columns, in order.
	count := len(s.Besides())
	if count < 3 && s.Weight == "" { // so a heading such as value is an end's
		columns[2] = -1
	}
	if count > 2 && s.Source+s.Target == "" { // one known heading is not enough: a paper's Source is no link's
		columns[0], columns[1] = -1, -1
	}
	if (count <= 3 || s.Ordered) && fillInOrder(s, columns[:2], columns[2]) {
		if err := checkLinkOrder(s, columns); err != nil {
			return nil, err
		}
		return readEdgeList(s, columns)
	}

	// 5. A question.
	return nil, askForEnds(s, unclear(s, "the two ends of a link"))
}

// readCascades applies the rules to cascades. No rule finds a matrix of times, since nothing shows which way round it is.
func readCascades(s *sheet.Sheet) (data.Value, error) {
	if s.Format == "matrix" {
		return readTimeMatrix(s)
	}
	columns, err := s.Find(sheet.Cascade, sheet.Node, sheet.Time)
	if err != nil {
		return nil, err
	}
	needed := columns
	if s.Cascade == reading.None {
		needed = columns[1:]
	}
	switch {
	// 1. The options.
	case s.Format == "panel":
		return readPanel(s, columns[1:])
	case s.Format != "" && s.Format != "csv":
		return nil, fmt.Errorf("the layout %s cannot hold cascades", s.Format)

	// 2. Known headings, or options in their place.
	case slices.Min(needed) >= 0:
		return readArrivalList(s, columns)
	case headsLinks(s) && columns[0] < 0:
		return nil, reading.OtherKind(data.KindNetwork)
	}

	// 4. Three columns, in order.
	named := max(columns[0], columns[1]) >= 0
	if len(s.Besides()) == len(needed) && fillInOrder(s, needed) {
		if err := checkArrivalOrder(s, columns, named); err != nil {
			return nil, err
		}
		return readArrivalList(s, columns)
	}

	// 5. A question.
	return nil, askForArrivals(s, unclear(s, "the cascades, the nodes and the times"))
}

// fillInOrder gives each role that has no column the next free one, and reports whether there were enough.
func fillInOrder(s *sheet.Sheet, columns []int, taken ...int) bool {
	for i, column := range columns {
		if column >= 0 {
			continue
		}
		free := s.Besides(slices.Concat(columns, taken)...)
		if len(free) == 0 {
			return false
		}
		columns[i] = free[0]
	}
	return true
}

func heads(s *sheet.Sheet, role sheet.Role) bool { return role.In(s.Headings...) >= 0 }

// headsLinks tells whether known headings name both ends of a link. id1 and id2 do not if there is also an id3.
func headsLinks(s *sheet.Sheet) bool {
	target := s.Heading(max(0, sheet.Target.In(s.Headings...)))
	hasThird := sheet.Stem(target) != target && slices.Contains(s.Headings, sheet.Stem(target)+"3")
	return heads(s, sheet.Source) && heads(s, sheet.Target) && !hasThird
}

// headsArrivals tells whether the headings are those of cascades. With user, item and time, they may be two-mode links.
func headsArrivals(s *sheet.Sheet) bool {
	return heads(s, sheet.Time) && (s.Named("cascade") >= 0 || s.Kind == data.KindNetwork && heads(s, sheet.Cascade))
}

var errNoRows = errors.New("the file has a header, but no rows")
