package sheet

import (
	"slices"
	"strings"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/data/formats/internal/cell"
)

// skipTitles passes over the rows above the table. A title is not shaped like the data: it has another number of
// cells than known headings below it, or it is one cell, or it is a sentence above rows of numbers.
func (s *Sheet) skipTitles() {
	const mostAboveHeadings = 10
	rows := s.Sample
	last := rows[len(rows)-1]
	titles := slices.IndexFunc(rows, func(row []string) bool {
		isSentence := s.dialect.Separator == ' ' && len(row) > len(last) &&
			cell.IsWord(row[0]) && cell.All(last, cell.IsNumber)
		return filled(row) > 1 && !isSentence
	})
	// One word may be a node with no links, unless a header follows.
	isNode := filled(rows[0]) == 1 && !strings.Contains(strings.Join(rows[0], ""), " ") && s.Kind != data.KindTable
	if titles < 0 || isNode && !isKnownHeader(rows[titles]) && rows[titles][0] != "" {
		titles = 0
	}
	header := slices.IndexFunc(rows[:min(len(rows), mostAboveHeadings)], namesRoles)
	if header > titles && !isKnownHeader(rows[titles]) && !s.recurs(rows[header], sampleRows) {
		isAsFull := func(row []string) bool { return filled(row) == filled(rows[header]) }
		switch {
		case !slices.ContainsFunc(rows[:header], isAsFull), s.Header != nil && *s.Header:
			titles = header
		case s.Header == nil && s.Kind != data.KindTable:
			s.askForHeader(rows[header])
		}
	}
	s.NoteCount("skipped %s above the data", titles, "title row")
	s.skip(titles)
	s.top = s.start
}

// filled counts the cells of a row that are not empty.
func filled(row []string) int { return cell.HowMany(row, func(text string) bool { return text != "" }) }

// skipFooter ends the rows before any last lines that hold a total, or a remark in a cell of its own.
func (s *Sheet) skipFooter() {
	s.end = len(s.Text)
	skipped := 0
	// In a table or in lists, a row may well be one cell.
	for !s.Strict && s.Kind != data.KindTable && s.Format != "adjlist" && s.Format != "baskets" {
		rest := strings.TrimRight(s.Text[:s.end], "\r\n\t ,;")
		start := strings.LastIndexAny(rest, "\r\n") + 1
		line := s.dialect.Scan(s.Text[:s.end], start)
		endsQuote := strings.Count(rest[start:], `"`)%2 == 1
		if start <= s.start || endsQuote || !line.Next() || !isFooter(line.Row) {
			break
		}
		s.end = start
		skipped++
	}
	s.NoteCount("skipped %s below the data", skipped, "row")
}

// isFooter tells whether a row is a total that links nothing, such as Total,,17, or else a label or a sentence alone.
func isFooter(row []string) bool {
	if cell.Width(row) > 1 {
		return cell.IsTotal(row[0]) && row[1] == ""
	}
	return strings.Contains(row[0], ": ") || strings.Count(row[0], " ") > 3
}
