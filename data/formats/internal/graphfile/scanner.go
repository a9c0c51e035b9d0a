package graphfile

import (
	"strconv"
	"strings"

	"github.com/reweave/reweave/data/formats/internal/cell"
	"github.com/reweave/reweave/data/formats/internal/reading"
	"github.com/reweave/reweave/internal/spell"
)

// scanner reads the formats that are lines of words: Pajek, DL and Matrix Market.
// After an error it finds no more lines, so that [scanner.finish] can blame the current one.
type scanner struct {
	*reader
	// gaps are the characters between words, and comments those that start a line which does not count.
	gaps, comments string
	relations      relations

	start, end int      // where the current line lies in the text
	line       []string // its words
	words      []string // those of them that have not been taken
}

// nextLine moves to the next line that has words, and tells whether there was one.
func (s *scanner) nextLine() bool {
	s.words = nil
	for s.Err == nil && len(s.words) == 0 && s.end < len(s.Text) {
		s.start = s.end
		line := reading.FirstLine(s.Text[s.start:])
		s.end += len(line) + 1
		if line = strings.TrimSpace(line); line != "" && strings.IndexByte(s.comments, line[0]) < 0 {
			s.line = appendWords(s.line[:0], line, s.gaps)
			s.words = s.line
		}
	}
	return len(s.words) > 0
}

// take returns the next word of the line, or nothing.
func (s *scanner) take() (word string) {
	if len(s.words) > 0 {
		word, s.words = s.words[0], s.words[1:]
	}
	return word
}

// takeCell returns the next word of a matrix, whose rows may wrap over lines.
func (s *scanner) takeCell() string {
	if len(s.words) == 0 && !s.nextLine() {
		s.Failf("the file ends before the matrix does")
	}
	return s.take()
}

// count reads the number of nodes that a file says it has.
func (s *scanner) count(word string) int {
	n, err := strconv.Atoi(word)
	switch {
	case !cell.IsDigits(word):
		s.Failf("expected a number of nodes, not %s", spell.Quote(word))
	case err != nil || n > reading.MaxDeclaredNodes:
		s.Failf("the file declares %.30s nodes, past the limit of %d; if that is right, save the links as an edge list",
			word, reading.MaxDeclaredNodes)
	default:
		return n
	}
	return 0
}

// position turns a node's number, from 1 to size, into its position.
func (s *scanner) position(word string, size int) int32 {
	n, err := strconv.Atoi(word)
	if err != nil || n < 1 || n > size {
		s.Failf("expected the number of a node, from 1 to %d, not %s", size, spell.Quote(word))
	}
	return int32(n - 1)
}

// addCell adds the link that the next cell of a matrix holds, unless that is 0.
func (s *scanner) addCell(row, column int32, arc bool) {
	if word := s.takeCell(); !cell.IsZero(word) {
		s.Add(row, column, s.weight(word), arc)
	}
}

// finish refuses any data past what the file has declared, and gives any error its line.
func (s *scanner) finish() {
	if len(s.words) > 0 || s.nextLine() {
		s.Failf("there is more data than the file declares")
	}
	s.Err = reading.ErrorAt(s.Text, s.start, s.Err)
}
