package formats

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/reweave/reweave/data"
)

// meaning lists what a value says of each pair, without what later rows may change: a direction, a sum or a time.
func meaning(v data.Value) map[[2]string]bool {
	t := v.Table()
	pairs := map[[2]string]bool{}
	for row := range t.Len() {
		a, b := t.Columns[0].Text(row), t.Columns[1].Text(row)
		if v.Kind() == network {
			a, b = min(a, b), max(a, b)
		}
		pairs[[2]string{a, b}] = true
	}
	return pairs
}

// checkPrefixes reads a file's first k rows, for each k from two on, since one row alone may be a header.
// Each reading that needs no question must have the columns of the longest such, and only pairs that it has.
// It returns how many readings it compared.
func checkPrefixes(t *testing.T, text string, kind data.Kind) (compared int) {
	t.Helper()
	lines := strings.SplitAfter(text, "\n")
	var longest Summary
	var pairs map[[2]string]bool
	for k := min(len(lines), 45); k >= 2; k-- {
		prefix := strings.Join(lines[:k], "")
		if k == min(len(lines), 45) {
			prefix = text
		}
		v, summary, err := Read("input", []byte(prefix), kind, Options{})
		switch {
		case err != nil || v.Table().Len() == 0:
			continue
		case pairs == nil:
			longest, pairs = summary, meaning(v)
		}
		compared++
		for pair := range meaning(v) {
			if !pairs[pair] || summary.Ends != longest.Ends {
				t.Errorf("%.300q as %s:\nthe first %d lines give %q: %s\nbut more give: %s", text, kind, k, pair, summary, longest)
				return compared
			}
		}
	}
	return compared
}

func TestMoreRowsNeverChangeTheReadingOfKnownFiles(t *testing.T) {
	for _, c := range slices.Concat(fileCases, publishedShapes) {
		content := string(c.content(t))
		if c.kind == "" || c.kind == data.KindTable || strings.ContainsRune(content, 0) {
			continue
		}
		checkPrefixes(t, content, c.kind)
	}
}

func TestMoreRowsNeverChangeTheReadingOfRandomTables(t *testing.T) {
	random := rand.New(rand.NewPCG(11, 12))
	columns := []func(row int) any{
		func(row int) any { return row + 1 },
		func(int) any { return random.IntN(2) },
		func(int) any { return random.IntN(30) },
		func(int) any { return float64(random.IntN(90)) / 8 },
		func(row int) any { return 1_500_000_000 + 20*row },
		func(int) any { return fmt.Sprint("p", random.IntN(12)) },
		func(int) any { return strings.Fields("ann bo cy di ed fay gus")[random.IntN(7)] },
		func(row int) any { return strings.Repeat("o", row+2) },
	}
	headings := strings.Fields("id parent weight source target time node cascade person event left right size")
	compared := 0
	for range 250 {
		var header []string
		var fillers []func(int) any
		for _, i := range random.Perm(len(headings))[:2+random.IntN(4)] {
			header = append(header, headings[i])
			fillers = append(fillers, columns[random.IntN(len(columns))])
		}
		separator := []string{",", " ", "\t"}[random.IntN(3)]
		text := rowsOf(24, func(row int) string {
			var cells []string
			for _, fill := range fillers {
				cells = append(cells, fmt.Sprint(fill(row)))
			}
			return strings.Join(cells, separator)
		})
		if random.IntN(2) == 0 {
			text = strings.Join(header, separator) + "\n" + text
		}
		for _, kind := range []data.Kind{network, twoMode, cascades} {
			compared += checkPrefixes(t, text, kind)
		}
	}
	if compared < 3000 {
		t.Errorf("only %d readings were compared", compared)
	}
}
