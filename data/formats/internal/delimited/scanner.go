// Package delimited splits text into rows of cells, and writes tables as CSV
// and TSV. It gives the cells no meaning. Start with [Scanner] and [Write].
package delimited

import (
	"errors"
	"strings"

	"github.com/reweave/reweave/data/formats/internal/cell"
	"github.com/reweave/reweave/data/formats/internal/reading"
)

// Dialect says how text is cut into rows.
type Dialect struct {
	// Separator parts the cells of a row. A space stands for any run of spaces and tabs.
	Separator byte
	// Long is a separator of several bytes, if the file had one. In the text it has been replaced by Separator,
	// and the scanner puts it back within quotes.
	Long string
	// Verbatim says that no line is a comment, and that a row of empty cells counts.
	Verbatim bool
	// Words is how many words a row of data has, as [CountWords] gives it. It tells #tea from a comment.
	Words int
}

// Scanner reads rows without allocating. It follows RFC 4180, trims unquoted
// cells, and skips blank rows and comments. Between spaces, Python's tuples and
// dictionaries, as networkx writes them, are one cell each.
type Scanner struct {
	// Row is the current row, which the next one overwrites, and Start where it starts in the text,
	// or at last where the text ends.
	Row   []string
	Start int
	// Comments counts the comments so far.
	Comments int
	Err      error

	Dialect
	text  string
	at    int
	stops [256]bool // the bytes that end a cell
}

// Scan returns a scanner of the text from an offset on.
func (d Dialect) Scan(text string, offset int) *Scanner {
	s := &Scanner{Dialect: d, text: text, at: offset}
	s.stops['\n'] = true
	s.stops['\r'] = true
	s.stops[d.Separator] = true
	if d.Separator == ' ' {
		s.stops['\t'] = true
	}
	return s
}

// Next reads a row, and reports whether there was one.
func (s *Scanner) Next() bool {
	for s.at < len(s.text) && s.Err == nil {
		s.Start = s.at
		switch s.text[s.at] {
		case '\n', '\r':
			s.at++
			continue
		case '#', '%', '`':
			if line := reading.FirstLine(s.text[s.at:]); s.IsComment(line) {
				s.at += len(line)
				s.Comments++
				continue
			}
		}
		if filled := s.split(); filled || s.Verbatim {
			return s.Err == nil
		}
	}
	if s.Err == nil {
		s.Start = len(s.text)
	}
	return false
}

// IsComment tells a comment, or Markdown's fence, from a row that starts with a name such as #tea. In such a row
// the mark is joined to a word, and the line is shaped like the data: it has the separator or, between spaces,
// as many words as the other rows.
func (d Dialect) IsComment(line string) bool {
	switch {
	case d.Verbatim || !startsWithMark(line):
		return false
	case !startsWithHashtag(line):
		return true
	case d.Separator == ' ':
		return d.Words < 2 || len(strings.Fields(line)) != d.Words
	}
	return strings.IndexByte(line, d.Separator) < 0
}

// CountWords counts the words of the first line that cannot be a comment or, if each could be, of the last.
// It gives 0 if that line starts with a number, since a name such as #tea is then unlike the data.
func CountWords(text string) int {
	var words []string
	for _, line := range reading.FirstLines(text, 100) {
		words = strings.Fields(line)
		if !startsWithMark(line) {
			break
		}
	}
	if len(words) == 0 || cell.IsNumber(words[0]) {
		return 0
	}
	return len(words)
}

func startsWithMark(line string) bool {
	return line != "" && (line[0] == '#' || line[0] == '%') || strings.HasPrefix(line, "```")
}

func startsWithHashtag(line string) bool {
	return len(line) > 1 && !strings.ContainsAny(line[1:2], " \t#%")
}

// split reads the next line into Row, and tells whether any cell holds something.
func (s *Scanner) split() (filled bool) {
	text := s.text
	at := s.at
	row := s.Row[:0]
	for {
		at = s.skipBlanks(at)
		var cell string
		if at < len(text) && text[at] == '"' {
			cell, at = s.quoted(at)
		} else {
			start := at
			if s.Separator == ' ' {
				at += bracketed(text[at:])
			}
			for at < len(text) && !s.stops[text[at]] {
				at++
			}
			end := at
			for end > start && isBlank(text[end-1]) {
				end--
			}
			cell = text[start:end]
			if cell == "" && s.Separator == ' ' {
				break
			}
		}
		row = append(row, cell)
		filled = filled || cell != ""
		if at == len(text) || text[at] == '\n' || text[at] == '\r' {
			break
		}
		at++
	}
	s.at = min(at+1, len(text))
	s.Row = row
	return filled
}

// maxBracketed is the longest tuple or dictionary that is taken as one cell.
const maxBracketed = 1000

// bracketed returns the length of the tuple or dictionary that starts the text, or 0.
func bracketed(text string) int {
	if text == "" || text[0] != '(' && text[0] != '{' {
		return 0
	}
	depth := 0
	for i := range min(len(text), maxBracketed) {
		switch text[i] {
		case '(', '{':
			depth++
		case ')', '}':
			depth--
		case '\n', '\r':
			return 0
		}
		if depth == 0 {
			return i + 1
		}
	}
	return 0
}

func isBlank(c byte) bool { return c == ' ' || c == '\t' }

func (s *Scanner) skipBlanks(at int) int {
	for at < len(s.text) && isBlank(s.text[at]) && (s.text[at] != s.Separator || s.Separator == ' ') {
		at++
	}
	return at
}

// quoted reads the cell whose opening quote is at open, and returns where it ends.
func (s *Scanner) quoted(open int) (cell string, end int) {
	end = open + 1
	for {
		length := strings.IndexByte(s.text[end:], '"')
		if length < 0 {
			s.Err = errors.New("a quotation mark is never closed")
			return "", len(s.text)
		}
		end += length + 1
		if end == len(s.text) || s.text[end] != '"' {
			break
		}
		end++
	}
	cell = strings.ReplaceAll(s.text[open+1:end-1], `""`, `"`)
	if s.Long != "" {
		cell = strings.ReplaceAll(cell, string(s.Separator), s.Long)
	}
	if s.Separator != ' ' {
		end = s.skipBlanks(end)
	}
	if end < len(s.text) && !s.stops[s.text[end]] {
		s.Err = errors.New(`text follows a closing quotation mark; inside quotes, write " as ""`)
		return "", len(s.text)
	}
	return cell, end
}
