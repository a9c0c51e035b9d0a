package views_test

import (
	"context"
	"fmt"
	"strconv"
	"strings"
	"testing"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/data/formats"
	"github.com/reweave/reweave/data/table"
	"github.com/reweave/reweave/stages"
	"github.com/reweave/reweave/stages/transform"
	"github.com/reweave/reweave/views"
	"github.com/reweave/reweave/views/tidy"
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

// read checks a view of the cell, such as "table by: k".
func (c cell) read(written string) tidy.View {
	source := &tidy.Source{ID: "c", Kind: data.KindTable, Jobs: len(c.results), Points: c.points}
	source.Value = func(_ tidy.Results, point int) (data.Value, error) {
		if c.results[point] == nil {
			return nil, stages.ErrUnavailable
		}
		return c.results[point], nil
	}
	kind, keys, _ := strings.Cut(written, " ")
	view := views.New(kind)
	yamltree.Read("n.yaml", []byte("{"+kind+": v, from: c, "+keys+"}")).Decode("a view", view)
	view.Check(&tidy.Notebook{Views: []tidy.View{view}, Source: func(*yamltree.Node) *tidy.Source { return source }})
	return view
}

// show evaluates a view of the cell. It gives the CSV of a table or a figure with its notes, a value, or an error.
func (c cell) show(written string) (shown string) {
	ctx, run := context.Background(), &tidy.Run{Threads: 1}
	err := yamltree.Try(func() {
		switch view := c.read(written).(type) {
		case *views.Table:
			summary, err := view.Evaluate(ctx, run)
			yamltree.Raise(err)
			shown = spell(summary.Tidy(), summary.Notes)
		case *views.Figure:
			drawing, err := view.Evaluate(ctx, run)
			yamltree.Raise(err)
			shown = fmt.Sprint(len(drawing.Panels), " panels: ", spell(drawing.Data, drawing.Notes))
		case *views.Value:
			number, err := view.Evaluate(ctx, run)
			yamltree.Raise(err)
			shown = number.Text + " ± " + number.ErrorText + ". " + number.Note
		}
	})
	if err != nil {
		return err.Error()
	}
	return shown
}

func spell(t *data.Table, notes []string) string {
	var text strings.Builder
	if err := formats.Write(&text, "csv", t); err != nil {
		return err.Error()
	}
	return strings.Join(append(strings.Fields(text.String()), notes...), " ") + "."
}

func TestRules(t *testing.T) {
	plain := transform.Params{}
	codes := sweep("code,ok,y", "1.1,True,1 1.10,False,2")
	pairs := sweep("y,z", "1,2|3,6", "5,6|5,6")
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

		{"a value shows two digits of its error", sweep("y", "61|62|63|64"), "value measure: y", "62.50 ± 0.65."},
		{"or else up to four of its own", sweep("y", "0.123456"), "value measure: y", "0.1235 ± no value"},
		{"without zeros at the end", sweep("y", "2.50001"), "value measure: y", "2.5 ±"},
		{"but never looks whole if it is not", sweep("y", "2.00001"), "value measure: y", "2.0 ±"},
		{"a value with a gap has no number", sweep("y", "1|NaN|3"), "value measure: y", "no value ± no value. 1 of 3"},
		{"unless it drops the gap", sweep("y", "1|NaN|3"), "value measure: y, drop_nan: true", "2.0 ± 1.0"},
		{"a value says that it lacks its data", sweep("y", "1|?"), "value measure: y", "data unavailable"},

		{"each measure has a panel", pairs, "figure x: k, y: [y, z]", "2 panels: k,y,y_se,z,z_se 1,2,1,4,2 2,5,0,6,0 "},
		{"unless colours tell them apart", pairs, "figure x: k, y: [y, z], color: measure", "1 panels"},
		{"a part inherits", pairs, "figure x: k, y: y, parts: [{}, {y: z}]", "2 panels: part,k,y,y_se,z,z_se 1,1,2,1,, "},
		{"and adds to the filter", pairs, "figure x: k, y: y, where: {k: 1}, parts: [{where: {repeat: 2}}]", "k,y,y_se 1,3,."},
		{"but takes only what suits its kind", pairs, "figure x: y, bins: 2, average: k, parts: [{kind: histogram}, {y: z}]", "2 panels"},
		{"the empty text clears a list", pairs, `figure x: k, y: y, panels: repeat, log: y, parts: [{panels: "", log: ""}]`, "1 panels"},
		{"a filter that leaves nothing leaves one empty panel", pairs, "figure x: k, y: y, where: {z: 99}", "1 panels"},
		{"a filter on gathered repeats leaves no gap", pairs.gathered(plain), "value measure: y, where: {k: 1, repeat: 2}", "3 ± no value"},
		{"a scatter shows every row", pairs, "figure kind: scatter, x: y, y: z", "y,z 1,2 3,6 5,6 5,6."},
		{"a histogram pools the repeats", pairs, "figure kind: histogram, x: z, average: k", "z,count 2,1 6,3 Counts are summed"},
		{"and counts numbers however they are spelt", sweep("y", "1.50 1.5 NA"), "figure kind: histogram, x: y", "y,count 1.5,2."},
		{"sizes are those within one job", sweep("g,y", "a,1 a,1 b,1 ,1|a,1"), "figure kind: histogram, x: g, sizes: true", "size,count 1,2 2,1 "},
	} {
		if got := c.cell.show(c.view); !strings.Contains(got, c.want) {
			t.Errorf("%s: %s\ngot  %s\nwant %s", c.rule, c.view, got, c.want)
		}
	}
}
