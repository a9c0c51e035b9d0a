package graphfile

import (
	"fmt"
	"slices"
	"strings"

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

// startRelation makes the links that are added from now on belong to the relation with this number.
// It gives the relation a name, unless that is empty.
func (s *scanner) startRelation(number, name string) {
	rs := &s.relations
	for len(rs.ofLink) < s.Links.Len() {
		rs.ofLink = append(rs.ofLink, rs.current)
	}
	rs.current = rs.all.Number(number)
	rs.all.Label(rs.current, name)
}

// chooseRelation keeps the links of the relation that the option names.
// Without the option, it asks if several have links.
func (s *scanner) chooseRelation() {
	s.startRelation("", "") // which ends the last one
	all, ofLink := s.relations.all.Nodes(), s.relations.ofLink
	var names []string
	for _, i := range slices.Compact(slices.Sorted(slices.Values(ofLink))) {
		name := all.Label(int(i))
		if s.Relation == all.IDs[i] || strings.EqualFold(s.Relation, name) {
			s.Notef("took the relation %q", name)
			s.Retain(func(e int) bool { return ofLink[e] == i })
			return
		}
		names = append(names, name)
	}
	problem := fmt.Sprintf("it holds %d relations", len(names))
	switch {
	case s.Relation == "all":
		s.NoteCount("added up %s", len(names), "relation")
		return
	case s.Relation != "":
		problem = fmt.Sprintf("no link has the relation %q, but some have these", s.Relation)
	case len(names) < 2:
		return
	}
	question := askForRelation(problem, names)
	question.Advice = "To add them up, `relation` (--relation) is all."
	s.Fail(question)
}

func askForRelation(problem string, names []string) *reading.Ambiguity {
	return reading.AskWhich(problem, "relation", names,
		func(name string) reading.Options { return reading.Options{Relation: name} })
}
