package claims

import (
	"cmp"
	"context"
	"math"

	"github.com/reweave/reweave/data/table"
	"github.com/reweave/reweave/views/tidy"
	"github.com/reweave/reweave/views/verdict"
	"github.com/reweave/reweave/views/words"
	"github.com/reweave/reweave/yamltree"
)

// Evaluate judges the claim in each of its cases: every combination of Each, against every rival.
func (c *Claim) Evaluate(ctx context.Context, run *tidy.Run) (outcome Outcome, err error) {
	defer yamltree.Catch(&err)
	if c.From == nil {
		return c.conclude(run), nil
	}
	outcome = c.conclude(run, c.findings(ctx, run)...)
	outcome.Expected = c.describe(run.Labels)
	return outcome, nil
}

// findings tests each case of the claim. A curve is compared with those of a rival's curves that agree
// with it on the keys that they share.
func (c *Claim) findings(ctx context.Context, run *tidy.Run) []finding {
	curves, keys := c.curves(run, run.Read(ctx, &c.Selection), c.Each, c.Over, c.Measure)
	var findings []finding
	add := func(i int, f finding) {
		f.name = run.Point(keys, i, c.Each)
		f.Caveats = f.Plus(curves[i].Caveats)
		findings = append(findings, f)
	}
	if c.rivals == nil {
		for i, own := range curves {
			add(i, c.testAlone(own))
		}
	}
	for _, r := range c.rivals {
		others, otherKeys := c.curves(run, run.Read(ctx, &r.Selection), r.keys(), r.over, r.measure)
		matching := table.Match(keys, otherKeys, r.shared...)
		for i, own := range curves {
			if len(matching.Partners(i)) == 0 {
				add(i, finding{problem: noValue})
			}
			for _, k := range matching.Partners(i) {
				f := c.testAgainst(run.Labels, own, r, others[k], run.Point(otherKeys, int(k), r.split))
				f.Caveats = others[k].Caveats
				add(i, f)
			}
		}
	}
	return findings
}

// testAlone tests a claim that has no rival.
func (c *Claim) testAlone(own curve) finding {
	switch {
	case own.measured == 0, own.measured == 1 && c.testsShape():
		return finding{problem: noValue}
	case c.Peak != nil:
		return own.peak(*c.Peak, c.Within)
	case c.Trend != "":
		return own.trend(c.Trend, c.Within, c.Margin)
	}
	low := *cmp.Or(c.Equals, c.AtLeast, new(math.Inf(-1)))
	high := *cmp.Or(c.Equals, c.AtMost, new(math.Inf(1)))
	quantity := c.take(own)
	test := verdict.Between(quantity, verdict.Zero, low-c.Within, high+c.Within)
	return found(test, quantity.Extreme().Estimate(), "came to %v", quantity.Extreme())
}

// testAgainst compares one of the claim's curves with the one of a rival's that has some values.
func (c *Claim) testAgainst(labels words.Labels, own curve, r *rival, other curve, values string) finding {
	if own.measured == 0 || other.measured == 0 {
		return finding{problem: noValue}
	}
	a, b := c.take(own), c.take(other)
	ours, theirs := a.Extreme(), b.Extreme()
	if r.relation == "below" || r.relation == "not_above" {
		a, b = b, a
	}
	test := verdict.Above(a, b, c.Margin)
	switch r.relation {
	case "matches":
		test = verdict.Between(a, b, -c.Within, c.Within)
	case "not_below", "not_above":
		test = verdict.Between(a, b, -c.Within, math.Inf(1))
	}
	ownName := describeFilter(labels, c.Where.Only(r.apart.Constrains))
	return found(test, ours.Estimate(), "came to %s against %v for %s, a difference of %s",
		words.Join(" for ", ours.String(), ownName), theirs, c.rivalName(labels, r, values),
		words.Signed(ours.Minus(theirs).String()))
}
