package yamltree

import (
	"strings"

	"github.com/goccy/go-yaml"
	"github.com/goccy/go-yaml/token"
)

// failSyntax reports the parser's error. The parser notices a bracket or a quote that was left open only
// on a later line, which may be another cell's. The mistake is then shown where it opens.
func (c converter) failSyntax(syntax yaml.Error, tokens token.Tokens) {
	noticed := syntax.GetToken()
	bracket := openBracket(tokens)
	switch message := syntax.GetMessage(); {
	case noticed != nil && isRunawayQuote(noticed.Prev):
		c.place(noticed.Prev).Fail("this quote is not closed on its line")
	case noticed != nil && bracket != nil && bracket.Position.Line < noticed.Position.Line:
		c.place(bracket).Fail("this %s is not closed; add the missing %s", bracket.Value, closers[bracket.Type])
	case strings.Contains(message, "tab") || strings.Contains(message, "'\t'"): // the parser has no codes to go by
		c.place(noticed).Fail("%s; indent with spaces", message)
	case strings.Contains(message, "not allowed in this context"):
		c.place(noticed).Fail(`%s; check the indentation, and quote any text that holds ": "`, message)
	default:
		c.place(noticed).Fail("%s", message)
	}
}

var closers = map[token.Type]string{token.MappingStartType: "}", token.SequenceStartType: "]"}

// openBracket is the innermost bracket that is still open at the end of the file, or at a dash
// that begins a line, since no such dash can stand between brackets. It is nil if there is none.
func openBracket(tokens token.Tokens) *token.Token {
	var innermost *token.Token
	var outer []*token.Token
	for _, t := range tokens {
		switch {
		case closers[t.Type] != "":
			outer = append(outer, innermost)
			innermost = t
		case innermost == nil:
		case t.Type == token.InvalidType: // the tokens after it cannot be trusted
			return nil
		case t.Type == token.SequenceEntryType && t.Prev.Position.Line < t.Position.Line:
			return innermost
		case t.Indicator == token.FlowCollectionIndicator && t.Value == closers[innermost.Type]:
			innermost = outer[len(outer)-1]
			outer = outer[:len(outer)-1]
		}
	}
	return innermost
}

// isRunawayQuote says whether a token is a quoted text that runs over several lines and straight
// into more text. The mark that ends it was then meant for something else.
func isRunawayQuote(t *token.Token) bool {
	if t == nil || t.Indicator != token.QuotedScalarIndicator {
		return false
	}
	spansLines := strings.Contains(strings.TrimSpace(t.Origin), "\n")
	return spansLines && strings.TrimLeft(t.Next.Origin, " \n") == t.Next.Origin
}
