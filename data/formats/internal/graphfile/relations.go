package graphfile

import (
	"fmt"
	"slices"
	"strings"

	"github.com/reweave/reweave/data/formats/internal/assemble"
	"github.com/reweave/reweave/data/formats/internal/ids"
	"github.com/reweave/reweave/data/formats/internal/reading"
)

// relations says which relation each link belongs to. A relation is one kind of tie among a file's
// nodes, such as marriage or business. Its id is its number in the file, and its label its name.
type relations struct {
	all     ids.Set
	current int32
	ofLink  []int32
}

// start makes the links that a graph gains from now on belong to the relation with this number.
func (rs *relations) start(number string, g *assemble.Graph) {
	for len(rs.ofLink) < g.Links.Len() {
		rs.ofLink = append(rs.ofLink, rs.current)
	}
	rs.current = rs.all.Number(number)
}

// name names the current relation.
func (rs *relations) name(name string) { rs.all.Label(rs.current, name) }

// choose keeps the links of the relation that the option names. Without the option, it asks if several have links.
func (rs *relations) choose(r *reading.Reading, g *assemble.Graph) error {
	rs.start("", g)
	all := rs.all.Nodes()
	var names []string
	for _, i := range slices.Compact(slices.Sorted(slices.Values(rs.ofLink))) {
		name := all.Label(int(i))
		if r.Relation == all.IDs[i] || strings.EqualFold(r.Relation, name) {
			r.Notef("took the relation %q", name)
			g.Keep(func(e int) bool { return rs.ofLink[e] == i })
			return nil
		}
		names = append(names, name)
	}
	problem := fmt.Sprintf("it holds %d relations", len(names))
	switch {
	case r.Relation == "all":
		r.Tally("added up %s", len(names), "relation")
		return nil
	case r.Relation != "":
		problem = fmt.Sprintf("no link has the relation %q, but some have these", r.Relation)
	case len(names) < 2:
		return nil
	}
	question := askForRelation(problem, names)
	question.Advice = "To add them up, `relation` (--relation) is all."
	return question
}

func askForRelation(problem string, names []string) *reading.Ambiguity {
	return reading.AskWhich(problem, "relation", names,
		func(name string) reading.Options { return reading.Options{Relation: name} })
}
