package layout

import (
	"slices"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/data/formats/internal/cell"
	"github.com/reweave/reweave/data/formats/internal/sheet"
)

// A question lists the columns, and names the options to fill in. It also spells out
// the other layouts that the rows are shaped like. It never tries a reading, so it comes at once.

// unclear returns the problem for a question: no rule has found the columns of some things.
func unclear(s *sheet.Sheet, things string) string {
	if len(s.Columns) < 2 {
		return "there is only one column; see `separator` (--separator)"
	}
	return "no known headings say which columns hold " + things
}

// askForEnds asks which columns hold the ends of links.
func askForEnds(s *sheet.Sheet, problem string) {
	question := s.AskForColumns(problem, "source", "target")
	question.Advice = "`weight` (--weight) names a column of weights, and `split` (--split) parts the lists in a cell. " +
		"If a row is not one link, `format` (--format) may be matrix, adjlist or baskets."
	if couldBeMatrix(s, cell.IsValue) {
		question.If("it is a matrix", options{Format: "matrix"})
	}
	if numberedColumns(s) != nil || isRagged(s) && (s.Unnamed() || s.HeaderInDoubt) {
		if s.Kind != data.KindTwoMode && s.First().IsDistinct() {
			question.If("each row is a node, and then those that it names", options{Format: "adjlist", Directed: new(true)}).
				If("each row is a node, and then its neighbours", options{Format: "adjlist"})
		} else {
			question.IfKind(data.KindTwoMode, "each row lists the members of one event", options{Format: "baskets"})
		}
	}
	if s.Kind == "" {
		question.IfKind(data.KindCascades, "it holds cascades", options{})
	}
}

// couldBeMatrix tells whether most columns hold cells, and either each row has a name or each column has a gap.
func couldBeMatrix(s *sheet.Sheet, isCell func(string) bool) bool {
	parts := findMatrix(s, rowNames(s), isCell)
	hasNames := parts.names != nil && parts.names.IsDistinct() && holdsWords(parts.names)
	return len(parts.cells) > len(parts.others)+1 && s.Uneven == nil &&
		(hasNames || 2*cell.HowMany(parts.cells, (*column).HasGap) > len(parts.cells) || s.HasRows(len(parts.cells)))
}

// askForArrivals asks which columns hold the cascades, the nodes and the times.
func askForArrivals(s *sheet.Sheet, problem string) {
	question := s.AskForColumns(problem, "cascade", "node", "time")
	question.Advice = "If the whole file is one cascade, `cascade` (--cascade) is none, " +
		"and if it has no times, `time` (--time) is. " +
		"If a row is not one arrival, `format` (--format) may be matrix, panel or lines."
	columns := s.Besides()
	last := columns[len(columns)-1]
	switch {
	case len(columns) > 2 && s.Headings != nil && !columns[0].IsDistinct() && last.Holds(cell.IsBit):
		question.If("each column of 0 and 1 is a cascade, which arrives with its first 1", options{Format: "panel"})
	case couldBeMatrix(s, isTime) && !s.Heads(sheet.Time):
		question.If("each row is a node, and each column a cascade", options{Format: "matrix"}).
			If("each row is a cascade, and each column a node", options{Format: "matrix", Cascade: "row"})
	case s.Uneven != nil:
		question.If("each line is one cascade", options{Format: "lines"})
	case len(columns) == 3 && last.Holds(cell.IsQuantity):
		for range 2 {
			question.If(columns[0].String()+" holds what spreads",
				options{Cascade: columns[0].Option(), Node: columns[1].Option(), Time: last.Option()})
			slices.Reverse(columns[:2])
		}
	}
}
