package reports_test

import (
	"context"
	"fmt"
	"strings"
	"testing"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/reports"
)

func TestValues(t *testing.T) {
	for value, want := range map[string]string{
		"from: a, measure: y, where: {x: 1}":               "4.0 ± 1.0",
		"from: a, measure: y, average: x, digits: 2":       "4.50 ± 1.00",
		"from: third, measure: y":                          "0.3333 ± no value",
		"from: third, measure: y, where: {y: 9}":           "no value ± no value",
		"from: gappy, measure: y":                          "no value ± no value",
		"from: gappy, measure: y, drop_nan: true":          "2.50 ± 0.50",
		"from: b, measure: y, where: {m: absent}":          "data unavailable ± data unavailable",
		"from: ring, measure: source, where: {source: 12}": "12 ± no value",
	} {
		s := last(t, sweeps+`- {id: third, stage: calc, with: {y: 1 / 3}}
- {id: gappy, stage: calc, with: {y: "r == 1 ? nan : r"}, repeat: 3}
- {id: ring, stage: generate, with: {model: watts-strogatz}}
- {value: v, `+value+`}
- text: It is {{v}} ± {{v.error}}, as `+"`{{v}}`"+` quotes it.`)
		contains(t, string(s.HTML), "It is "+want+", as <code>{{v}}</code>")
	}
}

func TestCaptionsAndClaimsQuoteValuesAndNeedTheirJobs(t *testing.T) {
	const notebook = sweeps + `- {value: v, from: a, measure: y, where: {x: 1}}
- {claim: c, says: "It is not {{v}}.", from: c, measure: y, where: {x: 1, m: p}, equals: 1}
- {table: t, from: c, caption: "Against {{v}}."}`
	contains(t, string(last(t, notebook).HTML), "Against 4.0.")
	contains(t, build(t, "n", notebook).Claims[0].Statement, "It is not 4.0.")
	plan, err := compile("n", notebook)
	if err != nil || plan.Only("t") != nil || plan.Step("a").Cell().Skipped {
		t.Errorf("the table does not need the value's jobs: %v", err)
	}
}

func TestAMisspeltValueIsAnErrorOnlyWhereThereAreValues(t *testing.T) {
	const prose = "- text: It is {{mena}}.\n"
	contains(t, string(last(t, sweeps+prose).HTML), "{{mena}}")
	_, err := compile("n", sweeps+prose+"- {value: mean, from: a, measure: y, average: x}")
	contains(t, fmt.Sprint(err), "n.yaml:5:9", `did you mean "mean"?`)
}

func TestAFormulaKeepsBracesThatNameNoValue(t *testing.T) {
	const notebook = sweeps + "- {value: v, from: a, measure: y, where: {x: 1}}\n- text: "
	s := last(t, notebook+"So $a_{{i}} = {{v}}$, and $$b^{{2}}$$.")
	contains(t, string(s.HTML), "$a_{{i}} = 4.0$", "$$b^{{2}}$$")
	for _, prose := range []string{"From $5 to {{w}} or $10.", "So $a${{w}} and $b$.", `So \${{w}}\$.`} {
		_, err := compile("n", notebook+prose)
		contains(t, fmt.Sprint(err), "this quotes {{w}}")
	}
}

func TestAPictureIsLinkedAndNeverInlined(t *testing.T) {
	const cells = "cells:\n- {stage: sketch, sweep: {name: [a.svg, b.PNG, c.txt]}}\n"
	s := last(t, cells+"- {figure: f, from: sketch, where: {name: a.svg}}")
	same(t, s.Files["figures/f.svg"], sketched)
	contains(t, string(s.HTML), `<img src="figures/f.svg"`)
	if strings.Contains(string(s.HTML), "<script") {
		t.Error(s.HTML)
	}
	s = last(t, cells+"- {figure: f, from: sketch, panels: name, where: {name: [a.svg, b.PNG]}}")
	same(t, s.Files["figures/f/2.png"], sketched)
	for view, want := range map[string]string{
		"where: {name: c.txt}": "c.txt is no picture",
		"caption: All.":        "also differ in name",
		"panels: name, x: y":   "kind image takes no x",
	} {
		_, err := tryBuild("n", cells+"- {figure: f, from: sketch, "+view+"}")
		contains(t, fmt.Sprint(err), want)
	}
}

func TestCaptionsShowNumbersAndNoIDs(t *testing.T) {
	for ids, want := range map[string]string{"a b": "Table 2", "a table-s1": "Table S1", "a table-1 b": "Table B"} {
		notebook := sweeps
		for id := range strings.FieldsSeq(ids) {
			notebook += "- {from: a, table: " + id + "}\n"
		}
		same(t, []byte(last(t, notebook).Title), want)
	}
}

func TestAnEmptyKeyIsNoKey(t *testing.T) {
	for _, view := range []string{
		`figure: f, kind: network, from: generate, panels: ""`,
		`figure: f, kind: network, from: generate, panels: [""]`,
		`figure: f, kind: network, from: generate, panels: []`,
		`figure: f, from: a, x: x, y: [y, ""], panels: "", by: "", color: ""`,
		`table: t, from: a, measures: "", average: ""`,
		`claim: c, says: So., from: a, measure: y, each: [x, ""], at_least: 0`,
	} {
		build(t, "n", sweeps+"- {stage: generate, with: {nodes: 20}}\n- {"+view+"}")
	}
}

type faulty struct{ results }

func (faulty) Value(int) (data.Value, error) { panic("a fault") }

func TestAPanicFailsOnlyItsCell(t *testing.T) {
	plan, err := compile("n", "cells:\n- {stage: calc, repeat: 2000}\n- {table: t, from: calc}")
	if err != nil {
		t.Fatal(err)
	}
	renderer := reports.NewRenderer(plan, faulty{}, reports.Options{Threads: 4})
	_, err = renderer.Cell(context.Background(), plan.Cells[1])
	contains(t, fmt.Sprint(err), "n.yaml:3: table t:", "a fault")
}
