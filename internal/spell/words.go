package spell

import (
	"fmt"
	"strings"
	"unicode"

	"github.com/reweave/reweave/internal/list"
)

// Plural gives the form of a noun that follows the number n.
func Plural(n int, noun string) string {
	if n == 1 {
		return noun
	}
	if stem, ok := strings.CutSuffix(noun, "ity"); ok {
		return stem + "ities"
	}
	return noun + "s"
}

// Count gives "1 link" or "2 links".
func Count(n int, noun string) string { return fmt.Sprint(n, " ", Plural(n, noun)) }

// Quote shows a piece of a user's file, cut short if it is long.
func Quote(text string) string {
	if len(text) > 60 {
		return fmt.Sprintf("%.50q…", text)
	}
	return fmt.Sprintf("%q", text)
}

// List quotes the first names, and ends in "…" if there are more than most.
func List(names []string, most int) string {
	shown := list.Map(names[:min(len(names), most)], Quote)
	if len(shown) < len(names) {
		shown = append(shown, "…")
	}
	return strings.Join(shown, ", ")
}

// Minus puts a true minus sign in the place of a number's hyphen.
func Minus(number string) string {
	if rest, negative := strings.CutPrefix(number, "-"); negative {
		return "−" + rest
	}
	return number
}

// SnakeCase turns MeanDegree into mean_degree, and NodeID into node_id.
func SnakeCase(name string) string {
	var snake strings.Builder
	previous := 'A'
	for _, r := range name {
		if unicode.IsUpper(r) && !unicode.IsUpper(previous) {
			snake.WriteByte('_')
		}
		snake.WriteRune(unicode.ToLower(r))
		previous = r
	}
	return snake.String()
}

// ShellWord makes one word of a POSIX shell out of any text. It adds quotes only where they are needed.
func ShellWord(text string) string {
	const harmless = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_./=:,+@-"
	if text != "" && strings.Trim(text, harmless) == "" {
		return text
	}
	return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'"
}
