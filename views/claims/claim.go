// Package claims judges what a notebook says of its results: each [Claim], and each value of a [Publication].
//
// A claim is checked in claim.go. judge.go divides it into cases, curve.go reads and tests the measure in each,
// and outcome.go joins the findings into one [Outcome]. The rule for a single test is in the package [verdict].
package claims

import (
	"math"
	"slices"
	"strings"

	"github.com/reweave/reweave/data/table"
	"github.com/reweave/reweave/internal/spell"
	"github.com/reweave/reweave/views/internal/list"
	"github.com/reweave/reweave/views/tidy"
	"github.com/reweave/reweave/views/verdict"
	"github.com/reweave/reweave/views/where"
	"github.com/reweave/reweave/yamltree"
)

// A Claim is a statement, with the test of the results that decides whether it holds.
type Claim struct {
	Claim string `required:"true" doc:"The claim's id."`
	Says  string `required:"true" doc:"The claim in words."`
	tidy.Selection
	Measure string   `doc:"The column that it is about."`
	Each    []string `doc:"Axes or columns at every combination of which it must hold."`
	Over    string   `doc:"The axis or column along which peak, trend and take look."`
	Take    string   `oneof:"max,min,argmax,argmin" doc:"What to compare of the curve along over: its extreme, or where that lies."`

	Equals   *float64       `doc:"The published value."`
	AtLeast  *float64       `doc:"A lower bound."`
	AtMost   *float64       `doc:"An upper bound."`
	Above    []where.Filter `doc:"Rivals that it exceeds. Each overrides where, and may name another from or measure."`
	Below    []where.Filter `doc:"Rivals that exceed it."`
	Matches  []where.Filter `doc:"Rivals that it equals, within the tolerance."`
	NotBelow []where.Filter `doc:"Rivals that it exceeds or matches."`
	NotAbove []where.Filter `doc:"Rivals that exceed or match it."`
	Peak     *float64       `doc:"Where along over the measure is greatest."`
	Trend    string         `oneof:"rising,falling,flat,peaked,dipped" doc:"The shape of the curve along over."`

	Within  float64 `min:"0" doc:"The tolerance."`
	Margin  float64 `min:"0" doc:"The least difference that counts for above, below and trend."`
	DropNaN bool    `name:"drop_nan" doc:"Leaves out the results that give no number. Otherwise they make it inconclusive."`
	Expectation
	See string `doc:"The figure or table that shows it. The default is the nearest above."`

	rivals []*rival
	shown  tidy.View
}

// An Expectation records the verdicts that a notebook accepts, if not just reproduced.
type Expectation struct {
	Expect  []string `oneof:"reproduced,differs,inconclusive,not-checked" doc:"The verdicts that --strict accepts."`
	Because string   `doc:"Why the verdict is not, or not always, reproduced."`
}

// A rival is what a claim compares its own rows with.
type rival struct {
	tidy.Selection
	relation string // one of relations
	measure  string
	over     string       // the claim's, unless the rival lacks it and so is a constant
	apart    where.Filter // the conditions that set it apart from the claim's own rows
	shared   []string     // those of the claim's Each that it has too
	split    []string     // each combination of these is a rival of its own
}

var relations = []string{"above", "below", "matches", "not_below", "not_above"}

// testKeys are the keys that state a test. Only those in one list go together.
var testKeys = [][]string{{"equals"}, {"at_least", "at_most"}, relations, {"peak"}, {"trend"}}

// ID is the claim's id.
func (c *Claim) ID() string { return c.Claim }

// Shown is the figure or table that shows the claim, or nil.
func (c *Claim) Shown() tidy.View { return c.shown }

// Check implements [tidy.View].
func (c *Claim) Check(n *tidy.Notebook) {
	before := n.Failures()
	c.checkReason(n, c.Located)
	c.shown = c.findShown(n)
	if c.From == nil && slices.Equal(c.Expect, []string{verdict.NotChecked}) {
		const reason = "needs from, the stage cell to read"
		others := []string{"where", "average", "measure", "each", "over", "take", "within", "margin", "drop_nan"}
		n.Forbid(&c.Selection, reason, append(slices.Concat(testKeys...), others...)...)
		return
	}
	v := n.Open(&c.Selection, "claim")
	if v == nil {
		return
	}
	c.checkTest(n)
	c.checkTolerances(n)
	v.Measures(c.Written("measure")...)
	keys := v.Keys(c.Written("each", "over")...)
	c.Each = tidy.Texts(c.Written("each"))
	if n.Failures() > before {
		return
	}
	c.checkOver(v)
	v.RefuseLooseAxis(c.At("where"), keys, "add it to each, ")
	for k, filters := range [][]where.Filter{c.Above, c.Below, c.Matches, c.NotBelow, c.NotAbove} {
		for i, filter := range filters {
			if n.Failures() == before {
				c.addRival(n, &rival{relation: relations[k], apart: filter}, c.Item(relations[k], i))
			}
		}
	}
}

// checkReason makes a notebook say why it expects any verdict but reproduced.
func (e Expectation) checkReason(n *tidy.Notebook, l yamltree.Located) {
	if e.Because == "" && slices.ContainsFunc(e.Expect, func(v string) bool { return v != verdict.Reproduced }) {
		n.Fail(l.At("expect"), "this needs because, the reason for expecting that verdict")
	}
}

// findShown finds the figure or table that see names, or else the nearest one above the claim.
func (c *Claim) findShown(n *tidy.Notebook) tidy.View {
	var nearest tidy.View
	var ids []string
	for _, other := range n.Views {
		if other == c && c.See == "" {
			return nearest
		}
		if _, shows := other.(tidy.Exhibit); shows {
			if other.ID() == c.See {
				return other
			}
			nearest = other
			ids = append(ids, other.ID())
		}
	}
	n.Fail(c.At("see"), "no figure or table has the id %q; %s", c.See, spell.Hint(c.See, ids))
	return nil
}

// checkTest makes sure that the claim states one test, and all that the test needs.
func (c *Claim) checkTest(n *tidy.Notebook) {
	test := ""
	for _, keys := range testKeys {
		i := slices.IndexFunc(keys, func(key string) bool { return len(c.Written(key)) > 0 })
		if i >= 0 && test == "" {
			test = keys[i]
		} else if i >= 0 {
			n.Forbid(&c.Selection, "does not go with "+test+"; make two claims", keys[i])
		}
	}
	switch {
	case c.Measure == "":
		n.Fail(c.Node(), "a claim needs measure, the column that it is about")
	case test == "":
		n.Fail(c.Node(), "a claim needs a test, which is one of %s", strings.Join(slices.Concat(testKeys...), ", "))
	case c.AtLeast != nil && c.AtMost != nil && *c.AtLeast > *c.AtMost:
		n.Fail(c.At("at_most"), "at_most is less than at_least")
	case c.Over == "":
		n.Forbid(&c.Selection, "needs over, the axis to look along", "peak", "trend", "take")
	case c.Peak != nil || c.Trend != "":
		n.Forbid(&c.Selection, "does not go with "+test, "take")
	case c.Take == "":
		n.Fail(c.At("over"), "over needs peak, trend or take; to test every value of %s, use each", c.Over)
	}
}

// checkTolerances refuses a within or a margin that the test would ignore.
func (c *Claim) checkTolerances(n *tidy.Notebook) {
	turns := c.Trend == "peaked" || c.Trend == "dipped"
	leads := c.Above != nil || c.Below != nil
	ties := c.Matches != nil || c.NotAbove != nil || c.NotBelow != nil
	if turns || leads && !ties {
		const advice = "ask for a least difference with margin, or allow a tie with not_below or not_above"
		n.Forbid(&c.Selection, "has no effect here; "+advice, "within")
	}
	if !leads && (c.Trend == "" || c.Trend == "flat") {
		n.Forbid(&c.Selection, "is for above, below and a trend that is not flat; give a tolerance with within", "margin")
	}
}

// takesPosition says whether the claim is about where a curve has its extreme, and not about the extreme
// itself.
func (c *Claim) takesPosition() bool { return c.Take == "argmax" || c.Take == "argmin" }

// checkOver makes sure that there is a curve along over, and that it runs along numbers if a position is
// wanted.
func (c *Claim) checkOver(v *tidy.Scope) {
	levels := v.Levels(c.Over)
	text := slices.IndexFunc(levels, func(l table.Level) bool { return math.IsNaN(l.Number) })
	switch {
	case len(levels) == 1:
		v.Fail(c.At("over"), "%s has only the value %s here, so there is no curve", c.Over, levels[0].Text)
	case c.Peak == nil && !c.takesPosition():
	case text >= 0:
		v.Fail(c.At("over"), "a position needs an axis of numbers, but %s can be %q", c.Over, levels[text].Text)
	case levels == nil:
		v.Measures(c.At("over"))
	}
}

// addRival fills in a rival with what it inherits from the claim.
func (c *Claim) addRival(n *tidy.Notebook, r *rival, at *yamltree.Node) {
	if len(at.Entries) == 0 {
		n.Fail(at, "a rival needs a value that sets it apart, such as {method: cn}, or another from or measure")
		return
	}
	r.Located = yamltree.Locate(at)
	r.Average = c.Average
	from := c.Written("from")
	if r.Has("from") {
		from = r.Written("from")
	}
	v := n.Scope(&r.Selection, from, c.Where.Constrains(tidy.Repeat) || r.Has(tidy.Repeat))
	if v == nil {
		return
	}
	r.apart = r.apart.Only(func(name string) bool { return name != "from" && (name != "measure" || r.HasAxis(name)) })
	measure := c.At("measure")
	if r.Has("measure") && !r.HasAxis("measure") {
		measure = r.At("measure")
	}
	if !n.Expect(measure, yamltree.Scalar, "measure") {
		return
	}
	r.measure = measure.Text
	v.Measures(measure)

	inherits := func(name string) bool { return r.HasAxis(name) || !c.HasAxis(name) && v.Knows(name) }
	r.Where = c.Where.Only(inherits).Override(r.apart)
	r.shared = list.Without(c.Each, func(name string) bool { return !inherits(name) })
	r.split = c.splitOf(n, r)
	var over []string
	if inherits(c.Over) || c.takesPosition() {
		r.over = c.Over
		over = v.Keys(c.Written("over")...)
	}
	if v.Filter(r.Where) {
		v.RefuseLooseAxis(at, slices.Concat(r.shared, r.split, over), "add it to the rival, ")
	}
	c.rivals = append(c.rivals, r)
}

// splitOf names the conditions of a rival whose values are each a rival of their own.
func (c *Claim) splitOf(n *tidy.Notebook, r *rival) []string {
	var split []string
	for _, condition := range r.apart {
		name := condition.Name
		switch {
		case slices.Contains(c.Each, name):
			n.Fail(condition.Written.Key, "%s is under each, so the rival has the same value", name)
		case name == c.Over || slices.Contains(c.Average, name):
		case r.HasAxis(name) || condition.Values != nil:
			split = append(split, name)
		}
	}
	return split
}
