package sheet

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/data/formats/internal/cell"
	"github.com/reweave/reweave/data/formats/internal/delimited"
	"github.com/reweave/reweave/data/formats/internal/reading"
)

var (
	separatorNames = map[string]string{"comma": ",", "semicolon": ";", "tab": "\t", `\t`: "\t", "space": " "}
	formatNames    = map[string]string{",": "CSV", ";": "CSV with semicolons", "\t": "TSV", " ": "columns of text"}

	separatorLine = reading.Pattern(`^"?sep=([^\r\n"])"?[\r\n]`)
	konectLine    = reading.Pattern(`^\s*%\s*(sym|asym|bip)\b`)
	snapLine      = reading.Pattern(`(?i)^#\s*(un)?directed\b`)
)

// SeparatorNamed returns the characters that an option stands for, which may be a name such as tab.
func SeparatorNamed(option string) string { return cmp.Or(separatorNames[option], option) }

// text is the part of a file's text that holds its table.
type text struct {
	delimited.Dialect
	sheet      *Sheet
	start, end int
}

// FromText returns the sheet of delimited text. If a separator is given here, the options cannot change it.
func FromText(r *reading.Reading, separator string) (*Sheet, error) {
	s := &Sheet{Reading: r}
	t := &text{sheet: s}
	isTable := r.Kind == data.KindTable
	t.Verbatim = isTable && r.Strict
	if err := t.findSeparator(separator); err != nil {
		return nil, err
	}
	t.end = len(r.Text)
	if !isTable && !r.Strict {
		t.skipFooter()
	}
	t.skip(0)
	if len(s.Sample) == 0 {
		return nil, cmp.Or(s.Rows(func([]string) error { return nil }), errors.New("the file has no rows"))
	}
	if !isTable && slices.ContainsFunc(s.Sample[0], isDictionary) {
		s.spreadDictionaries()
		return s, nil
	}
	if err := t.findHeader(); err != nil {
		return nil, err
	}
	s.Capacity = min(strings.Count(r.Text, "\n")+1, len(r.Text)/4)
	t.cut(countParts(s.Capacity))
	return s, nil
}

func (t *text) findSeparator(separator string) error {
	s := t.sheet
	separator = cmp.Or(separator, SeparatorNamed(s.Separator))
	if declared := separatorLine().FindStringSubmatch(s.Text); declared != nil {
		separator = cmp.Or(separator, declared[1])
		t.start = len(declared[0])
	}
	if strings.ContainsAny(separator, "\"\r\n") {
		return fmt.Errorf("`separator` (--separator) cannot be %q", separator)
	}
	lines, fallback := 100, " "
	if s.Strict { // whose first line shows the separator
		lines = 1
	}
	if s.Kind == data.KindTable { // which may have one column
		fallback = ","
	}
	if separator == "" {
		separator = t.FindSeparator(s.Text, lines, fallback)
	}
	s.Summary.Format = cmp.Or(s.Summary.Format, formatNames[separator], fmt.Sprintf("columns separated by %q", separator))
	s.findDeclaration(separator)
	if len(separator) > 1 { // the scanner looks for one byte, so it gets ASCII's own separator
		s.Text = strings.ReplaceAll(s.Text, separator, "\x1f")
		separator = "\x1f"
	}
	t.Separator = separator[0]
	s.separator = separator[0]
	t.Words = delimited.CountWords(s.Text)
	return nil
}

// findDeclaration recognises the collections whose files say what their rows are.
func (s *Sheet) findDeclaration(separator string) {
	if m := konectLine().FindStringSubmatch(s.Text); m != nil {
		s.Summary.Format = "KONECT"
		s.Declared = m[1]
		s.Ordered = true
	} else if m := snapLine().FindStringSubmatch(s.Text); m != nil {
		s.Summary.Format = "SNAP"
		s.Declared = "sym"
		if m[1] == "" {
			s.Declared = "asym"
		}
	} else if separator == "::" { // MovieLens
		s.Kind = cmp.Or(s.Kind, data.KindTwoMode)
		s.Ordered = true
	}
}

func (t *text) rows(start, end int) Rows {
	s := t.sheet
	return func(visit func([]string) error) error {
		scanner := t.Scan(s.Text[:end], start)
		for scanner.Next() {
			if err := visit(scanner.Row); err != nil {
				return t.errorAt(scanner.Start, err)
			}
		}
		if scanner.Err != nil {
			return t.errorAt(scanner.Start, scanner.Err)
		}
		s.comments.Add(int64(scanner.Comments))
		return nil
	}
}

func (t *text) errorAt(offset int, err error) error {
	if errors.Is(err, errEnough) || errors.Is(err, errRecurs) { // which nobody sees, so its line need not be counted
		return err
	}
	return t.sheet.ErrorAt(offset, err)
}

// skip moves the start past n rows, and past any comments after them.
func (t *text) skip(n int) {
	scanner := t.Scan(t.sheet.Text[:t.end], t.start)
	for range n {
		scanner.Next()
	}
	t.start = t.end
	if scanner.Next() || scanner.Err != nil {
		t.start = scanner.Start
	}
	t.sheet.commentsAbove += scanner.Comments
	t.Verbatim = t.sheet.Strict // a program's comments can only come first
	t.sheet.width = 0
	t.sheet.setRows(t.rows(t.start, t.end))
}

// cut divides the rows into n parts, at line breaks.
func (t *text) cut(n int) {
	if n < 2 {
		return
	}
	s := t.sheet
	start := t.start
	for left := n; left > 0; left-- {
		end := start + (t.end-start)/left
		end += len(reading.FirstLine(s.Text[end:t.end]))
		s.parts = append(s.parts, t.rows(start, end))
		start = end
	}
}

// findHeader passes over any titles and the header, and gives the sheet its headings.
func (t *text) findHeader() error {
	s := t.sheet
	if !s.Strict {
		titles, err := s.countTitles()
		if err != nil {
			return s.ErrorAt(t.start, err)
		}
		if titles > 0 {
			s.Tally("skipped %s above the data", titles, "title row")
			t.skip(titles)
		}
	}
	s.start = t.start
	if s.Headings = t.commentedHeader(); s.Headings != nil {
		s.commentsAbove--
		return nil
	}
	top := s.Sample[0]
	has := true
	switch {
	case s.Header != nil && !*s.Header:
		return nil
	case s.hasRowNames():
		top = slices.Insert(top, 0, "")
	case s.Header == nil:
		has, s.HeaderInDoubt = s.hasHeader()
	}
	// A wide table that has no options will get a question about its columns, which comes first.
	if s.HeaderInDoubt && (len(top) <= 3 || s.Format+s.Source+s.Target+s.Node+s.Time != "") {
		return s.Blame(askForHeader(top))
	}
	if has {
		s.Headings = top
		t.skip(1)
	}
	return nil
}

// commentedHeader returns the comment just above the first row if it names the columns, as numpy writes them.
func (t *text) commentedHeader() []string {
	s := t.sheet
	above := strings.TrimRight(s.Text[:t.start], "\r\n")
	line := above[strings.LastIndexAny(above, "\r\n")+1:]
	comment := t.Scan(strings.TrimLeft(line, "#% "), 0)
	top := s.Sample[0]
	if s.Header != nil && !*s.Header || !t.IsComment(line) || !comment.Next() || len(comment.Row) != len(top) {
		return nil
	}
	if s.Kind == data.KindTable && cell.IsNumber(top[0]) || namesRoles(comment.Row) && !isKnownHeader(top) {
		return comment.Row
	}
	return nil
}

// skipFooter ends the rows before any last lines that hold a total, or a remark that a blank row sets apart.
func (t *text) skipFooter() {
	const mostLines = 10
	if t.Separator == ' ' {
		return
	}
	rest := t.sheet.Text
	pending, skipped := 0, 0
	defer func() { t.sheet.Tally("skipped %s below the data", skipped, "row") }()
	for range mostLines {
		rest = strings.TrimSuffix(strings.TrimSuffix(rest, "\n"), "\r")
		start := strings.LastIndexAny(rest, "\r\n") + 1
		line := t.Scan(rest, start)
		filled := line.Next()
		if start <= t.start || line.Err != nil || line.Comments > 0 || strings.Count(rest[start:], `"`)%2 == 1 {
			return
		}
		rest = rest[:start]
		switch {
		case filled && isRemark(line.Row):
			pending++
			continue
		case filled && len(line.Row) > 2 && cell.IsTotal(line.Row[0]) && line.Row[1] == "":
			pending++
		case filled:
			return
		}
		t.end = start
		skipped += pending
		pending = 0
	}
}

func isRemark(row []string) bool {
	return cell.Width(row) == 1 && (strings.Contains(row[0], ": ") || strings.Count(row[0], " ") > 3)
}
