package tidy_test

import (
	"context"
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/data/table"
	"github.com/reweave/reweave/stages"
	"github.com/reweave/reweave/views/tidy"
	"github.com/reweave/reweave/yamltree"
)

// sources has the cell a, with two repeats at k = 1, 2 and 3, and the cell b, with one job whose result has a column k.
// In a, one job gave a blank key, one no rows, and one lacks its data.
func sources(id *yamltree.Node) *tidy.Source {
	rows := func(groups []string, y ...float64) *data.Table {
		return table.New(data.Texts("g", groups...), data.Numbers("y", y...))
	}
	points := table.New(table.Axis("k", strings.Fields("1 1 2 2 3 3"), nil), table.Axis("repeat", strings.Fields("1 2 1 2 1 2"), nil))
	results := []*data.Table{
		rows([]string{"p", "p", "q"}, 1, 3, 10), rows([]string{"p", "q"}, 4, math.NaN()),
		rows([]string{"p", ""}, 5, 6), rows(nil),
		rows([]string{"p"}, 7), nil,
	}
	if id.Text == "b" {
		points, results = table.New(), []*data.Table{table.New(data.Numbers("k", 1, 9), data.Numbers("z", 20, 30))}
	}
	value := func(_ tidy.Results, point int) (data.Value, error) {
		if results[point] == nil {
			return nil, stages.ErrUnavailable
		}
		return results[point], nil
	}
	return &tidy.Source{ID: id.Text, Kind: data.KindTable, Jobs: len(results), Points: points, Value: value}
}

func read(written string) tidy.Rows {
	s := new(tidy.Selection)
	yamltree.Read("n.yaml", []byte("{"+written+"}")).Decode("a view", s)
	(&tidy.Notebook{Source: sources}).Select(s)
	return (&tidy.Run{Threads: 1}).Read(context.Background(), s)
}

// spell gives each group as its keys, the mean of each repeat, a ? for each gap, and a ! if it lacks data.
func spell(g tidy.Groups, measure string) string {
	var groups []string
	for i, e := range g.Evidence(measure, false) {
		text := ""
		for _, key := range g.Keys().Columns {
			text += key.Text(i)
		}
		groups = append(groups, fmt.Sprint(text, e.Values, strings.Repeat("?", e.Blank), strings.Repeat("!", len(e.Unavailable))))
	}
	return strings.Join(groups, " ")
}

func TestEveryPlannedPointIsAccountedFor(t *testing.T) {
	for _, c := range []struct {
		rule          string
		groups        tidy.Groups
		measure, want string
	}{
		{"a repeat gives one mean", read("from: a, where: {k: 1, g: p}").Cases("k"), "y", "1[2 4]"},
		{"no rows and no number are both gaps", read("from: a, where: {repeat: 2}").Cases("k"), "y", "1[4]? 2[]? 3[]!"},
		{"a gap without its key is in each case at its point", read("from: a").Cases("k", "g"), "y", "1p[2 4] 1q[10]? 2p[5]?? 3p[7]!"},
		{"when shown, a blank key is a group", read("from: a, where: {k: 2, repeat: 1}").By("g"), "y", "p[5] [6]"},
		{"a result that the filter empties is a gap", read("from: a, where: {k: 1, y: 4}").Cases("k"), "y", "1[4]??"},
		{"when shown, an emptied group goes", read("from: a, where: {repeat: 1, y: 5}").By("k"), "y", "2[5]"},
		{"a column stands in for an axis that its source lacks", read("from: [a, b], where: {k: [1]}").By("k"), "z", "1[20]"},
	} {
		if got := spell(c.groups, c.measure); got != c.want {
			t.Errorf("%s:\ngot  %s\nwant %s", c.rule, got, c.want)
		}
	}
}

// The names of these columns are written down twice, so that a misspelt one is caught before the run.
func TestEveryColumnOfAValueIsKnownBeforeTheRun(t *testing.T) {
	nodes := data.Nodes{IDs: []string{"a", "b"}, Labels: []string{"A", "B"}}
	links, one := data.Links{From: []int32{0}, To: []int32{1}}, []float64{1}
	for _, value := range []data.Value{
		&data.Network{Nodes: nodes, Links: links, PValues: one},
		&data.TwoMode{First: nodes, Second: nodes, Links: links},
		&data.Scores{Nodes: nodes, Pairs: links, Rates: one},
		&data.Cascades{Nodes: nodes, Names: []string{"c"}, Start: []int32{0, 1}, Node: []int32{0}, Time: one},
		&data.Partition{Nodes: nodes, Community: []int32{0, 0}, Second: 1, Confidence: []float64{1, 1}},
		&data.File{Name: "a.txt"},
	} {
		source := &tidy.Source{Kind: value.Kind(), Jobs: 1, Points: table.New()}
		source.Value = func(tidy.Results, int) (data.Value, error) { return value, nil }
		s := new(tidy.Selection)
		yamltree.Read("n.yaml", []byte("from: a")).Decode("a view", s)
		(&tidy.Notebook{Source: func(*yamltree.Node) *tidy.Source { return source }}).Select(s)
		for _, name := range data.Details(value).Names() {
			if !s.Knows(name) {
				t.Errorf("%s: %s is unknown", value.Kind(), name)
			}
		}
		plain := (&tidy.Run{Threads: 1}).Read(context.Background(), s).DefaultColumns
		if got, want := fmt.Sprint(plain), fmt.Sprint(value.Table().Names()); got != want {
			t.Errorf("%s: a table shows %s, want %s", value.Kind(), got, want)
		}
	}
}
