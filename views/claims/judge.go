package claims

import (
	"cmp"
	"context"
	"math"
	"slices"
	"strings"

	"github.com/reweave/reweave/data/table"
	"github.com/reweave/reweave/views/tidy"
	"github.com/reweave/reweave/views/verdict"
	"github.com/reweave/reweave/views/words"
)

// Evaluate judges the claim in each of its cases: every combination of Each, against every rival.
func (c *Claim) Evaluate(ctx context.Context, run *tidy.Run) (Outcome, error) {
	outcome := Outcome{ID: c.Claim, Statement: strings.TrimSpace(c.Says)}
	var findings []finding
	if c.From != nil {
		var err error
		findings, err = c.findings(ctx, run)
		if err != nil {
			return outcome, err
		}
		outcome.Expected = c.describe(run.Labels)
		outcome.Published = cmp.Or(c.Equals, c.Peak)
	}
	outcome.conclude(findings)
	asksEquality := c.Equals != nil || c.Matches != nil || c.Trend == "flat"
	outcome.explain(c.Expectation, run.Quick, asksEquality && c.Within == 0)
	return outcome, nil
}

// findings tests each case of the claim. A curve is compared with those of a rival's curves that agree
// with it on the keys that they share.
func (c *Claim) findings(ctx context.Context, run *tidy.Run) ([]finding, error) {
	curves, keys, err := c.curves(ctx, run, &c.Selection, c.Each, c.Over, c.Measure)
	var findings []finding
	add := func(i int, f finding) {
		f.name = run.Labels.Point(table.Select(keys, c.Each...), i)
		f.subject = c.subject(run.Labels)
		f.Caveats = f.Plus(curves[i].Caveats)
		findings = append(findings, f)
	}
	if c.rivals == nil {
		for i, own := range curves {
			add(i, c.testAlone(own))
		}
	}
	for _, r := range c.rivals {
		others, otherKeys, otherErr := c.curves(ctx, run, &r.Selection, slices.Concat(r.shared, r.split), r.over, r.measure)
		if err = cmp.Or(err, otherErr); err != nil {
			break
		}
		matching := table.Match(keys, otherKeys, r.shared...)
		for i, own := range curves {
			if len(matching.Partners(i)) == 0 {
				add(i, finding{problem: noValue})
			}
			for _, k := range matching.Partners(i) {
				name := cmp.Or(run.Labels.Point(table.Select(otherKeys, r.split...), int(k)), describeFilter(run.Labels, r.apart))
				add(i, c.testAgainst(r.relation, own, others[k], c.ownName(run.Labels, r), c.rivalName(run.Labels, r, name)))
			}
		}
	}
	return findings, err
}

// testAlone tests a claim that has no rival.
func (c *Claim) testAlone(own curve) finding {
	isShape := c.Peak != nil || c.Trend != ""
	switch {
	case own.measured() == 0, isShape && own.measured() == 1:
		return finding{problem: noValue}
	case c.Peak != nil:
		return own.peak(*c.Peak, c.Within)
	case isShape:
		return own.trend(c.Trend, c.Within, c.Margin)
	}
	low := *cmp.Or(c.Equals, c.AtLeast, new(math.Inf(-1)))
	high := *cmp.Or(c.Equals, c.AtMost, new(math.Inf(1)))
	quantity, shown := own.take(c.Take)
	return between(quantity, shown, low-c.Within, high+c.Within)
}

// between tests that a quantity, which a point shows, lies from low to high.
func between(quantity verdict.Quantity, shown point, low, high float64) finding {
	return finding{test: verdict.Between(quantity, verdict.Zero, low, high), measured: shown.Estimate(), text: "came to " + shown.String()}
}

// testAgainst compares one of the claim's curves with one of a rival's. The names say whose each is.
func (c *Claim) testAgainst(relation string, own, other curve, ownName, otherName string) finding {
	if own.measured() == 0 || other.measured() == 0 {
		return finding{problem: noValue, Caveats: other.Caveats}
	}
	a, ours := own.take(c.Take)
	b, theirs := other.take(c.Take)
	f := finding{measured: ours.Estimate(), Caveats: other.Caveats}
	switch relation {
	case "above":
		f.test = verdict.Above(a, b, c.Margin)
	case "below":
		f.test = verdict.Above(b, a, c.Margin)
	case "matches":
		f.test = verdict.Between(a, b, -c.Within, c.Within)
	case "not_below":
		f.test = verdict.Between(a, b, -c.Within, math.Inf(1))
	default:
		f.test = verdict.Between(a, b, math.Inf(-1), c.Within)
	}
	f.text = "came to " + words.Join(" for ", ours.String(), ownName) + " against " + theirs.String() + " for " + otherName +
		", a difference of " + words.Signed(ours.Minus(theirs.Sample).String())
	return f
}
