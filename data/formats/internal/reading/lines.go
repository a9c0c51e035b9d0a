package reading

import (
	"fmt"
	"strings"
)

// ErrorAt puts before an error the number of the line that holds a byte of a text. It leaves nil as it is.
func ErrorAt(text string, offset int, err error) error {
	if err == nil {
		return nil
	}
	before := text[:offset]
	line := 1 + strings.Count(before, "\n") + strings.Count(before, "\r") - strings.Count(before, "\r\n")
	return fmt.Errorf("line %d: %w", line, err)
}

// FirstLine returns the text up to its first line break.
func FirstLine(text string) string {
	for i := range len(text) {
		if text[i] == '\n' || text[i] == '\r' {
			return text[:i]
		}
	}
	return text
}

// FirstLines returns the first n lines that are not blank.
func FirstLines(text string, n int) []string {
	var lines []string
	for line := range strings.FieldsFuncSeq(text, func(c rune) bool { return c == '\n' || c == '\r' }) {
		if len(lines) == n {
			break
		}
		if strings.TrimSpace(line) != "" {
			lines = append(lines, line)
		}
	}
	return lines
}

// EachLine visits each line, trimmed, and says in which one an error arose.
func (r *Reading) EachLine(visit func(line string) error) error {
	for at := 0; at < len(r.Text); at++ {
		line := FirstLine(r.Text[at:])
		if err := visit(strings.TrimSpace(line)); err != nil {
			return ErrorAt(r.Text, at, err)
		}
		at += len(line)
		if strings.HasPrefix(r.Text[at:], "\r\n") {
			at++
		}
	}
	return nil
}
