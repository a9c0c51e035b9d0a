package graphfile

import (
	"fmt"
	"html"
	"strings"

	"github.com/reweave/reweave/data/formats/internal/assemble"
	"github.com/reweave/reweave/data/formats/internal/cell"
	"github.com/reweave/reweave/data/formats/internal/reading"
	"github.com/reweave/reweave/internal/spell"
)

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

// readWeight reads a link's weight, and records that g has weights. With no word, it is 1.
func readWeight(r *reading.Reading, g *assemble.Graph, word string) (float64, error) {
	if word == "" || r.Weight == reading.None {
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
