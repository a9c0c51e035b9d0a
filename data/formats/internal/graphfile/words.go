package graphfile

import (
	"html"
	"strings"

	"github.com/reweave/reweave/data/formats/internal/reading"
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
