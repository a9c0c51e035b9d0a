package layout

import (
	"errors"
	"fmt"
	"slices"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/data/formats/internal/cell"
	"github.com/reweave/reweave/data/formats/internal/reading"
	"github.com/reweave/reweave/data/formats/internal/sheet"
)

// A question lists the columns, and names the options to fill in. It also spells out
// the other layouts that the rows are shaped like. It never tries a reading, so it comes at once.

func ask(s *sheet.Sheet, problem error, open ...string) *reading.Ambiguity {
	question := reading.Ask(problem.Error())
	question.Open = open
	s.Describe(question)
	return question
}

// unclear says why no rule has found the columns of some things.
func unclear(s *sheet.Sheet, things string) error {
	switch err := s.Uneven(); {
	case err != nil && s.Headings == nil:
		return err
	case len(s.Columns()) < 2:
		return s.Blame(errors.New("there is only one column; see `separator` (--separator)"))
	}
	return s.Blame(fmt.Errorf("no known headings say which columns hold %s", things))
}

func askForEnds(s *sheet.Sheet, problem error, answers ...reading.Answer) error {
	question := ask(s, problem, "source", "target")
	question.Advice = "`weight` (--weight) names a column of weights, and `split` (--split) parts the lists in a cell. " +
		"If a row is not one link, `format` (--format) may be matrix, adjlist or baskets."
	question.Answers = slices.Concat(answers, matrixAnswers(s), listAnswers(s))
	if s.Kind == "" {
		question.Answers = append(question.Answers, reading.Answer{Meaning: "it holds cascades", Kind: data.KindCascades})
	}
	return question
}

// matrixAnswers offers a matrix if the rows have words for names, or else are a square or have many gaps.
func matrixAnswers(s *sheet.Sheet) []reading.Answer {
	f := frameOf(s, rowNames(s), cell.IsValue)
	square := s.HasRows(len(f.cells))
	if len(f.cells) < 2 || len(f.cells) <= len(f.others) || !f.namesEachRow(s) ||
		!holdsWords(s, f.names) && !square && !f.hasGapsThroughout(s) {
		return nil
	}
	answer := reading.If("it is a matrix", matrixOptions(s))
	switch {
	case square:
	case s.Headings == nil && s.Kind == data.KindNetwork && s.HasRows(len(f.cells)+1):
		answer.Meaning += ", whose first row names the nodes"
		answer.With.Header = new(true)
	default:
		answer.Kind = data.KindTwoMode
	}
	return []reading.Answer{answer}
}

func matrixOptions(s *sheet.Sheet) reading.Options {
	if s.HeaderInDoubt {
		return reading.Options{Format: "matrix", Header: new(true)}
	}
	return reading.Options{Format: "matrix"}
}

// listAnswers offers lists if the rows differ in length, or the last columns are numbered as Friend1 and Friend2 are.
func listAnswers(s *sheet.Sheet) []reading.Answer {
	differs := func(row []string) bool { return cell.Width(row) != cell.Width(s.Sample[0]) }
	if numberedColumns(s) == nil && (!slices.ContainsFunc(s.Sample, differs) || !s.Unnamed() && !s.HeaderInDoubt) {
		return nil
	}
	baskets := reading.If("each row lists the members of one event", reading.Options{Format: "baskets"})
	baskets.Kind = data.KindTwoMode
	adjacent := reading.Options{Format: "adjlist"}
	switch {
	case !s.IsDistinct(s.Columns()[0]):
		return []reading.Answer{baskets}
	case s.Kind == data.KindTwoMode:
		return []reading.Answer{baskets, reading.If("each row is a node, and then its events", adjacent)}
	}
	return []reading.Answer{
		reading.If("each row is a node, and then those that it names", reading.Options{Format: "adjlist", Directed: new(true)}),
		reading.If("each row is a node, and then its neighbours", adjacent),
	}
}

func askForArrivals(s *sheet.Sheet, problem error) error {
	question := ask(s, problem, "cascade", "node", "time")
	question.Advice = "If the whole file is one cascade, `cascade` (--cascade) is none. " +
		`If a row is not one arrival, ` + "`format` (--format)" + ` may be matrix, panel or lines, as in "ann,100 bo,160".`
	offer := func(meaning string, with reading.Options) {
		question.Answers = append(question.Answers, reading.If(meaning, with))
	}
	columns := s.Besides()
	time := -1 // the last column of dates, or else of numbers
	for _, test := range []func(string) bool{cell.IsNumber, cell.IsDate} {
		for _, column := range columns {
			if s.Holds(column, test) {
				time = column
			}
		}
	}
	f := frameOf(s, rowNames(s), isTime)
	isMatrix := s.Headings != nil && f.names >= 0 && f.namesEachRow(s) && len(f.cells) > 1 && !heads(s, sheet.Time)
	isPanel := s.Headings != nil && len(columns) > 2 && !s.IsDistinct(columns[0]) &&
		s.Holds(columns[1], cell.IsQuantity) && s.Holds(slices.Max(columns), cell.IsBit)
	switch _, sizes := findSpelling(s.Text); {
	case isPanel:
		offer("each column of 0 and 1 is a cascade, which arrives with its first 1", reading.Options{Format: "panel"})
	case isMatrix:
		with := matrixOptions(s)
		offer("each row is a node, and each column a cascade", with)
		with.Cascade = s.Option(f.names)
		offer("each row is a cascade, and each column a node", with)
	case s.Uneven() != nil:
		if sizes != nil {
			offer("each line is one cascade", reading.Options{Format: "lines"})
		}
	case len(columns) == 3 && time >= 0:
		names := s.Besides(time)
		for range names {
			offer(s.Name(names[0])+" holds what spreads", reading.Options{
				Cascade: s.Option(names[0]), Node: s.Option(names[1]), Time: s.Option(time),
			})
			slices.Reverse(names)
		}
	}
	return question
}
