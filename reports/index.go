package reports

import (
	"slices"
)

// An indexView is what the template of the index shows.
type indexView struct {
	Title   string
	Parts   []partView
	Missing []string // data sets
	// These say whether any notebook has claims, comes from a quick run, or keeps verdicts from an earlier one.
	HasClaims, Quick, Earlier bool
}

type partView struct {
	Heading   string
	Tally     tally
	Notebooks []notebookView
	Lists     []verdictList
}

type notebookView struct {
	Name, Title string
	Quick       bool
	Tally       tally
}

type verdictList struct {
	Verdict string
	Groups  []*claimGroup
}

// addIndex makes index.html and claims.json.
func (u *update) addIndex() error {
	records := u.sortedRecords()
	claims := []Claim{} // so that JSON has a list even of none
	view := indexView{Title: "Results"}
	var sections []*Section
	first := 0
	for i, r := range records {
		claims = append(claims, r.claims()...)
		sections = append(sections, r.Sections...)
		view.Quick = view.Quick || r.Quick
		if i+1 == len(records) || records[i+1].Part.Heading != r.Part.Heading {
			view.Parts = append(view.Parts, viewPart(records[first:i+1]))
			first = i + 1
		}
	}
	view.Missing = missingData(sections)
	view.HasClaims = len(claims) > 0
	view.Earlier = slices.ContainsFunc(claims, func(c Claim) bool { return c.Earlier })
	html, err := executeTemplate("index", view)
	u.files[indexFile] = []byte(html)
	u.files[claimsFile] = encodeJSON(claims)
	return err
}

// viewPart sums up the notebooks under one heading, and lists their claims with the worst verdicts first.
func viewPart(records []*record) partView {
	part := partView{Heading: records[0].Part.Heading}
	var claims []Claim
	for _, r := range records {
		claims = append(claims, r.claims()...)
		part.Notebooks = append(part.Notebooks, notebookView{r.Name, r.Title, r.Quick, tallyOf(r.claims())})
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
