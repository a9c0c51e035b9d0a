package layout

import (
	"cmp"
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

// An edge list (csv) has one link in each row. A row with one end is a node with no links.
//
//	source,target,weight
//	ann,bo,2

// readEdgeList reads the columns of sources, targets and weights.
func readEdgeList(s *sheet.Sheet, columns []*column) data.Value {
	source, target := columns[0], columns[1]
	weight, weigh := findWeight(s, columns)
	add := findLists(s, source, target)
	sourceLabel, targetLabel := s.Named("source_label"), s.Named("target_label")
	direction := s.Named("type") // as Gephi heads the words Directed and Undirected
	if direction != nil && !strings.Contains(cell.Heading(cmp.Or(direction.Cells...)), "directed") {
		direction = nil
	}
	ignored := s.NoteColumns([]*column{source, target, weight, sourceLabel, targetLabel, direction},
		sheet.Source, sheet.Target, sheet.Weight)
	if weight == nil && s.Weight == "" && slices.ContainsFunc(ignored, holdsNumbers) {
		s.Notef("`weight` (--weight) makes a column the weight")
	}
	s.Summary.Ends = [2]string{source.Heading, target.Heading}
	s.AllowsLongRows = s.Headings == nil && s.Source != "" && s.Target != ""
	declaresArcs := s.Declared == "asym"
	l := readPairs(s, threadsFor(s), weight != nil, func(l *pairList, row []string) error {
		p := pair{
			ends:   [2]string{source.In(row), target.In(row)},
			labels: [2]string{sourceLabel.In(row), targetLabel.In(row)},
			arc:    declaresArcs || direction != nil && strings.EqualFold(direction.In(row), "directed"),
		}
		if p.ends[0] == "" || p.ends[1] == "" {
			add(l, p)
			return checkLoneNode(row, p.ends[0]+p.ends[1], weight.In(row))
		}
		if weight != nil {
			var err error
			p.number, err = weigh(weight.In(row))
			if err != nil && !l.isAbsent(p.ends[0]) && !l.isAbsent(p.ends[1]) {
				return reading.Ask("the weight "+err.Error()).If("no column is the weight", options{Weight: reading.None})
			}
		}
		add(l, p)
		return nil
	})
	s.NoteCount("took %s with one end as a node alone", l.lone, "row")
	if s.Kind == data.KindTwoMode && strings.HasSuffix(s.Declared, "sym") {
		s.Doubtf("the file declares one set of nodes, which may call for `kind: network` (reweave cluster)")
	}
	v := l.Value()
	if weight != nil {
		checkSigns(s, &l.Graph, weight.Variable())
	}
	checkIgnored(s, ignored, weight == nil && listsAllPairs(&l.Graph))
	return v
}

// findWeight returns the column of weights, if there is one, and the function that reads its cells.
// With no header, the last of three columns is the weight. Among more, no weight is guessed.
func findWeight(s *sheet.Sheet, columns []*column) (weight *column, weigh func(string) (float64, error)) {
	weight = columns[2]
	rest := s.Besides(columns...)
	hasThird := len(rest) == 1 && rest[0].Index > max(columns[0].Index, columns[1].Index) ||
		len(rest) > 1 && s.HasFixedOrder
	switch {
	case s.Weight != "" || !s.Unnamed() || !hasThird:
	case cell.IsDictionary(cmp.Or(rest[0].Cells...)):
		return rest[0], weightInDictionary
	case slices.ContainsFunc(rest[0].Cells, cell.IsNumber):
		weight = rest[0]
		checkWeights(s, weight)
	}
	if weight != nil {
		weigh = s.Mark(weight).Parse
	} else if s.Kind == data.KindScores {
		s.AskForColumns("no known heading says which column holds the scores", "weight")
	}
	return weight, weigh
}

// dictionaryWeight matches the weight among a link's attributes as networkx writes them: {'weight': np.float64(2.5)}.
var dictionaryWeight = reading.Pattern(`'weight': (?:[\w.]+\()?([^,)}]*)`)

func weightInDictionary(text string) (float64, error) {
	if m := dictionaryWeight().FindStringSubmatch(text); m != nil {
		return cell.Point.Parse(m[1])
	}
	if !cell.IsDictionary(text) {
		return 0, errors.New("is no dictionary, so a name may hold the separator")
	}
	return 1, nil
}

// checkLoneNode checks a row that names one node or none.
func checkLoneNode(row []string, name, weight string) error {
	switch {
	case name == "" || weight != "":
		return errors.New("the link lacks its source or its target")
	case cell.Width(row) == 1 && (strings.ContainsAny(name, ",;\t\u00a0") || strings.HasPrefix(name, "# ")):
		return fmt.Errorf("the row %s is not separated like the others", spell.Quote(name))
	}
	return nil
}
