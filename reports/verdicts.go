package reports

import (
	"slices"
	"strings"
)

// The verdicts on a claim, as claims.json spells them.
const (
	Reproduced   = "reproduced"   // the results bear the claim out
	Differs      = "differs"      // they contradict it
	Inconclusive = "inconclusive" // they are too noisy to tell
	NotChecked   = "not-checked"  // there are none to judge it by
)

// A Claim is a row of claims.json.
type Claim struct {
	Notebook  string `json:"notebook"`
	ID        string `json:"id"`
	Statement string `json:"statement"`
	Expected  string `json:"expected"` // the test, in words
	// Published is the value that the test names, if it names one.
	Published *float64 `json:"published"`
	// Measured is the value in the worst case, and Finding says more in words.
	Measured      *float64 `json:"measured"`
	StandardError *float64 `json:"standard_error"`
	Finding       string   `json:"finding"`
	// RepeatsNeeded is about how many repeats would settle an inconclusive verdict.
	RepeatsNeeded int `json:"repeats_needed,omitempty"`
	// NaNResults counts the results that gave no number.
	NaNResults int    `json:"nan_results,omitempty"`
	Verdict    string `json:"verdict"`
	// Accepted says that the notebook expects this verdict, or that data is lacking.
	Accepted  bool   `json:"accepted"`
	LacksData bool   `json:"lacks_data"`
	Reason    string `json:"reason"`   // for a verdict other than reproduced, or a borderline one
	ShownIn   string `json:"shown_in"` // as in "Table 1"
	Link      string `json:"link"`     // to the claim, from the index page
	Command   string `json:"command"`
	// Earlier marks a verdict that a partial run kept from a run that differed.
	Earlier bool `json:"earlier,omitempty"`
}

// claimAnchor is the id of the element that states a claim. Unlike a claim's id, it may hold no spaces.
func claimAnchor(id string) string { return "claim-" + strings.Join(strings.Fields(id), "_") }

// verdictName is how a page shows a verdict.
func verdictName(name string) string {
	return map[string]string{
		Reproduced: "Reproduced", Differs: "Differs", Inconclusive: "Inconclusive", NotChecked: "Not checked",
	}[name]
}

// A tally counts verdicts.
type tally struct{ Total, Reproduced, Differs, Inconclusive, NotChecked, Unexpected int }

// tallyOf counts the verdicts of some claims.
func tallyOf(claims []Claim) tally {
	t := tally{Total: len(claims)}
	for _, c := range claims {
		switch c.Verdict {
		case Reproduced:
			t.Reproduced++
		case Differs:
			t.Differs++
		case Inconclusive:
			t.Inconclusive++
		default:
			t.NotChecked++
		}
		if !c.Accepted {
			t.Unexpected++
		}
	}
	return t
}

// A claimGroup is the claims of one notebook that share a verdict and its reason.
type claimGroup struct {
	Claim  // the first
	Claims []Claim
}

// groupClaims puts the unexpected verdicts first. Claims that have no reason are
// grouped by the figure or table that shows them.
func groupClaims(claims []Claim) []*claimGroup {
	type key struct {
		notebook, verdict, reason, shownIn string
		accepted                           bool
	}
	var unexpected, accepted []*claimGroup
	found := map[key]*claimGroup{}
	for _, c := range claims {
		k := key{notebook: c.Notebook, verdict: c.Verdict, reason: c.Reason, accepted: c.Accepted}
		if c.Reason == "" {
			k.shownIn = c.ShownIn
		}
		if found[k] == nil {
			found[k] = &claimGroup{Claim: c}
			if c.Accepted {
				accepted = append(accepted, found[k])
			} else {
				unexpected = append(unexpected, found[k])
			}
		}
		found[k].Claims = append(found[k].Claims, c)
	}
	return slices.Concat(unexpected, accepted)
}
