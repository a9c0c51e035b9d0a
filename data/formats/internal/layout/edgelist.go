package layout

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/data/formats/internal/cell"
	"github.com/reweave/reweave/data/formats/internal/reading"
	"github.com/reweave/reweave/data/formats/internal/sheet"
	"github.com/reweave/reweave/internal/spell"
)

// edgeList says how to read an edge list (csv), which has one link in each row. A column is -1 if there is none.
//
//	source,target,weight
//	ann,bo,2
type edgeList struct {
	*sheet.Sheet
	source, target, weight int
	labels                 [2]int
	direction              int // Gephi's Type, which calls each link Directed or Undirected
	list                   int // 0 if the sources are lists, 1 if the targets are
	mark                   cell.Mark
}

// readEdgeList reads the columns of sources, targets and weights. A row with one end alone is a node with no links.
func readEdgeList(s *sheet.Sheet, columns []int) (data.Value, error) {
	e := &edgeList{Sheet: s, source: columns[0], target: columns[1], weight: columns[2], direction: -1}
	if err := e.prepare(); err != nil {
		return nil, err
	}
	parts, err := sheet.ReadParts(s, e.read)
	if err != nil {
		return nil, err
	}
	links := parts[0]
	for _, part := range parts[1:] {
		links.addAll(part)
	}
	unread := s.Besides(e.source, e.target, e.weight, e.labels[0], e.labels[1], e.direction)
	s.NoteIgnored(unread)
	if e.weight < 0 && s.Weight == "" && slices.ContainsFunc(unread, func(i int) bool { return s.Holds(i, cell.IsNumber) }) {
		s.Notef("`weight` (--weight) makes a column the weight")
	}
	s.Tally("took %s with one end as a node alone", links.lone, "row")
	v, err := links.value(s)
	if err != nil {
		return nil, err
	}
	return v, checkLinks(s, v, e.weight, unread)
}

func (e *edgeList) prepare() (err error) {
	if err := e.Filter(); err != nil {
		return err
	}
	e.Ragged = e.Headings == nil && e.Source != "" && e.Target != ""
	e.Summary.Ends = [2]string{strings.Clone(e.Heading(e.source)), strings.Clone(e.Heading(e.target))}
	e.labels = [2]int{e.Named("source_label"), e.Named("target_label")}
	saysDirected := func(text string) bool { return strings.HasSuffix(cell.Heading(text), "directed") }
	if i := e.Named("type"); i >= 0 && slices.ContainsFunc(e.Cells(i), saysDirected) {
		e.direction = i
	}
	// With no header, the last of three columns is the weight. Among more, no weight is guessed.
	rest := e.Besides(e.source, e.target)
	hasThird := len(rest) == 1 && rest[0] > max(e.source, e.target) || len(rest) > 1 && e.Ordered
	if e.Weight == "" && e.Unnamed() && hasThird && slices.ContainsFunc(e.Cells(rest[0]), cell.IsNumber) {
		e.weight = rest[0]
		if err := checkWeights(e.Sheet, e.weight); err != nil {
			return err
		}
	}
	switch {
	case e.weight >= 0:
		e.mark, err = e.Mark(e.weight)
		if err != nil {
			return err
		}
	case e.Kind == data.KindScores:
		return ask(e.Sheet, e.Blame(errors.New("no known heading says which column holds the scores")), "weight")
	}
	e.NoteRoles([]int{e.source, e.target, e.weight}, sheet.Source, sheet.Target, sheet.Weight)
	e.list, err = findList(e.Sheet, e.source, e.target)
	return err
}

func (e *edgeList) read(rows sheet.Rows, capacity int) (*linkList, error) {
	links := newLinkList(e.Sheet, capacity, e.weight >= 0)
	declaresArcs := e.Declared == "asym"
	err := rows(func(row []string) error {
		next := link{ends: [2]string{sheet.At(row, e.source), sheet.At(row, e.target)}}
		next.labels = [2]string{sheet.At(row, e.labels[0]), sheet.At(row, e.labels[1])}
		next.arc = declaresArcs || e.direction >= 0 && strings.EqualFold(row[e.direction], "directed")
		weight := sheet.At(row, e.weight)
		if next.ends[0] == "" || next.ends[1] == "" {
			links.add(&next)
			return checkLoneNode(row, next.ends[0]+next.ends[1], weight)
		}
		if e.weight >= 0 {
			var ok bool
			next.weight, ok = e.mark.Number(weight)
			if !ok && !isAbsent(e.Sheet, next.ends[0]) && !isAbsent(e.Sheet, next.ends[1]) {
				_, err := e.mark.Parse(weight)
				return reading.Ask("the weight "+err.Error(), unweighted)
			}
		}
		if e.list < 0 {
			links.add(&next)
			return nil
		}
		for _, item := range itemsOf(next.ends[e.list], e.Split) {
			next.ends[e.list] = item
			links.add(&next)
		}
		return nil
	})
	links.flush()
	return links, err
}

// isAbsent tells whether a cell names no node.
func isAbsent(s *sheet.Sheet, id string) bool {
	return id == "" || id == s.Missing && id != reading.None
}

func checkLoneNode(row []string, id, weight string) error {
	switch {
	case id == "" || weight != "":
		return errors.New("the link lacks its source or its target")
	case cell.Width(row) == 1 && (strings.ContainsAny(id, ",;\t\u00a0") || strings.HasPrefix(id, "# ")):
		return fmt.Errorf("the row %s is not separated like the others", spell.Quote(id))
	}
	return nil
}

var unweighted = reading.If("every row is a link, and no column is its weight", reading.Options{Weight: reading.None})
