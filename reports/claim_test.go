package reports_test

import (
	"fmt"
	"math"
	"testing"

	"github.com/reweave/reweave/reports"
)

// With four repeats, r has the mean 2.5 and the standard error √(5/12) = 0.645,
// so its noise is 1.936. wobble has the mean 0 and the noise 1.732.
const wobble = "(r % 2 * 2 - 1)"

func TestVerdicts(t *testing.T) {
	const yes, no, unknown = reports.Reproduced, reports.Differs, reports.NotChecked
	for _, c := range []struct{ y, test, verdict string }{
		{"r", "where: {m: a, x: 1}, equals: 4.5, within: 0.07", yes},
		{"r", "where: {m: a, x: 1}, equals: 4.5, within: 0.06", no},
		{"0.1 + 0.2", "where: {m: a, x: 1}, equals: 0.3", yes},
		{"r", "where: {m: a, x: 1}, at_least: 4.4", yes},
		{"r", "where: {m: a, x: 1}, at_least: 4.5", no},
		{"r", "where: {m: a, x: 1}, at_least: 0, at_most: 0.5", no},
		{"r > 2 ? nan : 7", "where: {m: a, x: 1}, equals: 7", yes},
		{"nan", "where: {m: a, x: 1}, equals: 7", unknown},
		{"x", "where: {m: a, x: 1, y: 9}, equals: 9", unknown},
		{"x", "where: {m: a}, average: x, equals: 3", yes},
		{"x", "where: {m: a}, each: x, at_most: 4", no},

		// Pairing cancels the noise that both sides share, and only that.
		{"r + (m == 'a' ? 0.01 : 0)", "where: {m: a, x: 1}, above: {m: b}", yes},
		{"r + (m == 'a' ? 0.01 : 0)", "where: {m: a, x: 1}, above: {m: b}, margin: 0.02", no},
		{"m == 'a' ? 1.7 + " + wobble + " : 0", "where: {m: a, x: 1}, above: {m: b}", no},
		{"m == 'a' ? 1.8 + " + wobble + " : 0", "where: {m: a, x: 1}, above: {m: b}", yes},
		{"0", "where: {m: a, x: 1}, above: {m: b}", no},
		{"0", "where: {m: a, x: 1}, not_below: {m: b}, not_above: {m: b}, matches: {m: b}", yes},
		{"x", "where: {m: a, x: 2}, below: {x: [3, 4]}", yes},
		{"x", "where: {m: a, x: 2}, below: {x: [1, 5]}", no},
		{"x", "where: {m: a, x: 2}, below: {x: [1, 5]}, average: x", yes},
		{"x", "where: {m: a, x: 2}, not_below: {x: 3}", no},
		{"x", "where: {m: a, x: 2}, matches: {x: 3}, within: 1", yes},
		{"x", "where: {m: a}, each: x, below: {measure: twice}", yes},
		{"x", "where: {m: a}, each: x, above: {from: half}", yes},
		{"x - 1", "where: {m: a}, each: x, above: {from: half}", no},
		{"m == 'a' ? x : 3", "where: {m: a}, each: x, above: {m: b}", no},

		{"-(x - 2) ^ 2", "where: {m: a}, over: x, peak: 2", yes},
		{"-(x - 2) ^ 2", "where: {m: a}, over: x, peak: 3, within: 0.5", no},
		{"x == 2 ? 10 + " + wobble + " : x == 3 ? 9.5 : 0", "where: {m: a}, over: x, peak: 3", yes},
		{"x == 3 ? 0.1 + " + wobble + " : 0", "where: {m: a}, over: x, peak: 3", no},
		{"-(x - 2) ^ 2", "where: {m: a}, over: x, trend: peaked", yes},
		{"-(x - 2) ^ 2", "where: {m: a}, over: x, trend: dipped", no},
		{"x", "where: {m: a}, over: x, trend: peaked", no},
		{"min(x, 3)", "where: {m: a}, over: x, trend: rising", yes},
		{"x", "where: {m: a}, over: x, trend: falling", no},
		{"-x", "where: {m: a}, over: x, trend: falling", yes},
		{"1", "where: {m: a}, over: x, trend: rising", no},
		{"x == 3 ? 0 : x", "where: {m: a}, over: x, trend: rising", no},
		{"x == 3 ? 0 : x", "where: {m: a}, over: x, trend: rising, within: 1", yes},
		{"x", "where: {m: a}, over: x, trend: flat, within: 2", yes},
		{"x", "where: {m: a}, over: x, trend: flat, within: 1.9", no},
		{"x", "where: {m: a}, over: x, take: max, equals: 5", yes},
		{"x", "where: {m: a}, over: x, take: min, equals: 5", no},
		{"m == 'a' ? x : 4", "where: {m: a}, over: x, take: max, above: {m: b}", yes},
		{"x", "where: {m: a}, over: x, take: max, above: {from: four}", yes},
		{"abs(x - (m == 'a' ? 2 : 4))", "where: {m: a}, over: x, take: argmin, below: {m: b}", yes},

		{"x", "where: {m: absent, x: 1}, equals: 1", unknown},
		{"x", "where: {m: a, x: 1}, above: {m: absent}", unknown},
		{"x", "where: {x: 1}, each: m, equals: 1", yes},
		{"x", "where: {x: 1}, average: m, equals: 1", unknown},
	} {
		claim := build(t, "n", fmt.Sprintf(`cells:
- {stage: calc, with: {y: %q}, sweep: {m: [a, b, absent], x: [3, 1, 2, 5, 4]}, repeat: 4}
- {id: half, stage: calc, with: {y: x / 2}, sweep: {x: [1, 2, 3, 4, 5]}}
- {id: four, stage: calc, with: {y: 4}}
- {claim: c, says: So., from: calc, measure: y, %s}`, c.y, c.test)).Claims[0]
		if claim.Verdict != c.verdict {
			t.Errorf("y = %s; %s: %s (%s), want %s", c.y, c.test, claim.Verdict, claim.Finding, c.verdict)
		}
	}
}

func TestClaimRecord(t *testing.T) {
	report := build(t, "my paper", `labels: {y: Yield}
cells:
- {stage: calc, with: {y: r * x}, sweep: {x: [1, 2]}, repeat: 4}
- {table: table-s1, from: calc}
- {claim: high, says: It is high., from: calc, measure: y, each: x, at_least: 5}
- {claim: known, says: So., from: calc, measure: y, where: {x: 1}, equals: 9, expect: differs, because: A misprint.}
- {claim: mended, says: So., from: calc, measure: y, where: {x: 1}, equals: 2, expect: differs, because: A misprint.}
- {claim: vague, says: So., expect: not-checked, because: No numbers.}`)
	c := report.Claims[0]
	if *c.Measured != 2.5 || math.Abs(*c.StandardError-math.Sqrt(5.0/12)) > 1e-15 {
		t.Errorf("measured %v ± %v", *c.Measured, *c.StandardError)
	}
	c.Measured, c.StandardError = nil, nil
	want := reports.Claim{
		Notebook: "my paper", ID: "high", Statement: "It is high.", Expected: "Yield ≥ 5, for each x", Verdict: reports.Differs,
		Finding: "holds in 1 of 2 cases; the worst is x = 1: 2.50 ± 0.65", ShownIn: "Table S1",
		Link: "my%20paper/index.html#table-table-s1", Command: "reweave run my paper.yaml --only table-s1 --only high",
	}
	if c != want {
		t.Errorf("got  %+v\nwant %+v", c, want)
	}
	if u := report.Unexpected(); len(u) != 2 || u[0].ID != "high" || u[1].ID != "mended" {
		t.Errorf("unexpected: %+v", u)
	}
	if c := report.Claims[3]; c.Verdict != reports.NotChecked || c.Reason != "No numbers." {
		t.Errorf("untestable: %+v", c)
	}
}
