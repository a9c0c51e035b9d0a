package reports

import (
	"slices"

	"github.com/reweave/reweave/internal/list"
)

// addIndex makes index.html and claims.json.
func (u *update) addIndex() (err error) {
	records := u.sortedRecords()
	claims := flatMap(records, (*record).Claims)
	u.files[claimsFile] = encodeJSON(append([]Claim{}, claims...)) // so that JSON has a list even of none
	u.files[indexFile], err = executeTemplate("index", object{
		"Title":   "Results",
		"Parts":   list.Map(groupBy(records, func(r *record) string { return r.Part.Heading }), indexPart),
		"Missing": missingData(flatMap(records, (*record).sources)),
		"Tally":   tally(claims),
		"Quick":   slices.ContainsFunc(records, func(r *record) bool { return r.Quick }),
	})
	return err
}

// indexPart is what the index shows under one heading: its notebooks, and their claims with the worst verdicts first.
func indexPart(records []*record) object {
	claims := flatMap(records, (*record).Claims)
	byVerdict := list.Map([]string{Differs, Inconclusive, NotChecked, Reproduced}, func(verdict string) []Claim {
		return list.Only(claims, func(c Claim) bool { return c.Verdict == verdict })
	})
	return object{"Heading": records[0].Part.Heading, "Notebooks": records, "Claims": claims, "ByVerdict": byVerdict}
}
