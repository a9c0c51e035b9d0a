package claims

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/reweave/reweave/internal/list"
	"github.com/reweave/reweave/views/tidy"
	"github.com/reweave/reweave/views/verdict"
	"github.com/reweave/reweave/views/words"
)

// An Outcome is the verdict on a claim or a published value, with the evidence for it. Its JSON is part of claims.json.
type Outcome struct {
	ID        string   `json:"id"`
	Statement string   `json:"statement"`
	Expected  string   `json:"expected"`  // the test, in words
	Published *float64 `json:"published"` // the value that the test names, if any
	Printed   string   `json:"-"`         // that value as a file of published values spells it

	Measured      *float64 `json:"measured"` // in the worst case
	StandardError *float64 `json:"standard_error"`
	Finding       string   `json:"finding"`                  // what was measured, in words
	RepeatsNeeded int      `json:"repeats_needed,omitempty"` // to settle an inconclusive verdict, or 0 if unknown
	NaNResults    int      `json:"nan_results,omitempty"`    // how many results gave no number

	Verdict   string `json:"verdict"`
	Accepted  bool   `json:"accepted"` // the notebook expects this verdict, or data is lacking
	LacksData bool   `json:"lacks_data"`
	Reason    string `json:"reason"` // for a verdict other than reproduced, or a borderline one
}

// A finding is what the results say of one case of a claim.
type finding struct {
	test     verdict.Test
	measured verdict.Estimate
	problem  string // why there is nothing to test, if so
	tidy.Caveats

	name string // of the case, as in "BA, β = 0.1"; empty if the claim has no each
	// text follows the claim's subject, as in "rose from 0.7 at f = 0.1 to 0.8 at f = 1".
	// It is in the past tense, which suits a plural subject too.
	text string
}

// found makes the finding of a test.
func found(test verdict.Test, measured verdict.Estimate, format string, args ...any) finding {
	return finding{test: test, measured: measured, text: fmt.Sprintf(format, args...)}
}

const noValue = "The results have no value to test: no row matches, or the measure is undefined."

// verdict judges this case alone. If results are missing, the rest may still refute the claim, but never reproduce it.
func (f finding) verdict() string {
	switch {
	case f.wasTested() && f.test.Verdict() == verdict.Differs:
		return verdict.Differs
	case f.Unavailable == nil && f.Undecided:
		return verdict.Inconclusive
	case f.Unavailable != nil || !f.wasTested():
		return verdict.NotChecked
	}
	return f.test.Verdict()
}

func (f finding) wasTested() bool { return f.problem == "" }

// isDropped says whether the case has no numbers, and the notebook has chosen to leave out such results.
func (f finding) isDropped() bool {
	return f.problem == noValue && f.Blank > 0 && !f.Undecided && f.Unavailable == nil
}

// conclude gives the verdict on a claim that must hold in every one of some cases.
func (c *Claim) conclude(run *tidy.Run, findings ...finding) Outcome {
	var all tidy.Caveats
	for _, f := range findings {
		all = all.Plus(f.Caveats)
	}
	findings = list.Without(findings, finding.isDropped)
	tests := list.Map(list.Only(findings, finding.wasTested), func(f finding) verdict.Test { return f.test })
	cases := map[string][]finding{} // by verdict
	for _, f := range findings {
		own := f.verdict()
		cases[own] = append(cases[own], f)
	}
	o := Outcome{ID: c.Claim, Statement: strings.TrimSpace(c.Says), Published: cmp.Or(c.Equals, c.Peak)}
	o.NaNResults = all.Blank
	advice := ""
	switch {
	case cases[verdict.Differs] != nil:
		o.Verdict = verdict.Differs
	case cases[verdict.NotChecked] != nil || tests == nil:
		o.setNotChecked(cases[verdict.NotChecked], all)
	case cases[verdict.Inconclusive] == nil:
		o.Verdict = verdict.Reproduced
	case all.Undecided:
		o.Verdict = verdict.Inconclusive
		o.Reason = "Some results gave no number, so the rest may not be typical. To judge those alone, write drop_nan: true."
	default:
		isEquality := c.Equals != nil || c.Matches != nil || c.Trend == "flat"
		advice = o.setInconclusive(verdict.All(tests...), isEquality && c.Within == 0)
	}
	o.Finding = words.Join("; ", o.describeCases(c.subject(run.Labels), findings, cases), all.String(), advice)

	expected := slices.Contains(c.Expect, o.Verdict) || len(c.Expect) == 0 && o.Verdict == verdict.Reproduced
	o.Accepted = expected || o.LacksData || o.Verdict == verdict.Inconclusive && run.Quick
	if expected && !o.LacksData {
		o.Reason = cmp.Or(strings.TrimSpace(c.Because), o.Reason)
	}
	return o
}

// setInconclusive is for a test that is too noisy to decide. It says how many repeats would decide it,
// though no number of them can show an exact equality.
func (o *Outcome) setInconclusive(test verdict.Test, isExactEquality bool) (advice string) {
	o.Verdict = verdict.Inconclusive
	o.Reason = "These repeats can neither show it nor refute it."
	if isExactEquality {
		o.Reason = "A mean that varies can be shown equal only within a tolerance. Give one with within."
	}
	o.RepeatsNeeded = test.RepeatsNeeded()
	if o.RepeatsNeeded == 0 {
		return "it is too near the edge for more repeats to settle"
	}
	return "about " + words.Count(o.RepeatsNeeded, "repeat") + " would settle it"
}

// setNotChecked gives a missing data set as the reason only if no case has another, since --strict may excuse that one.
func (o *Outcome) setNotChecked(unchecked []finding, all tidy.Caveats) {
	o.Verdict = verdict.NotChecked
	for _, f := range unchecked {
		if f.Unavailable == nil {
			o.Reason = f.problem
			return
		}
	}
	o.LacksData = unchecked != nil
	o.Reason = cmp.Or(strings.Join(words.Sentences(all.Unavailable...), " "), noValue)
}

// describeCases counts the cases by verdict, and records the worst: that whose means
// come nearest to failing, or fail by most. It adds the one that decides the verdict, if that is another.
func (o *Outcome) describeCases(subject string, findings []finding, cases map[string][]finding) string {
	tested := list.Only(findings, func(f finding) bool { return f.wasTested() && f.verdict() != verdict.NotChecked })
	if len(tested) == 0 {
		return ""
	}
	sentence := func(which string, f finding) string {
		which += words.If(f.name != "", " ("+f.name+")")
		return words.If(which != "", "in "+which+", ") + subject + " " + cmp.Or(f.text, "gave no number")
	}
	bySlack := func(a, b finding) int { return cmp.Compare(a.test.Slack, b.test.Slack) }
	worst := slices.MinFunc(tested, bySlack)
	o.Measured = verdict.Finite(worst.measured.Mean)
	o.StandardError = verdict.Finite(worst.measured.Error)
	if len(findings) == 1 {
		return sentence(words.If(worst.name != "", "the only case"), worst)
	}
	count := func(does, own string) string { return words.If(cases[own] != nil, fmt.Sprint(does, len(cases[own]))) }
	text := words.Join(", ",
		fmt.Sprintf("the claim holds in %d of %s", len(cases[verdict.Reproduced]), words.Count(len(findings), "case")),
		count("fails in ", verdict.Differs),
		count("is open in ", verdict.Inconclusive),
		count("is not checked in ", verdict.NotChecked))
	if last := strings.LastIndex(text, ", "); last >= 0 {
		text = text[:last] + " and" + text[last+1:]
	}
	text += "; " + sentence("the worst", worst)
	if o.Verdict != verdict.NotChecked && worst.verdict() != o.Verdict {
		text += "; " + sentence("the case that decides the verdict", slices.MinFunc(cases[o.Verdict], bySlack))
	}
	return text
}
