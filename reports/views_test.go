package reports_test

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"sync"
	"testing"

	"github.com/reweave/reweave/pipelines"
	"github.com/reweave/reweave/reports"
)

// last renders a notebook's last cell.
func last(t *testing.T, notebook string) *reports.Section {
	t.Helper()
	plan, err := compile("n", notebook)
	if err != nil {
		t.Fatal(err)
	}
	renderer := reports.NewRenderer(plan, results{plan, new(sync.Map)}, reports.Options{})
	section, err := renderer.Cell(context.Background(), plan.Cells[len(plan.Cells)-1])
	if err != nil {
		t.Fatal(err)
	}
	return section
}

func same(t *testing.T, got []byte, want string) {
	t.Helper()
	if string(got) != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func contains(t *testing.T, got string, wanted ...string) {
	t.Helper()
	for _, want := range wanted {
		if !strings.Contains(got, want) {
			t.Errorf("no %q in\n%s", want, got)
		}
	}
}

const sweeps = `cells:
- {id: a, stage: calc, with: {y: x + 2 * r}, sweep: {x: [2, 1]}, repeat: 2}
- {id: b, stage: calc, with: {y: row, rows: 2}, sweep: {m: ["007", absent]}}
- {id: c, stage: calc, with: {y: "m == 'p' ? x : 3 - x"}, sweep: {m: [p, q], x: [1, 2]}}
`

func TestViewData(t *testing.T) {
	for view, want := range map[string]string{
		"table: v, from: a":                                                     "x,y,y_se,twice,twice_se\n2,5,1,10,2\n1,4,1,8,2\n",
		"table: v, from: a, average: x, measures: y":                            "y,y_se\n4.5,1\n",
		"table: v, from: a, by: y, average: x, measures: twice":                 "y,twice,twice_se\n3,6,\n4,8,\n5,10,\n6,12,\n",
		"table: v, from: [a, c], by: y, average: [x, m, cell], measures: twice": "y,twice,twice_se\n1,2,\n2,4,\n3,6,\n4,8,\n5,10,\n6,12,\n",
		"table: v, from: a, where: {y: 99}":                                     "x,y,y_se,twice,twice_se\n",
		"table: v, from: b":                                                     "m,y,twice\n007,0,0\n007,1,2\nabsent,,\n",
		"table: v, from: b, where: {y: {from: 1}}":                              "m,y,twice\n007,1,2\nabsent,,\n",
		"table: v, from: b, by: m, measures: y":                                 "m,y,y_se\n007,0.5,\nabsent,,\n",
		"table: v, from: [a, c], where: {x: 1}, measures: y":                    "x,m,y,y_se\n1,,4,1\n1,p,1,\n1,q,2,\n",
		"table: v, from: [a, c], where: {cell: a}, measures: y":                 "x,m,y,y_se\n2,,5,1\n1,,4,1\n",

		"figure: v, from: a, x: x, y: [y, twice], color: measure":         "x,y,y_se,twice,twice_se\n2,5,1,10,2\n1,4,1,8,2\n",
		"figure: v, from: a, x: twice, y: y, by: x, diagonal: true":       "x,y,y_se,twice,twice_se\n2,5,1,10,2\n1,4,1,8,2\n",
		"figure: v, from: a, kind: scatter, x: y, y: twice":               "y,twice\n4,8\n6,12\n3,6\n5,10\n",
		"figure: v, from: c, kind: histogram, x: y, average: [m, x]":      "y,count\n1,2\n2,2\n",
		"figure: v, from: c, kind: heatmap, x: x, y: m, value: y":         "x,m,y,y_se\n1,p,1,\n1,q,2,\n2,p,2,\n2,q,1,\n",
		"figure: v, from: c, kind: bars, x: m, y: y, where: {x: 1}":       "m,y,y_se\np,1,\nq,2,\n",
		"figure: v, y: y, parts: [{from: a, x: x}, {from: b, x: m}]":      "part,x,y,y_se,m\n1,2,5,1,\n1,1,4,1,\n2,,0.5,,007\n2,,,,absent\n",
		"figure: v, from: b, kind: histogram, x: y, sizes: yes, color: m": "m,size,count\n007,1,2\n",
	} {
		kind, _, _ := strings.Cut(view, ":")
		t.Run(view, func(t *testing.T) { same(t, last(t, sweeps+"- {"+view+"}").Files[kind+"s/v.csv"], want) })
	}
}

func TestACountThatHasNoRowIsZero(t *testing.T) {
	const notebook = `cells:
- {id: d, stage: histogram, repeat: 2, sweep: {most: [0, 1]}}
`
	for view, want := range map[string]string{
		"by: [most, k]":                     "most,k,count,count_se,other,other_se\n0,0,6,0,6,0\n1,0,6,0,6,0\n1,1,3,3,6,\n",
		"by: k, where: {most: 1, count: 6}": "k,count,count_se,other,other_se\n0,6,0,6,0\n1,6,,6,\n",
		"by: k, average: most":              "k,count,count_se,other,other_se\n0,6,0,6,0\n1,1.5,1.5,6,\n",
		"by: k, where: {most: 1, k: [1.0]}": "k,count,count_se,other,other_se\n1,3,3,6,\n",
	} {
		same(t, last(t, notebook+"- {table: v, from: d, "+view+"}").Files["tables/v.csv"], want)
	}
}

func TestASourceWithoutItsDataShiftsNoRows(t *testing.T) {
	s := last(t, sweeps+"- {id: none, stage: calc, with: {m: absent}}\n- {table: v, from: [none, a], measures: y}")
	same(t, s.Files["tables/v.csv"], "x,y,y_se\n,,\n2,5,1\n1,4,1\n")
}

func TestAnAxisHidesNoColumnOfItsName(t *testing.T) {
	const notebook = `cells:
- {id: one, stage: calc, sweep: {twice: {1: {x: 3}}}}
- {id: echo, stage: calc, sweep: {twice: {6: {x: 3}}}}
- {id: many, stage: calc, with: {rows: 2}, sweep: {twice: {1: {x: 3}}}}
`
	for view, want := range map[string]string{
		"one":                  "twice,y,y_se,twice_,twice_se\n1,3,,6,\n",
		"one, measures: twice": "twice,twice_,twice_se\n1,6,\n",
		"echo":                 "twice,y,y_se\n6,3,\n",
		"many":                 "twice,y,twice_\n1,3,6\n1,3,6\n",
	} {
		same(t, last(t, notebook+"- {table: v, from: "+view+"}").Files["tables/v.csv"], want)
	}
}

func TestAMisspeltValueOfAColumnIsAnError(t *testing.T) {
	_, err := tryBuild("n", "cells:\n- {stage: generate}\n- {table: v, from: generate, where: {source: [7, 1o]}}")
	contains(t, fmt.Sprint(err), "n.yaml:3:50: source is never 1o")
}

func TestAClaimSaysThatItAveragesRows(t *testing.T) {
	s := last(t, sweeps+"- {claim: v, says: Half., from: b, where: {m: '007'}, measure: y, equals: 0.5}")
	contains(t, s.Claims[0].Finding, "on average over several rows")
}

func TestViewsOfTooManyValuesAreRefused(t *testing.T) {
	for view, want := range map[string]string{
		"table: v, by: [y, twice], across: y":     "3000 rows of 3000 values",
		"figure: v, x: y, y: y, panels: twice":    "3000 panels",
		"figure: v, x: y, y: twice, color: twice": "1000 colours",
	} {
		_, err := tryBuild("n", "cells:\n- {stage: calc, with: {y: row, rows: 3000}}\n- {from: calc, "+view+"}")
		contains(t, fmt.Sprint(err), want)
	}
}

func TestTheLegendNamesWhatEachPartColours(t *testing.T) {
	s := last(t, sweeps+"- {figure: v, from: c, y: y, parts: [{x: x, color: m}, {x: m, color: x}]}")
	contains(t, string(s.Files["figures/v.svg"]), ">m, x<")
}

func TestLaTeXSpellsWhatItLacks(t *testing.T) {
	s := last(t, "labels: {y: 'ρ₁ ≠ √k⁴ --- !`'}\n"+sweeps+"- {table: v, from: a}")
	contains(t, string(s.Files["tables/v.tex"]), `$\rho$$_1$ $\ne$ $\surd$k$^4$ -{}-{}- !\textasciigrave{}`)
}

func TestAcrossWithBestInBold(t *testing.T) {
	files := last(t, sweeps+"- {table: v, from: c, across: m, best: {y: max, twice: min}}").Files
	same(t, files["tables/v.md"], `| x | y: p | y: q | twice: p | twice: q |
|---|---:|---:|---:|---:|
| 1 | 1 | **2** | **2** | 4 |
| 2 | **2** | 1 | 4 | **2** |
`)
	contains(t, string(files["tables/v.tex"]), ` & \multicolumn{2}{c}{y} & \multicolumn{2}{c}{twice} \\`, `1 & 1 & \textbf{2} & \textbf{2} & 4 \\`)
}

func TestPublishedValues(t *testing.T) {
	s := last(t, `cells:
- {stage: calc, with: {y: 2.25}, sweep: {m: [a, b, absent, stand-in]}}
- table: t
  from: calc
  published: paper.csv
  within: {y: 0.25, twice: 0.4}
  exceptions: [{where: {m: b}, expect: differs, because: A misprint.}]`)
	same(t, s.Files["tables/t.csv"], `m,y,y_se,twice,twice_se,y_published,y_verdict,twice_published,twice_verdict
a,2.25,,4.5,,2.5,reproduced,5,differs
b,2.25,,4.5,,9,differs,,
absent,,,,,1,not-checked,2,not-checked
stand-in,2.25,,4.5,,,,,
`)
	var unexpected []string
	for _, c := range s.Claims {
		if !c.Accepted {
			unexpected = append(unexpected, c.ID)
		}
	}
	same(t, []byte(strings.Join(unexpected, " ")), "t/a/twice")
	contains(t, string(s.HTML), "within 0.25 (y) or 0.4 (twice) of it", `id="claim-t/a/twice"`, "A misprint.", "put absent.txt in a folder", "−6.8")
}

func TestUnavailablePanel(t *testing.T) {
	s := last(t, sweeps+"- {figure: v, from: b, x: y, y: twice, panels: m}")
	contains(t, string(s.Files["figures/v.svg"]), "absent: data unavailable")
	contains(t, string(s.HTML), "put absent.txt in a folder")
}

func TestNetworkColours(t *testing.T) {
	const notebook = `cells:
- {stage: generate, with: {model: planted-two-mode, mu: 1}, repeat: 2}
- {stage: project, from: generate}
- {stage: cluster, from: project, sweep: {algorithm: [leiden, infomap]}}
`
	for view, panels := range map[string]int{
		"from: project, communities: cluster, panels: algorithm, where: {repeat: 2}": 2,
		"from: generate, communities: planted, layers: true, panels: repeat":         2,
	} {
		lines := strings.Fields(string(last(t, notebook+"- {figure: v, kind: network, "+view+"}").Files["figures/v.csv"]))
		seen := map[string]bool{}
		for _, line := range lines[1:] {
			fields := strings.Split(line, ",")
			if seen[fields[0]] = true; fields[4] == "" || fields[4] != fields[5] {
				t.Fatalf("%s: no link joins two groups, but here is %s", view, line)
			}
		}
		if len(seen) != panels {
			t.Errorf("%s: panels %v", view, seen)
		}
	}
}

func TestColumnsAreCheckedAfterTheRun(t *testing.T) {
	_, err := tryBuild("n", sweeps+"- {figure: v, from: a, x: x, y: twise}")
	if _, placed := errors.AsType[pipelines.Errors](err); !placed {
		t.Fatal(err)
	}
	contains(t, err.Error(), `n.yaml:5:33: these results have no measure "twise"; did you mean "twice"?`)
}

func TestTextStaysText(t *testing.T) {
	const cells = `labels: {y: "<i>50%_β</i> | \\x", p: "[<img src=x>"}
` + sweeps
	s := last(t, cells+`- {table: v, from: c, caption: "<script>1</script> [a](javascript:1) <javascript:2> ![b](JaVaScRiPt:3) *c*"}`)
	for _, live := range []string{"<script>", "<img src=x", "<i>", `="javascript`, `="JaVa`} {
		if strings.Contains(string(s.HTML), live) {
			t.Errorf("%s is live in\n%s", live, s.HTML)
		}
	}
	contains(t, string(s.HTML), "&lt;script&gt;1", "<em>c</em>")
	contains(t, string(s.Files["tables/v.md"]), `\<i\>50%\_β\</i\> \| \\x`)
	contains(t, string(s.Files["tables/v.tex"]), `$<$i$>$50\%\_$\beta$$<$/i$>$ $|$ \textbackslash{}x`, "\n{[}$<$img")
}
