package views_test

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/data/formats"
	"github.com/reweave/reweave/data/table"
	"github.com/reweave/reweave/stages"
	"github.com/reweave/reweave/stages/transform"
	"github.com/reweave/reweave/views"
	"github.com/reweave/reweave/views/claims"
	"github.com/reweave/reweave/views/tidy"
	"github.com/reweave/reweave/views/verdict"
	"github.com/reweave/reweave/yamltree"
)

// A cell is the results of some jobs, and their points.
type cell struct {
	points  *data.Table
	results []*data.Table // nil for a job that lacks its data
}

// sweep has the axes k and repeat, both from 1. Each text gives the results at one k, with "|" between the repeats
// and spaces between the rows of one. The result "?" lacks its data, and a column named count is a tally.
func sweep(header string, texts ...string) cell {
	var c cell
	var ks, repeats []string
	for k, text := range texts {
		for repeat, rows := range strings.Split(text, "|") {
			ks, repeats = append(ks, strconv.Itoa(k+1)), append(repeats, strconv.Itoa(repeat+1))
			c.results = append(c.results, result(header, rows))
		}
	}
	c.points = table.New(table.Axis("k", ks, nil), table.Axis("repeat", repeats, nil))
	return c
}

func result(header, rows string) *data.Table {
	if rows == "?" {
		return nil
	}
	text := strings.Join(append([]string{header}, strings.Fields(rows)...), "\n")
	value, _, err := formats.ReadStrict("o.csv", []byte(text+"\n"), data.KindTable, formats.Options{})
	if err != nil {
		panic(err)
	}
	if count := value.Table().Column("count"); count != nil {
		count.Tally = true
	}
	return value.Table()
}

// gathered is the one job that gathers all of a cell's, and transforms their rows.
func (c cell) gathered(p transform.Params) cell {
	rows, err := transform.Apply(table.Stack(table.Plain(c.points), c.results), nil, p)
	if err != nil {
		panic(err)
	}
	return cell{new(data.Table), []*data.Table{rows}}
}

const paper = "g,y\na,1\nb,2\nz,3\n"

// show evaluates a view of the cell. It gives a table's CSV and its notes, a claim's verdict and finding, or an error.
func (c cell) show(written string) string {
	source := &tidy.Source{ID: "c", Kind: data.KindTable, Jobs: len(c.results), Points: c.points}
	source.Value = func(_ tidy.Results, point int) (data.Value, error) {
		if c.results[point] == nil {
			return nil, stages.ErrUnavailable
		}
		return c.results[point], nil
	}
	kind, keys, _ := strings.Cut(written, " ")
	if kind == "claim" {
		keys += ", says: So."
	}
	view := views.New(kind)
	err := yamltree.Try(func() {
		yamltree.Read("n.yaml", []byte("{"+kind+": v, from: c, "+keys+"}")).Decode("a view", view)
		view.Check(&tidy.Notebook{
			Views:    []tidy.View{view},
			Source:   func(*yamltree.Node) *tidy.Source { return source },
			ReadFile: func(*yamltree.Node) ([]byte, string) { return []byte(paper), "paper.csv" },
		})
	})
	if err != nil {
		return err.Error()
	}
	run := &tidy.Run{Threads: 1}
	if claim, ok := view.(*claims.Claim); ok {
		outcome, err := claim.Evaluate(context.Background(), run)
		return fmt.Sprint(outcome.Verdict, ": ", outcome.Finding, err)
	}
	summary, err := view.(*views.Table).Evaluate(context.Background(), run)
	if err != nil {
		return err.Error()
	}
	var text strings.Builder
	if err := formats.Write(&text, "csv", summary.Tidy()); err != nil {
		return err.Error()
	}
	return strings.Join(append(strings.Fields(text.String()), summary.Notes...), " ") + "."
}

func TestRules(t *testing.T) {
	plain := transform.Params{}
	codes := sweep("code,ok,y", "1.1,True,1 1.10,False,2")
	for _, c := range []struct {
		rule       string
		cell       cell
		view, want string
	}{
		{"rows are averaged within each repeat first", sweep("y", "1 1 1|3"), "table by: k", "k,y,y_se 1,2,1 "},
		{"gathered repeats are repeats", sweep("y", "1 1 1|3").gathered(plain), "table by: k, measures: y", "k,y,y_se 1,2,1 "},
		{"a point without rows has its row", sweep("y", "", "5"), "table caption: a", "k,y,y_se 1,, 2,5,."},
		{"a list counts the rows that it lacks", sweep("y", "", "5 6"), "table caption: a", "2,1,6 This leaves out 1 row"},
		{"an absent count is 0", sweep("g,count", "a,2 b,4|a,2"), "table by: [k, g]", "1,a,2,0 1,b,2,2 "},
		{"but not that of a job without rows", sweep("g,count", "a,2|"), "table by: [k, g]", "1,a,2, Results that gave no"},

		{"a filter goes by what was typed", codes, "table where: {code: 1.10}", "y 1,1,1.10,False,2."},
		{"or else by number", codes, "table where: {y: 2.00}", "y 1,1,1.10,False,2."},
		{"truth has several spellings", codes, `table where: {ok: "True"}`, "y 1,1,1.1,True,1."},
		{"truth has several spellings", codes, "table where: {ok: true}", "y 1,1,1.1,True,1."},
		{"a word that never occurs is a mistake", codes, "table where: {ok: yes}", "ok is never yes"},
		{"a number that never occurs is noted", codes, "table where: {y: 3}", "No row matches where."},

		{"one missing row is a gap", sweep("y", "1 NaN 1"), "claim measure: y, equals: 1", "inconclusive: y came to 1; on average over several rows of a result; 1 of 3 rows"},
		{"a gap opens only its own case", sweep("y", "1", ""), "claim measure: y, where: {k: 1}, equals: 1", "reproduced"},
		{"so it does after a gather", sweep("y", "1", "").gathered(plain), "claim measure: y, where: {k: 1}, equals: 1", "reproduced"},
		{"another case may still refute", sweep("y", "2", ""), "claim measure: y, each: k, equals: 1", "differs"},
		{"a blank might have passed the filter", sweep("g,y", "a,1 ,9"), "claim measure: y, where: {g: a}, equals: 1", "inconclusive"},
		{"a point that the filter empties is a gap", sweep("g,y", "a,1", "b,1"), "claim measure: y, where: {g: a}, each: [k, g], equals: 1", "inconclusive"},
		{"a blank key might be any", sweep("g,y", "a,1 b,1 ,1"), "claim measure: y, each: g, equals: 1", "inconclusive: the claim holds in 0 of 2"},
		{"drop_nan leaves out a whole case", sweep("y", "1", ""), "claim measure: y, each: k, equals: 1, drop_nan: true", "reproduced: in the only case (k = 1), y came to 1; 1 of 2 results"},
		{"but never all", sweep("y", "", ""), "claim measure: y, each: k, equals: 1, drop_nan: true", "not-checked"},

		{"each published value is a claim", sweep("g,y", "a,1 b,9"), "table by: g, published: p, within: 0", "a,1,,1,reproduced b,9,,2,differs z,,,3,not-checked "},
		{"and a gap may be any of them", sweep("g,y", "a,1|a,1|"), "table by: g, published: p, within: 0", "a,1,0,1,inconclusive "},
	} {
		if got := c.cell.show(c.view); !strings.Contains(got, c.want) {
			t.Errorf("%s: %s\ngot  %s\nwant %s", c.rule, c.view, got, c.want)
		}
	}
}

// Each claim is tried on random results, and then with one job's rows, or one cell of them, taken away.
func TestBlankingAResultNeverHelpsAClaim(t *testing.T) {
	define := func(name, expression string) stages.Definitions {
		return stages.Definitions{{Name: name, Value: expression}}
	}
	transforms := []*transform.Params{
		nil, nil, {},
		{Derive: define("y", "y > 1 && x > 0 ? 2 : y")},
		{Keep: "x < 2"},
		{Sort: []string{"-x"}, Top: 9},
		{By: []string{"k", "g"}, Summarise: slices.Concat(define("y", "max(y)"), define("x", "count()"))},
	}
	tests := []string{
		"each: k, at_most: 1", "each: [k, g], at_most: 1", "average: k, each: g, at_least: 1", "each: k, where: {g: a}, at_most: 1",
		"each: k, where: {x: {to: 1}}, at_least: 1", "over: k, take: min, at_least: 1", "over: k, trend: flat, within: 0.5",
		"where: {k: 1}, each: g, not_above: {k: 2}", "each: k, where: {g: a}, not_below: {g: b}", "each: k, over: x, take: max, at_most: 1",
	}
	r := rand.New(rand.NewPCG(1, 2))
	verdicts := map[string]int{}
	for range 1500 {
		var jobs [4][2][]string // two repeats at each of two values of k, with two rows each
		for job := range jobs {
			for row, g := range []string{"a", "b"} {
				jobs[job][row] = []string{g, strconv.Itoa(r.IntN(3)), []string{"1", "1", "1", "1", "1", "0", "9"}[r.IntN(7)]}
			}
		}
		p, test := transforms[r.IntN(len(transforms))], tests[r.IntN(len(tests))]
		if p != nil {
			test = strings.Replace(test, "average: k, ", "", 1)
		}
		judge := func() string {
			var texts []string
			for _, rows := range jobs {
				texts = append(texts, strings.Join(rows[0], ",")+" "+strings.Join(rows[1], ","))
			}
			c := sweep("g,x,y", texts[0]+"|"+texts[1], texts[2]+"|"+texts[3])
			if p != nil {
				c = c.gathered(*p)
			}
			judged, _, _ := strings.Cut(c.show("claim measure: y, "+test), ":")
			return judged
		}
		before := judge()
		if job := r.IntN(4); r.IntN(3) == 0 {
			jobs[job] = [2][]string{}
		} else {
			jobs[job][r.IntN(2)][r.IntN(3)] = "" // the commas keep the row
		}
		verdicts[before]++
		if before != verdict.Reproduced && judge() == verdict.Reproduced {
			t.Fatalf("%s, after %+v, was %s and is reproduced with %q", test, p, before, jobs)
		}
	}
	for _, name := range []string{verdict.Reproduced, verdict.Differs, verdict.Inconclusive} {
		if verdicts[name] < 100 {
			t.Errorf("the trials are one-sided: %v", verdicts)
		}
	}
}
