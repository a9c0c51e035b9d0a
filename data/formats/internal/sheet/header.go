package sheet

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/data/formats/internal/cell"
	"github.com/reweave/reweave/data/formats/internal/ids"
	"github.com/reweave/reweave/data/formats/internal/reading"
	"github.com/reweave/reweave/internal/spell"
)

// The methods here run before the titles and the header are taken off, so the sample starts with them.

func askForHeader(row []string) error {
	return reading.Ask(fmt.Sprintf("is %s a header or a row of data?", spell.Quote(strings.Join(row, ", "))),
		reading.If("it is a header", reading.Options{Header: new(true)}),
		reading.If("there is no header", reading.Options{Header: new(false)}))
}

func filled(row []string) int { return cell.HowMany(row, func(text string) bool { return text != "" }) }

// countTitles counts the rows above the table. A title is not shaped like the rows: it is one cell, or a
// sentence above numbers, or has another number of cells than the known headings below it.
func (s *Sheet) countTitles() (int, error) {
	const mostAboveHeadings = 10
	rows := s.Sample
	if header := slices.IndexFunc(rows[:min(len(rows), mostAboveHeadings)], namesRoles); header >= 0 {
		asFull := slices.IndexFunc(rows[:header], func(above []string) bool { return filled(above) == filled(rows[header]) })
		switch {
		case asFull < 0:
			return header, nil
		case isKnownHeader(rows[asFull]) || s.recurs(rows[header], sampleRows): // so it is a row of data
		case s.Header == nil && s.Kind != data.KindTable:
			return 0, askForHeader(rows[header])
		case s.Header != nil && *s.Header:
			return header, nil
		}
	}
	last := rows[len(rows)-1]
	n := slices.IndexFunc(rows, func(row []string) bool {
		isSentence := s.separator == ' ' && len(row) > len(last) && cell.IsWord(row[0]) && cell.All(last, cell.IsNumber)
		return !isSentence && (filled(row) > 1 || cell.Width(row) == 2 && len(last) == 2)
	})
	// A lone word may be a node with no links, unless a header follows.
	isWord := filled(rows[0]) == 1 && !strings.Contains(strings.Join(rows[0], ""), " ")
	if n < 0 || isWord && s.Kind != data.KindTable && !isKnownHeader(rows[n]) && rows[n][0] != "" {
		return 0, nil
	}
	return n, nil
}

// hasHeader tells whether the first row names the columns. It judges by that row and
// the cells right below it. Later rows may cast doubt on a header, but never make it data.
func (s *Sheet) hasHeader() (has, inDoubt bool) {
	margin := s.Columns()[0]
	top := s.Sample[0][margin:]
	ends := top[:min(len(top), 2)]
	var below []string
	if len(s.Sample) > 1 {
		below = s.Sample[1][min(margin, len(s.Sample[1])):]
	}
	likeBelow := alike(At(top, 0), At(below, 0)) && alike(At(top, 1), At(below, 1))
	headsValues, onlyValues := s.headsValues(margin)
	switch {
	case s.Kind == data.KindTable, s.callsColumnsByName(), namesRoles(top) && !likeBelow:
		return true, false
	case cell.Width(top) < 2:
		return false, false
	case top[0] == "" && s.Format != "baskets", s.numbersColumns(top, below):
		return true, false
	case onlyValues: // but after a number, the word may be a bad weight
		return true, cell.IsNumber(top[0])
	case isKnownHeader(top) && !likeBelow:
		return true, s.recurs(ends, sampleRows)
	case headsValues:
		return true, true
	case len(top) > 2 && IsSequence(top[1:], Stem(top[1]), 1) && !alike(top[0], top[1]) && cell.All(top, cell.IsWord):
		return true, false // name, Friend1, Friend2
	}
	// A matrix may head its columns with numbers or dates.
	mayHeadMatrix := len(top) > 3 && len(top) == len(below) && cell.IsWord(top[0]) && ids.Distinct(top)
	isData := s.Declared != "" || below == nil || likeBelow ||
		slices.ContainsFunc(top, cell.IsQuantity) && !mayHeadMatrix ||
		s.recurs(slices.DeleteFunc(slices.Clone(ends), cell.IsQuantity), math.MaxInt)
	return !isData, !isData && !(mayHeadMatrix && IsHeading(top[0]))
}

func (s *Sheet) callsColumnsByName() bool {
	return slices.ContainsFunc([]string{s.Source, s.Target, s.Weight, s.Cascade, s.Node, s.Time, s.Community},
		func(option string) bool {
			return reading.Names(option) && !cell.IsNumber(option) && option != reading.EachRow
		})
}

// headsValues tells whether a word in the first row stands right above a number or a date, and whether one stands
// above nothing else. Past the two columns of names, a tick such as x counts as a number.
func (s *Sheet) headsValues(margin int) (first, only bool) {
	for column, heading := range s.Sample[0] {
		isValue := func(text string) bool { return !cell.IsWord(text) || column >= margin+2 && cell.IsValue(text) }
		if isValue(heading) {
			continue
		}
		below := slices.DeleteFunc(slices.Clone(s.Cells(column)[1:]), cell.IsUnknown)
		if len(below) > 0 && isValue(below[0]) {
			first = true
			only = only || cell.All(below, isValue)
		}
	}
	return first, only
}

// numbersColumns tells whether the first row is R's V1, V2, …, or pandas' 0, 1, … above names or a matrix.
func (s *Sheet) numbersColumns(top, below []string) bool {
	if len(below) != len(top) || alike(top[0], below[0]) && !cell.IsDigits(top[0]) {
		return false
	}
	return IsSequence(top, "V", 1) || IsSequence(top, "Column", 1) ||
		IsSequence(top, "", 0) && (cell.IsWord(below[0]) || s.Format == "matrix" || len(top) > 3 && s.HasRows(len(top)+1))
}

// hasRowNames tells whether, as R writes tables, the header has no cell above a first column of numbers or names.
func (s *Sheet) hasRowNames() bool {
	top, body := s.Sample[0], s.Sample[1:]
	isNamed := func(row []string) bool {
		return len(row) == len(top)+1 && (cell.IsDigits(row[0]) || len(top) > 2 && cell.All(row[1:], cell.IsValue))
	}
	return cell.All(top, cell.IsWord) && len(s.Cells(len(top))) > 0 && cell.All(body, isNamed) && ids.Distinct(s.Cells(0))
}

// recurs tells whether any of some cells is in two of the first rows. A header that is repeated whole does not count.
func (s *Sheet) recurs(cells []string, rows int) bool {
	var first []string // the first row that has one
	err := s.Rows(func(row []string) error {
		rows--
		switch has := slices.ContainsFunc(row, func(text string) bool { return text != "" && slices.Contains(cells, text) }); {
		case rows < 0:
			return errEnough
		case has && first == nil:
			first = slices.Clone(row)
		case has && !(slices.Equal(row, first) && isKnownHeader(row)):
			return errRecurs
		}
		return nil
	})
	return errors.Is(err, errRecurs)
}

var errRecurs = errors.New("a cell recurs")

// alike tells whether two names follow one pattern, as a and b or p1 and p22 do.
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
