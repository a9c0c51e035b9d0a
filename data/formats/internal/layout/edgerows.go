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

// edgeRows says how to read the rows of an edge list. A column is -1 if there is none.
type edgeRows struct {
	*sheet.Sheet
	linkColumns
	labels    [2]int
	direction int // Gephi's Type, which calls each link Directed or Undirected
	list      int // 0 if the sources are lists, 1 if the targets are
	mark      cell.Mark
}

// readEdgeList reads one link from each row. A row with one end alone is a node with no links.
func readEdgeList(s *sheet.Sheet) (data.Value, error) {
	rows, err := newEdgeRows(s)
	if err != nil {
		return nil, err
	}
	parts, err := sheet.ReadParts(s, rows.read)
	if err != nil {
		return nil, err
	}
	links := parts[0]
	for _, part := range parts[1:] {
		links.addAll(part)
	}
	unused := s.Besides(rows.source, rows.target, rows.weight, rows.labels[0], rows.labels[1], rows.direction)
	s.NoteIgnored(unused)
	holdsNumbers := func(column int) bool { return s.Holds(column, cell.IsNumber) }
	if rows.weight < 0 && s.Weight == "" && slices.ContainsFunc(unused, holdsNumbers) {
		s.Notef("`weight` (--weight) makes a column the weight")
	}
	s.Tally("took %s with one end as a node alone", links.lone, "row")
	if err := checkMissing(s, links.graph.Links, links.sets); err != nil {
		return nil, err
	}
	v, err := links.value(s)
	if err != nil {
		return nil, err
	}
	return v, checkLinks(s, v, rows.weight, unused)
}

func newEdgeRows(s *sheet.Sheet) (*edgeRows, error) {
	columns, _, err := findEnds(s)
	if err != nil {
		return nil, err
	}
	rows := &edgeRows{Sheet: s, linkColumns: columns, direction: -1}
	if err := s.Filter(); err != nil {
		return nil, err
	}
	s.Ragged = s.Headings == nil && s.Source != "" && s.Target != ""
	s.Summary.Ends = [2]string{strings.Clone(s.Heading(rows.source)), strings.Clone(s.Heading(rows.target))}
	rows.labels = [2]int{s.Named("source_label"), s.Named("target_label")}
	saysDirected := func(text string) bool { return strings.HasSuffix(cell.Heading(text), "directed") }
	if i := s.Named("type"); i >= 0 && slices.ContainsFunc(s.Cells(i), saysDirected) {
		rows.direction = i
	}
	if s.Weight == "" && s.Unnamed() {
		rows.weight, err = findWeight(s, columns)
		if err != nil {
			return nil, err
		}
	}
	if rows.weight < 0 && s.Kind == data.KindScores {
		return nil, askForWeight(s, "no column holds scores", s.Besides(rows.source, rows.target))
	}
	if rows.weight >= 0 {
		rows.mark, err = s.Mark(rows.weight)
		if err != nil {
			return nil, err
		}
	}
	s.NoteRoles([]int{rows.source, rows.target, rows.weight}, sheet.Source, sheet.Target, sheet.Weight)
	rows.list, err = findList(s, rows.source, rows.target)
	return rows, err
}

func (e *edgeRows) read(rows sheet.Rows, capacity int) (*linkList, error) {
	links := newLinkList(e.Sheet, capacity, e.weight >= 0)
	err := rows(func(row []string) error {
		next := link{ends: [2]string{row[e.source], row[e.target]}, arc: e.Declared == "asym"}
		for end, column := range e.labels {
			if column >= 0 {
				next.labels[end] = row[column]
			}
		}
		if e.direction >= 0 && strings.EqualFold(row[e.direction], "directed") {
			next.arc = true
		}
		if next.ends[0] == "" || next.ends[1] == "" {
			links.add(&next)
			return e.checkLoneNode(row, next.ends[0]+next.ends[1])
		}
		if e.weight >= 0 {
			var ok bool
			next.weight, ok = e.mark.Number(row[e.weight])
			if !ok && !isAbsent(e.Sheet, next.ends[0]) && !isAbsent(e.Sheet, next.ends[1]) {
				_, err := e.mark.Parse(row[e.weight])
				return askForWeight(e.Sheet, "the weight "+err.Error(), nil)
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

func (e *edgeRows) checkLoneNode(row []string, id string) error {
	switch {
	case id == "" || e.weight >= 0 && row[e.weight] != "":
		return errors.New("the link lacks its source or its target")
	case strings.ContainsAny(id, ",;\t\u00a0") && cell.Width(row) == 1:
		return fmt.Errorf("the row %s is not separated like the others", spell.Quote(id))
	}
	return nil
}

// askForWeight proposes each of some columns as the weight, and then none.
func askForWeight(s *sheet.Sheet, problem string, columns []int) *reading.Ambiguity {
	question := reading.Ask(problem)
	question.Open = []string{"weight"}
	for _, column := range columns {
		question.Proposals = append(question.Proposals, reading.Proposal{
			Meaning: "a column is the weight, and 0 is no link",
			With:    reading.Options{Weight: s.Option(column)},
		})
	}
	question.Proposals = append(question.Proposals, reading.Proposal{
		Meaning: "every row is a link, and weighs 1",
		With:    reading.Options{Weight: reading.None},
	})
	return question
}
