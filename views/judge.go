package views

import (
	"cmp"
	"context"
	"math"
	"slices"
	"strings"

	"github.com/reweave/reweave/data/table"
	"github.com/reweave/reweave/views/verdict"
	"github.com/reweave/reweave/views/words"
)

// Evaluate judges the claim in each of its cases: every combination of Each, against every rival.
func (c *Claim) Evaluate(ctx context.Context, run *Run) (Outcome, error) {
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
func (c *Claim) findings(ctx context.Context, run *Run) ([]finding, error) {
	selected, err := run.read(ctx, &c.Selection)
	if err != nil {
		return nil, err
	}
	curves := c.curves(run.Labels, selected, c.Each, c.Over, c.Measure)
	var findings []finding
	add := func(own curve, f finding) {
		f.text = words.Join(": ", run.Labels.Point(c.Each, own.key), f.text)
		f.gaps = f.plus(own.gaps)
		findings = append(findings, f)
	}
	if c.rivals == nil {
		for _, own := range curves {
			add(own, c.testAlone(own))
		}
	}
	for _, r := range c.rivals {
		rivalRows, err := run.read(ctx, &r.Selection)
		if err != nil {
			return nil, err
		}
		partners := map[string][]curve{}
		for _, other := range c.curves(run.Labels, rivalRows, slices.Concat(r.shared, r.split), r.over, r.measure) {
			shared := mapKey(other.key[:len(r.shared)])
			partners[shared] = append(partners[shared], other)
		}
		for _, own := range curves {
			shared := c.sharedKey(r, own)
			if partners[shared] == nil {
				add(own, finding{problem: noValue})
			}
			for _, other := range partners[shared] {
				add(own, c.testAgainst(run.Labels, r, own, other))
			}
		}
	}
	return findings, nil
}

// sharedKey is the part of a curve's key that its partners among a rival's curves have too.
func (c *Claim) sharedKey(r *rival, own curve) string {
	shared := make([]table.Level, len(r.shared))
	for i, name := range r.shared {
		shared[i] = own.key[slices.Index(c.Each, name)]
	}
	return mapKey(shared)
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
	return finding{
		test:     verdict.Between(quantity, verdict.Zero, low-c.Within, high+c.Within),
		measured: shown.Estimate(),
		text:     shown.String(),
	}
}

// testAgainst compares one of the claim's curves with one of a rival's.
func (c *Claim) testAgainst(labels words.Labels, r *rival, own, other curve) finding {
	if own.measured() == 0 || other.measured() == 0 {
		return finding{problem: noValue, gaps: other.gaps}
	}
	a, ours := own.take(c.Take)
	b, theirs := other.take(c.Take)
	f := finding{measured: ours.Estimate(), gaps: other.gaps}
	switch r.relation {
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
	name := cmp.Or(labels.Point(r.split, other.key[len(r.shared):]), describeFilter(labels, r.apart))
	f.text = ours.String() + " against " + theirs.String() + " for " + c.rivalName(labels, r, name) +
		", a difference of " + words.Signed(ours.Minus(theirs.Sample).String())
	return f
}
