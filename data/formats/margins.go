package formats

import (
	"slices"
	"strings"
)

// People put titles above a table, notes below it, and empty columns beside it.

// width counts the fields up to the last that is not empty.
func width(row []string) int {
	n := len(row)
	for n > 0 && row[n-1] == "" {
		n--
	}
	return n
}

func isFilled(cell string) bool { return cell != "" }

// countTitles counts the rows above the table: those before a header that we
// know, or else those with a lone cell.
func countTitles(rows [][]string) int {
	for i, row := range rows[:min(len(rows), 10)] {
		if namesRoles(row) {
			if !slices.ContainsFunc(rows[:i], func(above []string) bool { return width(above) == width(row) && isKnownHeader(above) }) {
				return i
			}
			break
		}
	}
	n := slices.IndexFunc(rows, func(row []string) bool {
		return howMany(row, isFilled) > 1 || width(row) == 2 && len(rows[len(rows)-1]) == 2
	})
	if n < 0 || isPlainID(rows[0][0]) && !isKnownHeader(rows[n]) && rows[n][0] != "" {
		return 0 // a node with no links, perhaps
	}
	return n
}

func isPlainID(cell string) bool { return !strings.Contains(cell, " ") }

// skipFooter ends the rows before any last lines that hold a total, or a
// remark that a blank row sets apart.
func (r *reader) skipFooter(rows *scanner) {
	if rows.separator == ' ' {
		return
	}
	text, pending := rows.text, 0
	for range 10 {
		text = strings.TrimSuffix(strings.TrimSuffix(text, "\n"), "\r")
		start := strings.LastIndexAny(text, "\r\n") + 1
		line := newScanner(text[start:], rows.separator)
		filled := line.next()
		if start <= rows.at || line.err != nil || line.comments > 0 || strings.Count(line.text, `"`)%2 == 1 {
			return
		}
		switch text = text[:start]; {
		case filled && width(line.fields) == 1 && (strings.Contains(line.fields[0], ": ") || strings.Count(line.fields[0], " ") > 3):
			pending++
			continue
		case filled && len(line.fields) > 2 && isTotal(line.fields[0]) && line.fields[1] == "":
			pending++
		case filled:
			return
		}
		r.summary.tally("skipped %s below the data", pending, "row")
		rows.text, pending = text, 0
	}
}

func isTotal(name string) bool {
	return slices.Contains([]string{"total", "totals", "sum", "grandtotal"}, heading(name))
}

// emptyMargin counts the empty columns to the left of the first rows.
func (s *sheet) emptyMargin() int {
	margin := len(s.sample[0])
	for _, row := range s.sample {
		margin = min(margin, max(0, slices.IndexFunc(row, isFilled)))
	}
	return margin
}

// rearranged returns the sheet with each row passed through change, which may alter it.
func (s *sheet) rearranged(change func(row []string) []string) *sheet {
	view := *s
	view.sample = make([][]string, len(s.sample))
	for i, row := range s.sample {
		view.sample[i] = change(slices.Clone(row))
	}
	view.rows = func(visit func([]string) error) error {
		return s.rows(func(row []string) error { return visit(change(row)) })
	}
	return &view
}
