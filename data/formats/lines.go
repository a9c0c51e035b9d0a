package formats

import (
	"fmt"
	"html"
	"regexp"
	"strconv"
	"strings"
)

// eachRawLine visits each line, trimmed, and says in which one an error arose.
func (r *reader) eachRawLine(visit func(line string) error) error {
	for at := 0; at < len(r.text); at++ {
		line := firstLine(r.text[at:])
		if err := visit(strings.TrimSpace(line)); err != nil {
			return r.errorAt(at, "%w", err)
		}
		if at += len(line); strings.HasPrefix(r.text[at:], "\r\n") {
			at++
		}
	}
	return nil
}

// eachLine visits the words of each line that is not blank, and does not start with a comment mark.
func (r *reader) eachLine(commentMarks string, visit func(words []string) error) error {
	var words []string
	return r.eachRawLine(func(line string) error {
		if line == "" || strings.IndexByte(commentMarks, line[0]) >= 0 {
			return nil
		}
		return visit(splitWords(&words, line, " \t"))
	})
}

const maxEscapedLabel = 1000

// splitWords splits a line at any of the gaps, except within quotes. It reuses buffer.
func splitWords(buffer *[]string, line, gaps string) []string {
	words := (*buffer)[:0]
	for line = strings.TrimLeft(line, gaps); line != ""; line = strings.TrimLeft(line, gaps) {
		word := line
		if line[0] == '"' {
			word, line, _ = strings.Cut(line[1:], `"`)
			for strings.HasSuffix(word, `\`) && strings.Contains(line, `"`) && len(word) < maxEscapedLabel { // as networkx escapes a quote
				more, rest, _ := strings.Cut(line, `"`)
				word, line = word[:len(word)-1]+`"`+more, rest
			}
		} else if end := strings.IndexAny(line, gaps); end >= 0 {
			word, line = line[:end], line[end:]
		} else {
			line = ""
		}
		words = append(words, word)
	}
	*buffer = words
	return words
}

var reference = regexp.MustCompile(`&(#?\w+;)`)

// unescape resolves references such as &#38;, and leaves a bare ampersand alone.
func unescape(text string) string {
	if !strings.Contains(text, "&") {
		return text
	}
	return reference.ReplaceAllStringFunc(text, html.UnescapeString)
}

// declaredNodes reads the number of nodes that a file says it has.
func declaredNodes(word string) (int, error) {
	n, err := strconv.Atoi(word)
	switch {
	case !isDigits(word):
		return 0, fmt.Errorf("expected a number of nodes, not %s", quote(word))
	case err != nil || n > maxDeclaredNodes:
		return 0, fmt.Errorf("the file declares %.30s nodes, past the limit of %d; if that is right, save the links as an edge list", word, maxDeclaredNodes)
	}
	return n, nil
}

// index turns a node's number, from 1 to size, into its position.
func index(word string, size int) (int32, error) {
	n, err := strconv.Atoi(word)
	if err != nil || n < 1 || n > size {
		return 0, fmt.Errorf("expected the number of a node, from 1 to %d, not %s", size, quote(word))
	}
	return int32(n - 1), nil
}

// weight reads a link's weight, and records that g has weights.
func (r *reader) weight(g *graph, word string) (float64, error) {
	if r.Weight == noWeight {
		return 1, nil
	}
	mark := decimalPoint
	if r.Decimal == "comma" {
		mark = decimalComma
	}
	w, ok := mark.plain(word)
	switch {
	case !ok && isNumber(word):
		return 0, fmt.Errorf("the weight %s has another decimal mark than expected; see `decimal`", quote(word))
	case !ok:
		return 0, fmt.Errorf("the weight %s is not a finite number", quote(word))
	}
	g.weigh()
	return w, nil
}

// addCell adds the link that a matrix holds in a cell, unless it is 0.
func (r *reader) addCell(g *graph, row, column int, word string, arc bool) error {
	if word == "0" || isZero(word) {
		return nil
	}
	w, err := r.weight(g, word)
	if err == nil {
		g.add(int32(row), int32(column), w, arc)
	}
	return err
}
