package pipelines_test

import (
	"errors"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/pipelines"
	"github.com/reweave/reweave/stages"
)

// A ^ in each case marks where the error must point.
func TestViewMistakes(t *testing.T) {
	type params struct {
		Beta   float64
		Method string
	}
	known := []*stages.Stage{
		stages.New(stages.Spec[params, struct{}, *data.Table]{Name: "score", Check: func(params, stages.Kinds) (stages.Traits, error) {
			return stages.Traits{Columns: []string{"auc", "precision"}}, nil
		}}),
		stages.New(stages.Spec[params, struct{}, *data.Network]{Name: "net"}),
	}
	const (
		cells = "cells:\n- {stage: score, sweep: {beta: [0.1, 0.2], method: [cn, tcn]}, repeat: 2}\n" +
			"- {id: again, stage: score, sweep: {beta: [0.1], method: [cn]}}\n- {stage: net, repeat: 101}\n"
		claim = "claim: c, says: So., from: score, measure: auc, "
		one   = claim + "where: {beta: 0.1, method: cn}, "
		paper = "table: t, from: score, where: {beta: 0.1}, by: method, published: p.csv, within: 0.1"
		good  = "method,auc\ncn,1\n"
	)
	for _, c := range []struct{ view, csv, want string }{
		{"table: t, from: score, by: [beta, ^methd]", "", `did you mean "method"?`},
		{"table: t, from: score, by: ^beta", "", `also differ in method ("cn", "tcn")`},
		{"table: t, from: [score, again], by: ^[beta, method]", "", "also differ in cell"},
		{"table: t, from: score, measures: ^acu", "", `did you mean "auc"?`},
		{"table: t, from: net, measures: ^wieght", "", `did you mean "weight"?`},
		{"table: t, from: score, where: {method: ^tnc}", "", `did you mean "tcn"?`},
		{"table: t, from: score, by: [^beta, method], average: beta", "", "under average too"},
		{"table: t, from: score, across: ^auc", "", "across needs"},
		{"table: t, from: score, best: ^most", "", "unknown best"},
		{"table: t, from: score, ^within: 1", "", "needs published"},
		{paper, "# note\nmethod,auc\ncn,1\n^tnc,2\n", `did you mean "tcn"?`},
		{paper, "method,^acu\ncn,1\n", `did you mean "auc"?`},
		{paper, "^auc\n1\n", "needs a column method"},
		{paper, "method,auc\r\ncn, ^high\r\n", "needs a number"},
		{paper, "method,auc\n^cn,1,2\n", "wrong number of fields"},
		{paper, "method,auc\ncn,1\n^cn,2\n", "line 2 gives this row too"},
		{paper + ", exceptions: [{expect: ^differs}]", good, "needs because"},
		{paper + ", exceptions: [{^where: {method: tcn}, expect: differs, because: So.}]", good, "covers no published value"},
		{"figure: f, from: ^score, x: beta, y: auc", "", "add it to color or panels"},
		{"figure: f, from: score, x: beta, y: auc, color: ^[]", "", "a single value"},
		{"figure: f, from: score, x: beta, y: auc, color: method, ^bins: 3", "", "that is for kind: histogram"},
		{"figure: f, from: score, y: auc, color: method, parts: [{x: beta}, {^title: b}]", "", "needs x"},
		{"figure: f, from: score, x: beta, y: auc, color: method, log: y, y_range: ^[0, 1]", "", "above 0"},
		{"figure: f, from: score, x: beta, y: auc, color: method, x_range: ^[1, 0]", "", "the lower first"},
		{"figure: f, from: score, x: beta, y: auc, color: method, log: ^value", "", "only a heat map"},
		{"figure: f, from: score, kind: heatmap, x: beta, y: ^[method, repeat], value: auc", "", "has one y"},
		{"figure: f, from: score, x: beta, y: auc, panels: ^[method, repeat, precision]", "", "one or two names"},
		{"figure: f, kind: network, from: net, communities: planted, color: ^degree", "", "keep one of the two"},
		{"value: ^a.b, from: score, measure: auc", "", "holds no '.'"},
		{claim + "where: {method: cn}, over: ^beta, equals: 1", "", "use each"},
		{one + "above: ^{}", "", "sets it apart"},
		{"figure: f, kind: network, from: ^score", "", "score gives table"},
		{"figure: f, kind: network, from: net, layers: ^true", "", "needs two-mode"},
		{"figure: f, kind: network, from: net, panels: ^repeat", "", "101 panels"},
		{"figure: f, kind: network, from: ^net", "", "differ in repeat"},
		{claim + "where: {^method: cn}, equals: 1", "", "also differ in beta"},
		{one + "equals: 1, ^above: {method: tcn}", "", "does not go with equals"},
		{one + "above: {method: tcn}, ^within: 1", "", "margin"},
		{one + "above: {method: ^tnc}", "", `did you mean "tcn"?`},
		{one + "above: {measure: ^acu}", "", `did you mean "auc"?`},
		{one + "^trend: rising", "", "needs over"},
		{one + "trend: rising, over: ^beta", "", "no curve"},
		{one + "at_least: 2, at_most: ^1", "", "less than at_least"},
		{one + "equals: 1, see: ^fig", "", "no figure or table"},
		{claim + "where: {beta: 0.1}, peak: 1, over: ^method", "", "an axis of numbers"},
		{claim + "each: [beta, method], above: {^method: cn}", "", "under each"},
	} {
		notebook, unmark := cells+"- {"+c.view+"}", func(s string) []byte { return []byte(strings.ReplaceAll(s, "^", "")) }
		source := pipelines.Source{Path: "n.yaml", Text: unmark(notebook), Files: fstest.MapFS{"p.csv": {Data: unmark(c.csv)}}}
		_, err := pipelines.Compile(source, pipelines.Options{Stages: known})
		errs, _ := errors.AsType[pipelines.Errors](err)
		before, _, marked := strings.Cut(notebook, "^")
		if !marked {
			before, _, _ = strings.Cut(c.csv, "^")
		}
		line, column := strings.Count(before, "\n")+1, len(before)-strings.LastIndex(before, "\n")
		if len(errs) != 1 || errs[0].Line != line || errs[0].Column != column || !strings.Contains(errs[0].Message, c.want) {
			t.Errorf("%s: want %q at %d:%d, got\n%v", c.view, c.want, line, column, err)
		}
	}
}
