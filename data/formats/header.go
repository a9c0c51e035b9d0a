package formats

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/reweave/reweave/data"
)

// role is what a column is for: the option that names it, and the headings that do.
type role struct {
	option   string
	headings []string
}

var (
	sourceRole    = role{"source", strings.Fields("source from src sourceid fromid fromnodeid sourcenode fromnode node1 nodea id1 sender ego")}
	targetRole    = role{"target", strings.Fields("target to dst dest destination targetid toid tonodeid targetnode tonode node2 nodeb id2 receiver recipient alter")}
	weightRole    = role{"weight", strings.Fields("weight weights score value count strength frequency freq w edgeweight linkweight gewicht poids peso")}
	cascadeRole   = role{"cascade", strings.Fields("cascade cascadeid cascadename outbreak outbreakid epidemic contagion meme rumour rumor story policy hashtag item itemid")}
	nodeRole      = role{"node", strings.Fields("node nodeid nodename user userid username vertex")}
	timeRole      = role{"time", strings.Fields("time timestamp date datetime eventtime infectiontime arrival step t arrivaltime createdat onset onsetdate dateofonset")}
	communityRole = role{"community", strings.Fields("community cluster module group membership")}

	roles = []role{sourceRole, targetRole, weightRole, cascadeRole, nodeRole, timeRole, communityRole}

	// otherHeadings mark a header without saying which column is which.
	otherHeadings = strings.Fields(`id name label type first second actor author person people member woman customer student director
		character paper article publication event movie film product club company board course plant pollinator species site host
		parasite gene disease protein drug document word term tag country farm state year day week`)

	// placeholder matches the headings that R, pandas and Excel make up.
	placeholder = regexp.MustCompile(`^(V|X|X\.|Column ?|col_?)?\d+$`)
	// frameIndex matches the headings of a data frame's index, and counter those that people give to row numbers.
	frameIndex = regexp.MustCompile(`^(|Unnamed: \d+|__index_level_\d+__|\.\.\.\d+)$`)
	counter    = regexp.MustCompile(`(?i)^(#|id|index|row|no|nr|key)\.?$`)
)

// heading reduces a column's name to its lower-case letters and digits.
func heading(name string) string {
	return strings.Map(func(c rune) rune {
		if unicode.IsLetter(c) || unicode.IsDigit(c) {
			return unicode.ToLower(c)
		}
		return -1
	}, name)
}

// in returns the column of a header that has this role's likeliest heading, or -1.
func (r role) in(header []string) int {
	best, rank := -1, len(r.headings)
	for i, name := range header {
		name, _, _ = strings.Cut(name, " (") // a unit
		if at := slices.Index(r.headings[:rank], heading(name)); at >= 0 {
			best, rank = i, at
		}
	}
	return best
}

// namesRoles tells whether a row heads a list of links, arrivals or memberships.
func namesRoles(row []string) bool {
	has := func(r role) bool { return r.in(row) >= 0 }
	return has(sourceRole) && has(targetRole) || has(nodeRole) && (has(cascadeRole) || has(communityRole))
}

func isHeading(name string) bool {
	name = strings.TrimRight(heading(name), "12")
	return len(name) > 1 && (slices.Contains(otherHeadings, strings.TrimSuffix(name, "id")) || slices.Contains(otherHeadings, strings.TrimSuffix(name, "s")) || slices.Contains(otherHeadings, name) ||
		slices.ContainsFunc(roles, func(r role) bool { return slices.Contains(r.headings, name) }))
}

func isKnownHeader(row []string) bool { return namesRoles(row) || howMany(row, isHeading) >= 2 }

// hasHeader decides whether the first row names the columns.
func (s *sheet) hasHeader() (bool, error) {
	first, rest := s.sample[0], s.sample[1:]
	margin := s.emptyMargin()
	ids := first[margin:min(len(first), margin+2)]
	byName := func(column string) bool { return column != "" && column != noWeight && !isNumber(column) }
	// A word above a column of numbers or dates is a heading.
	heads := func(i int) bool {
		return first[i] != "" && !isMissing(first[i]) && !isQuantity(first[i]) && len(rest) > 0 &&
			!slices.ContainsFunc(rest, func(row []string) bool { return i >= len(row) || !isQuantity(row[i]) })
	}
	// node1,node2 is a link if the next row is node2,node3.
	likeNext := len(rest) > 0 && len(ids) == 2 && len(rest[0]) > margin+1 && alike(ids[0], rest[0][margin]) && alike(ids[1], rest[0][margin+1])
	switch {
	case s.Header != nil:
		return *s.Header, nil
	case s.kind == data.KindTable || namesRoles(first) && !likeNext || first[0] == "" && margin == 0 || s.countsColumns(first, rest),
		slices.ContainsFunc([]string{s.Source, s.Target, s.Weight, s.Cascade, s.Node, s.Time, s.Community}, byName),
		len(first) > margin+2 && heads(margin+2):
		return true, nil
	case s.declared != "" || slices.ContainsFunc(first, isQuantity) || width(first) < margin+2:
		return false, nil
	case s.recur(ids, margin):
		return false, nil
	case isKnownHeader(first) && !likeNext || heads(margin) || heads(margin+1):
		return true, nil
	case len(rest) == 0 || likeNext:
		return false, nil
	}
	return false, fmt.Errorf("is %s a header or the first row of data? Say `header: true` or `header: false`", quote(strings.Join(first, ", ")))
}

// recur tells whether any of the first row's ids appears in a later row.
func (s *sheet) recur(ids []string, margin int) bool {
	found, seen := errors.New("found"), 0
	return errors.Is(s.rows(func(row []string) error {
		row = row[min(len(row), margin):min(len(row), margin+2)]
		repeatedHeader := slices.Equal(row, ids) && isKnownHeader(ids)
		if seen++; seen > 1 && !repeatedHeader && slices.ContainsFunc(row, func(id string) bool { return slices.Contains(ids, id) }) {
			return found
		}
		return nil
	}), found)
}

// alike tells whether two ids follow one pattern, as a and b or p1 and p22 do.
func alike(a, b string) bool {
	const digits = "0123456789"
	stem := strings.TrimRight(a, digits)
	return len(a) == 1 && len(b) == 1 || stem != a && stem == strings.TrimRight(b, digits)
}

// countsColumns tells whether a row is the 0, 1, … that pandas puts above names, or R's V1, V2, ….
func (s *sheet) countsColumns(first []string, rest [][]string) bool {
	if len(first) < 2 || len(rest) == 0 {
		return false
	}
	if isSequence(first, "", 0) {
		return !slices.ContainsFunc(rest, func(row []string) bool { return isNumber(row[0]) })
	}
	return (isSequence(first, "V", 1) || isSequence(first, "Column", 1)) && !alike(first[0], rest[0][0])
}

// isSequence tells whether the cells count up from start, each after a prefix.
func isSequence(cells []string, prefix string, start int) bool {
	for i, cell := range cells {
		if cell != prefix+strconv.Itoa(start+i) {
			return false
		}
	}
	return true
}

// unnamed tells whether the columns have no headings, or only made-up ones.
func (s *sheet) unnamed() bool {
	return !slices.ContainsFunc(s.header, func(name string) bool { return !placeholder.MatchString(name) && !frameIndex.MatchString(name) })
}

// isIndex tells whether a column merely numbers the rows.
func (s *sheet) isIndex(column int) bool {
	if name := s.header[column]; frameIndex.MatchString(name) || column > 0 || len(s.header) < 3 || !counter.MatchString(name) {
		return frameIndex.MatchString(name)
	}
	cells := s.cells(column)
	return (len(cells) >= 20 || len(cells) > 1 && s.holdsNames(2)) && (isSequence(cells, "", 0) || isSequence(cells, "", 1))
}

// hasRowNames tells whether, as R writes tables, the header has no cell above the first column.
func (s *sheet) hasRowNames() bool {
	if len(s.sample) == 0 || slices.ContainsFunc(s.sample, func(row []string) bool { return width(row) != len(s.header)+1 || !isDigits(row[0]) }) {
		return false
	}
	_, body, _ := strings.Cut(s.text, "\n")
	return strings.HasPrefix(s.text, `"`) && strings.HasPrefix(body, `"`) || isSequence(s.cells(0), "", 1) && !s.holds(1, isNumber)
}

// commentedHeader returns the comment just above the first row, if it names the columns, as numpy writes them.
func (s *sheet) commentedHeader(firstRow int) []string {
	above := strings.TrimRight(s.text[:firstRow], "\r\n")
	line := above[strings.LastIndexAny(above, "\r\n")+1:]
	comment := newScanner(strings.TrimLeft(line, "#% "), s.separator)
	if s.Header != nil && !*s.Header || s.kind == data.KindTable || !isComment(line, s.separator) || isKnownHeader(s.sample[0]) ||
		!comment.next() || !namesRoles(comment.fields) || len(comment.fields) != len(s.sample[0]) {
		return nil
	}
	return comment.fields
}

// list shows some names in a message.
func list(names []string) string {
	var shown []string
	for _, name := range names[:min(len(names), 12)] {
		shown = append(shown, quote(name))
	}
	if len(shown) < len(names) {
		shown = append(shown, "…")
	}
	return strings.Join(shown, ", ")
}
