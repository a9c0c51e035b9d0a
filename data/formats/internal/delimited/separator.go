package delimited

import (
	"slices"
	"strings"

	"github.com/reweave/reweave/data/formats/internal/cell"
	"github.com/reweave/reweave/data/formats/internal/reading"
)

var (
	// enclosed matches quoted text, tuples and dictionaries, within which a comma separates nothing.
	enclosed = reading.Pattern(`(?m)"[^"]*"|(?:^| )\([^()\n]*\)| \{.*\}`)
	// spacedRow matches rows whose tab or comma does not separate them all: "1 2⇥3" and "a b 0,5".
	spacedRow = reading.Pattern(`^\s*(\d+ +\d+\t[\d.]+|[^\s,;]+ +[^\s,;]+ +\d+,\d+)\s*$`)
)

// FindSeparator returns the separator that most of the first n lines have, or else the fallback.
func (d Dialect) FindSeparator(text string, n int, fallback string) string {
	const enough = 1 << 14
	start := enclosed().ReplaceAllString(text[:min(len(text), enough)], "q")
	lines := slices.DeleteFunc(reading.FirstLines(start, enough), func(line string) bool {
		return d.IsComment(line) && !startsWithHashtag(line)
	})
	lines = lines[:min(len(lines), n)]
	severalWords := cell.HowMany(lines, func(line string) bool { return len(strings.Fields(line)) > 1 })
	best := fallback
	most := cell.HowMany(lines, spacedRow().MatchString)
	for _, separator := range []string{"\t", "::", ";", ",", "|"} {
		having := cell.HowMany(lines, func(line string) bool { return separates(separator, line) })
		if having > most && 2*having >= severalWords {
			best = separator
			most = having
		}
	}
	return best
}

// separates tells whether a line has a separator. MovieLens parts its numbers
// with two colons, which in other files are part of a name, as in std::sort.
func separates(separator, line string) bool {
	before, _, found := strings.Cut(line, separator)
	return found && (separator != "::" || cell.IsDigits(before))
}
