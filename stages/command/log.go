package command

import (
	"cmp"
	"os"
	"slices"
	"strings"
	"unicode"

	"github.com/reweave/reweave/stages/command/internal/process"
)

// How many lines of each stream are kept in the log, and shown in a failure's message.
const (
	loggedLines = 200
	shownLines  = 30
)

// shortestSecret is the length in bytes below which a value is not masked, since it would be found all over a log.
const shortestSecret = 4

// mask rewrites what a job printed, so that it can be shared. The job's folder, whose name is random, becomes ".".
// The values of the user's variables, which may be secrets, become "***".
func (p Params) mask(dir string) func(string) string {
	var secrets []string
	for _, name := range p.Env {
		// A value is masked piece by piece, since a log is cut into lines, and a shell's trace escapes quotes.
		secrets = slices.AppendSeq(secrets, strings.FieldsFuncSeq(os.Getenv(name), func(r rune) bool {
			return unicode.IsControl(r) || r == '\''
		}))
	}
	slices.SortFunc(secrets, func(a, b string) int { return cmp.Compare(len(b), len(a)) }) // one may hold another
	pairs := []string{dir, "."}
	for _, secret := range secrets {
		if len(secret) >= shortestSecret {
			pairs = append(pairs, secret, "***")
		}
	}
	return strings.NewReplacer(pairs...).Replace
}

// logged gives the end of a stream, with something before each line.
func logged(tail process.Tail, lines int, indent string) string {
	var text string
	for _, line := range tail.Lines(lines) {
		text += indent + line + "\n"
	}
	return text
}

// shown quotes the end of a stream, to follow an error.
func shown(title string, tail process.Tail) string {
	text := logged(tail, shownLines, "  ")
	if text == "" {
		return ""
	}
	return "\n" + title + ":\n" + strings.TrimSuffix(text, "\n")
}
