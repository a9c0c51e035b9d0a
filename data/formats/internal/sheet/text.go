package sheet

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/data/formats/internal/cell"
	"github.com/reweave/reweave/data/formats/internal/delimited"
	"github.com/reweave/reweave/data/formats/internal/reading"
)

var (
	separatorNames = map[string]string{"comma": ",", "semicolon": ";", "tab": "\t", `\t`: "\t", "space": " "}
	formatNames    = map[string]string{",": "CSV", ";": "CSV with semicolons", "\t": "TSV", " ": "columns of text"}

	// These match the first lines of files that say what they are.
	separatorLine = reading.Pattern(`^"?sep=([^\r\n"])"?[\r\n]`)
	konectLine    = reading.Pattern(`^\s*%\s*(sym|asym|bip)\b`)
	snapLine      = reading.Pattern(`(?i)^#\s*(un)?directed\b`)
	adjacencyLine = reading.Pattern(`^#.*\n# GMT `) // as networkx starts an adjacency list
)

// SeparatorNamed returns the characters that an option stands for, which may be a name such as tab.
func SeparatorNamed(option string) string { return cmp.Or(separatorNames[option], option) }

// FromText returns the sheet of delimited text.
func FromText(r *reading.Reading) *Sheet {
	s := &Sheet{Reading: r}
	s.dialect.Verbatim = r.Strict && r.Kind == data.KindTable
	s.findSeparator()
	s.Capacity = min(strings.Count(r.Text, "\n")+1, len(r.Text)/4)
	s.skipFooter()
	s.skip(0)
	if s.Sample == nil {
		r.Failf("the file has no rows")
		return s
	}
	s.findSignature()
	s.findHeader()
	return s
}

func (s *Sheet) findSeparator() {
	separator := SeparatorNamed(s.Separator)
	if declared := separatorLine().FindStringSubmatch(s.Text); declared != nil {
		separator = cmp.Or(separator, declared[1])
		s.start = len(declared[0])
	}
	if strings.ContainsAny(separator, "\"\r\n") {
		s.Failf("`separator` (--separator) cannot be %q", separator)
	}
	lines, fallback := 100, " "
	if s.Strict { // a program's first line shows the separator
		lines = 1
	}
	if s.Kind == data.KindTable { // which may have one column
		fallback = ","
	}
	separator = cmp.Or(separator, s.dialect.FindSeparator(s.Text, lines, fallback))
	s.Summary.Format = cmp.Or(s.Summary.Format, formatNames[separator], fmt.Sprintf("columns separated by %q", separator))
	if separator == "::" { // MovieLens's signature
		s.Kind = cmp.Or(s.Kind, data.KindTwoMode)
		s.HasFixedOrder = true
	}
	if len(separator) > 1 { // the scanner looks for one byte, so it gets ASCII's own separator
		s.Text = strings.ReplaceAll(s.Text, separator, "\x1f")
		s.dialect.Long, separator = separator, "\x1f"
	}
	s.dialect.Separator = separator[0]
	s.dialect.Words = delimited.CountWords(s.Text)
}

// findSignature recognises the collections and the programs whose files show what their rows are.
func (s *Sheet) findSignature() {
	konect, snap := konectLine().FindStringSubmatch(s.Text), snapLine().FindStringSubmatch(s.Text)
	switch {
	case konect != nil:
		s.Summary.Format = "KONECT"
		s.Declared = konect[1]
		s.HasFixedOrder = true
	case snap != nil:
		s.Summary.Format = "SNAP"
		s.Declared = "sym"
		if snap[1] == "" {
			s.Declared = "asym"
		}
	case cell.IsDictionary(At(s.Sample[0], 2)):
		s.Summary.Format = "networkx edge list"
		s.HasFixedOrder = true
	case adjacencyLine().MatchString(s.Text):
		s.Format = cmp.Or(s.Format, "adjlist")
	}
}

// skip moves the start past n rows and any comments after them, and takes a new sample.
func (s *Sheet) skip(n int) {
	scanner := s.dialect.Scan(s.Text[:s.end], s.start)
	for range n + 1 {
		scanner.Next()
	}
	s.start = scanner.Start
	s.comments += scanner.Comments
	s.dialect.Verbatim = s.Strict // a program's comments can only come first
	s.takeSample()
	s.Fail(s.errorAt(s.start, scanner.Err))
}
