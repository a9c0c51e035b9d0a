package reports_test

import (
	"regexp"
	"testing"
)

func TestSeriesKeepsItsColourBetweenFigures(t *testing.T) {
	const notebook = `cells:
- {id: c, stage: calc, sweep: {m: [p, q, r], x: [1, 2]}}
- {figure: first, from: c, x: x, y: y, color: m, where: {m: [p, q]}}
`
	// The legend's key comes just before its name.
	colourOfQ := regexp.MustCompile(`fill:(#\w+)[^>]*>\s*<text[^>]*>q</text>`)
	colour := func(figure string) string {
		svg := last(t, notebook+"- {figure: v, from: c, x: x, y: y, color: m, "+figure+"}").Files["figures/v.svg"]
		return string(colourOfQ.FindSubmatch(svg)[1])
	}
	want := colour("where: {m: [p, q]}")
	for _, figure := range []string{"where: {m: q}", "where: {m: [q, r]}", "kind: bars, where: {m: [q, r]}"} {
		if got := colour(figure); got != want {
			t.Errorf("%s: q is %s, not %s", figure, got, want)
		}
	}
}

func TestNetworkPartIgnoresTheColorOfCharts(t *testing.T) {
	last(t, `cells:
- {id: c, stage: calc, sweep: {m: [p, q], x: [1, 2]}}
- {id: g, stage: generate}
- {figure: v, color: m, parts: [{from: c, x: x, y: y}, {from: g, kind: network}]}
`)
}

func TestANoteOnSomePanelsNamesThem(t *testing.T) {
	const notebook = `cells:
- {id: few, stage: calc, with: {y: r}, sweep: {x: [1, 2]}, repeat: 3}
- {id: many, stage: calc, with: {y: r}, sweep: {x: [1, 2]}, repeat: 5}
- {figure: v, x: x, y: y, parts: `
	mixed := last(t, notebook+"[{from: few}, {from: many, y: [y, twice]}, {from: few}]}")
	contains(t, string(mixed.HTML), ">(a), (d): Values are means over 3 repeats", ">(b), (c): Values are means over 5 repeats")
	alike := last(t, notebook+"[{from: few}, {from: few}]}")
	contains(t, string(alike.HTML), ">Values are means over 3 repeats")
}
