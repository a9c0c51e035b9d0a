package sheet

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/reweave/reweave/data/formats/internal/cell"
	"github.com/reweave/reweave/data/formats/internal/reading"
)

// open returns the sheet of a text in which a slash stands for a line break.
func open(t *testing.T, text string, options reading.Options) (*Sheet, error) {
	s := FromText(&reading.Reading{Context: t.Context(), Options: options, Text: strings.ReplaceAll(text, "/", "\n")})
	return s, s.Err
}

func rowsOf(s *Sheet, threads int) (string, error) {
	parts := make([][]string, threads)
	var visitors []func([]string) error
	for i := range parts {
		visitors = append(visitors, func(row []string) error {
			parts[i] = append(parts[i], strings.Join(row, ","))
			return nil
		})
	}
	err := s.Each(visitors...)
	return strings.Join(slices.Concat(parts...), "/"), err
}

func TestTheTableIsFound(t *testing.T) {
	for _, c := range []struct{ rule, text, want string }{
		{"known headings", "from,to/ann,bo", "[from to] ann,bo []"},
		{"an empty corner", ",x,y/a,1,0", "[ x y] a,1,0 []"},
		{"a corner that R left out", "x y/1 a b/2 b c", "[ x y] 1,a,b/2,b,c []"},
		{"a word above numbers", "left;right/1;2", "[left right] 1,2 []"},
		{"a header in a comment", "# from to/1 2", "[from to] 1,2 []"},
		{"a number is data", "ann,bo,2/cy,di,1", "[] ann,bo,2/cy,di,1 []"},
		{"a name that recurs is data", "ann,bo/cy,di/bo,cy", "[] ann,bo/cy,di/bo,cy []"},
		{"the same with old line breaks", "ann,bo\rcy,di\rbo,cy", "[] ann,bo/cy,di/bo,cy []"},
		{"one pattern is data", "node1,node2/node3,node4", "[] node1,node2/node3,node4 []"},
		{"otherwise a question", "ann,bo/cy,di", `line 1: is "ann, bo" a header or a row of data?`},
		{"a title", "Our survey/1,2/2,3", "[] 1,2/2,3 [skipped 1 title row above the data]"},
		{"a sentence above numbers", "Our own survey/1 2", "[] 1,2 [skipped 1 title row above the data]"},
		{"a lone word is a node", "ann/bo,ann", "[] ann/bo,ann []"},
		{"a row like the data is no title", "12 10/1 2", "[] 12,10/1,2 []"},
		{"nor is one above known headings", "x,y/from,to/a,b", `line 1: is "from, to" a header or a row of data?`},
		{"a total and a remark", "a,b,1/Total,,1//Source: us", "[] a,b,1 [skipped 2 rows below the data]"},
		{"a firm called Total", "a,b,1/Total,b,1", "[] a,b,1/Total,b,1 []"},
		{"comments and a repeated header", "# a/from,to/a,b/% b/from,to/b,c",
			"[from to] a,b/b,c [skipped 1 repeated header skipped 2 comments]"},
		{"a row that is too long", "from,to/a,b/a,b,c", "line 3: 3 fields where 2 are expected; quote any text that holds the separator"},
	} {
		s, err := open(t, c.text, reading.Options{})
		rows := ""
		if err == nil {
			rows, err = rowsOf(s, 1)
		}
		got := fmt.Sprint(err)
		if err == nil {
			got = fmt.Sprintf("%v %s %v", s.Headings, rows, s.Summary.Notes)
		}
		if got != c.want {
			t.Errorf("%s: got %s\nwant %s", c.rule, got, c.want)
		}
	}
}

func TestPartsHoldEachRowOnce(t *testing.T) {
	const want = "a,b/long name,c/c,d/d,e/e,f"
	for threads := 1; threads < 50; threads++ {
		s, _ := open(t, "from,to/"+want, reading.Options{})
		if got, err := rowsOf(s, threads); got != want || err != nil {
			t.Errorf("%d threads: got %s, %v", threads, got, err)
		}
	}
}

func TestTheFirstClearNumberSettlesTheDecimalMark(t *testing.T) {
	for cells, want := range map[string]cell.Mark{"1,234/0,5": cell.Comma, "1,234/0.5": cell.Point, "1/2": cell.Point, "1/1.234": 0} {
		s, _ := open(t, "from;to;weight/a;b;"+strings.ReplaceAll(cells, "/", "/a;b;"), reading.Options{})
		got := s.Mark(s.Columns[2])
		if _, asks := errors.AsType[*reading.Ambiguity](s.Err); asks {
			got = 0
		}
		if got != want {
			t.Errorf("%s: got %q, %v", cells, got, s.Err)
		}
	}
}

func TestOptionsComeBeforeHeadings(t *testing.T) {
	s, _ := open(t, "To,From (id),x/1,2,3", reading.Options{Target: "3"})
	if got := fmt.Sprint(s.Find(Source, Target, Weight), s.Err); got != `[column "From (id)" column "x" <nil>] <nil>` {
		t.Errorf("got %s", got)
	}
}
