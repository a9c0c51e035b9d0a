package markup

import (
	"crypto/sha256"
	"fmt"
	"html"
	"regexp"
	"strings"

	"github.com/reweave/reweave/views/words"
)

// formula matches a formula. It also matches a code span and an escaped character, which begin none.
var formula = regexp.MustCompile("`[^`]*`|\\\\.|" + words.Formula)

// hideFormulas puts a plain word in place of each formula, so that Markdown gives no meaning to its underscores,
// asterisks, backslashes and lines. The replacer puts the formulas back into the HTML.
func hideFormulas(text string) (string, *strings.Replacer) {
	var pairs []string
	hide := func(match string) string {
		groups := formula.FindStringSubmatch(match)
		typed := groups[1] + groups[2]
		if typed == "" {
			return match
		}
		word := fmt.Sprintf("f%x", sha256.Sum256([]byte(typed)))
		pairs = append(pairs, word, html.EscapeString(typed))
		return word + match[len(typed):]
	}
	paragraphs := strings.Split(text, "\n\n") // no formula reaches from one into the next
	for i := range paragraphs {
		paragraphs[i] = formula.ReplaceAllStringFunc(paragraphs[i], hide)
	}
	return strings.Join(paragraphs, "\n\n"), strings.NewReplacer(pairs...)
}
