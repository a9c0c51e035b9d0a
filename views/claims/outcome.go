package claims

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/reweave/reweave/views/internal/list"
	"github.com/reweave/reweave/views/tidy"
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
	problem  string // why there is nothing to test, if so
	tidy.Caveats

	name string // of the case, as in "BA, β = 0.1"; empty if the claim has no each
	// The subject and the text make a sentence: "AUC" and "rose from 0.7 at f = 0.1 to 0.8 at f = 1". The text
	// is in the past tense, which suits a plural subject too.
	subject, text string
}

// sentence says what was found. which says what case it is, as in "the worst".
func (f finding) sentence(which string) string {
	where := words.If(which != "", "in "+which+words.If(f.name != "", " ("+f.name+")")+", ")
	return where + f.subject + " " + cmp.Or(f.text, "gave no number")
}

const noValue = "The results have no value to test: no row matches, or the measure is undefined."

// verdict is that on this case alone. Results with gaps may refute a claim, but never show it.
func (f finding) verdict() string {
	switch {
	case f.problem == "" && f.test.Verdict() == verdict.Differs:
		return verdict.Differs
	case f.Unavailable == nil && f.Undecided:
		return verdict.Inconclusive
	case f.Unavailable != nil || f.problem != "":
		return verdict.NotChecked
	}
	return f.test.Verdict()
}

// isDropped says whether the case has no numbers, and the notebook has chosen to leave out such results.
func (f finding) isDropped() bool {
	return f.problem == noValue && f.Blank > 0 && !f.Undecided && f.Unavailable == nil
}

// conclude gives the verdict on a claim that must hold in every one of some cases.
func (o *Outcome) conclude(findings []finding) {
	var all tidy.Caveats
	for _, f := range findings {
		all = all.Plus(f.Caveats)
	}
	findings = list.Without(findings, finding.isDropped)
	var tests []verdict.Test
	cases := map[string][]finding{}
	for _, f := range findings {
		own := f.verdict()
		cases[own] = append(cases[own], f)
		if f.problem == "" {
			tests = append(tests, f.test)
		}
	}
	switch {
	case cases[verdict.Differs] != nil:
		o.Verdict = verdict.Differs
	case cases[verdict.NotChecked] != nil || tests == nil:
		o.leaveUnchecked(cases[verdict.NotChecked], all)
	case cases[verdict.Inconclusive] != nil:
		o.Verdict = verdict.Inconclusive
	default:
		o.Verdict = verdict.Reproduced
	}
	o.NaNResults = all.Blank
	o.Finding = words.Join("; ", o.describeCases(findings, cases), all.String())
	if o.Verdict != verdict.Inconclusive {
		return
	}
	if all.Undecided {
		o.Reason = "Some results gave no number, so the rest may not be typical. " +
			"To judge those alone, write drop_nan: true."
		return
	}
	o.RepeatsNeeded = verdict.All(tests...).RepeatsNeeded()
	if o.RepeatsNeeded > 0 {
		o.Finding += "; about " + words.Count(o.RepeatsNeeded, "repeat") + " would settle it"
	} else {
		o.Finding += "; it is too near the edge for more repeats to settle"
	}
}

// leaveUnchecked blames missing data only if nothing else is wrong, since missing data is excused.
func (o *Outcome) leaveUnchecked(unchecked []finding, all tidy.Caveats) {
	o.Verdict = verdict.NotChecked
	i := slices.IndexFunc(unchecked, func(f finding) bool { return f.Unavailable == nil })
	switch {
	case i >= 0:
		o.Reason = unchecked[i].problem
	case unchecked == nil:
		o.Reason = noValue
	default:
		o.LacksData = true
		o.Reason = strings.Join(words.Sentences(all.Unavailable), " ")
	}
}

// describeCases counts the cases by verdict, and records the worst: that whose means
// come nearest to failing, or fail by most. It adds the one that decides the verdict, if that is another.
func (o *Outcome) describeCases(findings []finding, cases map[string][]finding) string {
	tested := list.Without(findings, func(f finding) bool { return f.problem != "" || f.verdict() == verdict.NotChecked })
	if len(tested) == 0 {
		return ""
	}
	byRoom := func(a, b finding) int { return cmp.Compare(a.test.Room(), b.test.Room()) }
	worst := slices.MinFunc(tested, byRoom)
	o.Measured = verdict.Finite(worst.measured.Mean)
	o.StandardError = verdict.Finite(worst.measured.Error)
	if len(findings) == 1 {
		return worst.sentence(words.If(worst.name != "", "the only case"))
	}
	text := fmt.Sprintf("the claim holds in %d of %s", len(cases[verdict.Reproduced]), words.Count(len(findings), "case"))
	count := func(does, own string) {
		if len(cases[own]) > 0 {
			text += fmt.Sprintf(", %s in %d", does, len(cases[own]))
		}
	}
	count("fails", verdict.Differs)
	count("is open", verdict.Inconclusive)
	count("is not checked", verdict.NotChecked)
	if last := strings.LastIndex(text, ", "); last >= 0 {
		text = text[:last] + " and" + text[last+1:]
	}
	text += "; " + worst.sentence("the worst")
	if o.Verdict != verdict.NotChecked && worst.verdict() != o.Verdict {
		decisive := slices.MinFunc(cases[o.Verdict], byRoom)
		text += "; " + decisive.sentence("the case that decides the verdict")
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
