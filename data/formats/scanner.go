package formats

import (
	"errors"
	"strings"
)

// scanner splits text into rows of fields without allocating. It follows
// RFC 4180, trims unquoted fields, and skips blank rows and comments.
type scanner struct {
	text      string
	separator byte // a space stands for any run of spaces and tabs
	keepEmpty bool // whether a row of empty fields counts
	stops     [256]bool

	start, at int // where the current row starts, and the next
	fields    []string
	comments  int
	err       error
}

func newScanner(text string, separator byte) scanner {
	s := scanner{text: text, separator: separator}
	s.stops['\n'], s.stops['\r'], s.stops[separator] = true, true, true
	if separator == ' ' {
		s.stops['\t'] = true
	}
	return s
}

// next reads a row into fields, and reports whether there was one.
func (s *scanner) next() bool {
	for s.at < len(s.text) && s.err == nil {
		s.start = s.at
		switch s.text[s.at] {
		case '\n', '\r':
			s.at++
			continue
		case '#', '%':
			if line := firstLine(s.text[s.at:]); isComment(line, s.separator) {
				s.at += len(line)
				s.comments++
				continue
			}
		}
		if filled := s.split(); filled || s.keepEmpty {
			return s.err == nil
		}
	}
	return false
}

// isComment tells a comment from a row that starts with an id such as #hashtag.
func isComment(line string, separator byte) bool {
	if line == "" || line[0] != '#' && line[0] != '%' {
		return false
	}
	return separator == ' ' || strings.IndexByte(line, separator) < 0 || len(line) > 1 && strings.IndexByte(" #%", line[1]) >= 0
}

func firstLine(text string) string {
	if end := strings.IndexAny(text, "\r\n"); end >= 0 {
		return text[:end]
	}
	return text
}

func (s *scanner) split() (filled bool) {
	text, at, fields := s.text, s.at, s.fields[:0]
	for {
		at = s.skipBlanks(at)
		var field string
		if at < len(text) && text[at] == '"' {
			field, at = s.quoted(at)
		} else {
			start := at
			for at < len(text) && !s.stops[text[at]] {
				at++
			}
			end := at
			for end > start && isBlank(text[end-1]) {
				end--
			}
			if field = text[start:end]; field == "" && s.separator == ' ' {
				break
			}
		}
		fields, filled = append(fields, field), filled || field != ""
		if at == len(text) || text[at] == '\n' || text[at] == '\r' {
			break
		}
		at++
	}
	s.at, s.fields = min(at+1, len(text)), fields
	return filled
}

func isBlank(c byte) bool { return c == ' ' || c == '\t' }

func (s *scanner) skipBlanks(at int) int {
	for at < len(s.text) && isBlank(s.text[at]) && (s.text[at] != s.separator || s.separator == ' ') {
		at++
	}
	return at
}

// quoted reads the field whose opening quote is at open, and returns where it ends.
func (s *scanner) quoted(open int) (field string, end int) {
	end = open + 1
	for {
		length := strings.IndexByte(s.text[end:], '"')
		if length < 0 {
			s.err = errors.New("a quotation mark is never closed")
			return "", len(s.text)
		}
		if end += length + 1; end == len(s.text) || s.text[end] != '"' {
			break
		}
		end++
	}
	field = strings.ReplaceAll(s.text[open+1:end-1], `""`, `"`)
	if s.separator != ' ' {
		end = s.skipBlanks(end)
	}
	if end < len(s.text) && !s.stops[s.text[end]] {
		s.err = errors.New(`text follows a closing quotation mark; inside quotes, write " as ""`)
		return "", len(s.text)
	}
	return field, end
}

// sample returns copies of the next n rows and where each starts, and leaves s as it was.
func (s scanner) sample(n int) (rows [][]string, starts []int) {
	for s.fields = nil; len(rows) < n && s.next(); s.fields = nil {
		rows, starts = append(rows, s.fields), append(starts, s.start)
	}
	return rows, starts
}
