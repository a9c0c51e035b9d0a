package graphfile

import (
	"fmt"
	"html"
	"strconv"
	"strings"

	"github.com/reweave/reweave/data/formats/internal/assemble"
	"github.com/reweave/reweave/data/formats/internal/cell"
	"github.com/reweave/reweave/data/formats/internal/reading"
	"github.com/reweave/reweave/internal/spell"
)

// eachLine visits the words of each line that is not blank, and does not start with a comment mark.
func eachLine(r *reading.Reading, commentMarks string, visit func(words []string) error) error {
	var words []string
	return r.EachLine(func(line string) error {
		if line == "" || strings.IndexByte(commentMarks, line[0]) >= 0 {
			return nil
		}
		words = appendWords(words[:0], line, " \t")
		return visit(words)
	})
}

// appendWords splits a line at any of the gaps, except within quotes.
func appendWords(words []string, line, gaps string) []string {
	for {
		line = strings.TrimLeft(line, gaps)
		if line == "" {
			return words
		}
		word := line
		if line[0] == '"' {
			word, line = cutQuoted(line[1:])
		} else if end := strings.IndexAny(line, gaps); end >= 0 {
			word, line = line[:end], line[end:]
		} else {
			line = ""
		}
		words = append(words, word)
	}
}

// cutQuoted cuts text at its closing quote. networkx escapes an inner one with a backslash.
func cutQuoted(text string) (quoted, rest string) {
	const longestEscapedLabel = 1000
	quoted, rest, _ = strings.Cut(text, `"`)
	for strings.HasSuffix(quoted, `\`) && strings.Contains(rest, `"`) && len(quoted) < longestEscapedLabel {
		var more string
		more, rest, _ = strings.Cut(rest, `"`)
		quoted = quoted[:len(quoted)-1] + `"` + more
	}
	return quoted, rest
}

var reference = reading.Pattern(`&(#?\w+;)`)

// unescape resolves references such as &#38;, and leaves a bare ampersand alone.
func unescape(text string) string {
	if !strings.Contains(text, "&") {
		return text
	}
	return reference().ReplaceAllStringFunc(text, html.UnescapeString)
}

// declaredNodes reads the number of nodes that a file says it has.
func declaredNodes(word string) (int, error) {
	n, err := strconv.Atoi(word)
	switch {
	case !cell.IsDigits(word):
		return 0, fmt.Errorf("expected a number of nodes, not %s", spell.Quote(word))
	case err != nil || n > reading.MaxDeclaredNodes:
		return 0, fmt.Errorf("the file declares %.30s nodes, past the limit of %d; "+
			"if that is right, save the links as an edge list", word, reading.MaxDeclaredNodes)
	}
	return n, nil
}

// position turns a node's number, from 1 to size, into its position.
func position(word string, size int) (int32, error) {
	n, err := strconv.Atoi(word)
	if err != nil || n < 1 || n > size {
		return 0, fmt.Errorf("expected the number of a node, from 1 to %d, not %s", size, spell.Quote(word))
	}
	return int32(n - 1), nil
}

// readWeight reads a link's weight, and records that g has weights.
func readWeight(r *reading.Reading, g *assemble.Graph, word string) (float64, error) {
	if r.Weight == reading.None {
		return 1, nil
	}
	mark, other := cell.Point, "comma"
	if r.Decimal == "comma" {
		mark, other = cell.Comma, "point"
	}
	weight, ok := mark.Plain(word)
	switch {
	case !ok && cell.IsNumber(word):
		problem := fmt.Sprintf("the weight %s has another decimal mark than expected", spell.Quote(word))
		return 0, reading.Ask(problem).If("", reading.Options{Decimal: other})
	case !ok:
		return 0, fmt.Errorf("the weight %s is not a finite number", spell.Quote(word))
	}
	g.Weigh()
	return weight, nil
}

// addCell adds the link that a matrix holds in a cell, unless it is 0.
func addCell(r *reading.Reading, g *assemble.Graph, row, column int, word string, arc bool) error {
	if cell.IsZero(word) {
		return nil
	}
	weight, err := readWeight(r, g, word)
	if err == nil {
		g.Add(int32(row), int32(column), weight, arc)
	}
	return err
}
