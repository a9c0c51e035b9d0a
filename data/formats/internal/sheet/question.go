package sheet

import (
	"cmp"
	"errors"
	"strings"

	"github.com/reweave/reweave/data/formats/internal/cell"
	"github.com/reweave/reweave/data/formats/internal/reading"
)

// Ask fails with a question, to which the caller adds the answers.
func (s *Sheet) Ask(problem string) *reading.Ambiguity {
	question := reading.Ask(problem)
	s.Failf("%w", question)
	return question
}

// AskForColumns fails with a question that describes every column, and names the options to fill in.
// If the rows are uneven, it gives that as the problem.
func (s *Sheet) AskForColumns(problem string, open ...string) *reading.Ambiguity {
	const mostCells = 1 << 20 // so that the question comes at once
	question := reading.Ask(cmp.Or(s.Uneven, s.errorAt(s.top, errors.New(problem))).Error())
	s.Fail(question)
	question.Open = open
	whole := make([]Column, len(s.Columns))
	for _, row := range s.Rows {
		if question.Rows*len(whole) > mostCells {
			break
		}
		question.Rows++
		for i, c := range s.Columns {
			if text := c.In(row); text != "" {
				whole[i].Cells = append(whole[i].Cells, text)
			}
		}
	}
	for i, c := range s.Columns {
		typeName := "text"
		if c.Holds(cell.IsNumber) {
			typeName = "number"
		} else if c.Holds(cell.IsDate) {
			typeName = "date"
		}
		question.Columns = append(question.Columns, reading.Column{
			Number: i + 1, Heading: c.Heading, Type: typeName,
			Distinct: len(whole[i].Values()), Example: strings.Clone(cmp.Or(c.Cells...)),
		})
	}
	return question
}
