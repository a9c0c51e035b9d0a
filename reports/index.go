package reports

import (
	"slices"
)

// An indexPart is what the index shows under one heading.
type indexPart struct {
	Heading   string
	Tally     tally
	Notebooks []*record
	Lists     []verdictList
}

// A verdictList has the claims that share a verdict.
type verdictList struct {
	Verdict string
	Groups  []*claimGroup
}

// addIndex makes index.html and claims.json.
func (u *update) addIndex() error {
	records := u.sortedRecords()
	var sections []*Section
	var parts []indexPart
	first := 0 // of the records under the current heading
	for i, r := range records {
		sections = append(sections, r.Sections...)
		if i+1 == len(records) || records[i+1].Part.Heading != r.Part.Heading {
			parts = append(parts, newIndexPart(records[first:i+1]))
			first = i + 1
		}
	}
	claims := append([]Claim{}, claimsOf(sections)...) // so that JSON has a list even of none
	html, err := executeTemplate("index", map[string]any{
		"Title":     "Results",
		"Parts":     parts,
		"Missing":   missingData(sections),
		"HasClaims": len(claims) > 0,
		"Quick":     slices.ContainsFunc(records, func(r *record) bool { return r.Quick }),
		"Earlier":   slices.ContainsFunc(claims, func(c Claim) bool { return c.Earlier }),
	})
	u.files[indexFile] = []byte(html)
	u.files[claimsFile] = encodeJSON(claims)
	return err
}

// newIndexPart sums up the notebooks under one heading, and lists their claims with the worst verdicts first.
func newIndexPart(records []*record) indexPart {
	part := indexPart{Heading: records[0].Part.Heading, Notebooks: records}
	var claims []Claim
	for _, r := range records {
		claims = append(claims, r.claims()...)
	}
	part.Tally = tallyOf(claims)
	for _, verdict := range []string{Differs, Inconclusive, NotChecked, Reproduced} {
		with := slices.DeleteFunc(slices.Clone(claims), func(c Claim) bool { return c.Verdict != verdict })
		if len(with) > 0 {
			part.Lists = append(part.Lists, verdictList{verdict, groupClaims(with)})
		}
	}
	return part
}
