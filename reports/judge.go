package reports

import (
	"cmp"
	"context"
	"math"
	"slices"
	"strings"

	"github.com/reweave/reweave/pipelines"
	"github.com/reweave/reweave/reports/rows"
)

// test has a finding for each combination of the claim's each, and each rival.
func (r *Renderer) test(ctx context.Context, c *pipelines.Claim) ([]finding, error) {
	curves, err := r.curves(ctx, &c.Selection, c.Each, c.Over, c.Measure)
	if err != nil {
		return nil, err
	}
	var findings []finding
	add := func(own curve, f finding) {
		f.text, f.lacks = join(": ", r.labels.point(c.Each, own.key), f.text), cmp.Or(f.lacks, own.lacks)
		f.text += when(own.mixed, ", on average over several rows of a result")
		findings = append(findings, f)
	}
	if c.Rivals() == nil {
		for _, own := range curves {
			add(own, own.test(c))
		}
	}
	for _, rival := range c.Rivals() {
		others, err := r.curves(ctx, &rival.Selection, slices.Concat(rival.Shared, rival.Split), rival.Over, rival.Measure)
		if err != nil {
			return nil, err
		}
		n, partners := len(rival.Shared), map[string][]curve{}
		for _, other := range others {
			partners[identity(other.key[:n])] = append(partners[identity(other.key[:n])], other)
		}
		for _, own := range curves {
			shared := make([]pipelines.Level, n)
			for i, name := range rival.Shared {
				shared[i] = own.key[slices.Index(c.Each, name)]
			}
			if partners[identity(shared)] == nil {
				add(own, unchecked(nil))
			}
			for _, other := range partners[identity(shared)] {
				name := r.rivalName(c, rival, cmp.Or(r.labels.point(rival.Split, other.key[n:]), r.conditions(rival.Written)))
				add(own, compare(c, rival.Relation, own, other, name))
			}
		}
	}
	return findings, nil
}

// identity is a map key for some levels.
func identity(levels []pipelines.Level) string {
	var key strings.Builder
	for _, level := range levels {
		key.WriteString(level.Text)
		key.WriteByte(0)
	}
	return key.String()
}

// curves reads a measure along over, or at a single point if over is empty, for each combination of keys.
func (r *Renderer) curves(ctx context.Context, selection *pipelines.Selection, keys []string, over, measure string) ([]curve, error) {
	selected, err := r.read(ctx, selection)
	if err != nil {
		return nil, err
	}
	names := keys
	if over != "" {
		names = append(slices.Clip(keys), over)
	}
	var curves []curve
	for _, run := range rows.Runs(selected.By(names...), len(keys)) {
		c := curve{key: run[0].Key[:len(keys)], over: over, label: r.labels}
		for _, set := range run {
			c.lacks, c.mixed = cmp.Or(c.lacks, set.Missing), c.mixed || set.Crowded()
			if p := (point{sample: set.Sample(measure)}); len(p.sample) > 0 {
				if p.Estimate = p.sample.Estimate(); over != "" {
					p.at = set.Key[len(keys)]
				}
				c.points = append(c.points, p)
			}
		}
		if !slices.ContainsFunc(c.points, func(p point) bool { return math.IsNaN(p.at.Number) }) {
			slices.SortStableFunc(c.points, func(a, b point) int { return cmp.Compare(a.at.Number, b.at.Number) })
		}
		curves = append(curves, c)
	}
	return curves, nil
}

// test judges a claim that has no rival.
func (c curve) test(claim *pipelines.Claim) finding {
	switch shape := claim.Peak != nil || claim.Trend != ""; {
	case len(c.points) == 0, shape && len(c.points) == 1:
		return unchecked(c.lacks)
	case claim.Equals != nil && c.lacks != nil: // a mean over less data is another quantity
		return unchecked(c.lacks)
	case claim.Peak != nil:
		return c.peak(*claim.Peak, claim.Within)
	case shape:
		return c.trend(claim.Trend, claim.Within, claim.Margin)
	}
	sample, place := c.take(claim.Take)
	f := between(sample.Estimate(), *cmp.Or(claim.Equals, claim.AtLeast, new(math.Inf(-1))), *cmp.Or(claim.Equals, claim.AtMost, new(math.Inf(1))), claim.Within)
	f.text += place
	return f
}

// between holds if the mean is off the interval by at most within plus three standard errors.
func between(e rows.Estimate, low, high, within float64) finding {
	off := max(low-e.Mean, e.Mean-high)
	return finding{slack: within + e.Noise() + rounding(e.Mean) - off, measured: e, text: estimate(e)}
}

// beyond is the slack of a difference that must exceed a margin by more than
// three standard errors. size is that of the values compared.
func beyond(difference rows.Estimate, margin, size float64) float64 {
	return difference.Mean - difference.Noise() - margin - rounding(size)
}

// rounding keeps the last bits of a sum from deciding a verdict. It is never 0, so that a tie is no lead.
func rounding(size float64) float64 { return float64(1e-12*min(math.Abs(size), 1e300)) + 1e-300 }

func compare(claim *pipelines.Claim, relation string, own, rival curve, name string) finding {
	if len(own.points) == 0 || len(rival.points) == 0 {
		return unchecked(rival.lacks)
	}
	a, place := own.take(claim.Take)
	b, rivalPlace := rival.take(claim.Take)
	f, lead := finding{measured: a.Estimate(), lacks: rival.lacks}, a.Minus(b)
	tolerance := claim.Within + rounding(f.measured.Mean)
	switch relation {
	case "above":
		f.slack = beyond(lead, claim.Margin, f.measured.Mean)
	case "below":
		f.slack = beyond(b.Minus(a), claim.Margin, f.measured.Mean)
	case "matches":
		f.slack = between(lead, 0, 0, tolerance).slack
	case "not_below":
		f.slack = between(lead, 0, math.Inf(1), tolerance).slack
	default:
		f.slack = between(lead, math.Inf(-1), 0, tolerance).slack
	}
	f.text = estimate(f.measured) + place + " against " + estimate(b.Estimate()) + rivalPlace + " for " + name + ", a difference of " + signed(estimate(lead))
	return f
}
