package sheet

import (
	"slices"
	"strings"

	"github.com/reweave/reweave/data/formats/internal/cell"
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
	// Remark is no column to read. It says something of a link, and so is not one of its ends.
	Remark Role = "remark"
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
	Remark:    strings.Fields("interaction relation relationship predicate type layer year day week"),

	// These words mark a header without giving their column a role.
	"": strings.Fields(`id name label first second actor author person people member woman customer student pupil
		director character paper article publication event movie film product club company board course plant
		pollinator species site host parasite gene disease protein drug document word term tag country farm state`),
}

// In returns the column that has this role's likeliest heading, or -1.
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

// namesRoles tells whether a row heads a list of links, arrivals or memberships.
func namesRoles(row []string) bool {
	has := func(r Role) bool { return r.In(row...) >= 0 }
	return has(Source) && has(Target) || has(Node) && (has(Cascade) || has(Community))
}

// IsHeading tells whether a cell is a known heading, perhaps in the plural or with an ending, as in movie_id or gene2.
func IsHeading(text string) bool {
	name := strings.TrimRight(cell.Heading(text), "12")
	for role := range knownHeadings {
		if len(name) > 1 && role.In(name, strings.TrimSuffix(name, "id"), strings.TrimSuffix(name, "s")) >= 0 {
			return true
		}
	}
	return false
}

func isKnownHeader(row []string) bool { return namesRoles(row) || cell.HowMany(row, IsHeading) >= 2 }

// Given returns the option that chooses the column of a role.
func (s *Sheet) Given(r Role) string {
	return map[Role]string{
		Source: s.Source, Target: s.Target, Weight: s.Weight,
		Cascade: s.Cascade, Node: s.Node, Time: s.Time, Community: s.Community,
	}[r]
}
