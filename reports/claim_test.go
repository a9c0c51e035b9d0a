package reports_test

import (
	"fmt"
	"math"
	"testing"

	"github.com/reweave/reweave/reports"
	"github.com/reweave/reweave/views/claims"
)

// With four repeats, r has the mean 2.5 and the standard error √(5/12) = 0.645. Student's t is 2.353, so its 90%
// interval is ±1.519, and three errors are 1.936. wobble has the mean 0, the interval ±1.359 and three errors of 1.732.
const wobble = "(r % 2 * 2 - 1)"

func TestVerdicts(t *testing.T) {
	const yes, no, open, unknown = reports.Reproduced, reports.Differs, reports.Inconclusive, reports.NotChecked
	const one, curve = "where: {m: a, x: 1}, ", "where: {m: a}, over: x, "
	for _, c := range []struct{ y, test, verdict string }{
		{"r", one + "equals: 2.5, within: 1.52", yes},
		{"r", one + "equals: 2.5, within: 1.51", open},
		{"r", one + "equals: 4.5, within: 0.07", open},
		{"r", one + "equals: 4.5, within: 0.06", no},
		{"0.1 + 0.2", one + "equals: 0.3", yes},
		{"r", one + "at_least: 0.98", yes},
		{"r", one + "at_least: 0.99", open},
		{"r", one + "at_least: 4.5", no},
		{"r", one + "at_least: 0, at_most: 0.5", no},
		{"x", "where: {m: a}, average: x, equals: 3", yes},
		{"x", "where: {m: a}, each: x, at_most: 4", no},

		// Results that give no number might have said anything.
		{"r > 2 ? nan : 7", one + "equals: 7", open},
		{"r > 2 ? nan : 7", one + "equals: 8", open},
		{"r > 2 ? nan : 7", one + "equals: 7, drop_nan: true", yes},
		{"r > 1 ? nan : 7", one + "equals: 7, drop_nan: true", open},
		{"x == 2 ? nan : 7", "where: {m: a}, average: x, equals: 7", open},
		{"x == 2 ? nan : x", curve + "trend: rising", open},
		{"x == 2 ? nan : x", curve + "trend: rising, drop_nan: true", yes},
		{"r", "where: {m: a, x: 1, y: {from: 3}}, at_least: -9", open},
		{"nan", one + "equals: 7", unknown},
		{"x", "where: {m: a, x: 1, y: 9}, equals: 9", unknown},

		// Pairing cancels the noise that both sides share, and only that.
		{"r + (m == 'a' ? 0.01 : 0)", one + "above: {m: b}", yes},
		{"r + (m == 'a' ? 0.01 : 0)", one + "above: {m: b}, margin: 0.02", no},
		{"m == 'a' ? 1.35 + " + wobble + " : 0", one + "above: {m: b}", open},
		{"m == 'a' ? 1.36 + " + wobble + " : 0", one + "above: {m: b}", yes},
		{"m == 'a' ? " + wobble + " : 0", one + "matches: {m: b}", open},
		{"0", one + "above: {m: b}", no},
		{"0", one + "not_below: {m: b}, not_above: {m: b}, matches: {m: b}", yes},
		{"x", "where: {m: a, x: 2}, below: {x: [3, 4]}", yes},
		{"x", "where: {m: a, x: 2}, below: {x: [1, 5]}", no},
		{"x", "where: {m: a, x: 2}, below: {x: [1, 5]}, average: x", yes},
		{"x", "where: {m: a, x: 2}, not_below: {x: 3}", no},
		{"x", "where: {m: a, x: 2}, matches: {x: 3}, within: 1", yes},
		{"x", "where: {m: a}, each: x, below: {measure: twice}", yes},
		{"x", "where: {m: a}, each: x, above: {from: half}", yes},
		{"x - 1", "where: {m: a}, each: x, above: {from: half}", no},
		{"m == 'a' ? x : 3", "where: {m: a}, each: x, above: {m: b}", no},

		{"-(x - 2) ^ 2", curve + "peak: 2", yes},
		{"-(x - 2) ^ 2", curve + "peak: 3, within: 0.5", no},
		{"-(x - 2) ^ 2", curve + "peak: 4.5", no},
		{"-(x - 2) ^ 2", curve + "peak: 2.5", unknown},
		{"-(x - 2) ^ 2", curve + "peak: 3, within: 9", unknown},
		{"x == 2 ? 10 + " + wobble + " : x == 3 ? 9.5 : 0", curve + "peak: 3", open},
		{"x == 2 ? 10 + " + wobble + " : x == 3 ? 9.5 : 0", curve + "peak: 3, within: 1", yes},
		{"x == 3 ? 0.1 + " + wobble + " : 0", curve + "peak: 3", open},
		{"-(x - 2) ^ 2", curve + "trend: peaked", yes},
		{"-(x - 2) ^ 2", curve + "trend: dipped", no},
		{"x", curve + "trend: peaked", no},
		{"min(x, 3)", curve + "trend: rising", yes},
		{"x", curve + "trend: falling", no},
		{"-x", curve + "trend: falling", yes},
		{"1", curve + "trend: rising", no},
		{"x == 3 ? 0 : x", curve + "trend: rising", no},
		{"x == 3 ? 0 : x", curve + "trend: rising, within: 1", yes},
		{"x == 3 ? 2 + " + wobble + " : x", curve + "trend: rising", open},
		{"x", curve + "trend: flat, within: 2", yes},
		{"x", curve + "trend: flat, within: 1.9", no},
		{"x == 3 ? " + wobble + " : 0", curve + "trend: flat, within: 0.1", open},
		{"x", curve + "take: max, equals: 5", yes},
		{"x", curve + "take: min, equals: 5", no},
		{"x == 3 ? 4.9 + " + wobble + " : x", curve + "take: max, at_most: 5", open},
		{"m == 'a' ? x : 4", curve + "take: max, above: {m: b}", yes},
		{"m == 'a' ? x : 4", curve + "take: min, below: {m: b}", yes},
		{"x", curve + "take: max, above: {from: four}", yes},
		{"abs(x - (m == 'a' ? 2 : 4))", curve + "take: argmin, below: {m: b}", yes},

		// Missing data leaves a claim unchecked, unless the rest refutes it.
		{"x", "where: {m: absent, x: 1}, equals: 1", unknown},
		{"x", one + "above: {m: absent}", unknown},
		{"x", "where: {x: 1}, each: m, equals: 1", unknown},
		{"x", "where: {x: 1}, each: m, equals: 2", no},
		{"x", "where: {x: 1}, average: m, equals: 1", unknown},
		{"x", "where: {x: 1}, average: m, at_least: 2", unknown},
		{"x", "where: {x: 1}, over: m, take: max, at_most: 0", no},
		{"x", "where: {x: 1}, over: m, take: max, at_least: 2", unknown},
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
- {claim: mended, says: So., from: calc, measure: y, where: {x: 1}, equals: 2, within: 3, expect: differs, because: A misprint.}
- {claim: vague, says: So., expect: not-checked, because: No numbers.}`)
	c := report.Claims[0]
	if *c.Measured != 2.5 || math.Abs(*c.StandardError-math.Sqrt(5.0/12)) > 1e-15 {
		t.Errorf("measured %v ± %v", *c.Measured, *c.StandardError)
	}
	c.Measured, c.StandardError = nil, nil
	want := reports.Claim{
		Notebook: "my paper",
		Outcome: claims.Outcome{
			ID: "high", Statement: "It is high.", Expected: "Yield ≥ 5, for each x",
			Verdict: reports.Differs,
			Finding: "the claim holds in 0 of 2 cases, fails in 1 and is open in 1; in the worst (x = 1), Yield came to 2.50 ± 0.65",
		},
		ShownIn: "Table S1",
		Link:    "my%20paper/index.html#claim-high",
		Command: "reweave run my paper.yaml --only table-s1 --only high",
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

func TestTheWorstCaseIsTheWorstWhateverItsNoise(t *testing.T) {
	c := build(t, "n", `cells:
- {stage: calc, with: {y: "x == 1 ? 4 : 2 + 9 * `+wobble+`"}, sweep: {x: [1, 2]}, repeat: 4}
- {claim: c, says: So., from: calc, measure: y, each: x, at_least: 5}`).Claims[0]
	if c.Verdict != reports.Differs || *c.Measured != 2 {
		t.Errorf("%+v", c)
	}
	contains(t, c.Finding, "in the worst (x = 2), y came to 2.0 ± 5.2; in the case that decides the verdict (x = 1), y came to 4")
}

// A spread of 1.29 must shrink to 0.5 / t, which takes 20 repeats.
func TestAnInconclusiveClaimSaysWhatWouldSettleIt(t *testing.T) {
	report := build(t, "n", `cells:
- {stage: calc, with: {y: r}, repeat: 4}
- {claim: c, says: So., from: calc, measure: y, at_least: 2}
- {claim: d, says: So., from: calc, measure: y, at_least: 2, expect: inconclusive, because: Few repeats.}`)
	c := report.Claims[0]
	if c.RepeatsNeeded < 20 || c.RepeatsNeeded > 23 || len(report.Unexpected()) != 1 {
		t.Errorf("%+v", report.Claims)
	}
	contains(t, c.Finding, fmt.Sprintf("about %d repeats would settle it", c.RepeatsNeeded))
}

func TestFindingsReadAsSentences(t *testing.T) {
	for _, c := range []struct{ y, test, want string }{
		{"3", "where: {x: 1}, equals: 3", "y came to 3"},
		{"x", "over: x, take: max, at_most: 9", "the highest y over x came to 3 at x = 3"},
		{"x", "over: x, take: argmin, equals: 1", "the x of the lowest y came to 1"},
		{"x", "where: {x: 3}, above: {x: 1}", "y came to 3 for x = 3 against 1 for x = 1, a difference of +2"},
		{"x", "over: x, trend: falling", "y rose from 1 at x = 1 to 3 at x = 3"},
		{"x", "over: x, trend: flat", "y ranged from 1 at x = 1 to 3 at x = 3"},
		{"x", "over: x, trend: peaked", "y went from 1 at x = 1 through 2 at x = 2 to 3 at x = 3"},
		{"x", "over: x, peak: 1", "y peaked with 3 at x = 3, and near the place claimed reached only 1 at x = 1"},
		{"x == 2 ? 9 : x", "over: x, trend: rising", "to 3 at x = 3, but fell from 9 at x = 2 to 3 at x = 3"},
		// A small rise is no evidence against rising.
		{"x == 1 ? 0 : 9 + (x - 2) * (r - 1.9)", "over: x, trend: rising", "but noise could hide a turn where it rose from 9 at x = 2"},
	} {
		notebook := fmt.Sprintf(`cells:
- {stage: calc, with: {y: %q}, sweep: {x: [1, 2, 3]}, repeat: 3}
- {claim: c, says: So., from: calc, measure: y, %s}`, c.y, c.test)
		contains(t, build(t, "n", notebook).Claims[0].Finding, c.want)
	}
}
