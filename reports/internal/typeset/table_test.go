package typeset

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// numbered has a name and some columns in groups of eight, in which each number is different.
func numbered(rows, columns int) *Table {
	s := &Table{Columns: []Column{constant("network", Entry{Text: "Dolphins"})}, Rows: rows}
	s.Opens = func(i int) bool { return i%4 == 0 }
	for column := range columns {
		at := func(i int) Entry {
			if i == 1 {
				return Entry{Text: "data unavailable", Span: 1}
			}
			return Entry{Text: fmt.Sprintf("%d.%03d", i, column), Bold: column == 1}
		}
		s.Columns = append(s.Columns, Column{Group: fmt.Sprint("measure ", column/8), Heading: "TLHN", Numeric: true, At: at})
	}
	return s
}

func constant(heading string, e Entry) Column {
	return Column{Heading: heading, Numeric: e.Error != "", At: func(int) Entry { return e }}
}

func texts(all ...string) *Table {
	s := numbered(len(all), 0)
	s.Columns[0].At = func(i int) Entry { return Entry{Text: all[i]} }
	s.Columns = append(s.Columns, constant("share", Entry{Text: "−0.5", Error: "0.1"}))
	return s
}

func TestPartsHoldEveryNumberOnce(t *testing.T) {
	const rows = 70
	for columns := 1; columns < 50; columns += 7 {
		s := numbered(rows, columns)
		excerpt := s.Excerpt()
		_, layouts, _ := strings.Cut(string(s.LaTeX()), fitCommand)
		for _, text := range append(strings.Split(layouts, `\else`), strings.Trim(fmt.Sprint(excerpt.Printed), "[]"), string(excerpt.HTML)) {
			seen := map[string]int{}
			for _, number := range regexp.MustCompile(`\d+\.\d{3}`).FindAllString(text, -1) {
				seen[number]++
			}
			if text != "" && (len(seen) != (rows-1)*columns || seen["0.000"] != 1) {
				t.Errorf("%d columns: %d numbers, of which the first comes %d times", columns, len(seen), seen["0.000"])
			}
		}
	}
}

func TestLaTeXFitsItsColumn(t *testing.T) {
	if _, err := exec.LookPath("pdflatex"); err != nil {
		t.Skip(err)
	}
	names := texts(
		"Wałęsa", "Nguyễn Thị Hường", "Đặng Phước Hải", "Dvořák Erdős Şahin Ștefan İnönü", "Nguye\u0302\u0303n",
		"ĄĘ ẤỄỞ įų", "“x” – y — z…", "東京 Москва", `50% $_#{}\~^ <|> "q" --`, "[a]", "β ≤ ⟨k⟩",
		strings.Repeat("a long title ", 12), "https://example.org/"+strings.Repeat("path", 20),
	)
	names.Quick = true
	var body strings.Builder
	for _, s := range []*Table{names, texts(), numbered(3, 2), numbered(9, 8), numbered(9, 13), numbered(60, 16)} {
		fmt.Fprintf(&body, "%s\n\n", s.LaTeX())
	}
	const float = `\begin{table}\centering\caption{In a float.}%s\end{table}`
	fmt.Fprintf(&body, float, numbered(36, 5).LaTeX())
	for _, options := range []string{"10pt", "12pt", "twocolumn"} {
		compile(t, options, "booktabs", body.String())
	}
	compile(t, "twocolumn", "booktabs,graphicx", body.String())
	compile(t, "10pt", "booktabs,graphicx", fmt.Sprintf(float, numbered(36, 14).LaTeX()))
}

func compile(t *testing.T, options, packages, body string) {
	t.Helper()
	dir := t.TempDir()
	document := fmt.Sprintf(`\documentclass[%s]{article}\usepackage{%s}\begin{document}%s\end{document}`, options, packages, body)
	if err := os.WriteFile(filepath.Join(dir, "paper.tex"), []byte(document), 0o666); err != nil {
		t.Fatal(err)
	}
	latex := exec.Command("pdflatex", "-interaction=nonstopmode", "paper.tex")
	latex.Dir = dir
	log, err := latex.CombinedOutput()
	if err != nil || regexp.MustCompile(`Overfull|too large`).Match(log) {
		t.Errorf("%v\n%s", err, log)
	}
}
