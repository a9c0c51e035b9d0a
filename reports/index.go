package reports

import (
	"slices"
)

// A claimGroup is the claims of one notebook that share a verdict and its reason.
type claimGroup struct {
	Claim  // the first
	Claims []Claim
	Places []Claim // the first that each figure or table shows
}

// groupClaims puts the unexpected verdicts first. Claims that have no reason
// are grouped by what shows them.
func groupClaims(claims []Claim) (groups []*claimGroup) {
	type key struct {
		notebook, verdict, reason, link string
		accepted                        bool
	}
	found := map[key]*claimGroup{}
	for _, c := range claims {
		k := key{c.Notebook, c.Verdict, c.Reason, when(c.Reason == "", c.Link), c.Accepted}
		if found[k] == nil {
			found[k] = &claimGroup{Claim: c}
			groups = append(groups, found[k])
		}
		g := found[k]
		g.Claims = append(g.Claims, c)
		if !slices.ContainsFunc(g.Places, func(place Claim) bool { return place.Link == c.Link }) {
			g.Places = append(g.Places, c)
		}
	}
	return slices.Concat(without(groups, func(g *claimGroup) bool { return g.Accepted }), without(groups, func(g *claimGroup) bool { return !g.Accepted }))
}

// index makes index.html and claims.json.
func index(notebooks []record, files map[string][]byte) (err error) {
	type entry struct {
		Name, Title string
		Tally       tally
	}
	type list struct {
		Heading string
		Groups  []*claimGroup
	}
	var entries []entry
	claims := []Claim{}
	for _, n := range notebooks {
		own := claimsOf(n.Sections)
		entries, claims = append(entries, entry{n.Name, n.Title, tallyOf(own)}), append(claims, own...)
	}
	lists := collect([]string{Differs, NotChecked, Reproduced}, func(verdict string) list {
		return list{verdictName(verdict), groupClaims(without(claims, func(c Claim) bool { return c.Verdict != verdict }))}
	})
	if files["claims.json"], err = encodeJSON(claims); err != nil {
		return err
	}
	files["index.html"], err = execute("index", map[string]any{
		"Title": "Results", "Notebooks": entries, "Tally": tallyOf(claims), "Lists": lists,
		"Earlier": slices.ContainsFunc(claims, func(c Claim) bool { return c.Earlier }),
	})
	return err
}
