// Package claims judges what a notebook says of its results: each [Claim], and each value of a [Publication].
//
// A claim is checked in claim.go and rival.go. judge.go divides it into cases, curve.go reads and tests the measure
// in each, and outcome.go joins the findings into one [Outcome]. The rule for a single test is in package [verdict].
package claims

import (
	"slices"
	"strings"

	"github.com/reweave/reweave/data/table"
	"github.com/reweave/reweave/internal/list"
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

	shown  tidy.View
	rivals []*rival
}

// An Expectation records the verdicts that a notebook accepts, if not just reproduced.
type Expectation struct {
	Expect  []string `oneof:"reproduced,differs,inconclusive,not-checked" doc:"The verdicts that --strict accepts."`
	Because string   `doc:"Why the verdict is not, or not always, reproduced."`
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
	c.checkReason(c.Located)
	c.shown = c.findShown(n)
	if c.From == nil && slices.Equal(c.Expect, []string{verdict.NotChecked}) {
		others := []string{"where", "average", "measure", "each", "over", "take", "within", "margin", "drop_nan"}
		c.Forbid("needs from, the stage cell to read", append(slices.Concat(testKeys...), others...)...)
		return
	}
	n.Select(&c.Selection)
	c.checkTest()
	c.checkTolerances()
	c.RequireMeasures("measure")
	keys := c.RequireKeys("each", "over")
	c.checkOver()
	c.RefuseAveraging(c.At("where"), keys, "add it to each, ")
	for _, relation := range relations {
		for _, written := range c.Written(relation) {
			c.rivals = append(c.rivals, c.readRival(n, relation, written))
		}
	}
}

// checkReason makes a notebook say why it expects any verdict but reproduced.
func (e Expectation) checkReason(l yamltree.Located) {
	if e.Because == "" && slices.ContainsFunc(e.Expect, func(v string) bool { return v != verdict.Reproduced }) {
		l.Fail("expect", "this needs because, the reason for expecting that verdict")
	}
}

// findShown finds the figure or table that see names, or else the nearest one above the claim.
func (c *Claim) findShown(n *tidy.Notebook) tidy.View {
	var nearest tidy.View
	var exhibits []tidy.View
	for _, other := range n.Views {
		if other == c && c.See == "" {
			return nearest
		}
		if _, shows := other.(tidy.Exhibit); shows {
			nearest = other
			exhibits = append(exhibits, other)
		}
	}
	return exhibits[c.At("see").Among(list.Map(exhibits, tidy.View.ID), "no figure or table has the id")]
}

// checkTest makes sure that the claim states one test, and all that the test needs.
func (c *Claim) checkTest() {
	test := ""
	for _, keys := range testKeys {
		stated := list.Only(keys, c.states)
		if len(stated) > 0 && test == "" {
			test = stated[0]
		} else {
			c.Forbid("does not go with "+test+"; make two claims", stated...)
		}
	}
	switch {
	case c.Measure == "":
		c.Node().Fail("a claim needs measure, the column that it is about")
	case test == "":
		c.Node().Fail("a claim needs a test, which is one of %s", strings.Join(slices.Concat(testKeys...), ", "))
	case c.AtLeast != nil && c.AtMost != nil && *c.AtLeast > *c.AtMost:
		c.Fail("at_most", "at_most is less than at_least")
	case c.Over == "":
		c.Forbid("needs over, the axis to look along", "peak", "trend", "take")
	case c.testsShape():
		c.Forbid("does not go with "+test, "take")
	case c.Take == "":
		c.Fail("over", "over needs peak, trend or take; to test every value of %s, use each", c.Over)
	}
}

// states says whether the claim gives a key a value.
func (c *Claim) states(key string) bool { return len(c.Written(key)) > 0 }

// testsShape says whether the claim is about a whole curve, and not about one number.
func (c *Claim) testsShape() bool { return c.Peak != nil || c.Trend != "" }

// takesPosition says whether the claim is about where a curve has its extreme, and not about the extreme itself.
func (c *Claim) takesPosition() bool { return strings.HasPrefix(c.Take, "arg") }

// checkTolerances refuses a within or a margin that the test would ignore.
func (c *Claim) checkTolerances() {
	turns := c.Trend == "peaked" || c.Trend == "dipped"
	leads := c.Above != nil || c.Below != nil
	ties := c.Matches != nil || c.NotAbove != nil || c.NotBelow != nil
	if turns || leads && !ties {
		c.Forbid("has no effect here; ask for a least difference with margin, or allow a tie with not_below or not_above",
			"within")
	}
	if !leads && (c.Trend == "" || c.Trend == "flat") {
		c.Forbid("is for above, below and a trend that is not flat; give a tolerance with within", "margin")
	}
}

// checkOver makes sure that there is a curve along over, and that it runs along numbers if a position is wanted.
func (c *Claim) checkOver() {
	levels := c.Levels(c.Over)
	texts := list.Only(levels, table.Level.IsText)
	switch {
	case len(levels) == 1:
		c.Fail("over", "%s has only the value %s here, so there is no curve", c.Over, levels[0].Text)
	case c.Peak == nil && !c.takesPosition():
	case len(texts) > 0:
		c.Fail("over", "a position needs an axis of numbers, but %s can be %q", c.Over, texts[0].Text)
	case levels == nil:
		c.RequireMeasures("over")
	}
}
