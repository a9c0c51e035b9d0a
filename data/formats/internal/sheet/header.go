package sheet

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/data/formats/internal/cell"
	"github.com/reweave/reweave/data/formats/internal/ids"
	"github.com/reweave/reweave/data/formats/internal/reading"
	"github.com/reweave/reweave/internal/spell"
)

// The methods here run before the header is taken off, so the sample starts with it.

func askForHeader(row []string) error {
	return reading.Ask(fmt.Sprintf("is %s a header or a row of data?", spell.Quote(strings.Join(row, ", "))),
		reading.Proposal{Meaning: "it is a header", With: reading.Options{Header: new(true)}},
		reading.Proposal{Meaning: "there is no header", With: reading.Options{Header: new(false)}})
}

func filled(row []string) int { return cell.HowMany(row, func(text string) bool { return text != "" }) }

// countTitles counts the rows above the table. They differ from it in shape.
func (s *Sheet) countTitles() (int, error) {
	const mostTitles = 10
	if s.Strict && s.Kind == data.KindTable {
		return 0, nil
	}
	rows := s.Sample
	head := rows[:min(len(rows), mostTitles)]
	if i := slices.IndexFunc(head, namesRoles); i >= 0 && !s.recurs(rows[i]) && (s.Header == nil || *s.Header) {
		asFull := slices.IndexFunc(rows[:i], func(above []string) bool { return filled(above) == filled(rows[i]) })
		switch {
		case asFull < 0 || s.Header != nil && !isKnownHeader(rows[asFull]):
			return i, nil
		case !isKnownHeader(rows[asFull]) && s.Kind != data.KindTable:
			return 0, askForHeader(rows[i])
		}
	}
	if s.startsWithCounts() {
		return 1, nil
	}
	last := rows[len(rows)-1]
	isTitle := func(row []string) bool {
		isSentence := s.separator == ' ' && len(row) > len(last) && cell.IsWord(row[0]) && cell.All(last, cell.IsNumber)
		return isSentence || filled(row) <= 1 && (cell.Width(row) != 2 || len(last) != 2)
	}
	n := slices.IndexFunc(rows, func(row []string) bool { return !isTitle(row) })
	if n <= 0 {
		return 0, nil
	}
	// A lone word may be a node with no links, unless a header follows.
	couldBeNode := len(rows[0]) <= len(last) && !strings.Contains(strings.Join(rows[0], ""), " ")
	if couldBeNode && s.Kind != data.KindTable && !isKnownHeader(rows[n]) && rows[n][0] != "" {
		return 0, nil
	}
	return n, nil
}

// startsWithCounts tells whether the first row gives the number of nodes, and then that of the other rows.
func (s *Sheet) startsWithCounts() bool {
	top := s.Sample[0]
	nodes, isCount := cell.SmallNumber(top[0])
	links, _ := cell.SmallNumber(top[len(top)-1])
	namesNodes := func(row []string) bool {
		node, ok := cell.SmallNumber(row[0])
		return ok && node <= nodes
	}
	return isCount && len(top) <= 3 && links >= 10 && s.Header == nil && s.Kind != data.KindTable &&
		cell.All(s.Sample, namesNodes) && s.HasRows(links+1)
}

// hasHeader decides whether the first row names the columns, by the first kind of evidence that it finds.
func (s *Sheet) hasHeader() (bool, error) {
	top := s.Sample[0]
	margin := s.margin()
	ends := top[margin:min(len(top), margin+2)]
	likeNext := len(s.Sample) > 1 && len(ends) == 2 &&
		alike(ends[0], At(s.Sample[1], margin)) && alike(ends[1], At(s.Sample[1], margin+1))
	byName := func(option string) bool {
		return reading.Names(option) && !cell.IsNumber(option) && option != reading.EachRow
	}
	switch {
	case s.Kind == data.KindTable,
		slices.ContainsFunc([]string{s.Source, s.Target, s.Weight, s.Cascade, s.Node, s.Time, s.Community}, byName):
		return true, nil
	case namesRoles(top) && !likeNext,
		top[margin] == "" && s.Format != "baskets", // an empty corner
		s.numbersColumns():
		return true, nil
	case s.headsValues(margin+2, len(top), cell.IsValue):
		if cell.All(ends, cell.IsNumber) && !slices.ContainsFunc(top, IsHeading) { // the word may be a bad weight
			return false, askForHeader(top)
		}
		return true, nil
	case s.Declared != "",
		cell.Width(top) < margin+2,
		slices.ContainsFunc(top, cell.IsQuantity),
		s.endsRecur(ends, margin):
		return false, nil
	case isKnownHeader(top) && !likeNext,
		s.headsValues(margin, margin+2, cell.IsUnknown),
		len(top) > 2 && IsSequence(top[1:], Stem(top[1]), 1) && !alike(top[0], top[1]), // name, Friend1, Friend2
		s.Format == "matrix":
		return true, nil
	case len(s.Sample) == 1, likeNext:
		return false, nil
	}
	return false, askForHeader(top)
}

// margin counts the empty columns to the left of the table.
func (s *Sheet) margin() int {
	margin := 0
	for margin < len(s.Sample[0])-1 && len(s.Cells(margin)) == 0 {
		margin++
	}
	return margin
}

// headsValues tells whether, in a range of columns, a word stands above quantities and cells that pass a test.
func (s *Sheet) headsValues(start, end int, admits func(string) bool) bool {
	isValue := func(text string) bool { return admits(text) || cell.IsQuantity(text) }
	for i := start; i < end; i++ {
		if top := s.Sample[0][i]; top == "" || isValue(top) {
			continue
		}
		if below := s.Cells(i)[1:]; cell.All(below, isValue) && !cell.All(below, cell.IsUnknown) {
			return true
		}
	}
	return false
}

// numbersColumns tells whether the first row is R's V1, V2, …, pandas' 0, 1, …, or a matrix's numbers or years.
func (s *Sheet) numbersColumns() bool {
	top, body := s.Sample[0], s.Sample[1:]
	if len(top) < 2 || len(body) == 0 || !cell.All(body, func(row []string) bool { return len(row) == len(top) }) {
		return false
	}
	aboveBits := len(body) > 1 && cell.All(body, func(row []string) bool { return cell.All(row[1:], cell.IsBit) })
	switch {
	case IsSequence(top, "V", 1), IsSequence(top, "Column", 1):
		return !alike(top[0], body[0][0])
	case IsSequence(top, "", 0):
		aboveWords := !slices.ContainsFunc(body, func(row []string) bool { return cell.IsNumber(row[0]) })
		isWide := len(top) > 3 && (len(body) == len(top) || len(top) > 4 && !ids.Distinct(s.Cells(0)))
		return aboveWords || len(top) > 2 && aboveBits || isWide
	}
	if len(top) < 4 || !ids.Distinct(top[1:]) {
		return false
	}
	// A symmetric matrix with no names also repeats its first row down its first column, but starts with 0.
	namesRows := !cell.IsZero(top[0]) || IsSequence(top[1:], "", 1)
	return aboveBits || isHollow(body, 0) || namesRows && isHollow(body, 1) ||
		IsHeading(top[0]) && cell.All(top[1:], cell.IsQuantity)
}

// isHollow tells whether rows are a square matrix, or the start of one, with zeros on a diagonal from some column.
func isHollow(rows [][]string, start int) bool {
	size := len(rows[0]) - start
	for i, row := range rows {
		if i >= size || !cell.IsZero(row[start+i]) {
			return false
		}
	}
	return len(rows) >= min(size, minSampleRows)
}

// hasRowNames tells whether, as R writes tables, a header has no cell above the first column.
func (s *Sheet) hasRowNames(quoted bool) bool {
	top, body := s.Sample[0], s.Sample[1:]
	if len(body) == 0 || top[0] == "" || !cell.All(body, func(row []string) bool { return len(row) == len(top)+1 }) {
		return false
	}
	var names []string
	for _, row := range body {
		names = append(names, row[0])
	}
	hasValues := cell.All(body, func(row []string) bool { return cell.All(row[1:], cell.IsValue) })
	switch {
	case !ids.Distinct(names) || len(s.Cells(len(top))) == 0:
		return false
	case quoted && (hasValues || cell.All(names, cell.IsDigits)): // as R writes by default
		return true
	case !cell.All(top, cell.IsWord):
		return false
	}
	isMatrix := hasValues && len(top) > 2 && !namesRoles(top)
	return isMatrix || IsSequence(names, "", 1) && !cell.IsNumber(body[0][1])
}

// recurs tells whether another row of the sample has any of a row's cells, and is no copy of it.
func (s *Sheet) recurs(row []string) bool {
	isAmong := func(text string) bool { return text != "" && slices.Contains(row, text) }
	return slices.ContainsFunc(s.Sample, func(other []string) bool {
		return len(other) == len(row) && !slices.Equal(other, row) && slices.ContainsFunc(other, isAmong)
	})
}

// endsRecur tells whether either of the first row's two ids appears in any later row.
func (s *Sheet) endsRecur(ends []string, margin int) bool {
	repeatsHeader := isKnownHeader(ends)
	seen := 0
	err := s.Rows(func(row []string) error {
		seen++
		row = row[min(len(row), margin):]
		if seen == 1 || repeatsHeader && slices.Equal(row[:min(len(row), 2)], ends) {
			return nil
		}
		if slices.ContainsFunc(row, func(id string) bool { return slices.Contains(ends, id) }) {
			return errEnough
		}
		return nil
	})
	return errors.Is(err, errEnough)
}

// alike tells whether two ids follow one pattern, as a and b or p1 and p22 do.
func alike(a, b string) bool { return len(a) == 1 && len(b) == 1 || Stem(a) != a && Stem(a) == Stem(b) }

// Stem is a name without the number at its end.
func Stem(name string) string { return strings.TrimRight(name, "0123456789") }

// IsSequence tells whether the cells count up from start, each after a prefix.
func IsSequence(cells []string, prefix string, start int) bool {
	for i, text := range cells {
		if text != prefix+strconv.Itoa(start+i) {
			return false
		}
	}
	return true
}
