package command

import (
	"os"
	"regexp"
	"slices"
	"strings"

	"github.com/reweave/reweave/stages/command/internal/process"
)

// How many lines of each stream are kept in the log, and shown in a failure's message.
const (
	loggedLines = 200
	shownLines  = 30
)

// secretPiece matches what is masked of a variable's value. It is masked piece by piece, since a log is cut into
// lines, and a shell's trace escapes quotes. A piece of under four characters would be found all over a log.
var secretPiece = regexp.MustCompile(`[^\p{Cc}']{4,}`)

// mask rewrites what a job printed, so that it can be shared. The job's folder, whose name is random, becomes ".".
// The values of the user's variables, which may be secrets, become "***".
func (p Params) mask(dir string) func(string) string {
	var secrets []string
	for _, name := range p.Env {
		secrets = append(secrets, secretPiece.FindAllString(os.Getenv(name), -1)...)
	}
	slices.SortFunc(secrets, func(a, b string) int { return len(b) - len(a) }) // one may hold another
	pairs := []string{dir, "."}
	for _, secret := range secrets {
		pairs = append(pairs, secret, "***")
	}
	return strings.NewReplacer(pairs...).Replace
}

// logged gives the end of a stream for a log.
func logged(tail process.Tail) string { return strings.TrimPrefix(tail.Last(loggedLines)+"\n", "\n") }

// shown quotes the end of a stream, to follow an error.
func shown(title string, tail process.Tail) string {
	if text := tail.Last(shownLines); text != "" {
		return "\n" + strings.ReplaceAll(title+":\n"+text, "\n", "\n  ")
	}
	return ""
}
