package formats

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/reweave/reweave/data"
)

// sampleRows is how many rows show a file's layout.
const sampleRows = 100

var separators = map[string]byte{"comma": ',', "semicolon": ';', "tab": '\t', `\t`: '\t', "space": ' '}

var (
	separatorLine = regexp.MustCompile(`^"?sep=([^\r\n"])"?[\r\n]`)
	konectLine    = regexp.MustCompile(`^\s*%\s*(sym|asym|bip)\b`)
	snapLine      = regexp.MustCompile(`(?i)^#\s*(un)?directed\b`)
)

// delimited reads rows of text: CSV and its kin, edge lists and matrices.
func (r *reader) delimited() (data.Value, error) {
	rows, err := r.scanRows()
	if err != nil {
		return nil, err
	}
	s := &sheet{reader: r}
	r.summary.Format = cmp.Or(map[byte]string{',': "CSV", ';': "CSV with semicolons", '\t': "TSV", ' ': "columns of text"}[rows.separator],
		fmt.Sprintf("columns separated by %q", rows.separator))
	if m := konectLine.FindStringSubmatch(r.text); m != nil {
		r.summary.Format, s.declared = "KONECT", m[1]
	} else if m := snapLine.FindStringSubmatch(r.text); m != nil {
		r.summary.Format, s.declared = "SNAP", "sym"
		if m[1] == "" {
			s.declared = "asym"
		}
	}
	if rows.keepEmpty = r.kind == data.KindTable; !rows.keepEmpty {
		r.skipFooter(&rows)
	}
	sample, starts := rows.sample(sampleRows)
	if len(sample) == 0 {
		if rows.next(); rows.err != nil {
			return nil, r.errorAt(rows.start, "%w", rows.err)
		}
		return nil, errors.New("the file has no rows")
	}
	titles := 0
	if r.kind != data.KindTable {
		titles = countTitles(sample)
		r.summary.tally("skipped %s above the data", titles, "title row")
	}
	rows.at = starts[titles]
	s.sample, s.capacity = sample[titles:], min(strings.Count(r.text, "\n")+1, len(r.text)/4)
	s.separator, s.rows = rows.separator, r.rowsFrom(rows)
	if slices.ContainsFunc(s.sample[0], startsDictionary) && r.kind != data.KindTable {
		return s.networkXEdgeList()
	}
	if s.header = s.commentedHeader(rows.at); s.header != nil {
		return s.read()
	}
	if m := s.asMatrix(); m != nil {
		return m.matrix()
	}
	hasHeader, err := s.hasHeader()
	if err != nil {
		return nil, r.errorAt(rows.at, "%w", err)
	}
	if hasHeader {
		rows.next()
		s.header, s.sample, s.rows = s.sample[0], s.sample[1:], r.rowsFrom(rows)
		if s.hasRowNames() {
			s.header = append([]string{""}, s.header...)
		}
	}
	return s.read()
}

// rowsFrom returns a function that visits the scanner's remaining rows, as often as it is called.
func (r *reader) rowsFrom(start scanner) func(func([]string) error) error {
	start.fields = nil
	return func(visit func([]string) error) error {
		rows := start
		rows.comments = 0
		for rows.next() {
			if err := visit(rows.fields); err != nil {
				return r.errorAt(rows.start, "%w", err)
			}
		}
		if rows.err != nil {
			return r.errorAt(rows.start, "%w", rows.err)
		}
		r.comments = rows.comments
		return nil
	}
}

func (r *reader) scanRows() (scanner, error) {
	declared := separatorLine.FindStringSubmatch(r.text)
	separator, known := separators[r.Separator]
	switch {
	case known:
	case len(r.Separator) == 1 && !strings.ContainsAny(r.Separator, "\"\r\n"):
		separator = r.Separator[0]
	case r.Separator != "":
		return scanner{}, fmt.Errorf("`separator` needs comma, semicolon, tab, space or one character, not %q", r.Separator)
	case declared != nil:
		separator = declared[1][0]
	default:
		separator = r.findSeparator()
	}
	rows := newScanner(r.text, separator)
	if declared != nil {
		rows.at = len(declared[0])
	}
	return rows, nil
}

var (
	quotedText = regexp.MustCompile(`"[^"]*"`)
	// spacedRow matches rows whose tab or comma does not separate them all: "1 2⇥3", "a b 0,5" and "a b {…, …}".
	spacedRow = regexp.MustCompile(`^\s*(\d+ +\d+\t[\d.]+|[^\s,;]+ +[^\s,;]+ +(\d+,\d+|\{.*\}))\s*$`)
)

// findSeparator chooses the separator that most of the first lines have.
func (r *reader) findSeparator() byte {
	start := quotedText.ReplaceAllString(r.text[:min(len(r.text), 1<<14)], "q")
	lines := strings.FieldsFunc(start, func(c rune) bool { return c == '\n' || c == '\r' })
	lines = slices.DeleteFunc(lines, func(line string) bool { return strings.TrimSpace(line) == "" || isComment(line, 0) && !isHashtag(line) })
	lines = lines[:min(len(lines), sampleRows)]
	best, most := byte(' '), 0
	if r.kind == data.KindTable { // its header shows the separator, and one column needs none
		best, lines = ',', lines[:min(len(lines), 1)]
	}
	spaced := howMany(lines, func(line string) bool { return len(strings.Fields(line)) > 1 })
	for _, separator := range "\t;,|" {
		n := howMany(lines, func(line string) bool { return strings.ContainsRune(line, separator) })
		if n > most && 2*n >= spaced && howMany(lines, spacedRow.MatchString) < n {
			best, most = byte(separator), n
		}
	}
	return best
}

func isHashtag(line string) bool { return len(line) > 1 && !strings.ContainsAny(line[1:2], " #%") }

func howMany[T any](items []T, holds func(T) bool) (n int) {
	for _, item := range items {
		if holds(item) {
			n++
		}
	}
	return n
}
