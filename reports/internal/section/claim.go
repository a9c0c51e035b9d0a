package section

import (
	"strings"

	"github.com/reweave/reweave/views/verdict"
)

// The verdicts on a claim.
const (
	Reproduced   = verdict.Reproduced
	Differs      = verdict.Differs
	Inconclusive = verdict.Inconclusive
	NotChecked   = verdict.NotChecked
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

// ClaimAnchor is the id of the element that states a claim. Unlike a claim's id, it may hold no spaces.
func ClaimAnchor(id string) string { return "claim-" + strings.Join(strings.Fields(id), "_") }

// Anchor is the id of the claim's element.
func (c Claim) Anchor() string { return ClaimAnchor(c.ID) }

// VerdictName is how a page shows a verdict.
func VerdictName(name string) string {
	return map[string]string{
		Reproduced: "Reproduced", Differs: "Differs", Inconclusive: "Inconclusive", NotChecked: "Not checked",
	}[name]
}

// A Tally counts verdicts.
type Tally struct{ Total, Reproduced, Differs, Inconclusive, NotChecked, Unexpected int }

// TallyOf counts the verdicts of some claims.
func TallyOf(claims []Claim) Tally {
	t := Tally{Total: len(claims)}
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
