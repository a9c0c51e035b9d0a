package views

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/reweave/reweave/views/verdict"
	"github.com/reweave/reweave/views/words"
)

// An Outcome is the verdict on a claim or a published value, with the evidence for it.
type Outcome struct {
	ID, Statement string
	Expected      string   // the test, in words
	Published     *float64 // the value that the test names, if any

	Measured, StandardError *float64 // in the worst case
	Finding                 string
	RepeatsNeeded           int // to settle an inconclusive verdict, or 0 if unknown
	NaNResults              int // how many results gave no number

	Verdict   string
	Reason    string
	Accepted  bool // the notebook expects this verdict, or data is lacking
	LacksData bool
}

// A finding is what the results say of one case of a claim.
type finding struct {
	test     verdict.Test
	measured verdict.Estimate
	text     string
	problem  string // why there is nothing to test, if so
	gaps
}

const noValue = "The results have no value to test: no row matches, or the measure is undefined."

// verdict is that on this case alone. Results with gaps may refute a claim, but never show it.
func (f finding) verdict() string {
	if f.problem != "" {
		return verdict.NotChecked
	}
	tested := f.test.Verdict()
	switch {
	case tested == verdict.Differs:
		return tested
	case f.unavailable != nil:
		return verdict.NotChecked
	case f.undecided:
		return verdict.Inconclusive
	}
	return tested
}

// conclude gives the verdict on a claim that must hold in every one of some cases.
func (o *Outcome) conclude(findings []finding) {
	var all gaps
	var tests []verdict.Test
	cases := map[string][]finding{}
	for _, f := range findings {
		all = all.plus(f.gaps)
		tests = append(tests, f.test)
		own := f.verdict()
		cases[own] = append(cases[own], f)
	}
	switch {
	case cases[verdict.Differs] != nil:
		o.Verdict = verdict.Differs
	case cases[verdict.NotChecked] != nil || len(findings) == 0:
		o.leaveUnchecked(cases[verdict.NotChecked], all)
	case cases[verdict.Inconclusive] != nil:
		o.Verdict = verdict.Inconclusive
	default:
		o.Verdict = verdict.Reproduced
	}
	o.NaNResults = all.blank
	o.Finding = words.Join("; ", o.describeCases(findings, cases), all.String())
	if o.Verdict != verdict.Inconclusive {
		return
	}
	if all.undecided {
		o.Reason = "Some results gave no number, so the rest may not be typical. " +
			"To judge those alone, write drop_nan: true."
		return
	}
	o.RepeatsNeeded = verdict.All(tests...).RepeatsNeeded()
	if o.RepeatsNeeded > 0 {
		o.Finding += "; about " + words.Count(o.RepeatsNeeded, "repeat") + " would settle it"
	} else {
		o.Finding += "; too near the edge for more repeats to settle"
	}
}

// leaveUnchecked blames missing data only if nothing else is wrong, since missing data is excused.
func (o *Outcome) leaveUnchecked(unchecked []finding, all gaps) {
	o.Verdict = verdict.NotChecked
	i := slices.IndexFunc(unchecked, func(f finding) bool { return f.unavailable == nil })
	switch {
	case i >= 0:
		o.Reason = unchecked[i].problem
	case unchecked == nil:
		o.Reason = noValue
	default:
		o.LacksData = true
		o.Reason = strings.Join(all.unavailable, " ")
	}
}

// describeCases counts the cases by verdict, and records the worst: that whose means
// come nearest to failing, or fail by most. It adds the one that decides the verdict, if that is another.
func (o *Outcome) describeCases(findings []finding, cases map[string][]finding) string {
	tested := without(findings, func(f finding) bool { return f.verdict() == verdict.NotChecked })
	if len(tested) == 0 {
		return ""
	}
	byRoom := func(a, b finding) int { return cmp.Compare(a.test.Room(), b.test.Room()) }
	worst := slices.MinFunc(tested, byRoom)
	o.Measured = finite(worst.measured.Mean)
	o.StandardError = finite(worst.measured.Error)
	if len(findings) == 1 {
		return worst.text
	}
	text := fmt.Sprintf("holds in %d of %s", len(cases[verdict.Reproduced]), words.Count(len(findings), "case"))
	count := func(does, own string) {
		if len(cases[own]) > 0 {
			text += fmt.Sprintf(", %s in %d", does, len(cases[own]))
		}
	}
	count("fails", verdict.Differs)
	count("is open", verdict.Inconclusive)
	count("is not checked", verdict.NotChecked)
	text += "; the worst is " + worst.text
	if o.Verdict != verdict.NotChecked && worst.verdict() != o.Verdict {
		text += "; the verdict rests on " + slices.MinFunc(cases[o.Verdict], byRoom).text
	}
	return text
}

// explain says whether the notebook accepts the verdict, and gives its reason if it expected it.
// needsTolerance says that the claim is an equality, which no mean that varies can be shown to meet exactly.
func (o *Outcome) explain(e Expectation, quick, needsTolerance bool) {
	expected := slices.Contains(e.Expect, o.Verdict) || len(e.Expect) == 0 && o.Verdict == verdict.Reproduced
	open := o.Verdict == verdict.Inconclusive
	o.Accepted = expected || o.LacksData || open && quick
	switch {
	case o.LacksData:
	case expected && e.Because != "":
		o.Reason = strings.TrimSpace(e.Because)
	case open && o.Reason == "" && needsTolerance:
		o.Reason = "A mean that varies can be shown equal only within a tolerance. Give one with within."
	case open && o.Reason == "":
		o.Reason = "These repeats can neither show it nor refute it."
	}
}

// finite points to x, or is nil for what JSON cannot hold.
func finite(x float64) *float64 {
	if math.IsNaN(x) || math.IsInf(x, 0) {
		return nil
	}
	return &x
}
