package claims_test

import (
	"context"
	"fmt"
	"strconv"
	"strings"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/data/formats"
	"github.com/reweave/reweave/data/table"
	"github.com/reweave/reweave/stages"
	"github.com/reweave/reweave/stages/transform"
	"github.com/reweave/reweave/views"
	"github.com/reweave/reweave/views/claims"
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

const paper = "g,y\na,1\nb,2\nz,3\n"

// show evaluates a view of the cell. It gives a claim's verdict and finding, a table's CSV, or an error.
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
			ReadFile: func(*yamltree.Node) (string, []byte) { return "paper.csv", []byte(paper) },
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
