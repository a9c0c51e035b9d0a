package sheet

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/reweave/reweave/data/formats/internal/cell"
	"github.com/reweave/reweave/data/formats/internal/reading"
	"github.com/reweave/reweave/internal/list"
	"github.com/reweave/reweave/internal/spell"
)

// Role is what a column is for. It is also the name of the option that chooses the column.
type Role string

// The roles.
const (
	Source    Role = "source"
	Target    Role = "target"
	Weight    Role = "weight"
	Cascade   Role = "cascade"
	Node      Role = "node"
	Time      Role = "time"
	Community Role = "community"
	// Property is no column to read. It describes a link, as a type or a year does, and so is not one of its ends.
	Property Role = "property"
)

// knownHeadings lists the headings that give a column its role, the likeliest first.
var knownHeadings = map[Role][]string{
	Source: strings.Fields(`source from src sourceid fromid fromnodeid sourcenode fromnode
		node1 nodea id1 vertex1 sender ego`),
	Target: strings.Fields(`target to dst dest destination targetid toid tonodeid targetnode tonode
		node2 nodeb id2 vertex2 receiver recipient alter`),
	Weight: strings.Fields(`weight weights score value count strength frequency freq w
		edgeweight linkweight gewicht poids peso`),
	Cascade: strings.Fields(`cascade cascadeid cascadename outbreak outbreakid epidemic contagion
		meme rumour rumor story policy hashtag item itemid`),
	Node: strings.Fields("node nodeid nodename user userid username vertex"),
	Time: strings.Fields(`time timestamp date datetime eventtime infectiontime arrival step t
		arrivaltime createdat onset onsetdate dateofonset`),
	Community: strings.Fields("community cluster module group membership"),
	Property:  strings.Fields("interaction relation relationship predicate type layer year day week"),

	// These words mark a header without giving their column a role.
	"": strings.Fields(`id name label first second actor author person people member woman customer student pupil friend
		director character paper article publication event movie film product club company board course plant
		pollinator species site host parasite gene disease protein drug document word term tag country farm state`),
}

// In returns the place of this role's likeliest heading among some, or -1.
func (r Role) In(headings ...string) int {
	best, likelier := -1, knownHeadings[r]
	for i, name := range headings {
		name, _, _ = strings.Cut(name, " (") // which drops a unit
		if at := slices.Index(likelier, cell.Heading(name)); at >= 0 {
			best, likelier = i, likelier[:at]
		}
	}
	return best
}

// IsHeading tells whether a cell is a known heading, perhaps in the plural or with an ending, as in movie_id or gene2.
func IsHeading(text string) bool {
	name := Stem(cell.Heading(text))
	for role := range knownHeadings {
		if len(name) > 1 && role.In(name, strings.TrimSuffix(name, "id"), strings.TrimSuffix(name, "s")) >= 0 {
			return true
		}
	}
	return false
}

// Stem is a name without the number at its end.
func Stem(name string) string { return strings.TrimRight(name, "0123456789") }

// options holds the option that chooses the column of each role.
func (s *Sheet) options() map[Role]string {
	return map[Role]string{
		Source: s.Source, Target: s.Target, Weight: s.Weight,
		Cascade: s.Cascade, Node: s.Node, Time: s.Time, Community: s.Community,
	}
}

// Heads tells whether some column has a known heading of a role.
func (s *Sheet) Heads(role Role) bool { return role.In(s.Headings...) >= 0 }

// Named returns the column with a heading. If none has it exactly, letter case and punctuation do not matter.
func (s *Sheet) Named(name string) *Column {
	var alike *Column
	for _, c := range s.Columns {
		if c.Heading == name {
			return c
		}
		if plain := cell.Heading(name); plain != "" && cell.Heading(c.Heading) == plain {
			alike = cmp.Or(alike, c)
		}
	}
	return alike
}

// Chosen returns the column that a role's option names, by its heading or its number.
func (s *Sheet) Chosen(role Role) *Column {
	option := s.options()[role]
	if !reading.Names(option) {
		return nil
	}
	c := s.Named(option)
	if n, _ := cell.SmallNumber(option); c == nil && n >= 1 && n <= len(s.Columns) {
		c = s.Columns[n-1]
	}
	if c == nil {
		s.AskForColumns(fmt.Sprintf("`%s` (--%[1]s): there is no column %q", role, option), string(role))
	}
	return c
}

// Find returns the column of each role: the one that its option names, or else a free one with a known heading.
func (s *Sheet) Find(roles ...Role) []*Column {
	columns := list.Map(roles, s.Chosen)
	for i, role := range roles {
		option := s.options()[role]
		if at := role.In(s.Headings...); at >= 0 && option == "" && !slices.Contains(columns, s.Columns[at]) {
			columns[i] = s.Columns[at]
		}
		switch c := columns[i]; {
		case c == nil:
		case slices.Index(columns, c) < i:
			s.Failf("`%s` (--%[1]s): %s already has another role", role, c)
		case option != c.Number() && c.sharesHeading():
			s.Failf("there is more than one %s; give `%s` (--%[2]s) the number of one", c, role)
		}
	}
	return columns
}

// NoteColumns says in the summary which columns were used and which ignored, and returns the ignored ones.
// The roles are those of the first used columns. A note gives each role, unless the column's heading does.
func (s *Sheet) NoteColumns(used []*Column, roles ...Role) (ignored []*Column) {
	if s.Headings == nil {
		s.Notef("no header")
	}
	for i, role := range roles {
		if c := used[i]; c != nil && cell.Heading(c.Heading) != string(role) {
			s.Notef("%s is the %s", c, role)
		}
	}
	var names []string
	ignored = s.Besides(used...)
	for _, c := range ignored {
		names = append(names, cmp.Or(c.Heading, c.Number()))
	}
	if names != nil {
		s.Notef("ignored %s (%s)", spell.Count(len(names), "column"), spell.List(names, 4))
	}
	return ignored
}
