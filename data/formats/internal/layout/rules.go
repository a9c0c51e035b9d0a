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
	"slices"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/data/formats/internal/reading"
	"github.com/reweave/reweave/data/formats/internal/sheet"
)

type (
	column  = sheet.Column
	options = reading.Options
)

// Read reads a sheet as the kind of value that was asked for, or else as the kind that it declares.
func Read(s *sheet.Sheet) data.Value {
	s.Kind = cmp.Or(s.Kind, declaredKind(s))
	switch {
	case s.Err != nil:
	case s.Kind == data.KindTable:
		return readTable(s)
	case len(s.Besides()) == 0:
		s.Failf("there are no columns of data")
	case s.Kind == data.KindPartition:
		return readPartition(s)
	case s.Kind == data.KindCascades:
		return readCascades(s)
	default:
		return readLinks(s)
	}
	return nil
}

// declaredKind returns the kind that the options, the format or the headings imply, or nothing for a network.
func declaredKind(s *sheet.Sheet) data.Kind {
	switch {
	case s.Declared == "bip" || s.Format == "baskets":
		return data.KindTwoMode
	case s.Format != "panel" && (s.Source != "" || headsLinks(s)):
	case s.Cascade+s.Time != "" || s.Format == "panel" || s.Heads(sheet.Cascade) && s.Heads(sheet.Time):
		return data.KindCascades
	case (s.Node != "" || s.Heads(sheet.Node)) && (s.Community != "" || s.Named("community") != nil):
		return data.KindPartition
	}
	return ""
}

// readLinks applies the rules to a network, a two-mode network or scores.
func readLinks(s *sheet.Sheet) data.Value {
	columns := s.Find(sheet.Source, sheet.Target, sheet.Weight)
	endsChosen := s.Source+s.Target != ""
	isList := s.Format+s.Declared != "" || s.HasFixedOrder || endsChosen || reading.Names(s.Weight)
	switch {
	// 1. The options, and then a signature.
	case s.Format == "matrix":
		return readMatrix(s)
	case s.Format == "adjlist", s.Format == "baskets", !isList && isAdjacencyList(s):
		return readLists(s)

	// 2. Known headings, or options in their place.
	case s.Format == "panel", !isList && !headsLinks(s) && headsArrivals(s):
		s.Require(data.KindCascades)
	case !slices.Contains(columns[:2], nil) && (endsChosen || headsLinks(s)):
		return readEdgeList(s, columns)

	// 3. A matrix.
	case !isList && isMatrix(s):
		return readMatrix(s)
	}

	// 4. Two or three columns, in order.
	count := len(s.Besides())
	if count < 3 && s.Weight == "" { // both columns are ends, even if one is headed value
		columns[2] = nil
	}
	if count > 2 && !endsChosen { // one known heading is not enough, since Source may mean a paper's journal
		clear(columns[:2])
	}
	if (count <= 3 || s.HasFixedOrder) && fillInOrder(s, columns, 2) {
		checkLinkOrder(s, columns)
		return readEdgeList(s, columns)
	}

	// 5. A question.
	askForEnds(s, unclear(s, "the two ends of a link"))
	return nil
}

// readCascades applies the rules to cascades. Rule 3 does not apply, since nothing shows which way round a matrix is.
func readCascades(s *sheet.Sheet) data.Value {
	if s.Format == "matrix" { // this comes first, since the option cascade may then be row, which is no column
		return readTimeMatrix(s)
	}
	columns := s.Find(sheet.Cascade, sheet.Node, sheet.Time)
	needed := columns
	if s.Cascade == reading.None {
		needed = columns[1:]
	}
	if s.Time == reading.None || columns[2] == nil && len(s.Besides(columns...)) == 0 { // no column is left for times
		needed = needed[:len(needed)-1]
	}
	switch {
	// 1. The options.
	case s.Format == "panel":
		return readPanel(s, columns[1:])
	case s.Format != "" && s.Format != "csv":
		s.Failf("the layout %s cannot hold cascades", s.Format)

	// 2. Known headings, or options in their place.
	case !slices.Contains(needed, nil):
		return readArrivalList(s, columns)
	case headsLinks(s) && columns[0] == nil:
		s.Require(data.KindNetwork)
	}

	// 4. Three columns, in order. Nothing in the cells tells a cascade from a node, so a header must name one of them.
	isOrdered := s.Unnamed() || cmp.Or(columns[:2]...) != nil || s.Cascade == reading.None
	if isOrdered && len(s.Besides()) == len(needed) && fillInOrder(s, needed, len(needed)) {
		checkArrivalOrder(s, columns[2])
		return readArrivalList(s, columns)
	}

	// 5. A question.
	askForArrivals(s, unclear(s, "the cascades, the nodes and the times"))
	return nil
}

// fillInOrder gives the next free column to each of the first n roles that has none. It tells if there were enough.
func fillInOrder(s *sheet.Sheet, columns []*column, n int) bool {
	for _, free := range s.Besides(columns...) {
		if i := slices.Index(columns[:n], nil); i >= 0 {
			columns[i] = free
		}
	}
	return !slices.Contains(columns[:n], nil)
}

// headsLinks tells whether known headings name both ends of a link. id1 and id2 do not if there is also an id3.
func headsLinks(s *sheet.Sheet) bool {
	target := sheet.Target.In(s.Headings...)
	return target >= 0 && s.Heads(sheet.Source) && s.Named(sheet.Stem(s.Headings[target])+"3") == nil
}

// headsArrivals tells whether the headings are those of cascades. With user, item and time, they may be two-mode links.
func headsArrivals(s *sheet.Sheet) bool {
	return s.Heads(sheet.Time) && (s.Named("cascade") != nil || s.Kind == data.KindNetwork && s.Heads(sheet.Cascade))
}
