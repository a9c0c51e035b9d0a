package reports

import (
	"cmp"
	"strings"

	"github.com/reweave/reweave/internal/list"
	"github.com/reweave/reweave/internal/portable"
	"github.com/reweave/reweave/views/claims"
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
	Notebook string `json:"notebook"`
	claims.Outcome
	ShownIn string `json:"shown_in"` // as in "Table 1"
	Link    string `json:"link"`     // to the claim, from the index page
	Command string `json:"command"`
	// Earlier marks a verdict that a partial run kept from a run that differed.
	Earlier bool `json:"earlier,omitempty"`
}

// claimAnchor is the id of the element that states a claim. Unlike a claim's id, it may hold no spaces.
func claimAnchor(id string) string { return "claim-" + strings.Join(strings.Fields(id), "_") }

// verdictName is how a page shows a verdict, as in "Not checked".
func verdictName(verdict string) string { return capitalised(strings.ReplaceAll(verdict, "-", " ")) }

func capitalised(word string) string { return strings.ToUpper(word[:1]) + word[1:] }

// tally counts some claims: those of each verdict, the "unexpected" and the "earlier" ones, and the "total".
func tally(claims []Claim) map[string]int {
	counts := map[string]int{"total": len(claims)}
	for _, c := range claims {
		counts[c.Verdict]++
		counts["unexpected"] += portable.OneIf(!c.Accepted)
		counts["earlier"] += portable.OneIf(c.Earlier)
	}
	return counts
}

// byReason groups the claims of one notebook that share a verdict and its reason, with the unexpected
// verdicts first. Claims that have no reason are grouped by the figure or table that shows them.
func byReason(claims []Claim) [][]Claim {
	isAccepted := func(c Claim) bool { return c.Accepted }
	claims = append(list.Without(claims, isAccepted), list.Only(claims, isAccepted)...)
	return groupBy(claims, func(c Claim) any {
		return [4]any{c.Notebook, c.Verdict, c.Accepted, cmp.Or(c.Reason, c.ShownIn)}
	})
}
