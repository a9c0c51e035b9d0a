package reports

import (
	"slices"
	"strings"

	"github.com/reweave/reweave/pipelines"
)

// comparePublished puts each published value beside ours, and judges it.
func (r *Renderer) comparePublished(cell *pipelines.Cell, s *summary) []Claim {
	values := s.Publication().Values
	claims := make([]Claim, len(values))
	for i, p := range values {
		id := append([]string{cell.ID}, collect(p.Key, func(l pipelines.Level) string { return l.Text })...)
		test := r.labels.name(p.Measure) + " = " + minus(p.Value.Text)
		c := r.newClaim(strings.Join(append(id, p.Measure), "/"), join(": ", r.labels.point(s.Keys(), p.Key), test), cell, nil)
		c.Expected, c.Published = minus(p.Value.Text)+", within "+exact(p.Within), &p.Value.Number

		l := s.find(p.Key)
		v := &l.values[slices.IndexFunc(s.measures, func(m measure) bool { return m.name == p.Measure })]
		f := between(v.Estimate, p.Value.Number, p.Value.Number, p.Within)
		if l.missing != nil {
			f = unchecked(l.missing)
		}
		c.conclude([]finding{f}, p.Expectation)
		claims[i], v.published, v.claim = c, &values[i], &claims[i]
	}
	return claims
}

// find returns the line with a key, and adds it if there are no such results.
func (s *summary) find(key []pipelines.Level) *line {
	same := func(a, b pipelines.Level) bool { return a.Text == b.Text }
	// A job without data has no columns, so its line stands for any values of them.
	standsFor := func(a, b pipelines.Level) bool { return a.Text == "" || a.Matches(b) }
	for _, equal := range []func(a, b pipelines.Level) bool{same, pipelines.Level.Matches} {
		if i := slices.IndexFunc(s.lines, func(l line) bool { return slices.EqualFunc(l.key, key, equal) }); i >= 0 {
			return &s.lines[i]
		}
	}
	for _, l := range s.lines {
		if l.missing != nil && slices.EqualFunc(l.key, key, standsFor) {
			return s.add(key, l.missing)
		}
	}
	return s.add(key, nil)
}

// rule states when a published value holds.
func (r *Renderer) rule(p *pipelines.Publication) string {
	tolerances := distinct(collect(p.Values, func(v pipelines.PublishedValue) string { return exact(v.Within) }))
	if len(tolerances) > 1 {
		tolerances = distinct(collect(p.Values, func(v pipelines.PublishedValue) string {
			return exact(v.Within) + " (" + r.labels.name(v.Measure) + ")"
		}))
	}
	return "A published value is reproduced if ours is off by at most " + strings.Join(tolerances, " or ") + " plus three standard errors."
}
