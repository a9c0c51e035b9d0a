// Package layout says what the rows of a file mean.
//
// A layout is one way in which people arrange links or arrivals in rows. Each
// has a name, which is its value of the option format, and a file of its own
// that says what evidence it needs. If exactly one layout is evident, the file
// is read. Otherwise the user is asked, with a proposal for each reading that
// might fit. Some layouts also check their result, and ask if it is in doubt.
// Start with [Read].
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

type layout struct {
	name string
	// evident tells whether the sheet shows this layout clearly enough to be read without asking.
	evident func(*sheet.Sheet) bool
	// propose lists the readings of this layout that might fit.
	propose func(*sheet.Sheet) []reading.Proposal
	read    func(*sheet.Sheet) (data.Value, error)
}

func never(*sheet.Sheet) bool { return false }

// networkLayouts lists the layouts of networks. The last has one link in each
// row. It needs the least evidence, and so yields to any other that is evident.
func networkLayouts() []layout {
	return []layout{
		{"baskets", never, proposeBaskets, readBaskets},
		{"adjlist", isAdjacencyList, proposeAdjacencyList, readAdjacencyList},
		{"matrix", isMatrix, proposeMatrix, readMatrix},
		{"csv", isEdgeList, proposeEdgeList, readEdgeList},
	}
}

// cascadeLayouts does the same for cascades.
func cascadeLayouts() []layout {
	return []layout{
		{"lines", never, proposeLines, readSheetAsLines}, // whose evidence is in the text, before there is a sheet
		{"matrix", never, proposeTimeMatrix, readTimeMatrix},
		{"panel", never, proposePanel, readPanel},
		{"csv", isArrivalList, proposeArrivalList, readArrivalList},
	}
}

// Read reads a sheet as the kind of value that was asked for, or else as the kind that it evidently is.
func Read(s *sheet.Sheet) (data.Value, error) {
	s.Kind = cmp.Or(s.Kind, evidentKind(s))
	layouts := networkLayouts()
	switch s.Kind {
	case data.KindTable:
		return readTable(s)
	case data.KindPartition:
		return readPartition(s)
	case data.KindCascades:
		layouts = cascadeLayouts()
	}
	chosen, err := choose(s, layouts)
	if err != nil {
		return nil, err
	}
	return chosen.read(s)
}

// choose returns the layout that the option format names, or else the only one that is evident.
func choose(s *sheet.Sheet, layouts []layout) (layout, error) {
	special, plain := layouts[:len(layouts)-1], layouts[len(layouts)-1]
	i := slices.IndexFunc(special, func(l layout) bool { return l.name == s.Format })
	switch {
	case i >= 0:
		return special[i], nil
	case s.Format == plain.name: // whose columns may still be in doubt
		special = nil
	case s.Format != "":
		return layout{}, fmt.Errorf("the layout %s cannot hold %s", s.Format, s.Kind)
	}
	evident := slices.DeleteFunc(slices.Clone(special), func(l layout) bool { return !l.evident(s) })
	switch {
	case len(evident) == 1:
		return evident[0], nil
	case len(evident) == 0 && plain.evident(s):
		return plain, nil
	}
	return layout{}, ask(s, whyUnclear(s), append(special, plain))
}

// evidentKind returns the kind that the options or the headings imply, or nothing for a network of either kind.
func evidentKind(s *sheet.Sheet) data.Kind {
	has := func(role sheet.Role, option string) bool { return option != "" || role.In(s.Headings) >= 0 }
	switch {
	case s.Declared == "bip" || s.Format == "baskets":
		return data.KindTwoMode
	case s.Source != "" || has(sheet.Source, "") && has(sheet.Target, ""):
		return ""
	case s.Cascade != "" || s.Time != "" || s.Format == "panel" || has(sheet.Cascade, "") && has(sheet.Time, ""):
		return data.KindCascades
	case has(sheet.Node, s.Node) && (s.Community != "" || s.Named("community") >= 0):
		return data.KindPartition
	}
	return ""
}

func whyUnclear(s *sheet.Sheet) string {
	switch {
	case s.Kind == data.KindCascades && listsLinks(s):
		return "its headings are those of a network"
	case s.Kind == data.KindCascades:
		return "cannot tell which cells hold the cascades, the nodes and the times"
	case listsArrivals(s):
		return "its headings are those of cascades"
	case s.Headings == nil && differInLength(s):
		return "its rows differ in length, so each may not be one link; quote any name that holds the separator"
	case len(s.Columns()) < 2:
		return "it has only one column, and a link needs two; see `separator` (--separator)"
	}
	return "cannot tell which cells hold the two ends of a link"
}

// ask returns the question for a sheet that could have any of these layouts.
func ask(s *sheet.Sheet, problem string, layouts []layout) error {
	// A row of another length is often the whole cause, so the question names the first.
	if err := s.Each(func([]string) error { return nil }); err != nil {
		problem = err.Error()
	}
	if s.Kind == data.KindCascades && s.Headings == nil && differInLength(s) && proposeLines(s) == nil {
		problem += `; if each line is one cascade, each node needs a time, as in "ann,100 bo,160"`
	}
	question := reading.Ask(problem)
	for _, l := range layouts {
		question.Proposals = append(question.Proposals, l.propose(s)...)
	}
	question.Open = []string{"source", "target"}
	if s.Kind == data.KindCascades {
		question.Open = []string{"cascade", "node", "time"}
	}
	if s.Kind == "" {
		question.Proposals = append(question.Proposals, reading.Proposal{Kind: data.KindCascades})
	}
	return question
}

var errNoRows = errors.New("the file has a header, but no rows")
